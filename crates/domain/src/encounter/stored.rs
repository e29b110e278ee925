use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Combatant, Encounter, Phase};
use crate::ids::EncounterId;
use crate::stats::{StatBlock, Stats};
use crate::{Invalid, Ruleset, limits};

/// An encounter as it is kept in a database or a campaign file, with each distinct stat block written once.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredEncounter {
    encounter: Encounter,
    stat_blocks: Vec<Stats>,
    /// For each combatant, its place in `stat_blocks`.
    stat_block_of: Vec<usize>,
}

impl Encounter {
    pub fn stored(&self) -> StoredEncounter {
        let mut encounter = self.clone();
        let mut blocks: Vec<Arc<StatBlock>> = Vec::new();
        let place_of = |combatant: &mut Combatant| {
            blocks.iter().position(|block| *block == combatant.stats).unwrap_or_else(|| {
                blocks.push(combatant.stats.clone());
                blocks.len() - 1
            })
        };
        let stat_block_of = encounter.stat_block_holders().map(place_of).collect();
        let stat_blocks = blocks.iter().map(|block| block.written.clone()).collect();
        StoredEncounter { encounter, stat_blocks, stat_block_of }
    }

    fn stat_block_holders(&mut self) -> impl Iterator<Item = &mut Combatant> {
        self.combatants.iter_mut().chain(self.last_call.iter_mut().flat_map(|last| &mut last.before))
    }

    /// What rules take for granted, which a file that was edited by hand may not keep.
    fn holds_together(&self) -> bool {
        let places_of =
            |combatant: &Combatant| self.order.iter().filter(|place| place.key == combatant.key).count();
        self.combatants.len() <= limits::COMBATANTS
            && self.combatants.is_sorted_by(|a, b| a.key < b.key)
            && self.order.iter().all(|place| place.key.0 < self.next_key)
            && self.combatants.iter().all(|combatant| places_of(combatant) == 1 && combatant.holds_together())
            && self.last_call.as_ref().is_none_or(|last| last.holds_together(self.combatants.len()))
            && self.turn.is_some() == (self.phase == Phase::Running)
            && self.turn.is_none_or(|at| at < self.order.len() && self.round > 0 && self.active().is_some())
            && [self.version, self.round.into(), self.next_key.into()]
                .iter()
                .all(|n| (0..limits::NUMBER).contains(n))
    }
}

impl StoredEncounter {
    pub fn id(&self) -> &EncounterId {
        &self.encounter.id
    }

    pub fn parse(self, ruleset: Ruleset) -> Result<Encounter, Invalid> {
        let Self { mut encounter, stat_blocks, stat_block_of } = self;
        let blocks = stat_blocks.into_iter().map(|stats| StatBlock::parse(stats, ruleset));
        let blocks: Vec<_> = blocks.collect::<Result<_, _>>()?;
        let mut wanted = stat_block_of.into_iter();
        let is_linked = encounter.stat_block_holders().all(|combatant| {
            let block = wanted.next().and_then(|place| blocks.get(place));
            block.map(|block| combatant.stats = block.clone()).is_some()
        });
        if is_linked && encounter.holds_together() {
            return Ok(encounter);
        }
        Err(Invalid::new(format!("The encounter {} is damaged: its parts don't agree.", encounter.name)))
    }
}
