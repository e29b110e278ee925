//! Which commands a player may give. The GM may give any.

use super::commands::{AddCombatant, Command};
use super::{Combatant, Encounter};
use crate::Refusal;
use crate::campaign::Seat;
use crate::character::Character;
use crate::ids::CombatantId;

const GM_ONLY: Refusal = Refusal::Forbidden("Only the GM can do that.");

pub(super) fn check(
    encounter: &Encounter,
    command: &Command,
    actor: &Seat,
    characters: &[Character],
) -> Result<(), Refusal> {
    if actor.is_gm() {
        return Ok(());
    }
    let visible = |id: &CombatantId| -> Result<&Combatant, Refusal> {
        encounter.combatant(id).filter(|combatant| !combatant.hidden).ok_or(Refusal::UnknownCombatant)
    };
    let own = |id: &CombatantId| match visible(id)?.player() == Some(&actor.id) {
        true => Ok(()),
        false => Err(Refusal::Forbidden("You can only act for your own combatants.")),
    };
    let all_visible = |ids: &[CombatantId]| ids.iter().try_for_each(|id| visible(id).map(drop));
    match command {
        Command::AddCombatant(add) => brings_own_character(add, actor, characters),
        // Whose turn it is, is checked after whether the player's picture of it is stale.
        Command::AdvanceTurn(_) => Ok(()),
        Command::Attack(attack) => own(&attack.attacker_id).and(visible(&attack.target_id).map(drop)),
        Command::SetStance(change) => own(&change.combatant_id),
        Command::SetInitiative(change) => own(&change.combatant_id),
        Command::RollInitiative(roll) => roll.combatant_ids.iter().try_for_each(own),
        Command::Damage(damage) => all_visible(&damage.combatant_ids),
        Command::Heal(heal) => all_visible(&heal.combatant_ids),
        Command::Save(save) if save.modes.is_empty() => all_visible(&save.combatant_ids),
        Command::Save(_)
        | Command::Start(_)
        | Command::End
        | Command::SetHp(_)
        | Command::MoveCombatant(_)
        | Command::RemoveCombatant(_)
        | Command::EditCombatant(_) => Err(GM_ONLY),
    }
}

fn brings_own_character(add: &AddCombatant, actor: &Seat, characters: &[Character]) -> Result<(), Refusal> {
    let is_own =
        characters.iter().any(|c| Some(&c.id) == add.character_id.as_ref() && c.is_controlled_by(actor));
    if is_own && add.takes_character_as_it_is() {
        return Ok(());
    }
    Err(Refusal::Forbidden("A player can only bring in their own character, as it is."))
}
