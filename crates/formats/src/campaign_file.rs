//! A whole campaign as one JSON file. `docs/campaign-file.md` describes the format.

use std::collections::HashMap;

use rollwright_domain::campaign::{Seat, Settings};
use rollwright_domain::character::StoredCharacter;
use rollwright_domain::creature::Creature;
use rollwright_domain::encounter::{Step, StoredEncounter};
use rollwright_domain::ids::{CharacterId, SeatId};
use rollwright_domain::log::{Readings, Visibility};
use rollwright_domain::skill::Skill;
use rollwright_domain::stances::StancesFile;
use rollwright_domain::{Invalid, Ruleset};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json;
use crate::text::{self, unreadable};

pub const FORMAT: &str = "rollwright-campaign";
pub const VERSION: u32 = 1;

/// The fields that hold the id of a seat, character, skill, creature, encounter or entry, or a list of them.
const ID_FIELDS: [&str; 6] = ["id", "seat", "player", "character", "entry", "revealOf"];

#[derive(Serialize, Deserialize)]
pub struct CampaignFile {
    pub format: String,
    pub version: u32,
    pub name: String,
    pub ruleset: Ruleset,
    pub settings: Settings,
    pub stances: StancesFile,
    pub seats: Vec<Seat>,
    pub characters: Vec<Sheet>,
    pub creatures: Vec<Creature>,
    /// Oldest first.
    pub encounters: Vec<FiledEncounter>,
    pub requests: Vec<FiledRequest>,
    /// Oldest first.
    pub log: Vec<FiledEntry>,
}

#[derive(Serialize, Deserialize)]
pub struct Sheet {
    #[serde(flatten)]
    pub character: StoredCharacter,
    pub skills: Vec<Skill>,
}

#[derive(Serialize, Deserialize)]
pub struct FiledEncounter {
    pub state: StoredEncounter,
    /// The next to be taken is last.
    pub undo: Vec<(Step, StoredEncounter)>,
    pub redo: Vec<(Step, StoredEncounter)>,
}

#[derive(Serialize, Deserialize)]
pub struct FiledRequest {
    pub character: CharacterId,
    pub skill: String,
    pub visibility: Visibility,
}

/// A log entry as each audience reads it.
#[derive(Serialize, Deserialize)]
pub struct FiledEntry {
    pub gm: Box<RawValue>,
    /// Whether players get it at all.
    pub public: bool,
    /// What they read, if not what the GM does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub personal: Option<Personal>,
}

#[derive(Serialize, Deserialize)]
pub struct Personal {
    pub seat: SeatId,
    pub reads: Box<RawValue>,
}

impl From<Readings<Box<RawValue>>> for FiledEntry {
    fn from(Readings { gm, table, personal }: Readings<Box<RawValue>>) -> Self {
        let (public, personal) = (table.is_some(), personal.map(|(seat, reads)| Personal { seat, reads }));
        Self { public, table: table.filter(|table| table.get() != gm.get()), gm, personal }
    }
}

impl From<FiledEntry> for Readings<Box<RawValue>> {
    fn from(FiledEntry { gm, public, table, personal }: FiledEntry) -> Self {
        let table = public.then(|| table.unwrap_or_else(|| gm.clone()));
        Self { gm, table, personal: personal.map(|personal| (personal.seat, personal.reads)) }
    }
}

#[derive(Deserialize)]
struct Label {
    format: Option<Value>,
    version: Option<Value>,
}

pub(crate) fn is_one(text: &str) -> bool {
    json::parse::<Label>(text).is_ok_and(|label| label.format.is_some_and(|format| format == FORMAT))
}

/// Everything in it gets a new id, so that it can stand beside the campaign that it came from.
pub fn read(bytes: &[u8], new_id: &mut dyn FnMut() -> String) -> Result<CampaignFile, Invalid> {
    let text = text::decode(bytes)?;
    let not_one = || unreadable("This isn't a Rollwright campaign file.");
    if !text.trim_start().starts_with('{') {
        return Err(not_one());
    }
    let label: Label = json::parse(&text)?;
    match label.version.and_then(|version| version.as_u64()) {
        _ if label.format.is_none_or(|format| format != FORMAT) => return Err(not_one()),
        Some(1) => {}
        _ => {
            return Err(unreadable(
                "This campaign file is from a newer version of Rollwright. Upgrade to open it.",
            ));
        }
    }
    let mut file: CampaignFile = json::parse(&text)?;
    drop(text);
    let mut renamer = Renamer::for_file(&file, new_id)?;
    renamer.rename_all(&mut file.seats)?;
    renamer.rename_all(&mut file.characters)?;
    renamer.rename_all(&mut file.creatures)?;
    renamer.rename_all(&mut file.encounters)?;
    renamer.rename_all(&mut file.requests)?;
    renamer.rename_all(&mut file.log)?;
    Ok(file)
}

struct Renamer(HashMap<String, String>);

impl Renamer {
    fn for_file(file: &CampaignFile, new_id: &mut dyn FnMut() -> String) -> Result<Self, Invalid> {
        #[derive(Deserialize)]
        struct Entry {
            id: String,
        }
        let skills = file.characters.iter().flat_map(|sheet| &sheet.skills).map(|skill| skill.id.as_str());
        let ids = (file.seats.iter().map(|seat| seat.id.as_str()))
            .chain(file.characters.iter().map(|sheet| sheet.character.id.as_str()))
            .chain(file.creatures.iter().map(|creature| creature.id.as_str()))
            .chain(file.encounters.iter().map(|encounter| encounter.state.id().as_str()))
            .chain(skills);
        let entries = file.log.iter().map(|entry| json::parse::<Entry>(entry.gm.get()).map(|entry| entry.id));
        let mut names = HashMap::new();
        for id in ids.map(|id| Ok(id.to_owned())).chain(entries) {
            if names.insert(id?, new_id()).is_some() {
                return Err(unreadable("The campaign file is damaged: two things in it have the same id."));
            }
        }
        Ok(Self(names))
    }

    fn rename_all<T: Serialize + DeserializeOwned>(&mut self, items: &mut [T]) -> Result<(), Invalid> {
        for item in items {
            let mut value: Value = json::parse(&serde_json::to_string(item).unwrap_or_default())?;
            self.rename(&mut value, false);
            *item = json::parse(&value.to_string())?;
        }
        Ok(())
    }

    fn rename(&self, value: &mut Value, is_id: bool) {
        match value {
            Value::String(id) if is_id => self.0.get(id).into_iter().for_each(|new| id.clone_from(new)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.rename(item, is_id)),
            Value::Object(fields) => {
                for (key, value) in fields {
                    let is_id = ID_FIELDS.contains(&key.as_str())
                        || ["Id", "Ids", "By"].iter().any(|end| key.ends_with(end));
                    self.rename(value, is_id);
                }
            }
            _ => {}
        }
    }
}
