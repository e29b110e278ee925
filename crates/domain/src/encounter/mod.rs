//! An encounter, and everything that can happen to one.
//!
//! [`execute`] checks a [`Command`], clones the encounter once and lets the `rules` change the copy.

pub(crate) mod bearing;
mod between_fights;
mod combatant;
pub mod commands;
mod effect;
mod event;
mod execute;
mod history;
pub(crate) mod last_call;
pub(crate) mod means;
mod permissions;
mod recorder;
pub(crate) mod rules;
pub(crate) mod script;
pub(crate) mod sheets;
pub(crate) mod shown;
pub(crate) mod sources;
pub(crate) mod stage;
mod state;

pub use bearing::Luck;
pub use between_fights::{SheetAction, SheetsActed, act_between_fights};
pub use combatant::{Combatant, DeathSaves, Guard, Key, Side, Status};
pub use commands::Command;
pub use effect::{Clock, Edge, Effect, Effects};
pub use event::{
    AttackOutcome, AttackReport, Cause, CriticalReport, DamageNote, Event, Happening, NamedEffect, NotedRoll,
    Sight, Subject,
};
pub use execute::{Context, Executed, execute};
pub use history::{Direction, NextSteps, STEPS_KEPT, SheetChange, Step};
pub use means::Taken;
pub use state::{Encounter, Phase, Place, Turn};
