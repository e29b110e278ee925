use super::record::Record;
use crate::faces::Role;
use crate::rulesets::rolemaster::UNUSUAL_FACES;
use crate::{Die, Expression, Outcome, Ruleset};

/// The bare result of a [`Throw`](crate::Throw).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    /// The total, rounded down.
    pub total: i64,
    /// What the first single d20 came to; in Rolemaster, the first face of the first d100.
    pub natural: Option<i32>,
}

/// A roll, with everything needed to show it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// The total, rounded down.
    pub total: i64,
    /// As [`Landing::natural`].
    pub natural: Option<i32>,
    /// The arithmetic, such as `12 + 5 = 17`.
    pub breakdown: String,
    /// Every face, in the order rolled.
    pub dice: Vec<DieRoll>,
    /// Whether the total met the expression's target, if it has one.
    pub success: Option<bool>,
    /// How it went, if it was open-ended.
    pub outcome: Option<Outcome>,
    /// What the ruleset finds worth pointing out.
    pub flags: Vec<Flag>,
}

/// One face of a [`Roll`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DieRoll {
    /// The die that showed it.
    pub die: Die,
    /// The face.
    pub face: i32,
    /// False if it was rerolled, dropped or removed.
    pub kept: bool,
    pub(super) step: u32,
    pub(super) is_retry: bool,
}

/// Something notable about a [`Roll`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flag {
    /// 5e: the single d20 came to 20.
    Natural20,
    /// 5e: the single d20 came to 1.
    Natural1,
    /// Rolemaster: a roll was added.
    OpenEndedHigh,
    /// Rolemaster: a roll was subtracted.
    OpenEndedLow,
    /// Rolemaster: an unmodified first face of 66 or 100.
    Unmodified(i32),
    /// Rolemaster: a second attempt was made, and gained this much.
    Retry(i64),
    /// D6: a wild die showed 6 and was rolled again.
    WildSix,
    /// D6: a wild 1 was removed.
    WildFumble,
}

impl DieRoll {
    /// A full description, for a tooltip or a screen reader.
    pub fn title(&self) -> String {
        let Self { die, face, step, .. } = self;
        let attempt = if self.is_retry { "retry attempt 2" } else { "attempt 1" };
        let open_ended = |part| format!("Roll {face}, step {step}, {attempt}, Rolemaster open-ended {part}");
        match die.role {
            Role::OpenEnded => open_ended("initial"),
            Role::OpenEndedHigh => open_ended("high, added"),
            Role::OpenEndedLow => open_ended("low, subtracted"),
            _ => format!("Roll {face}, {die}{}", if self.kept { "" } else { ", dropped" }),
        }
    }

    fn flag(&self) -> Option<Flag> {
        match self.die.role {
            Role::OpenEnded if UNUSUAL_FACES.contains(&self.face) => Some(Flag::Unmodified(self.face)),
            Role::OpenEndedHigh => Some(Flag::OpenEndedHigh),
            Role::OpenEndedLow => Some(Flag::OpenEndedLow),
            Role::WildAgain => Some(Flag::WildSix),
            Role::Wild if !self.kept => Some(Flag::WildFumble),
            _ => None,
        }
    }
}

impl Roll {
    pub(super) fn new(expression: &Expression, record: Record, landing: Landing, breakdown: String) -> Self {
        let Landing { total, natural } = landing;
        let of_natural = match (expression.rules.ruleset, natural) {
            (Ruleset::Dnd5e, Some(20)) => Some(Flag::Natural20),
            (Ruleset::Dnd5e, Some(1)) => Some(Flag::Natural1),
            (Ruleset::Rolemaster, Some(face)) if UNUSUAL_FACES.contains(&face) => {
                Some(Flag::Unmodified(face))
            }
            _ => None,
        };
        let retry = record.retry.map(|attempt| Flag::Retry(attempt.bonus));
        let mut flags = Vec::new();
        for flag in record.faces.iter().filter_map(DieRoll::flag).chain(of_natural).chain(retry) {
            if !flags.contains(&flag) {
                flags.push(flag);
            }
        }
        let (success, outcome) =
            (expression.meets_target(total), expression.open_ended.then(|| Outcome::of(total)));
        Self { total, natural, breakdown, dice: record.faces, success, outcome, flags }
    }

    /// A few words for a compact row, such as `8 | open-ended | retry +5`.
    pub fn summary(&self) -> String {
        const MOST_FACES: usize = 12;
        let mut parts = match self.dice.iter().find(|roll| roll.die.role == Role::OpenEnded) {
            Some(first) => vec![first.face.to_string(), "open-ended".to_owned()],
            None => {
                let kept = || self.dice.iter().filter(|roll| roll.kept);
                let mut faces: Vec<_> = kept().take(MOST_FACES).map(|roll| roll.face.to_string()).collect();
                faces.extend(kept().nth(MOST_FACES).map(|_| "…".to_owned()));
                vec![if faces.is_empty() { "no dice".to_owned() } else { faces.join(", ") }]
            }
        };
        parts.extend(self.flags.iter().filter_map(|flag| match flag {
            Flag::Retry(bonus) => Some(format!("retry +{bonus}")),
            Flag::WildFumble => Some("wild 1".to_owned()),
            _ => None,
        }));
        parts.join(" | ")
    }
}
