#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod error;
mod expression;
mod faces;
mod odds;
mod parse;
mod print;
mod ratio;
mod roll;
mod rulesets;
mod throw;
mod tree;

pub use error::{Error, ErrorKind};
pub use expression::Expression;
pub use faces::{Die, FaceList, FaceSource, Random};
pub use odds::Odds;
pub use roll::{DieRoll, Flag, Landing, Roll};
pub use rulesets::{Options, Outcome, Ruleset};
pub use throw::{Term, Throw};
