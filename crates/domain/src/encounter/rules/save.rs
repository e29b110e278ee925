//! Saves: a roll for each target, and then the steps for those who failed and those who passed.

use rollwright_dice::{Landing, Term};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Fight;
use super::deed::{Deed, Done, Mark, Marks, Share};
use crate::Refusal;
use crate::actions::{Once, SaveStep, Trigger};
use crate::encounter::bearing::SaveKind;
use crate::encounter::script::{Fork, Path, SaveFinding};
use crate::encounter::sources::{Terms, listed};
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{Combatant, Event, Sight};
use crate::modifiers::RollKind;
use crate::roll::Mode;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum SaveMode {
    Advantage,
    Disadvantage,
    Success,
    Failure,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Saved {
    /// `None` if it wasn't rolled.
    pub total: Option<i64>,
    pub success: bool,
}

impl SaveStep {
    #[inline]
    pub(crate) fn kind(&self, deed: &Deed<'_>) -> SaveKind<'_> {
        SaveKind {
            save: &self.save,
            against: &self.against,
            magic: deed.magic,
            is_by_level: self.attack_level.is_some(),
        }
    }

    /// How much of the damage under `fail` is taken. `None` if those steps pass it by altogether.
    #[inline]
    pub(crate) fn share(&self, saver: &Combatant, success: bool) -> Option<Share> {
        match (success, self.half && saver.evades(&self.save)) {
            (true, true) => Some(Share::Nothing),
            (true, false) => self.half.then_some(Share::Half),
            (false, true) => Some(Share::Half),
            (false, false) => Some(Share::Whole),
        }
    }
}

impl<S: Stage> Fight<'_, S> {
    pub(super) fn save(
        &mut self,
        deed: &Deed<'_>,
        done: &Done,
        step: &SaveStep,
        marks: &[Mark],
        path: Path,
    ) -> Result<(), Refusal> {
        let mut struck = Marks::new();
        let mut passed = Marks::new();
        for &Mark { index, slot, .. } in marks {
            let mark = Mark::new(index, slot, path.on(Fork::Target, slot));
            let dc = step.dc_for(&self.encounter.combatants[index], &self.setup.game)?;
            let success = self.make_save(deed, index, step.kind(deed), dc, mark.part)?;
            // The table's own call rolls its damage even if everyone is spared it.
            let share = step
                .share(&self.encounter.combatants[index], success)
                .or(deed.user.is_none().then_some(Share::Nothing));
            if let Some(share) = share {
                struck.push(Mark { share, damage_only: success, ..mark });
            }
            if success && !step.pass.is_empty() {
                passed.push(mark);
            }
        }
        self.run_branches(deed, done, [(&step.fail, &struck), (&step.pass, &passed)], path)
    }

    /// Rolls it, hears answers and tells of it. Gives whether it succeeded.
    pub fn make_save(
        &mut self,
        deed: &Deed<'_>,
        index: usize,
        kind: SaveKind<'_>,
        dc: i64,
        path: Path,
    ) -> Result<bool, Refusal> {
        self.stage.enter(path);
        let dc_sight = deed.user.map_or(deed.sight, |user| self.encounter.combatants[user].sight());
        let mode = deed.save_modes.iter().find(|(saver, _)| *saver == index).map(|(_, mode)| *mode);
        let saver = &self.encounter.combatants[index];
        // Such a DC would give the saver's level away.
        let dc_sight = if kind.is_by_level && dc_sight == Sight::Open { saver.sight() } else { dc_sight };
        let is_check = deed.user.is_none() && !deed.is_repeated_save && saver.owes_check(kind.save, dc);
        let kind = if is_check { kind.for_concentration() } else { kind };
        let mut saved = Saved { total: None, success: mode == Some(SaveMode::Success) };
        let is_called = matches!(mode, Some(SaveMode::Success | SaveMode::Failure));
        if !is_called && !saver.fails_save(kind.save) {
            let mode = mode
                .map(|mode| if mode == SaveMode::Advantage { Mode::Advantage } else { Mode::Disadvantage });
            let total = self.roll_save(index, kind, saver.stats.save_bonus(kind.save), mode, path)?.total;
            saved = Saved { total: Some(total), success: total >= dc };
        }
        match self.stage.script().and_then(|script| script.saves.get(&path)) {
            Some(ruled) => saved.success = *ruled,
            None if !saved.success
                && !is_called
                && self.encounter.combatants[index].may_answer::<S>(Trigger::Fails) =>
            {
                self.answer_failed_save(deed, index, (dc, dc_sight != Sight::Open), &mut saved, path)?;
            }
            None => {}
        }
        let (Saved { total, success }, saver) = (saved, self.encounter.combatants[index].key);
        if is_check {
            self.answer_check(index, kind.save, dc, success);
        }
        self.stage.enter(path);
        self.tell(index, |who, _| Event::SaveResolved {
            who,
            save: kind.save.clone(),
            dc,
            dc_sight,
            total,
            success,
        });
        self.stage
            .findings()
            .into_iter()
            .for_each(|findings| findings.saves.push(SaveFinding { path, saver, success }));
        if total.is_some() {
            self.use_up(index, Once::Save, |_| true);
        }
        Ok(success)
    }

    #[inline]
    pub fn roll_save(
        &mut self,
        index: usize,
        kind: SaveKind<'_>,
        bonus: i64,
        mode: Option<Mode>,
        path: Path,
    ) -> Result<Landing, Refusal> {
        let saver = &self.encounter.combatants[index];
        let luck = saver.luck_saving(kind, mode);
        let throw =
            self.setup.ruleset.usual_roll().throw().advantage(luck.advantage).disadvantage(luck.disadvantage);
        let mut terms = Terms::new();
        terms.push(Term::Number(bonus, ""));
        saver.add_terms(RollKind::Save, None, self.setup, &mut terms);
        self.stage.throw(throw.plus(listed(&terms)), Purpose::of(saver, "Save", kind.save.as_str()).at(path))
    }
}
