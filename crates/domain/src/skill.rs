//! A named roll on a character's sheet.

use rollwright_dice::{Expression, Options};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::ids::SkillId;
use crate::{Invalid, Ruleset, limits};

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkillInput {
    pub name: String,
    pub expression: String,
    pub group: Option<String>,
    #[serde(default)]
    pub favourite: bool,
    pub fumble_range: Option<i64>,
    pub rolemaster_auto_retry: Option<bool>,
    pub wild_dice: Option<i64>,
    pub allow_fumble: Option<bool>,
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum SkillOption {
    FumbleRange,
    RolemasterAutoRetry,
    WildDice,
    AllowFumble,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Skill {
    pub id: SkillId,
    #[serde(flatten)]
    pub details: SkillInput,
}

impl SkillInput {
    pub fn checked(self, id: SkillId, ruleset: Ruleset) -> Result<Skill, Invalid> {
        let name = limits::name("A skill's name", &self.name)?;
        let group = limits::optional_name("A group's name", self.group.as_deref().unwrap_or_default())?;
        let expression = self.expression.trim().to_owned();
        Expression::parse(&expression, &self.options(ruleset))?;
        Ok(Skill { id, details: Self { name, group, expression, ..self } })
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Whether the two have one name and one group, in any letter case.
    pub fn is_same_skill(&self, other: &Self) -> bool {
        let group = |skill: &Self| skill.group.as_deref().map(str::to_lowercase);
        self.has_name(&other.name) && group(self) == group(other)
    }

    pub fn options(&self, ruleset: Ruleset) -> Options {
        let mut options = ruleset.options();
        (options.fumble_range, options.auto_retry) = (self.fumble_range, self.rolemaster_auto_retry);
        (options.wild_dice, options.allow_fumble) = (self.wild_dice, self.allow_fumble);
        options
    }
}
