//! Passing the turn, and what a new round gives back.

use super::Fight;
use crate::Refusal;
use crate::campaign::ReactionsReturn;
use crate::encounter::stage::Stage;
use crate::encounter::{Combatant, Event, Phase};

impl<S: Stage> Fight<'_, S> {
    pub fn begin(&mut self) -> Result<(), Refusal> {
        (self.encounter.phase, self.encounter.round) = (Phase::Running, 1);
        self.stage.emit(|| Event::EncounterStarted);
        self.give_turn_from(0)
    }

    pub fn advance(&mut self) -> Result<(), Refusal> {
        let at = self.encounter.turn.ok_or(Refusal::NotRunning)?;
        self.give_turn_from(at + 1)
    }

    /// Gives the turn to the first at or after this place who can take it.
    pub fn give_turn_from(&mut self, mut at: usize) -> Result<(), Refusal> {
        let (first_event, round_before) = (self.stage.event_count(), self.encounter.round);
        let index = loop {
            if at >= self.encounter.order.len() {
                self.new_round()?;
                at = 0;
            }
            let key = self.encounter.order[at].key;
            // With everyone out of the fight, the turn still has to rest with someone.
            let all = &self.encounter.combatants;
            let takes_turn =
                |index: &usize| !all[*index].is_skipped() || all.iter().all(Combatant::is_skipped);
            match self.encounter.index_of_key(key).filter(takes_turn) {
                Some(index) => break index,
                None => at += 1,
            }
        };
        self.combatant(index).delayed = false;
        self.encounter.turn = Some(at);
        let (combatant, round) = (&self.encounter.combatants[index], self.encounter.round);
        self.stage.emit_at(first_event, || Event::TurnAdvanced { who: combatant.subject(), round });
        if round > round_before {
            self.stage.emit_at(first_event + 1, || Event::RoundAdvanced { round });
        }
        Ok(())
    }

    fn new_round(&mut self) -> Result<(), Refusal> {
        self.encounter.round += 1;
        let reactions_return = self.table.settings.reactions_return == ReactionsReturn::Round;
        for at in 0..self.encounter.order.len() {
            let Some(index) = self.encounter.index_of_key(self.encounter.order[at].key) else { continue };
            let combatant = self.combatant(index);
            combatant.reaction_used &= !reactions_return;
            combatant.delayed = false;
            if std::mem::take(&mut combatant.changed_stance) {
                self.tell(index, |who, _| Event::StanceReset { who });
            }
        }
        if self.table.settings.initiative_each_round {
            self.roll_initiative_where(|_, _| true)?;
        }
        Ok(())
    }
}
