use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Play, copies};
use crate::Refusal;
use crate::encounter::Event;
use crate::ids::CombatantId;

/// A hidden combatant is absent for players.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SetHidden {
    pub combatant_id: CombatantId,
    pub hidden: bool,
}

/// Players see a revealed foe's numbers.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SetRevealed {
    pub combatant_id: CombatantId,
    pub revealed: bool,
}

impl Play<'_, '_> {
    pub(super) fn set_hidden(&mut self, set: &SetHidden) -> Result<(), Refusal> {
        let index = self.index_of(&set.combatant_id)?;
        if self.fight.combatant(index).hidden != set.hidden {
            copies::rename_for_hiding(self.fight.encounter, index, set.hidden);
            self.fight.combatant(index).hidden = set.hidden;
            self.fight.tell(index, |who, _| Event::HiddenSet { who, hidden: set.hidden });
        }
        Ok(())
    }

    pub(super) fn set_revealed(&mut self, set: &SetRevealed) -> Result<(), Refusal> {
        let index = self.index_of(&set.combatant_id)?;
        if std::mem::replace(&mut self.fight.combatant(index).revealed, set.revealed) != set.revealed {
            self.fight.tell(index, |who, _| Event::RevealedSet { who, revealed: set.revealed });
        }
        Ok(())
    }
}
