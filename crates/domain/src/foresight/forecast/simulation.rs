//! One thread's fights. It only says what each combatant does; the rules decide what comes of it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::tactics::{Kind, Tactics, repertoire, side_index};
use super::tally::{Ending, MOST_ROUNDS, Tally};
use super::unrecorded::{Onlooker, Unrecorded};
use super::weighing::Helped;
use super::{Forecast, Scenario, Spend};
use crate::actions::{Action, Takes};
use crate::campaign::Setup;
use crate::encounter::rules::Fight;
use crate::encounter::{Encounter, Side, Status, Taken};
use crate::stats::StatBlock;
use crate::{Invalid, Refusal};

/// Fights longer than this many turns ask whether to stop, once in as many.
const TURNS_BETWEEN_CHECKS: u32 = 200;

/// A move that its maker has to open with.
#[derive(Clone)]
pub(super) struct Opening {
    pub index: usize,
    pub takes: Takes,
    /// Its place among the choices that take that.
    pub choice: usize,
    pub targets: Vec<usize>,
}

pub(super) struct Simulation<'a, W> {
    start: Encounter,
    pub encounter: Encounter,
    pub setup: &'a Setup,
    pub tactics: &'a Tactics,
    pub kind_of: &'a [usize],
    /// By the combatant.
    pub kinds: Vec<&'a Kind>,
    pub repertoires: Vec<Vec<Arc<Action>>>,
    pub stage: Unrecorded<W>,
    seed: u64,
    pub opening: Option<&'a Opening>,
    pub has_opened: bool,
    /// Those who act between turns.
    pub legends: Vec<usize>,
    pub members: [Vec<usize>; 2],
    pub standing: [Vec<usize>; 2],
    ending: Option<Ending>,
    /// How many of the standing enemies have been put in the order that they would be attacked in.
    pub lined_up: usize,
    /// The rounds that the fight should still last.
    pub horizon: f32,
    /// The first of the tactics' horizons that isn't short of it.
    pub reach: usize,
    /// What each combatant's concentration is worth in a round.
    pub held: Vec<f32>,
    pub targets: Vec<usize>,
    pub helped: RefCell<Vec<Helped>>,
}

/// SplitMix64's finaliser, so that neighbouring fights and seeds share nothing.
fn scrambled(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl Encounter {
    /// Threads that counted references to the same actions and effects would fight over them.
    pub(super) fn sharing_nothing(&self) -> Result<Self, Invalid> {
        let (mut copy, mut blocks) = (self.clone(), HashMap::new());
        for (id, block) in self.stat_blocks() {
            blocks.insert(
                id,
                StatBlock::identified(id.to_owned(), block.size, block.written.clone(), &block.game)?,
            );
        }
        for combatant in &mut copy.combatants {
            combatant.stats = blocks[combatant.stats.id.as_str()].clone();
            combatant.effects.read_again(&combatant.stats.game)?;
            combatant.effects.change_each(|effect| effect.id = effect.id.as_str().into());
        }
        Ok(copy)
    }
}

impl<'a, W: Onlooker> Simulation<'a, W> {
    /// `start` is the scenario's own, or a copy of it.
    pub fn new(
        forecast: &'a Forecast<'_>,
        scenario: &'a Scenario,
        mut start: Encounter,
        onlooker: W,
    ) -> Self {
        let (all, tactics) = (&mut start.combatants, &forecast.tactics);
        // Without its standing orders, the party gives the same answers as far as it may spend.
        all.iter_mut()
            .filter(|own| own.side == Side::Party && scenario.style.spend != Spend::Freely)
            .for_each(|own| own.orders.clear());
        let (count, kind) = (all.len(), |index: &usize| &tactics.kinds[scenario.kind_of[*index]]);
        let acts_between = |index: &usize| {
            [Takes::Legendary, Takes::Lair].iter().any(|takes| !kind(index).choices(*takes).is_empty())
        };
        Self {
            setup: forecast.setup,
            tactics,
            kind_of: &scenario.kind_of,
            kinds: (0..count).map(|index| kind(&index)).collect(),
            repertoires: all.iter().map(repertoire).collect(),
            stage: Unrecorded::new(scenario.style, onlooker),
            seed: scrambled(forecast.seed),
            opening: scenario.opening.as_ref(),
            has_opened: false,
            legends: (0..count).filter(acts_between).collect(),
            members: [0, 1]
                .map(|side| (0..count).filter(|index| side_index(all[*index].side) == side).collect()),
            standing: [Vec::with_capacity(count), Vec::with_capacity(count)],
            ending: None,
            lined_up: 0,
            horizon: 1.0,
            reach: 0,
            held: vec![0.0; count],
            targets: Vec::with_capacity(count),
            helped: Vec::with_capacity(count).into(),
            encounter: start.clone(),
            start,
        }
    }

    pub fn run(
        &mut self,
        fights: Range<u32>,
        tally: &mut Tally,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<(), Refusal> {
        for number in fights {
            self.reset(number);
            let Some((ending, rounds)) = self.fight_it_out(should_stop)? else { break };
            tally.add(ending, rounds, self.stage.has_party_dropped, &self.start, &self.encounter);
            if ending == Ending::Loss {
                self.bleed_out()?;
            }
            tally.add_deaths(&self.start, &self.encounter);
        }
        Ok(())
    }

    pub fn reset(&mut self, fight_number: u32) {
        self.stage.begin_fight(&self.start, scrambled(self.seed.wrapping_add(fight_number.into())));
        self.encounter.reset_to(&self.start);
        self.has_opened = false;
        self.take_stock();
        self.stage.has_party_dropped = self.standing[0].len() < self.members[0].len();
        // A spell that was cast before the forecast is taken to be worth its caster's own round.
        for (held, kind) in self.held.iter_mut().zip(&self.kinds) {
            *held = kind.threat;
        }
    }

    #[inline]
    pub fn kind(&self, index: usize) -> &'a Kind {
        self.kinds[index]
    }

    #[inline]
    pub fn rules(&mut self) -> Fight<'_, Unrecorded<W>> {
        Fight { encounter: &mut self.encounter, setup: self.setup, stage: &mut self.stage }
    }

    /// How it ended and in how many rounds, unless it was stopped.
    fn fight_it_out(&mut self, should_stop: &dyn Fn() -> bool) -> Result<Option<(Ending, u32)>, Refusal> {
        if self.encounter.turn.is_none() {
            self.rules().roll_initiative_where(|_, _| true)?;
            self.rules().begin()?;
        }
        let (first_round, mut rounds) = (self.encounter.round, 1);
        for turn in 1.. {
            if let Some(ending) = self.take_stock() {
                return Ok(Some((ending, rounds)));
            }
            rounds = self.encounter.round - first_round + 1;
            if rounds > MOST_ROUNDS {
                return Ok(Some((Ending::Draw, MOST_ROUNDS)));
            }
            if turn % TURNS_BETWEEN_CHECKS == 0 && should_stop() {
                break;
            }
            self.take_turn()?;
        }
        Ok(None)
    }

    /// Nobody is left to help the dying.
    fn bleed_out(&mut self) -> Result<(), Refusal> {
        for place in 0..self.members[0].len() {
            let index = self.members[0][place];
            while self.is_dying(index) {
                self.rules().death_save(index)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn is_dying(&self, index: usize) -> bool {
        let own = &self.encounter.combatants[index];
        own.status == Status::Dying && own.status_at_zero() == Status::Dying
    }

    /// Brings the lists of who is standing up to date, and gives the ending if one of them is empty.
    #[inline(always)]
    pub fn take_stock(&mut self) -> Option<Ending> {
        if self.stage.has_new_status {
            self.count_the_standing();
        }
        self.ending
    }

    #[inline(never)]
    fn count_the_standing(&mut self) {
        (self.stage.has_new_status, self.lined_up) = (false, 0);
        let all = &self.encounter.combatants[..];
        for (standing, members) in self.standing.iter_mut().zip(&self.members) {
            // Without a branch, since who stands is as hard to predict as the dice.
            standing.resize(members.len(), 0);
            let mut count = 0;
            for &index in members {
                standing[count] = index;
                count += usize::from(all[index].status == Status::Up);
            }
            standing.truncate(count);
        }
        self.ending = match self.standing.each_ref().map(Vec::is_empty) {
            [true, _] => Some(Ending::Loss),
            [_, true] => Some(Ending::Win),
            _ => None,
        };
    }

    #[inline]
    fn take_turn(&mut self) -> Result<(), Refusal> {
        let active = self.encounter.current_turn().and_then(|turn| self.encounter.index_of_key(turn.key));
        if !self.legends.is_empty() && self.encounter.is_lair_turn() {
            self.act_between_turns(Takes::Lair, Taken::LAIR, None)?;
        }
        if let Some(index) = active {
            if self.is_dying(index) && !self.encounter.combatants[index].made_death_save {
                self.rules().death_save(index)?;
            }
            self.act(index)?;
        }
        if !self.legends.is_empty() {
            self.act_between_turns(Takes::Legendary, Taken::empty(), active)?;
        }
        // The next turn's bleeding mustn't undo a win.
        if self.take_stock().is_some() { Ok(()) } else { self.rules().advance() }
    }
}
