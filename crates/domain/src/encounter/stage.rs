//! Where rules get their faces and send their events. Play, a forecast and the odds each have their own.

use std::sync::Arc;

use rollwright_dice::{Expression, Landing, Term, Throw};

use super::rules::mechanics::injuries::Aftermath;
use super::script::{Findings, Path, Script};
use super::{Combatant, DamageNote, Effect, Encounter, Event, Key};
use crate::actions::{Action, EffectDefinition};
use crate::ids::EffectId;
use crate::keyword::Keyword;
use crate::{Invalid, Refusal};

/// Why a roll is made.
#[derive(Clone, Copy)]
pub(crate) struct Purpose<'a> {
    pub by: Option<&'a Combatant>,
    pub label: &'static str,
    pub detail: &'a str,
    /// Its place in the action, if it is part of one.
    pub path: Option<Path>,
}

impl<'a> Purpose<'a> {
    #[inline]
    pub fn of(by: &'a Combatant, label: &'static str, detail: &'a str) -> Self {
        Self { by: Some(by), label, detail, path: None }
    }

    #[inline]
    pub fn at(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }
}

pub(crate) trait Stage {
    /// Whether people are there to answer what the rules ask of them.
    const IS_PLAYED: bool = false;

    fn throw<'a, T>(&mut self, throw: Throw<'a, T>, purpose: Purpose<'_>) -> Result<Landing, Refusal>
    where
        T: Iterator<Item = Term<'a>> + Clone;

    fn effect_id(&mut self, path: Path) -> EffectId;

    /// A stage that sees many injuries keeps what it has read.
    fn effect_for(
        &mut self,
        _aftermath: Aftermath,
        read: impl FnOnce() -> Result<Arc<EffectDefinition>, Invalid>,
    ) -> Result<Arc<EffectDefinition>, Invalid> {
        read()
    }

    /// Damage, whose `own` dice a ruling may double while what is `added` stays as it fell.
    #[inline]
    fn throw_damage<'a>(
        &mut self,
        own: Throw<'a>,
        added: impl Iterator<Item = Term<'a>> + Clone,
        purpose: Purpose<'_>,
    ) -> Result<i64, Refusal> {
        Ok(self.throw(own.plus(added), purpose)?.total)
    }

    #[inline]
    fn total(&mut self, dice: &Expression, purpose: Purpose<'_>) -> Result<i64, Refusal> {
        Ok(self.throw(dice.throw(), purpose)?.total)
    }

    /// Reports an event, with the rolls made since the last one. Only play ever builds it.
    #[inline]
    fn emit(&mut self, _event: impl FnOnce() -> Event) {}

    #[inline]
    fn event_count(&self) -> usize {
        0
    }

    /// Reports an event that belongs before others, but that only they could decide.
    #[inline]
    fn emit_at(&mut self, _place: usize, _event: impl FnOnce() -> Event) {}

    /// Goes with the next event.
    #[inline]
    fn note_damage(&mut self, _note: Option<DamageNote>) {}

    /// What is left of some damage after the target's immunities, resistances and vulnerabilities.
    #[inline]
    fn damage_taken(&mut self, target: &Combatant, amount: i64, damage_type: Option<&Keyword>) -> i64 {
        let taken = target.damage_taken(amount, damage_type);
        self.note_damage(DamageNote::between(amount, taken));
        taken
    }

    /// The events from here on tell of this part of the action.
    #[inline]
    fn enter(&mut self, _part: Path) {}

    /// While an action is run that can be answered or overruled.
    #[inline]
    fn script(&self) -> Option<&Script> {
        None
    }

    #[inline]
    fn findings(&mut self) -> Option<&mut Findings> {
        None
    }

    /// The form in which an answer is given that nobody ordered.
    #[inline]
    fn volunteers(&self, _encounter: &Encounter, _owner: &Combatant, _answer: &Action) -> Option<usize> {
        None
    }

    /// Who takes the next blow, dart or ray when its target has dropped.
    #[inline]
    fn another_target(&mut self, _encounter: &Encounter, _attacker: usize) -> Option<usize> {
        None
    }

    /// Whether any effect may be timed by this combatant's turns. A stage that keeps track of this and the next
    /// two spares the rules a search through the whole fight.
    #[inline]
    fn may_time_effects(&self, _key: Key) -> bool {
        true
    }

    #[inline]
    fn may_concentrate(&self, _key: Key) -> bool {
        true
    }

    /// Whether anything that comes back with every turn may have been spent since this was last asked.
    #[inline]
    fn take_spent_for_a_turn(&mut self) -> bool {
        true
    }

    #[inline]
    fn note_effect(&mut self, _laid: &Effect) {}

    #[inline]
    fn note_spending(&mut self, _spender: &Combatant) {}

    #[inline]
    fn note_status(&mut self, _changed: &Combatant) {}
}
