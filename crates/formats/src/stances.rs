use rollwright_domain::stances::StanceSet;
use rollwright_domain::{Invalid, Ruleset};
use serde_json::{Map, Value, json};

use crate::json::{self, Loose, same_key};
use crate::text;

const NUMBERS: [&str; 3] = ["attackBonus", "defenseBonus", "saveBonus"];
const OTHERS: [&str; 6] = ["id", "name", "description", "damageBonus", "isDefault", "icon"];

pub fn read_stances(bytes: &[u8], ruleset: Ruleset) -> Result<StanceSet, Invalid> {
    let file: Value = json::parse(&text::decode(bytes)?)?;
    let list = if file.is_array() { Loose(&file) } else { Loose(&file).get("stances") };
    if !list.0.is_array() {
        return Err(text::unreadable("This isn't a stances file: it has no list named \"stances\"."));
    }
    StanceSet::parse(json::typed(json!({"stances": list.items().map(tidied).collect::<Vec<_>>()}))?, ruleset)
}

/// With its keys spelt as the format has them, and numbers that were typed as text made numbers.
fn tidied(stance: Loose<'_>) -> Map<String, Value> {
    let field = |(key, value): (&str, Loose<'_>)| {
        let key = NUMBERS.into_iter().chain(OTHERS).find(|known| same_key(known, key)).unwrap_or(key);
        let number = value.number().filter(|_| NUMBERS.contains(&key));
        (key.to_owned(), number.map_or_else(|| value.0.clone(), Value::from))
    };
    stance.fields().filter(|(_, value)| value.exists()).map(field).collect()
}
