use rollwright_dice::FaceList;
use rollwright_domain::Ruleset;
use rollwright_domain::log::{Actor, EntryBody, LogEntry, Readings, RollEntry, Visibility};
use rollwright_domain::skill::Check;
use serde_json::{Value, json};

use crate::table::{fight, seat};

fn rolled(by: &str, visibility: Visibility) -> Readings<EntryBody> {
    let mut table = fight([]);
    table.write_sheet("Mask", by);
    let result =
        Check::new("1d20", &Ruleset::Dnd5e.options(), None).unwrap().roll(&mut FaceList::new(&[7])).unwrap();
    let character_name = Some("Mask".into());
    let entry =
        RollEntry { label: None, character_name, visibility, physical: true, reveal_of: None, result };
    entry.readings(&seat(by), table.characters.first())
}

fn read_by(readings: &Readings<EntryBody>, field: &str) -> Value {
    json!(
        ["gm", "ann", "bob"]
            .map(|reader| json!(readings.for_audience(&seat(reader).audience()))[field].clone())
    )
}

#[test]
fn visibility_decides_who_reads_the_total() {
    assert_eq!(read_by(&rolled("ann", Visibility::Public), "total"), json!([7, 7, 7]));
    assert_eq!(read_by(&rolled("ann", Visibility::Private), "total"), json!([7, 7, null]));
    assert_eq!(read_by(&rolled("ann", Visibility::Blind), "total"), json!([7, null, null]));
    assert_eq!(read_by(&rolled("ann", Visibility::Blind), "kind"), json!(["roll", "blindRoll", null]));
}

#[test]
fn the_gms_own_character_is_not_named_even_when_its_roll_is_revealed() {
    assert_eq!(read_by(&rolled("gm", Visibility::Public), "characterName"), json!(["Mask", null, null]));
    let entry = |body| LogEntry {
        id: "first".into(),
        seq: 1,
        at: 0,
        actor: Actor { id: "gm".into(), name: "GM".into() },
        body,
    };
    let shown = rolled("gm", Visibility::Private).map(entry).gm.revealed(&seat("gm")).unwrap();
    assert_eq!(read_by(&shown, "characterName"), json!(["Mask", null, null]));
    assert_eq!(read_by(&shown, "revealOf"), json!(["first", "first", "first"]));
    assert_eq!(entry(shown.gm).revealed(&seat("gm")), None);
}
