use rollwright_domain::stats::{AttackInput, DamageInput};
use rollwright_formats::prose;
use serde_json::json;

fn parts(damage: &[DamageInput]) -> String {
    damage
        .iter()
        .map(|part| format!(" {} {}", part.roll, part.damage_type.as_deref().unwrap_or("?")))
        .collect()
}

#[test]
fn an_attack_takes_only_the_damage_that_every_hit_deals() {
    for (hit, expected) in [
        ("9 (2d6 + 2) cold damage plus 2 (1d4) Fire damage.", " 2d6+2 cold 1d4 fire"),
        ("1 piercing damage, and 3 (1d6 − 1) acid damage.", " 1 piercing 1d6-1 acid"),
        (
            "4 (1d8) cold damage, or 5 (1d10) cold damage in both hands, plus 2 (1d4) fire damage.",
            " 1d8 cold 1d4 fire",
        ),
        ("4 (1d8) cold damage plus 3 (1d6) fire or acid damage (its choice).", " 1d8 cold 1d6 fire"),
        ("4 (1d8) cold damage plus 2 (1d4) cold damage if the roll had Advantage.", " 1d8 cold"),
        (
            "4 (1d8) cold damage, and the target must make a DC 9 Wisdom saving throw, taking 7 (2d6) fire damage.",
            " 1d8 cold",
        ),
        ("4 (1d8) cold damage plus 7 (2d6) poison damage on a failed DC 9 Constitution save.", " 1d8 cold"),
        ("4 (1d8) cold damage and 2 (1d4) acid damage at the start of its next turn.", " 1d8 cold"),
        ("4 (1d8) plus 2 (1d4) damage.", " 1d8 ? 1d4 ?"),
        ("The target must make a DC 9 Constitution saving throw, taking 9 (2d8) poison damage.", ""),
        ("7 (ld6 + 4) cold damage.", ""),
    ] {
        let attack = prose::attack(
            "Claw",
            &format!("Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {hit}"),
        )
        .unwrap();
        assert_eq!((attack.roll.as_str(), parts(&attack.damage).as_str()), ("1d20+4", expected), "{hit}");
    }
}

#[test]
fn attacks_are_found_in_any_wording() {
    let read = |text| {
        prose::attack("Dart", text)
            .map(|attack| format!("{} {}{}", attack.roll, attack.ranged, parts(&attack.damage)))
    };
    for (text, expected) in [
        (
            "*Ranged Attack Roll:* +7, range 30 ft. 5 (1d4 + 3) Piercing damage.",
            Some("1d20+7 true 1d4+3 piercing"),
        ),
        (
            "Melee or Ranged Weapon Attack: –1 to hit 5 ft. one target 2 (1d4) cold damage",
            Some("1d20-1 false 1d4 cold"),
        ),
        ("+3 to hit, range 60 ft. The target must save or take 2 (1d4) cold damage.", Some("1d20+3 true")),
        ("It casts spells (+6 to hit with spell attacks).", None),
    ] {
        assert_eq!(read(text).as_deref(), expected, "{text}");
    }
}

#[test]
fn save_actions() {
    for (text, expected) in [
        (
            "Each creature in a cone must make a DC 13 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half as much on a success.",
            json!(["dex 13 2d6 fire", "half", null]),
        ),
        (
            "Wisdom Saving Throw: DC 11, one creature within 30 ft. Failure: 5 (2d4) Psychic damage.",
            json!(["wis 11 2d4 psychic", "none", 1]),
        ),
        (
            "One target makes a DC 12 Strength saving throw. It takes 3 (1d6) cold damage on a failure or half on a success.",
            json!(["str 12 1d6 cold", "half", 1]),
        ),
        (
            "It must succeed on a DC 10 Charisma saving throw or take 3 (1d6) cold damage at the end of each turn.",
            json!(["cha 10", null, 1]),
        ),
    ] {
        let action = prose::save_action("Roar", text).unwrap();
        assert_eq!(
            json!([
                format!("{} {}{}", action.save, action.dc, parts(&action.damage)),
                action.on_success,
                action.targets
            ]),
            expected
        );
    }
}

#[test]
fn a_multiattack_is_taken_only_when_its_counts_add_up() {
    let attacks = ["Bite", "Claws (Beast Form Only)", "Hooves"]
        .map(|name| AttackInput { name: name.into(), ..AttackInput::default() });
    for (text, expected) in [
        ("It can roar. It then makes three attacks: one with its bite and two with its claws.", "B1C2"),
        ("It attacks with its bite and twice with its hoof.", "B1H2"),
        ("It makes two Claw attacks or three Bite attacks.", "C2"),
        ("It makes two attacks with its hooves.", "H2"),
        ("It makes two melee attacks.", "B2"),
        ("It makes three attacks: one with its bite and two with its horns.", ""),
        ("It makes as many bite attacks as it has heads.", ""),
    ] {
        let found = prose::multiattack(text, &attacks).unwrap_or_default();
        assert_eq!(
            found.iter().map(|part| format!("{}{}", &part.attack[..1], part.count)).collect::<String>(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_qualified_resistance_never_becomes_a_plain_one() {
    for (line, always, qualified) in [
        ("Cold, fire; slashing and piercing from nonmagical attacks", "cold fire", "slashing piercing"),
        (
            "acid, bludgeoning, piercing, and slashing from nonmagical attacks",
            "acid",
            "bludgeoning piercing slashing",
        ),
        ("cold, fire (only in mist form)", "", "cold fire"),
        ("nonmagical piercing, slashing", "", "piercing slashing"),
    ] {
        let found = prose::defenses(line);
        assert_eq!(
            (found.always.join(" ").as_str(), found.qualified[0].1.join(" ").as_str()),
            (always, qualified)
        );
    }
}
