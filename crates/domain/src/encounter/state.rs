use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::last_call::LastCall;
use super::shown::ShownPlace;
use super::{Combatant, Effect, Key, NextSteps};
use crate::ids::{CharacterId, CombatantId, EncounterId};
use crate::stats::StatBlock;
use crate::{Invalid, Refusal, limits};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Preparing,
    /// Waiting for the players' initiative.
    Rolling,
    Running,
    Ended,
}

impl Phase {
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Rolling | Self::Running)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Encounter {
    pub id: EncounterId,
    pub name: String,
    pub version: i64,
    pub phase: Phase,
    pub round: u32,
    pub next_steps: NextSteps,
    /// What an imported file knows it by.
    pub origin: Option<String>,
    /// In the order that they joined, which is also the order of their keys.
    pub(crate) combatants: Vec<Combatant>,
    pub(crate) order: Vec<Place>,
    /// Where in `order` the turn is, while running.
    pub(crate) turn: Option<usize>,
    /// The turn that players see, which stays behind while a hidden combatant acts.
    pub(crate) shown_turn: Option<Turn>,
    /// Empty, unless the round that players see is behind the true one.
    pub(crate) shown_round: Vec<ShownPlace>,
    pub(crate) next_key: u32,
    pub(crate) last_call: Option<Box<LastCall>>,
}

/// A place in the turn order. It outlives a removed combatant for as long as an effect is timed by it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub key: Key,
    pub initiative: Option<i64>,
    /// Its turn has started, and goes on when it comes to this place.
    pub delayed: bool,
    /// It has had its turn this round, wherever it now stands. Set only once the active combatant has changed place.
    pub has_acted: bool,
}

impl Place {
    pub(crate) fn new(key: Key, initiative: Option<i64>) -> Self {
        Self { key, initiative, delayed: false, has_acted: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub round: u32,
    pub key: Key,
}

impl Encounter {
    pub fn new(id: EncounterId, name: &str) -> Result<Self, Invalid> {
        Ok(Self::named(id, limits::name("An encounter's name", name)?))
    }

    pub(crate) fn named(id: EncounterId, name: String) -> Self {
        Self {
            id,
            name,
            version: 1,
            phase: Phase::Preparing,
            round: 0,
            combatants: Vec::new(),
            order: Vec::new(),
            turn: None,
            shown_turn: None,
            shown_round: Vec::new(),
            next_key: 0,
            next_steps: NextSteps::default(),
            last_call: None,
            origin: None,
        }
    }

    /// Takes up a fight that was begun elsewhere, in the middle of a turn.
    pub fn resume(&mut self, round: u32, active: &CombatantId) -> Result<(), Refusal> {
        (self.turn, self.phase, self.round) =
            (Some(self.place_of(self.index_of(active)?)), Phase::Running, round.max(1));
        // Its clocks were set before this turn had begun, so one that ends with a turn has counted it.
        let key = self.combatants[self.index_of(active)?].key;
        let clocks = self.combatants.iter_mut().flat_map(|bearer| bearer.effects.clocks_mut());
        for clock in clocks.filter(|clock| (clock.key, clock.edge) == (key, super::Edge::End)) {
            clock.turns_left = clock.turns_left.saturating_sub(1);
        }
        self.settle();
        Ok(())
    }

    /// One that was ended without ever starting stays the GM's.
    pub fn is_shown_to_players(&self) -> bool {
        self.phase.is_under_way() || self.round > 0
    }

    /// The combatants in turn order, each with its initiative.
    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = (&Combatant, Option<i64>)> + Clone {
        self.order.iter().filter_map(|place| Some((self.by_key(place.key)?, place.initiative)))
    }

    pub fn active(&self) -> Option<&Combatant> {
        self.by_key(self.order[self.turn?].key)
    }

    pub fn combatant(&self, id: &CombatantId) -> Option<&Combatant> {
        self.combatants.iter().find(|combatant| combatant.id == *id)
    }

    /// The characters that its combatants are linked to.
    pub fn character_ids(&self) -> impl Iterator<Item = &CharacterId> {
        self.combatants.iter().filter_map(Combatant::character_id)
    }

    /// Each once.
    pub fn stat_blocks(&self) -> BTreeMap<&str, &Arc<StatBlock>> {
        self.combatants.iter().map(|combatant| (combatant.stats.id.as_str(), &combatant.stats)).collect()
    }

    /// Refuses a change that takes its stat blocks past their limit. One that was already past it may stay so.
    pub fn check_growth(&self, before: &Self) -> Result<(), Invalid> {
        let size = |encounter: &Self| encounter.stat_blocks().values().map(|block| block.size).sum::<usize>();
        let may_be_large =
            self.combatants.iter().map(|c| c.stats.size).sum::<usize>() > limits::STAT_BLOCKS_MIB << 20;
        if may_be_large && size(self) > size(before) {
            limits::at_most(
                size(self).div_ceil(1 << 20),
                limits::STAT_BLOCKS_MIB,
                "An encounter",
                "MiB of stat blocks",
            )?;
        }
        Ok(())
    }

    /// Roughly, the bytes that it or a view of it takes in memory.
    pub fn weight(&self, of_stat_block: impl Fn(&StatBlock) -> usize) -> usize {
        let own = |combatant: &Combatant| {
            1024 + 2048 * combatant.effects.len() + 128 * combatant.stats.actions.len()
        };
        let blocks = self.stat_blocks().values().map(|block| of_stat_block(block)).sum::<usize>();
        self.combatants.iter().map(own).sum::<usize>() + blocks
    }

    pub fn playing(&self, character: &CharacterId) -> Option<&Combatant> {
        self.combatants.iter().find(|combatant| combatant.character_id() == Some(character))
    }

    #[inline]
    pub(crate) fn index_of_key(&self, key: Key) -> Option<usize> {
        // Until someone is removed, a key is its own index.
        match self.combatants.get(key.0 as usize) {
            Some(combatant) if combatant.key == key => Some(key.0 as usize),
            _ => self.combatants.binary_search_by_key(&key, |combatant| combatant.key).ok(),
        }
    }

    #[inline]
    pub(crate) fn by_key(&self, key: Key) -> Option<&Combatant> {
        self.index_of_key(key).map(|index| &self.combatants[index])
    }

    #[inline]
    pub(crate) fn is_concentrating(&self, key: Key) -> bool {
        self.combatants
            .iter()
            .flat_map(|bearer| &bearer.effects)
            .any(|effect| effect.concentrator == Some(key))
    }

    /// The effect that it concentrates on.
    pub(crate) fn concentration_of(&self, key: Key) -> Option<&Effect> {
        self.combatants
            .iter()
            .flat_map(|bearer| &bearer.effects)
            .find(|effect| effect.concentrator == Some(key))
    }

    /// Whether its player is being asked for an initiative.
    pub(crate) fn owes_initiative(&self, combatant: &Combatant, initiative: Option<i64>) -> bool {
        let is_late = self.phase == Phase::Running && combatant.joined_late;
        initiative.is_none() && combatant.answers_for_itself() && (self.phase == Phase::Rolling || is_late)
    }

    pub(crate) fn index_of(&self, id: &CombatantId) -> Result<usize, Refusal> {
        self.combatants.iter().position(|combatant| combatant.id == *id).ok_or(Refusal::UnknownCombatant)
    }

    /// Each combatant once, however often it is named.
    pub(crate) fn indexes_of(&self, ids: &[CombatantId]) -> Result<Vec<usize>, Refusal> {
        limits::at_most(ids.len(), limits::COMBATANTS, "A command", "combatants")?;
        let mut indexes = Vec::new();
        for id in ids {
            let index = self.index_of(id)?;
            if !indexes.contains(&index) {
                indexes.push(index);
            }
        }
        if indexes.is_empty() {
            Err(Invalid::new("Choose at least one combatant.").into())
        } else {
            Ok(indexes)
        }
    }

    /// Where a present combatant stands in `order`.
    pub(crate) fn place_of(&self, index: usize) -> usize {
        let key = self.combatants[index].key;
        self.order.iter().position(|place| place.key == key).expect("every combatant has a place")
    }

    pub(crate) fn current_turn(&self) -> Option<Turn> {
        Some(Turn { round: self.round, key: self.order[self.turn?].key })
    }

    /// Rearranges `order` and leaves the turn with whoever had it.
    pub(crate) fn reorder(&mut self, change: impl FnOnce(&mut Vec<Place>)) {
        let active = self.current_turn();
        change(&mut self.order);
        self.turn = active.and_then(|turn| self.order.iter().position(|place| place.key == turn.key));
    }

    /// As [`Self::reorder`], for a change to the active combatant's own place: nobody loses a turn or gets a second.
    pub(crate) fn reorder_active(&mut self, change: impl FnOnce(&mut Self)) {
        let Some(at) = self.turn.filter(|at| !self.order[*at].has_acted) else { return change(self) };
        let earlier: Vec<Key> = self.order[..=at].iter().map(|place| place.key).collect();
        change(self);
        if self.turn != Some(at) || self.order[..at].iter().any(|place| !earlier.contains(&place.key)) {
            self.order.iter_mut().for_each(|place| place.has_acted |= earlier.contains(&place.key));
        }
    }

    /// Where the search for the next turn begins.
    #[inline]
    pub(crate) fn place_after(&self, at: usize) -> usize {
        if self.order[at].has_acted { 0 } else { at + 1 }
    }

    /// Highest first, those with none last, ties as they stand.
    pub(crate) fn sort(&mut self) {
        self.reorder(|order| order.sort_by_key(|place| std::cmp::Reverse(place.initiative)));
    }

    /// Brings what follows from the rest of the state up to date, after a command.
    pub(crate) fn settle(&mut self) {
        let bearers = self.combatants.iter().chain(self.last_call.iter().flat_map(|last| &last.before));
        let clocks = bearers.flat_map(|c| &c.effects).filter_map(|effect| effect.until);
        let needed: Vec<Key> =
            self.combatants.iter().map(|c| c.key).chain(clocks.map(|clock| clock.key)).collect();
        self.reorder(|order| order.retain(|place| needed.contains(&place.key)));
        self.shown_turn = self.turn_to_show();
        for index in 0..self.combatants.len() {
            let holds = self.phase != Phase::Ended && self.is_concentrating(self.combatants[index].key);
            self.combatants[index].owed_checks.retain(|check| holds && !check.is_stale_in(self.round));
        }
    }
}
