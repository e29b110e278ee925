//! Paying for actions, and what comes back as turns pass.

use std::sync::{Arc, LazyLock};

use rollwright_dice::Expression;

use super::Fight;
use crate::Refusal;
use crate::actions::{Action, Form, Once, Refill, Takes, Touches};
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{Combatant, Event, Taken};

static RECHARGE_DIE: LazyLock<Expression> = LazyLock::new(|| "1d6".parse().expect("a d6 is valid"));

impl Combatant {
    /// Fills the resources that come back this often, or more often.
    #[inline]
    pub(crate) fn refill(&mut self, occasion: Refill) {
        for (resource, spent) in self.stats.resources.iter().zip(&mut self.resources_spent) {
            *spent = if resource.refill <= occasion { 0 } else { *spent };
        }
    }
}

impl<S: Stage> Fight<'_, S> {
    /// For an ability that is ready. `is_news` unless another event tells of its use.
    pub fn spend(&mut self, index: usize, ability: usize, is_news: bool) {
        let combatant = self.combatant(index);
        combatant.spent[ability] += u32::from(combatant.uses_left(ability).is_some());
        if let Some(cost) = combatant.stats.abilities()[ability].legendary_cost {
            combatant.legendary_spent += cost as u32;
            combatant.taken |= Taken::LEGENDARY;
        }
        self.stage.note_spending(&self.encounter.combatants[index]);
        self.tell(index, |who, user| Event::AbilityUsed {
            who,
            ability: user.stats.abilities()[ability].name.clone(),
            is_news,
        });
    }

    /// For a form that it can afford.
    #[inline(always)]
    pub fn pay(&mut self, index: usize, action: &Action, form: &Form) {
        let user = &mut self.encounter.combatants[index];
        match action.takes {
            Takes::Action => user.taken |= Taken::ACTION,
            Takes::Bonus => user.taken |= Taken::BONUS,
            Takes::Reaction => user.reaction_used = true,
            Takes::Lair => user.taken |= Taken::LAIR,
            Takes::Legendary => {
                let has_own_cost = |place: usize| user.stats.abilities()[place].legendary_cost.is_some();
                user.legendary_spent += u32::from(!action.ability.is_some_and(has_own_cost));
                user.taken |= Taken::LEGENDARY;
            }
            Takes::Free => {}
        }
        for cost in &form.costs {
            if let Some(place) = user.stats.resource_named(&cost.resource) {
                user.resources_spent[place] += cost.amount;
            }
        }
        self.stage.note_spending(user);
        if let Some(ability) = action.ability {
            self.spend(index, ability, false);
        }
    }

    /// What using an action ends, whether or not it is paid for.
    #[inline(always)]
    pub fn commit_to(&mut self, index: usize, action: &Action, form: &Form) {
        if form.concentrates || self.combatant(index).effects.touch().contains(Touches::GRANTS) {
            self.end_what_gives_way(index, action, form);
        }
    }

    #[inline(never)]
    fn end_what_gives_way(&mut self, index: usize, action: &Action, form: &Form) {
        let user = &self.encounter.combatants[index];
        let grants_it = |effect: &crate::encounter::Effect| {
            effect.definition.grants.iter().any(|granted| std::ptr::eq(Arc::as_ptr(granted), action))
        };
        let grantor = user.effects.iter().position(grants_it);
        // What a spell grants goes on under the spell's own concentration.
        if form.concentrates && grantor.is_none_or(|place| user.effects[place].concentrator != Some(user.key))
        {
            self.end_concentration(index);
        }
        if grantor.is_some() {
            let effects = &self.encounter.combatants[index].effects;
            let used_up = effects
                .iter()
                .position(|effect| effect.definition.once == Some(Once::Used) && grants_it(effect));
            used_up.into_iter().for_each(|place| self.expire(index, place));
        }
    }

    /// At the start of its owner's turn.
    #[inline(always)]
    pub fn recharge(&mut self, index: usize) -> Result<(), Refusal> {
        let owner = self.combatant(index);
        (owner.legendary_spent, owner.taken) = (0, Taken::empty());
        if owner.stats.refills_in_a_fight {
            owner.refill(Refill::OwnTurn);
        }
        if owner.spent.is_empty() { Ok(()) } else { self.roll_recharges(index) }
    }

    #[inline(never)]
    fn roll_recharges(&mut self, index: usize) -> Result<(), Refusal> {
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
