use rollwright_dice::{Expression, FaceSource, Options, Term};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::log::RollEntry;
use crate::modifiers::{Amount, NumberOrDice};
use crate::odds::{OddsQuestion, OddsView, outcome_chances};
use crate::roll::{Mode, RollResult};
use crate::{Invalid, Ruleset};

/// A roll outside an encounter's commands: a skill, or whatever was typed into the dice box.
#[derive(Debug, Clone)]
pub struct Check<'a> {
    text: &'a str,
    expression: Expression,
    options: Options,
    mode: Option<Mode>,
    /// From effects in the running fight.
    terms: Vec<Term<'a>>,
    names_terms: bool,
}

impl<'a> Check<'a> {
    pub fn new(text: &'a str, options: &Options, mode: Option<Mode>) -> Result<Self, Invalid> {
        let expression = Expression::parse(text, options)?;
        Mode::check(mode, &expression)?;
        Ok(Self {
            text: text.trim(),
            expression,
            options: *options,
            mode,
            terms: Vec::new(),
            names_terms: true,
        })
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

    pub fn odds(&self, question: OddsQuestion) -> Result<OddsView, Invalid> {
        let odds = self.throw().odds()?;
        Ok(OddsView {
            outcomes: self.expression.is_open_ended().then(|| outcome_chances(&odds)),
            notes: self.expression.notes().iter().map(|note| note.to_string()).collect(),
            ..OddsView::new(&odds, question, |total| self.expression.meets_target(total))
        })
    }

    /// `None` when the text says it all.
    pub fn recipe(&self) -> Option<Recipe> {
        let (mut number, mut added) = (self.options.situational, Vec::new());
        for term in &self.terms {
            match term {
                Term::Number(more, _) => number += more,
                Term::Dice(dice, _) => added.push(format!("{dice:#}")),
            }
        }
        let Options { fumble_range, auto_retry, wild_dice, allow_fumble, .. } = self.options;
        let expression = (number != 0).then(|| format!("{:#}{number:+}", self.expression));
        let recipe =
            Recipe { expression, added, mode: self.mode, fumble_range, auto_retry, wild_dice, allow_fumble };
        Some(recipe).filter(|recipe| *recipe != Recipe::default())
    }
}

/// What a logged roll's odds depend on beside its text, since skills and effects change afterwards.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    /// With every number that was added to it.
    expression: Option<String>,
    /// Dice from effects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    added: Vec<String>,
    mode: Option<Mode>,
    fumble_range: Option<i64>,
    auto_retry: Option<bool>,
    wild_dice: Option<i64>,
    allow_fumble: Option<bool>,
}

impl RollEntry {
    /// The odds that it had before it was rolled.
    pub fn odds(&self, ruleset: Ruleset, question: OddsQuestion) -> Result<OddsView, Invalid> {
        let (recipe, mut options) = (self.recipe.clone().unwrap_or_default(), ruleset.options());
        (options.fumble_range, options.auto_retry) = (recipe.fumble_range, recipe.auto_retry);
        (options.wild_dice, options.allow_fumble) = (recipe.wild_dice, recipe.allow_fumble);
        let added = recipe
            .added
            .into_iter()
            .map(|dice| Amount::parse("An effect", &NumberOrDice::Dice(dice), ruleset));
        let added: Vec<_> = added.collect::<Result<_, _>>()?;
        let check =
            Check::new(recipe.expression.as_ref().unwrap_or(&self.result.expression), &options, recipe.mode)?;
        check.with_terms(added.iter().map(|amount| amount.term("")).collect(), ruleset).odds(question)
    }
}
