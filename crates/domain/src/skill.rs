//! A named roll on a character's sheet.

use rollwright_dice::{Expression, FaceSource, Options, Term};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::ids::SkillId;
use crate::roll::{Mode, RollResult};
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

    pub fn options(&self, ruleset: Ruleset) -> Options {
        let mut options = ruleset.options();
        (options.fumble_range, options.auto_retry) = (self.fumble_range, self.rolemaster_auto_retry);
        (options.wild_dice, options.allow_fumble) = (self.wild_dice, self.allow_fumble);
        options
    }
}

/// A roll outside an encounter's commands: a skill, or whatever was typed into the dice box.
#[derive(Debug, Clone)]
pub struct Check<'a> {
    text: &'a str,
    expression: Expression,
    mode: Option<Mode>,
    /// From effects in the running fight.
    terms: Vec<Term<'a>>,
    names_terms: bool,
}

impl<'a> Check<'a> {
    pub fn new(text: &'a str, options: &Options, mode: Option<Mode>) -> Result<Self, Invalid> {
        let expression = Expression::parse(text, options)?;
        Mode::check(mode, &expression)?;
        Ok(Self { text: text.trim(), expression, mode, terms: Vec::new(), names_terms: true })
    }

    pub fn with_terms(self, terms: Vec<Term<'a>>, ruleset: Ruleset) -> Self {
        Self { terms, names_terms: !ruleset.rules().asks_modifier, ..self }
    }

    fn throw(&self) -> rollwright_dice::Throw<'_, impl Iterator<Item = Term<'_>> + Clone> {
        let terms = self.terms.iter().map(|term| match *term {
            named if self.names_terms => named,
            Term::Number(number, _) => Term::Number(number, ""),
            Term::Dice(dice, _) => Term::Dice(dice, ""),
        });
        let has = |mode| self.mode == Some(mode);
        self.expression
            .throw()
            .advantage(has(Mode::Advantage))
            .disadvantage(has(Mode::Disadvantage))
            .plus(terms)
    }

    pub fn roll(&self, faces: &mut impl FaceSource) -> Result<RollResult, Invalid> {
        let mut result = RollResult::new(self.text.to_owned(), &self.expression, &self.throw().roll(faces)?);
        result.notes.extend(self.terms.iter().filter(|_| !self.names_terms).map(|term| match term {
            Term::Number(number, source) => format!("{number:+} is from {source}."),
            Term::Dice(dice, source) => format!("{dice} is from {source}."),
        }));
        Ok(result)
    }
}
