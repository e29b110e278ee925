//! An encounter, and a step of its history. Format 2 took the stat blocks out, and leaves out what is usual.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Serialize};

use super::combatant::Combatant;
use super::earlier_call::LastCallV2;
use super::frozen::frozen;
use super::last_call::LastCall;
use super::sheets::Carryover;
use super::{Document, Frozen, HoldsIds, HoldsStatBlocks, NewIds, Shelf, Stats, bounds, is_default};
use crate::ids::{CharacterId, EncounterId, EntryId};
use crate::stats::StatBlock;
use crate::{Invalid, encounter as live};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Encounter {
    pub encounter: State,
    /// For each combatant, and then for each that `last_call` remembers.
    stat_block_of: Vec<String>,
    #[serde(skip)]
    inline: Vec<(String, Stats)>,
    #[serde(skip)]
    earlier_call: Option<LastCallV2>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StateV2 {
    #[serde(flatten)]
    state: State,
    last_call: Option<LastCallV2>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EncounterV2 {
    encounter: StateV2,
    stat_block_of: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EncounterV1 {
    encounter: StateV2,
    stat_blocks: Vec<Stats>,
    /// Places in `stat_blocks`.
    stat_block_of: Vec<usize>,
}

frozen! {
    #[serde(rename_all = "camelCase")]
    struct State for live::Encounter {
        id: EncounterId,
        name: String,
        version: i64,
        phase: Phase,
        round: u32,
        next_steps: NextSteps,
        origin: Option<String>,
        combatants: Vec<Combatant>,
        order: Vec<Place>,
        turn: Option<usize>,
        shown_turn: Option<Turn>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        shown_round: Vec<ShownPlace>,
        next_key: u32,
        #[serde(rename = "lastAction")]
        last_call: Option<LastCall>,
    }
}

frozen! { enum Phase for live::Phase { Preparing, Rolling, Running, Ended } }

frozen! {
    struct NextSteps for live::NextSteps {
        undo: Option<String>,
        redo: Option<String>,
    }
}

frozen! {
    struct Place for live::Place {
        key: u32,
        initiative: Option<i64>,
        #[serde(default, skip_serializing_if = "is_default")]
        delayed: bool,
        #[serde(default, rename = "hasActed", skip_serializing_if = "is_default")]
        has_acted: bool,
    }
}

frozen! {
    struct Turn for live::Turn {
        round: u32,
        key: u32,
    }
}

frozen! {
    #[serde(rename_all = "camelCase")]
    struct ShownPlace for live::shown::ShownPlace {
        key: u32,
        initiative: Option<i64>,
        changed_stance: bool,
        reaction_used: bool,
    }
}

frozen! {
    #[serde(rename_all = "camelCase")]
    struct Step for live::Step {
        label: String,
        table_label: Option<String>,
        entry: EntryId,
        #[serde(default)]
        sheets: Vec<SheetChange>,
    }
}

frozen! {
    struct SheetChange for live::SheetChange {
        character: CharacterId,
        before: Carryover,
        after: Carryover,
    }
}

impl Document for Step {}

impl Document for Encounter {
    fn read(format: u32, json: &str) -> serde_json::Result<Self> {
        if format > 2 {
            return serde_json::from_str(json);
        }
        if format == 2 {
            let EncounterV2 { encounter, stat_block_of } = serde_json::from_str(json)?;
            return Ok(Self {
                encounter: encounter.state,
                stat_block_of,
                inline: Vec::new(),
                earlier_call: encounter.last_call,
            });
        }
        let EncounterV1 { encounter, stat_blocks, stat_block_of } = serde_json::from_str(json)?;
        let inline: Vec<_> = stat_blocks.into_iter().map(|stats| (stats.id_and_size().0, stats)).collect();
        let ids = stat_block_of.into_iter().map(|place| inline.get(place).map(|(id, _)| id.clone()));
        let stat_block_of =
            ids.collect::<Option<_>>().ok_or(serde_json::Error::custom("a stat block is missing"))?;
        Ok(Self { encounter: encounter.state, stat_block_of, inline, earlier_call: encounter.last_call })
    }
}

impl HoldsStatBlocks for Encounter {
    type Live = live::Encounter;

    fn of(live: &Self::Live) -> Self {
        let stat_block_of = Self::stat_blocks_of(live).map(|block| block.id.clone()).collect();
        Self { encounter: State::freeze(live), stat_block_of, inline: Vec::new(), earlier_call: None }
    }

    fn stat_blocks_of(live: &Self::Live) -> impl Iterator<Item = &Arc<StatBlock>> {
        let remembered = live.last_call.iter().flat_map(|last| &last.before);
        live.combatants.iter().chain(remembered).map(|combatant| &combatant.stats)
    }

    fn stat_block_ids(&self) -> &[String] {
        &self.stat_block_of
    }

    fn take_inline_stat_blocks(&mut self) -> Vec<(String, Stats)> {
        std::mem::take(&mut self.inline)
    }

    fn with_stat_blocks(mut self, shelf: &Shelf) -> Result<Self::Live, Invalid> {
        let (mut encounter, mut ids): (Self::Live, _) = (self.encounter.thaw()?, self.stat_block_of.iter());
        let earlier = self.earlier_call.as_mut().map(|call| std::mem::take(&mut call.before));
        let mut earlier: Vec<live::Combatant> = earlier.unwrap_or_default().thaw()?;
        let remembered = encounter.last_call.iter_mut().flat_map(|last| &mut last.before).chain(&mut earlier);
        let mut is_linked = true;
        for combatant in encounter.combatants.iter_mut().chain(remembered) {
            match ids.next().and_then(|id| shelf.get(id).ok()) {
                Some(block) => give_stat_block(combatant, block, shelf)?,
                None => is_linked = false,
            }
        }
        if let Some(call) = self.earlier_call.filter(|_| is_linked) {
            encounter.last_call = Some(Box::new(call.upgraded(earlier, &encounter)?));
        }
        if is_linked && bounds::holds_together(&encounter) {
            return Ok(encounter);
        }
        Err(Invalid::new(format!("The encounter {} is damaged: its parts don't agree.", encounter.name)))
    }
}

fn give_stat_block(
    combatant: &mut live::Combatant,
    block: Arc<StatBlock>,
    shelf: &Shelf,
) -> Result<(), Invalid> {
    // A restored stat block may have a new id, which mustn't be taken for a change to the sheet.
    if let Some(sheet) = &mut combatant.seen_sheet
        && let Ok(seen) = shelf.get(&sheet.stat_block)
    {
        Arc::make_mut(sheet).stat_block.clone_from(&seen.id);
    }
    combatant.effects.read_again(&block.game)?;
    combatant.resources_spent.resize(block.resources.len(), 0);
    combatant.stats = block;
    Ok(())
}

impl HoldsIds for Encounter {
    fn take_new_ids(&mut self, ids: &mut NewIds<'_>) {
        self.encounter.take_new_ids(ids);
        self.earlier_call.take_new_ids(ids);
    }
}
