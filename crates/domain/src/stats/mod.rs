//! Stat blocks: [`Stats`] as people write them, and the [`StatBlock`] that rules read.

mod block;
mod input;

pub use block::{Attack, DamagePart, Guards, SaveAction, StatBlock};
pub use input::{
    Ability, AttackInput, DamageInput, GuardsInput, MultiattackPart, OnSuccess, Profile, Prose, Reminder,
    SaveActionInput, Stats, StatsChange,
};
