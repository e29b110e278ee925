//! Passing the turn, and what a new round gives back.

use super::Fight;
use crate::Refusal;
use crate::actions::Refill;
use crate::campaign::ReactionsReturn;
use crate::encounter::stage::Stage;
use crate::encounter::{Combatant, Edge, Encounter, Event, Key, Phase, Place, Taken};

/// A lair acts on this count, after anyone who ties with it.
const LAIR_INITIATIVE: i64 = 20;

impl Encounter {
    /// Whether the turn in progress is the first below a lair's initiative, or with none below it the first of all.
    pub(crate) fn is_lair_turn(&self) -> bool {
        let mut acting = self.in_order().filter(|(combatant, _)| !combatant.is_skipped());
        let below = acting.clone().find(|(_, initiative)| *initiative < Some(LAIR_INITIATIVE));
        below.or_else(|| acting.next()).map(|(combatant, _)| combatant.key)
            == self.current_turn().map(|turn| turn.key)
    }
}

impl<S: Stage> Fight<'_, S> {
    pub fn begin(&mut self) -> Result<(), Refusal> {
        (self.encounter.phase, self.encounter.round) = (Phase::Running, 1);
        self.stage.emit(|| Event::EncounterStarted);
        // What was cast between fights is good for this one only.
        for bearer in &mut self.encounter.combatants {
            bearer.effects.change_each(|effect| effect.carried &= effect.definition.lasting);
        }
        self.give_turn_from(0)
    }

    #[inline]
    pub fn advance(&mut self) -> Result<(), Refusal> {
        let at = self.encounter.turn.ok_or(Refusal::NotRunning)?;
        let key = self.encounter.order[at].key;
        if let Some(index) = self.acting(self.encounter.index_of_key(key)) {
            self.apply_each_turn(index, Edge::End)?;
        }
        self.pass_edge(key, Edge::End);
        self.give_turn_from(self.encounter.place_after(at))
    }

    #[inline(always)]
    fn start_turn(&mut self, key: Key, index: Option<usize>) -> Result<(), Refusal> {
        if let Some(index) = self.acting(index) {
            let own = &mut self.encounter.combatants[index];
            own.reaction_used &= self.setup.settings.reactions_return != ReactionsReturn::Turn;
            (own.made_death_save, own.standing_defense) = (false, None);
            self.recharge(index)?;
            self.apply_each_turn(index, Edge::Start)?;
        }
        self.pass_edge(key, Edge::Start);
        Ok(())
    }

    /// The place of one who is skipped or gone still counts for durations, but nothing else happens there.
    #[inline(always)]
    fn acting(&self, index: Option<usize>) -> Option<usize> {
        index.filter(|index| !self.encounter.combatants[*index].is_skipped())
    }

    /// Gives the turn to the first at or after this place who can take it.
    pub fn give_turn_from(&mut self, mut at: usize) -> Result<(), Refusal> {
        let (first_event, round_before) = (self.stage.event_count(), self.encounter.round);
        if self.stage.take_spent_for_a_turn() {
            for combatant in &mut self.encounter.combatants {
                combatant.taken -= Taken::LEGENDARY | Taken::LAIR;
                if combatant.stats.refills_each_turn {
                    combatant.refill(Refill::Turn);
                }
            }
        }
        let index = loop {
            if at >= self.encounter.order.len() {
                self.new_round()?;
                at = 0;
            }
            let Place { key, has_acted, .. } = self.encounter.order[at];
            if has_acted {
                at += 1;
                continue;
            }
            let index = self.encounter.index_of_key(key);
            if !std::mem::take(&mut self.encounter.order[at].delayed) {
                self.start_turn(key, index)?;
            }
            // With everyone out of the fight, the turn still has to rest with someone.
            let is_last_resort = |_: &usize| self.encounter.combatants.iter().all(Combatant::is_skipped);
            if let Some(index) = self.acting(index).or_else(|| index.filter(is_last_resort)) {
                break index;
            }
            self.pass_edge(key, Edge::End);
            at += 1;
        };
        self.encounter.turn = Some(at);
        let (combatant, round) = (&self.encounter.combatants[index], self.encounter.round);
        self.stage.emit_at(first_event, || Event::TurnAdvanced { who: combatant.subject(), round });
        if round > round_before {
            self.stage.emit_at(first_event + 1, || Event::RoundAdvanced { round });
        }
        Ok(())
    }

    #[inline(never)]
    fn new_round(&mut self) -> Result<(), Refusal> {
        self.encounter.round += 1;
        let reactions_return = self.setup.settings.reactions_return == ReactionsReturn::Round;
        for at in 0..self.encounter.order.len() {
            let place = &mut self.encounter.order[at];
            (place.delayed, place.has_acted) = (false, false);
            let key = place.key;
            let Some(index) = self.encounter.index_of_key(key) else { continue };
            let combatant = self.combatant(index);
            combatant.reaction_used &= !reactions_return;
            (combatant.extra_actions, combatant.wound_rounds_left) =
                (0, combatant.wound_rounds_left.saturating_sub(1));
            if std::mem::take(&mut combatant.changed_stance) {
                self.tell(index, |who, _| Event::StanceReset { who });
            }
        }
        if self.setup.settings.initiative_each_round {
            self.roll_initiative_where(|_, _| true)?;
        }
        Ok(())
    }
}
