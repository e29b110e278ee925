//! Recharge abilities, daily uses and legendary actions.

use std::sync::LazyLock;

use rollwright_dice::Expression;

use super::Fight;
use crate::Refusal;
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{Combatant, Event};

static RECHARGE_DIE: LazyLock<Expression> = LazyLock::new(|| "1d6".parse().expect("a d6 is valid"));

impl Combatant {
    pub fn legendary_actions_left(&self) -> Option<i64> {
        self.stats.legendary_actions().map(|most| (most - i64::from(self.legendary_spent)).max(0))
    }

    /// `None` when nothing but legendary actions limits it.
    pub fn uses_left(&self, ability: usize) -> Option<i64> {
        let written = &self.stats.abilities()[ability];
        written
            .per_day
            .or(written.recharge.map(|_| 1))
            .map(|most| (most - i64::from(self.spent[ability])).max(0))
    }

    /// Whether something that this ability limits, if any does, can be used.
    #[inline]
    pub fn can_use(&self, ability: Option<usize>) -> bool {
        ability.is_none_or(|ability| self.is_ready(ability))
    }

    pub fn is_ready(&self, ability: usize) -> bool {
        let cost = self.stats.abilities()[ability].legendary_cost;
        self.uses_left(ability) != Some(0)
            && cost.is_none_or(|cost| Some(cost) <= self.legendary_actions_left())
    }
}

impl<S: Stage> Fight<'_, S> {
    /// For an ability that is ready.
    pub fn spend(&mut self, index: usize, ability: usize) {
        let combatant = self.combatant(index);
        combatant.spent[ability] += u32::from(combatant.uses_left(ability).is_some());
        combatant.legendary_spent += combatant.stats.abilities()[ability].legendary_cost.unwrap_or(0) as u32;
        self.tell(index, |who, user| Event::AbilityUsed {
            who,
            ability: user.stats.abilities()[ability].name.clone(),
        });
    }

    /// An attack spends the ability that limits it. A legendary one is spent by whoever takes that action.
    #[inline]
    pub fn spend_for_attack(&mut self, index: usize, attack: usize) {
        let attacker = &self.encounter.combatants[index];
        let is_limit = |own: &usize| {
            attacker.stats.abilities()[*own].legendary_cost.is_none() && attacker.is_ready(*own)
        };
        if let Some(ability) = attacker.stats.attacks[attack].ability.filter(is_limit) {
            self.spend(index, ability);
        }
    }

    /// At the start of its owner's turn.
    #[inline]
    pub fn recharge(&mut self, index: usize) -> Result<(), Refusal> {
        self.combatant(index).legendary_spent = 0;
        for place in 0..self.combatant(index).spent.len() {
            let owner = &self.encounter.combatants[index];
            let ability = &owner.stats.abilities()[place];
            let Some(needs) = ability.recharge.filter(|_| owner.spent[place] > 0) else { continue };
            let success =
                self.stage.total(&RECHARGE_DIE, Purpose::of(owner, "Recharge", &ability.name))? >= needs;
            self.stage.emit(|| Event::RechargeRolled {
                who: owner.subject(),
                ability: ability.name.clone(),
                success,
            });
            if success {
                self.combatant(index).spent[place] = 0;
            }
        }
        Ok(())
    }
}
