//! What each game adds to plain notation.

pub(crate) mod d6;
pub(crate) mod rolemaster;

pub use rolemaster::Outcome;

use crate::{Error, ErrorKind};

/// A game whose own dice are understood, beside plain notation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruleset {
    /// D&D 5e: a natural 20 or 1 is flagged.
    #[default]
    Dnd5e,
    /// Rolemaster: `d100!` is open-ended.
    Rolemaster,
    /// D6: die codes such as `4D+2`, with wild dice.
    D6,
}

impl Ruleset {
    fn name(self) -> &'static str {
        match self {
            Self::Dnd5e => "D&D 5e",
            Self::Rolemaster => "Rolemaster",
            Self::D6 => "D6",
        }
    }
}

/// A ruleset and its options. Setting an option of another ruleset is an error when parsing.
///
/// ```
/// use rollwright_dice::{Expression, FaceList, Options, Ruleset};
///
/// let mut options = Options::new(Ruleset::Rolemaster);
/// options.auto_retry = Some(true);
/// options.situational = 20;
/// let roll = Expression::parse("d100!+50", &options)?.roll(&mut FaceList::new(&[8, 42]))?;
/// assert_eq!(roll.breakdown, "8+50+20=78; retry(+5): 42+50+20=112; final=117");
/// # Ok::<(), rollwright_dice::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The game.
    pub ruleset: Ruleset,
    /// Rolemaster: a term from −1000 to 1000, added to every attempt.
    pub situational: i64,
    /// Rolemaster: a first face up to this (0 to 95, default 5) subtracts another roll.
    pub fumble_range: Option<i64>,
    /// Rolemaster: whether a partial or near success is tried again (default off).
    pub auto_retry: Option<bool>,
    /// D6: how many dice of the pool are wild (default 1).
    pub wild_dice: Option<i64>,
    /// D6: whether a wild 1 removes itself and the highest die (default on).
    pub allow_fumble: Option<bool>,
}

/// Options that have been checked, with their defaults filled in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rules {
    pub ruleset: Ruleset,
    pub situational: i64,
    pub fumble_range: i64,
    pub auto_retry: bool,
    pub wild_dice: i64,
    pub allow_fumble: bool,
}

impl Options {
    /// The defaults of a ruleset.
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, ..Self::default() }
    }

    pub(crate) fn checked(&self) -> Result<Rules, Error> {
        let owners = [
            (self.situational != 0, "A situational modifier", Ruleset::Rolemaster),
            (self.fumble_range.is_some(), "A fumble range", Ruleset::Rolemaster),
            (self.auto_retry.is_some(), "Automatic retry", Ruleset::Rolemaster),
            (self.wild_dice.is_some(), "The number of wild dice", Ruleset::D6),
            (self.allow_fumble.is_some(), "The wild die's fumble", Ruleset::D6),
        ];
        if let Some((_, option, owner)) =
            owners.iter().find(|(is_set, _, owner)| *is_set && *owner != self.ruleset)
        {
            let cause = format!("{option} belongs to {}, not to {}.", owner.name(), self.ruleset.name());
            return Err(
                Error::new(ErrorKind::Options, cause).with_hint("Leave it out, or change the ruleset.")
            );
        }
        Ok(Rules {
            ruleset: self.ruleset,
            situational: within(self.situational, -1000, 1000, "A situational modifier")?,
            fumble_range: within(self.fumble_range.unwrap_or(5), 0, 95, "A fumble range")?,
            auto_retry: self.auto_retry.unwrap_or(false),
            wild_dice: within(self.wild_dice.unwrap_or(1), 0, 1000, "The number of wild dice")?,
            allow_fumble: self.allow_fumble.unwrap_or(true),
        })
    }
}

fn within(value: i64, lowest: i64, highest: i64, option: &str) -> Result<i64, Error> {
    if (lowest..=highest).contains(&value) {
        return Ok(value);
    }
    Err(Error::new(
        ErrorKind::Options,
        format!("{option} goes from {lowest} to {highest}, so it can't be {value}."),
    ))
}
