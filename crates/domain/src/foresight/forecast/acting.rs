//! The order in which a simulated combatant takes its actions.

use super::Spend;
use super::choosing::{Pick, Wanted};
use super::simulation::{Opening, Simulation};
use super::tactics::{Choice, side_index};
use super::unrecorded::Onlooker;
use crate::Refusal;
use crate::actions::{Aim, Quirks, Takes};
use crate::encounter::rules::Fight;
use crate::encounter::rules::deed::Deed;
use crate::encounter::{Event, Status, Taken};

const MOST_FREE_ACTIONS: usize = 4;

impl<W: Onlooker> Simulation<'_, W> {
    #[inline(always)]
    fn can_go_on(&mut self, index: usize) -> bool {
        self.take_stock().is_none() && self.encounter.combatants[index].can_act()
    }

    #[inline(never)]
    pub(super) fn act_between_turns(
        &mut self,
        takes: Takes,
        barred_by: Taken,
        active: Option<usize>,
    ) -> Result<(), Refusal> {
        for place in 0..self.legends.len() {
            let index = self.legends[place];
            if Some(index) != active
                && self.can_go_on(index)
                && !self.encounter.combatants[index].taken.intersects(barred_by)
            {
                self.survey();
                self.choose(index, takes, Wanted::Any)
                    .map_or(Ok(()), |pick| self.carry_out(index, pick.choice))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn act(&mut self, index: usize) -> Result<(), Refusal> {
        if !self.can_go_on(index) {
            return Ok(());
        }
        let (kind, own) = (self.kind(index), &self.encounter.combatants[index]);
        let (side, has_acted) = (side_index(own.side), own.taken.contains(Taken::ACTION));
        if !own.effects.is_empty() {
            self.rules().stand_up(index);
        }
        if self.encounter.combatants[index].has_quirk(Quirks::HOLDS_BACK) {
            return Ok(());
        }
        match kind.choices(Takes::Action) {
            [only]
                if kind.is_simple && self.opening.is_none() && self.stage.style.spend != Spend::Sparingly =>
            {
                self.lined_up = 0;
                self.line_up(side, 1);
                self.targets.clear();
                self.targets.push(self.standing[1 - side][0]);
                if has_acted { Ok(()) } else { self.perform(index, only) }
            }
            _ => self.act_with_thought(index),
        }
    }

    /// Free actions, then a bonus action that prepares for the action, the action, and any other bonus action.
    #[inline(never)]
    fn act_with_thought(&mut self, index: usize) -> Result<(), Refusal> {
        self.survey();
        let opening = self
            .opening
            .filter(|opening| opening.index == index && !std::mem::replace(&mut self.has_opened, true));
        let opening =
            opening.map(|opening| (&self.kind(index).choices(opening.takes)[opening.choice], opening));
        let mut has_used_slot = opening.is_some_and(|(choice, _)| choice.uses_slot);
        self.take_free_actions(index, false)?;
        match opening {
            Some((choice, opening)) if opening.takes == Takes::Bonus => {
                self.open_with(index, choice, opening)?
            }
            _ => has_used_slot |= self.prepare(index, has_used_slot)?,
        }
        if let Some((choice, opening)) = opening.filter(|(_, opening)| opening.takes == Takes::Action) {
            self.open_with(index, choice, opening)?;
        }
        has_used_slot |= self.take(index, Takes::Action, Taken::ACTION, has_used_slot)?;
        self.take_free_actions(index, true)?;
        has_used_slot |= self.take(index, Takes::Action, Taken::ACTION, true)?;
        self.take(index, Takes::Bonus, Taken::BONUS, has_used_slot).map(drop)
    }

    fn open_with(&mut self, index: usize, choice: &Choice, opening: &Opening) -> Result<(), Refusal> {
        if !self.can_go_on(index) || !self.is_available(index, choice) {
            return Ok(());
        }
        let per_round = self.aim(index, choice);
        if opening.targets.iter().all(|target| {
            choice.aim != Aim::Enemies || self.encounter.combatants[*target].status == Status::Up
        }) {
            self.targets.clone_from(&opening.targets);
        }
        self.held[index] = if choice.concentrates { per_round } else { self.held[index] };
        self.perform(index, choice)
    }

    /// Takes the best bonus action first, if it helps its own side or lays an effect. Only one slot is spent in a
    /// turn, so it gives way to an action that makes better use of one. Gives whether it spent a slot.
    #[inline(always)]
    fn prepare(&mut self, index: usize, has_used_slot: bool) -> Result<bool, Refusal> {
        let is_due = self.is_due(index, Takes::Bonus, Taken::BONUS);
        if is_due { self.weigh_preparing(index, has_used_slot) } else { Ok(false) }
    }

    fn weigh_preparing(&mut self, index: usize, has_used_slot: bool) -> Result<bool, Refusal> {
        let worth = |pick: Option<Pick<'_>>| pick.map_or(0.0, |pick| pick.worth);
        let mut bonus = self.choose(index, Takes::Bonus, Wanted::unless_slot(has_used_slot));
        if bonus.is_some_and(|pick| pick.choice.uses_slot) {
            let with_slot = self.choose(index, Takes::Action, Wanted::Any);
            if with_slot.is_some_and(|pick| pick.choice.uses_slot) {
                let [plain_action, plain_bonus] =
                    [Takes::Action, Takes::Bonus].map(|takes| self.choose(index, takes, Wanted::WithoutSlot));
                bonus = if worth(with_slot) + worth(plain_bonus) > worth(bonus) + worth(plain_action) {
                    plain_bonus
                } else {
                    bonus
                };
            }
        }
        let comes_first =
            |choice: &&Choice| choice.aim != Aim::Enemies || choice.uses_slot || choice.concentrates;
        let Some(choice) = bonus.map(|pick| pick.choice).filter(comes_first) else { return Ok(false) };
        self.carry_out(index, choice).map(|()| choice.uses_slot)
    }

    #[inline(always)]
    fn is_due(&mut self, index: usize, takes: Takes, mark: Taken) -> bool {
        !self.kind(index).choices(takes).is_empty()
            && !self.encounter.combatants[index].taken.intersects(mark)
            && self.can_go_on(index)
    }

    /// Gives whether it spent a slot.
    #[inline(always)]
    fn take(
        &mut self,
        index: usize,
        takes: Takes,
        mark: Taken,
        has_used_slot: bool,
    ) -> Result<bool, Refusal> {
        if self.is_due(index, takes, mark)
            && let Some(Pick { choice, .. }) = self.choose(index, takes, Wanted::unless_slot(has_used_slot))
        {
            return self.carry_out(index, choice).map(|()| choice.uses_slot);
        }
        Ok(false)
    }

    /// Each at most once. Those that give another action come after the first, and the others before it.
    #[inline(always)]
    fn take_free_actions(&mut self, index: usize, gives_action: bool) -> Result<(), Refusal> {
        let mut used = [usize::MAX; MOST_FREE_ACTIONS];
        for place in 0..if gives_action { 1 } else { MOST_FREE_ACTIONS } {
            if !self.is_due(index, Takes::Free, Taken::empty()) {
                break;
            }
            let wanted = Wanted::Free { gives_action, used: &used };
            let Some(Pick { choice, .. }) = self.choose(index, Takes::Free, wanted) else { break };
            used[place] = choice.action;
            self.carry_out(index, choice)?;
        }
        Ok(())
    }

    fn carry_out(&mut self, index: usize, choice: &Choice) -> Result<(), Refusal> {
        let per_round = self.aim(index, choice);
        self.held[index] = if choice.concentrates { per_round } else { self.held[index] };
        self.perform(index, choice)
    }

    #[inline]
    fn perform(&mut self, index: usize, choice: &Choice) -> Result<(), Refusal> {
        let action = &self.repertoires[index][choice.action];
        let (form, mut rules) = (
            &action.forms[choice.form],
            Fight { encounter: &mut self.encounter, setup: self.setup, stage: &mut self.stage },
        );
        self.lined_up = 0;
        rules.tell(index, |who, _| Event::ActionUsed {
            who,
            action: action.name.clone(),
            level: action.unusual_level(form),
        });
        rules.perform(&Deed::of(index, action), action, form, &self.targets)
    }
}
