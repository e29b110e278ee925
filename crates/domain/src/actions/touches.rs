//! Which rules an effect concerns, so that the others needn't search through what a combatant bears.

use bitflags::bitflags;

use super::influence::DamageTypes;
use super::{EffectDefinition, Influence, Quirks, Rolls};

bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Touches: u16 {
        /// A modifier to an attack, a save or a skill.
        const ROLLS = 1;
        const DAMAGE_ROLLS = 1 << 1;
        const DEFENSE = 1 << 2;
        /// Advantage, disadvantage or more dice.
        const OWN_ATTACKS = 1 << 3;
        const ATTACKS_ON_IT = 1 << 4;
        /// Advantage, disadvantage, sure failure or evasion.
        const SAVES = 1 << 5;
        /// More damage on a hit, by its bearer or on it.
        const DAMAGE_PARTS = 1 << 6;
        const DAMAGE_TAKEN = 1 << 7;
        const TURN_EDGES = 1 << 8;
        const USED_ONCE = 1 << 9;
        const GRANTS = 1 << 10;
        const QUIRKS = 1 << 11;
        const MODIFIERS = Self::ROLLS.bits() | Self::DAMAGE_ROLLS.bits() | Self::DEFENSE.bits();
    }
}

impl Touches {
    pub(super) fn of(effect: &EffectDefinition) -> Self {
        let Influence { advantage, disadvantage, quirks, .. } = &effect.influence;
        let Influence { fails_saves, resistances, immunities, vulnerabilities, .. } = &effect.influence;
        let (modifiers, swayed) = (&effect.modifiers, advantage.rolls | disadvantage.rolls);
        let names_a_type = |types: &&DamageTypes| types.all || !types.listed.is_empty();
        let names_a_save =
            [&advantage.saves, &disadvantage.saves, fails_saves].iter().any(|saves| !saves.is_empty());
        let on_attacks = Quirks::HINDERS_ATTACKS_BUT_ON_SOURCE | Quirks::DOUBLES_DICE;
        let all = [
            (
                Self::ROLLS,
                modifiers.attack.is_some() || modifiers.save.is_some() || modifiers.skill.is_some(),
            ),
            (Self::DAMAGE_ROLLS, modifiers.damage.is_some()),
            (Self::DEFENSE, modifiers.defense != 0 || effect.base_defense.is_some()),
            (Self::OWN_ATTACKS, swayed.contains(Rolls::ATTACK) || quirks.intersects(on_attacks)),
            (Self::ATTACKS_ON_IT, swayed.intersects(Rolls::ATTACKED) || effect.attackers_get != 0),
            (Self::SAVES, swayed.intersects(Rolls::SAVE | Rolls::SAVE_AGAINST_MAGIC)),
            (Self::SAVES, names_a_save || effect.evasion.is_some()),
            (Self::DAMAGE_PARTS, !effect.extra_damage.is_empty() || !effect.mark_damage.is_empty()),
            (Self::DAMAGE_TAKEN, [resistances, immunities, vulnerabilities].iter().any(names_a_type)),
            (Self::TURN_EDGES, effect.each_turn.is_some() || effect.save_ends.is_some()),
            (Self::USED_ONCE, effect.once.is_some()),
            (Self::GRANTS, !effect.grants.is_empty()),
            (Self::QUIRKS, !quirks.is_empty()),
        ];
        all.into_iter().filter_map(|(touch, holds)| holds.then_some(touch)).collect()
    }
}
