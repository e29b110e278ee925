use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Play;
use crate::encounter::rules::attack::Amounts;
use crate::encounter::rules::plan::Strike;
use crate::ids::CombatantId;
use crate::modifiers::{Amount, NumberOrDice};
use crate::roll::Mode;
use crate::stats::{DamageInput, DamagePart};
use crate::{Refusal, limits};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AttackCommand {
    pub attacker_id: CombatantId,
    pub target_id: CombatantId,
    /// The attack's name.
    pub attack: String,
    pub mode: Option<Mode>,
    /// Added to this one roll.
    pub bonus: Option<NumberOrDice>,
    /// Parts after the attack's own, as a sneak attack adds.
    #[serde(default)]
    pub extra_damage: Vec<DamageInput>,
}

impl Play<'_, '_> {
    pub(super) fn attack(&mut self, command: &AttackCommand) -> Result<(), Refusal> {
        self.with_strike(command, |play, strike| play.fight.attack(strike, &mut Amounts::default()).map(drop))
    }

    /// Checks an attack as it was asked for, and lends it in the form that rules take.
    pub(super) fn with_strike<T>(
        &mut self,
        command: &AttackCommand,
        work: impl FnOnce(&mut Self, &Strike<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let ruleset = self.fight.table.ruleset;
        let (attacker, target) = (self.index_of(&command.attacker_id)?, self.index_of(&command.target_id)?);
        let stats = &self.fight.combatant(attacker).stats;
        let name = limits::name("The attack's name", &command.attack)?;
        let attack = stats.attack_named(&name).ok_or(Refusal::UnknownAttack(name))?;
        Mode::check(command.mode, &stats.attacks[attack].roll)?;
        let bonus = Amount::optional("The bonus", command.bonus.as_ref(), ruleset)?;
        let extra_damage = &DamagePart::parse_all(&command.extra_damage, ruleset)?;
        let plain = Strike::plain(attacker, target, attack);
        work(self, &Strike { mode: command.mode, bonus: bonus.as_ref(), extra_damage, ..plain })
    }
}
