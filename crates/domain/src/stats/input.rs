use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::actions::{ActionInput, EffectInput, Resource, StepInput};
use crate::keyword::Keyword;
use crate::spells::Spellcasting;
use crate::{Invalid, Ruleset, misread};

/// A stat block. Every field is optional.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Stats {
    pub max_hp: Option<i64>,
    pub defense: Option<i64>,
    pub initiative: Option<String>,
    #[serde(default)]
    pub saves: BTreeMap<String, i64>,
    #[serde(default)]
    pub attacks: Vec<AttackInput>,
    pub guards: Option<GuardsInput>,
    /// D6's resistance roll, or any damage reduction.
    pub soak: Option<String>,
    pub armor_type: Option<i64>,
    #[serde(default)]
    pub resistances: Vec<String>,
    #[serde(default)]
    pub vulnerabilities: Vec<String>,
    #[serde(default)]
    pub immunities: Vec<String>,
    #[serde(default)]
    pub condition_immunities: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<Reminder>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub multiattack: Vec<MultiattackPart>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub save_actions: Vec<SaveActionInput>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    /// How many can be spent between two of its turns.
    pub legendary_actions: Option<i64>,
    pub level: Option<i64>,
    /// Such as `1/4` or `17`.
    pub challenge: Option<String>,
    pub profile: Option<Profile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prose: Vec<Prose>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<ActionInput>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resources: Vec<Resource>,
    /// Effects that it always has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<EffectInput>,
    pub spellcasting: Option<Spellcasting>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = Attack)]
pub struct AttackInput {
    pub name: String,
    pub roll: String,
    #[serde(default)]
    pub ranged: bool,
    #[serde(default)]
    pub damage: Vec<DamageInput>,
    /// Rolemaster: a first face up to this is a fumble. The default is 4.
    pub fumble_range: Option<i64>,
    /// The attack table that it is looked up in.
    pub table: Option<String>,
    /// The critical table's code or name, for cells that give none.
    pub critical: Option<String>,
    /// A higher total is looked up as this.
    pub max_result: Option<i64>,
    /// Steps that follow its damage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_hit: Vec<StepInput>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DamagePart)]
pub struct DamageInput {
    pub roll: String,
    #[serde(rename = "type")]
    pub damage_type: Option<String>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Guards)]
pub struct GuardsInput {
    pub dodge: Option<String>,
    pub parry: Option<String>,
    /// The shield's value.
    pub block: Option<i64>,
}

/// A resistance or immunity with a condition ("from nonmagical attacks") that only the GM can judge.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Reminder {
    pub text: String,
    /// Empty if it may apply to any damage.
    pub damage_types: Vec<String>,
    pub damage: OnSuccess,
}

impl Reminder {
    pub fn covers(&self, damage_type: Option<&Keyword>) -> bool {
        self.damage_types.is_empty()
            || self.damage_types.iter().any(|name| Some(&Keyword::new(name)) == damage_type)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MultiattackPart {
    pub attack: String,
    pub count: i64,
}

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = SaveAction)]
pub struct SaveActionInput {
    pub name: String,
    pub save: String,
    pub dc: i64,
    #[serde(default)]
    pub damage: Vec<DamageInput>,
    pub on_success: Option<OnSuccess>,
    /// How many enemies a forecast has it catch. The default is 2.
    pub targets: Option<i64>,
    /// Steps that follow its damage, for those who fail.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_fail: Vec<StepInput>,
}

/// What is left of damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum OnSuccess {
    #[default]
    Half,
    None,
}

impl OnSuccess {
    pub fn of(self, damage: i64) -> i64 {
        if self == Self::Half { damage / 2 } else { 0 }
    }
}

/// Something that is spent. An attack or save action of the same name is limited by it.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    /// It comes back on a d6 of this or more.
    pub recharge: Option<i64>,
    pub per_day: Option<i64>,
    pub legendary_cost: Option<i64>,
    /// The attack that a legendary action makes.
    pub attack: Option<String>,
}

/// What a stat block shows. Rules read only its scores.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Profile {
    pub size: Option<String>,
    pub creature_type: Option<String>,
    pub alignment: Option<String>,
    pub speed: Option<String>,
    pub senses: Option<String>,
    pub languages: Option<String>,
    pub skills: Option<String>,
    pub hit_dice: Option<String>,
    /// The attribution that its source asks for.
    pub credit: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scores: BTreeMap<String, i64>,
}

/// A trait or an action in the book's words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Prose {
    /// Such as `Traits`, `Actions` or `Legendary Actions`.
    pub section: String,
    pub name: String,
    pub text: String,
}

/// Some fields of a stat block. Each replaces the old one, and `null` clears it.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[schema(value_type = Stats)]
pub struct StatsChange(Map<String, Value>);

impl StatsChange {
    pub(crate) fn of(fields: Value) -> Self {
        Self(if let Value::Object(fields) = fields { fields } else { Map::new() })
    }
}

impl Stats {
    pub fn changed(&self, change: &StatsChange, ruleset: Ruleset) -> Result<Self, Invalid> {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(self) else {
            unreachable!("stats are an object")
        };
        fields.extend(change.0.clone());
        // A stat block is sent with what follows from it, and may come back whole.
        fields.retain(|name, value| !value.is_null() && !matches!(name.as_str(), "buttons" | "scoreBonuses"));
        let fields = Value::Object(fields);
        let written: Self = serde_path_to_error::deserialize(&fields)
            .map_err(|error| misread::explain("invalidInput", "stats", &error, &fields))?;
        let Self { initiative, attacks, .. } = written.clone().with_bonuses_expanded(ruleset);
        let is_given = |field| change.0.contains_key(field);
        Ok(Self {
            initiative: if is_given("initiative") { initiative } else { written.initiative },
            attacks: if is_given("attacks") { attacks } else { written.attacks },
            ..written
        })
    }
}
