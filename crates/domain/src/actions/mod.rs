//! Everything that a combatant does is an action: a cost, some targets and a short tree of steps.

mod action;
mod button;
mod conferred;
mod definition;
mod effect_input;
mod influence;
mod input;
mod phrases;
pub(crate) mod read;
pub(crate) mod scaling;
mod summary;
mod touches;

pub use action::{
    Action, ActionKind, Aim, Amendment, Attack, AttackKind, Cost, DamagePart, Form, SaveStep, Step, TableUse,
};
pub use button::Button;
pub use definition::{EachTurn, EffectDefinition, SaveEnds};
pub use effect_input::{
    BaseDefense, EachTurnInput, EffectInput, Lasts, Once, ParryLeft, Rest, SaveEndsInput, Whose,
};
pub use influence::{Influence, Quirks, Rolls, Sway};
pub use input::{ActionInput, Area, Drain, Fate, Only, Refill, Resource, StepInput, Takes, Targets, Trigger};
pub use summary::summary;
pub(crate) use touches::Touches;
