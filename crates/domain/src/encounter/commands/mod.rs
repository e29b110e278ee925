//! Commands as they arrive. Each file checks one kind, and hands it to the rules.

mod add;
mod attack;
mod copies;
mod edit;
mod hit_points;
mod order;
mod save;
mod stance;
mod turns;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::rules::Fight;
pub use super::rules::save::SaveMode;
use super::stage::Recorder;
use crate::campaign::Seat;
use crate::character::Character;
use crate::ids::{CharacterId, CombatantId, CreatureId};
use crate::stats::Stats;
use crate::{Invalid, Refusal};
pub use add::AddCombatant;
pub use attack::AttackCommand;
pub use edit::EditCombatant;
pub use hit_points::{Damage, Heal, SetHp};
pub use order::{MoveCombatant, RollInitiative, SetInitiative};
pub use save::{Save, SaveDamage};
pub use stance::SetStance;
pub use turns::{AdvanceTurn, ExpectedTurn, Start};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    AddCombatant(Box<AddCombatant>),
    EditCombatant(EditCombatant),
    RemoveCombatant(OneCombatant),
    MoveCombatant(MoveCombatant),
    RollInitiative(RollInitiative),
    SetInitiative(SetInitiative),
    Start(Start),
    AdvanceTurn(AdvanceTurn),
    End,
    SetStance(SetStance),
    Attack(AttackCommand),
    Save(Save),
    Damage(Damage),
    Heal(Heal),
    SetHp(SetHp),
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneCombatant {
    pub combatant_id: CombatantId,
}

impl Command {
    /// The creature that has to be fetched for it.
    pub fn creature_id(&self) -> Option<&CreatureId> {
        match self {
            Self::AddCombatant(add) => add.creature_id.as_ref(),
            _ => None,
        }
    }

    /// Whether it is meant to change hit points or uses, and not just able to as a side effect.
    pub fn wears_combatants(&self) -> bool {
        matches!(self, Self::Damage(_) | Self::Heal(_) | Self::SetHp(_) | Self::Save(_))
    }

    pub(super) fn needs_running(&self) -> bool {
        matches!(self, Self::AdvanceTurn(_) | Self::Attack(_))
    }
}

/// One command being carried out.
pub(super) struct Play<'a, 'r> {
    pub fight: Fight<'a, Recorder<'r>>,
    pub actor: &'a Seat,
    pub characters: &'a [Character],
    pub creature: Option<(&'a str, &'a Stats)>,
    pub new_id: &'a mut dyn FnMut() -> String,
    pub notice: Option<&'static str>,
}

impl<'a> Play<'a, '_> {
    pub fn run(&mut self, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::AddCombatant(command) => self.add_combatant(command),
            Command::EditCombatant(command) => self.edit_combatant(command),
            Command::RemoveCombatant(command) => self.remove_combatant(command),
            Command::MoveCombatant(command) => self.move_combatant(command),
            Command::RollInitiative(command) => self.roll_initiative(command),
            Command::SetInitiative(command) => self.set_initiative(command),
            Command::Start(command) => self.start(command),
            Command::AdvanceTurn(command) => self.advance_turn(command),
            Command::End => self.end(),
            Command::SetStance(command) => self.set_stance(command),
            Command::Attack(command) => self.attack(command),
            Command::Save(command) => self.save(command),
            Command::Damage(command) => self.damage(command),
            Command::Heal(command) => self.heal(command),
            Command::SetHp(command) => self.set_hp(command),
        }
    }

    fn index_of(&self, id: &CombatantId) -> Result<usize, Refusal> {
        self.fight.encounter.index_of(id)
    }

    /// A character that isn't in the encounter yet.
    fn free_character(&self, id: &CharacterId) -> Result<&'a Character, Refusal> {
        let character = self.characters.iter().find(|character| character.id == *id);
        let character =
            character.ok_or_else(|| Invalid::coded("unknownCharacter", "There is no such character."))?;
        match self.fight.encounter.playing(id) {
            Some(_) => Err(Refusal::AlreadyJoined(character.name.clone())),
            None => Ok(character),
        }
    }

    /// Its position among everyone, and among those whom players see.
    fn positions(&self, index: usize) -> (usize, usize) {
        let encounter = &*self.fight.encounter;
        let before =
            encounter.in_order().take_while(|(other, _)| other.key != encounter.combatants[index].key);
        (before.clone().count(), before.filter(|(other, _)| !other.hidden).count())
    }
}

fn combatant_name(text: &str) -> Result<String, Refusal> {
    crate::limits::optional_name("A combatant's name", text)?.ok_or(Refusal::InvalidName)
}
