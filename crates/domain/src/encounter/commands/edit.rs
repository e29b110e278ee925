use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{OneCombatant, Play, combatant_name};
use crate::Refusal;
use crate::encounter::sheets::SeenSheet;
use crate::encounter::{Event, Phase, Side};
use crate::ids::{CharacterId, CombatantId};
use crate::stats::{StatBlock, StatsChange};

/// Changes this combatant alone, or links it to a character.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EditCombatant {
    pub combatant_id: CombatantId,
    pub name: Option<String>,
    pub side: Option<Side>,
    pub stats: Option<StatsChange>,
    pub character_id: Option<CharacterId>,
}

impl Play<'_, '_> {
    pub(super) fn edit_combatant(&mut self, edit: &EditCombatant) -> Result<(), Refusal> {
        let index = self.index_of(&edit.combatant_id)?;
        let (old_side, linked) =
            (self.fight.combatant(index).side, self.fight.combatant(index).character_id().cloned());
        if let Some(id) = edit.character_id.as_ref().filter(|id| Some(*id) != linked.as_ref()) {
            self.link(index, id, edit.side)?;
        }
        let ruleset = self.fight.setup.ruleset;
        let combatant = self.fight.combatant(index);
        combatant.side = edit.side.unwrap_or(combatant.side);
        if let Some(name) =
            edit.name.as_deref().map(combatant_name).transpose()?.filter(|new| **new != *combatant.name)
        {
            (combatant.name, combatant.copy_of) = (name.into(), None);
        }
        let is_down_on_new_side = combatant.side != old_side && combatant.hit_points() == Some(0);
        let stats =
            edit.stats.as_ref().map(|change| combatant.stats.written.changed(change, ruleset)).transpose()?;
        self.fight.tell(index, |who, _| Event::CombatantEdited { who });
        if let Some(stats) = stats {
            let stats = StatBlock::parse(self.fight.setup.with_spells(stats), &self.fight.setup.game)?;
            self.fight.replace_stats(index, stats);
        }
        if is_down_on_new_side {
            self.fight.follow_hp(index);
        }
        Ok(())
    }

    fn link(&mut self, index: usize, id: &CharacterId, side: Option<Side>) -> Result<(), Refusal> {
        let character = self.free_character(id)?;
        self.fight.combatant(index).side = side.unwrap_or(Side::Party);
        self.fight.replace_stats(index, character.stats.clone());
        let combatant = self.fight.combatant(index);
        (combatant.name, combatant.copy_of) = (character.name.as_str().into(), None);
        combatant.seen_sheet = Some(SeenSheet::to(character));
        combatant.take_carryover(&character.carryover);
        self.fight.encounter.find_carried_sources(self.characters);
        Ok(())
    }

    pub(super) fn remove_combatant(&mut self, remove: &OneCombatant) -> Result<(), Refusal> {
        let index = self.index_of(&remove.combatant_id)?;
        self.fight.tell(index, |who, _| Event::CombatantRemoved { who });
        self.fight.combatant(index).effects.change(Vec::clear);
        self.fight.end_concentration(index);
        let encounter = &mut *self.fight.encounter;
        let was_active = encounter.turn == Some(encounter.place_of(index));
        let gone = Some(encounter.combatants.remove(index).key);
        encounter
            .combatants
            .iter_mut()
            .for_each(|own| own.parry_against = own.parry_against.filter(|_| own.parry_against != gone));
        if encounter.combatants.is_empty() {
            (encounter.phase, encounter.round, encounter.turn) = (Phase::Preparing, 0, None);
        } else if was_active {
            self.fight.advance()?;
        }
        Ok(())
    }
}
