//! What each audience may know. Every reply, log entry and live message about an encounter is built here,
//! from a list of what is shown: a new field of the state is secret until someone adds it.

mod actions;
mod combatant;
mod effects;
mod encounter;
mod events;
mod last_call;
mod readiness;
mod secrecy;
mod sentences;
mod sheet;

pub use combatant::{CombatantView, Health, ModifierSums, Wounds};
pub use encounter::{EncounterView, StatBlocks, StatsWithButtons, encounter_view};
pub(crate) use events::sentence_for_gm;
pub use events::{EventRoll, EventView, event_views, headline};
pub(crate) use readiness::Readiness;
pub use sheet::{Description, SheetState};

use crate::campaign::Audience;
use crate::encounter::{Combatant, Sight};

impl Audience {
    /// How much this audience may know of something that players see as `sight`.
    pub fn sees(&self, sight: Sight) -> Sight {
        if self.is_gm() { Sight::Open } else { sight }
    }

    /// As [`Self::sees`], but a player also knows their own character on the other side.
    pub fn sight_of(&self, combatant: &Combatant) -> Sight {
        match self.sees(combatant.sight()) {
            Sight::Veiled if self.is(combatant.player()) => Sight::Open,
            sight => sight,
        }
    }
}
