//! Keeping up a spell: the checks that damage calls for, and how it ends.

use std::sync::LazyLock;

use super::Fight;
use super::deed::Deed;
use crate::Refusal;
use crate::encounter::bearing::SaveKind;
use crate::encounter::script::Path;
use crate::encounter::stage::Stage;
use crate::encounter::{Combatant, Event};
use crate::keyword::Keyword;

const MOST_OWED: usize = 20;

static CONCENTRATION: LazyLock<[Keyword; 1]> = LazyLock::new(|| [Keyword::new("concentration")]);

/// A concentration save that is yet to be rolled, or that failed and awaits the GM's last word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OwedCheck {
    pub dc: i64,
    pub failed: bool,
    pub(crate) round: u32,
}

impl OwedCheck {
    /// One that lay unanswered for a whole round was settled aloud.
    pub(crate) fn is_stale_in(&self, round: u32) -> bool {
        round.saturating_sub(self.round) >= 2
    }
}

impl SaveKind<'_> {
    pub(super) fn for_concentration(self) -> Self {
        Self { against: &*CONCENTRATION, ..self }
    }
}

impl Combatant {
    /// A save of the right kind and DC answers the oldest check that is owed.
    #[inline]
    fn check_answered_by(&self, save: &Keyword, dc: i64) -> Option<usize> {
        let is_right_save = || self.stats.game.concentration_save.as_ref() == Some(save);
        self.owed_checks.iter().position(|check| check.dc == dc && !check.failed && is_right_save())
    }

    #[inline]
    pub(super) fn owes_check(&self, save: &Keyword, dc: i64) -> bool {
        self.check_answered_by(save, dc).is_some()
    }
}

impl<S: Stage> Fight<'_, S> {
    /// At the table the save is its owner's to roll. Where nobody is there to ask, it is rolled at once.
    #[inline(always)]
    pub fn test_concentration(&mut self, index: usize, damage: i64) -> Result<(), Refusal> {
        let key = self.encounter.combatants[index].key;
        let concentrates = self.stage.may_concentrate(key) && self.encounter.is_concentrating(key);
        if concentrates { self.call_for_check(index, damage) } else { Ok(()) }
    }

    #[inline(never)]
    fn call_for_check(&mut self, index: usize, damage: i64) -> Result<(), Refusal> {
        let Some(save) = &self.setup.game.concentration_save else { return Ok(()) };
        let (dc, round) = ((damage / 2).clamp(10, 30), self.encounter.round);
        self.tell(index, |who, _| Event::ConcentrationCheck { who, dc });
        let kind = SaveKind::plain(save).for_concentration();
        if !S::IS_PLAYED && !self.make_save(&Deed::by(None), index, kind, dc, Path::default())? {
            self.end_concentration(index);
        }
        let owed = &mut self.combatant(index).owed_checks;
        if S::IS_PLAYED && owed.len() < MOST_OWED {
            owed.push(OwedCheck { dc, failed: false, round });
        }
        Ok(())
    }

    #[inline]
    pub fn answer_check(&mut self, index: usize, save: &Keyword, dc: i64, success: bool) {
        let saver = self.combatant(index);
        match saver.check_answered_by(save, dc) {
            Some(place) if success => drop(saver.owed_checks.remove(place)),
            Some(place) => saver.owed_checks[place].failed = true,
            None => {}
        }
    }

    pub fn end_concentration(&mut self, index: usize) {
        let holder = self.combatant(index);
        holder.owed_checks.clear();
        let key = holder.key;
        if self.stage.may_concentrate(key) {
            self.end_effects(|effect| effect.concentrator == Some(key));
        }
    }

    /// Nobody who has dropped or is incapacitated can concentrate.
    pub fn check_concentration(&mut self, index: usize) {
        if !self.encounter.combatants[index].can_act() {
            self.end_concentration(index);
        }
    }
}
