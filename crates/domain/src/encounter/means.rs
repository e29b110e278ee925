//! What a combatant can do, and what it has left to do it with.

use std::sync::Arc;

use bitflags::bitflags;

use super::Combatant;
use crate::Refusal;
use crate::actions::{Action, Cost, Form, Step, Takes};

bitflags! {
    /// What it has taken since its own turn began or, for the last two, since anyone's did.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Taken: u8 {
        const ACTION = 1;
        const BONUS = 1 << 1;
        const LEGENDARY = 1 << 2;
        const LAIR = 1 << 3;
    }
}

/// Why an action can't be used now.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Lack<'a> {
    Ability(usize),
    LegendaryActions,
    Reaction,
    Resource(&'a Cost),
}

impl Action {
    /// Whether it can ever meet with a [`Lack`] of anything but a resource.
    pub(crate) fn is_limited_beside_costs(&self, form: &Form) -> bool {
        matches!(self.takes, Takes::Reaction | Takes::Legendary)
            || self.ability.is_some()
            || match &form.steps[..] {
                [Step::Blows(blows), ..] => blows.iter().any(|blow| blow.ability.is_some()),
                [Step::Attack(attack)] => attack.ability.is_some(),
                _ => false,
            }
    }
}

impl Combatant {
    /// Its stat block's, then those that effects grant.
    pub fn actions(&self) -> impl Iterator<Item = &Arc<Action>> + Clone {
        self.stats.actions.iter().chain(self.granted_actions())
    }

    #[inline]
    pub(crate) fn granted_actions(&self) -> impl Iterator<Item = &Arc<Action>> + Clone {
        self.effects.iter().flat_map(|effect| &effect.definition.grants)
    }

    pub fn action_named(&self, name: &str) -> Result<&Arc<Action>, Refusal> {
        let name = crate::limits::name("The action's name", name)?;
        // A spell may grant an action of its own name, which is then the one that is meant.
        let found = self.granted_actions().chain(&self.stats.actions).find(|action| action.is_named(&name));
        found.ok_or(Refusal::UnknownAction(name))
    }

    /// Whether it answers by itself.
    #[inline]
    pub fn has_ordered(&self, action: &Action) -> bool {
        action.guard.map_or_else(|| self.orders.contains(&action.keyword), |guard| guard == self.guard)
    }

    #[inline]
    pub fn legendary_actions_left(&self) -> Option<i64> {
        self.stats.legendary_actions().map(|most| (most - i64::from(self.legendary_spent)).max(0))
    }

    /// `None` when nothing but legendary actions limits it.
    #[inline]
    pub fn uses_left(&self, ability: usize) -> Option<i64> {
        let written = &self.stats.abilities()[ability];
        let most = written.per_day.or(written.recharge.map(|_| 1));
        most.map(|most| (most - i64::from(self.spent[ability])).max(0))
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

    #[inline]
    pub fn resource_left(&self, place: usize) -> u32 {
        self.stats.resources[place].max.saturating_sub(self.resources_spent[place])
    }

    #[inline]
    pub(crate) fn lack<'a>(&self, action: &Action, form: &'a Form) -> Option<Lack<'a>> {
        let left = |cost: &Cost| {
            self.stats.resource_named(&cost.resource).map_or(0, |place| self.resource_left(place))
        };
        let spent_blow = || match &form.steps[..] {
            [Step::Blows(blows), ..] if blows.iter().all(|blow| !self.can_use(blow.ability)) => {
                blows[0].ability
            }
            [Step::Attack(attack)] => attack.ability.filter(|ability| !self.is_ready(*ability)),
            _ => None,
        };
        match action.takes {
            Takes::Reaction if self.reaction_used => Some(Lack::Reaction),
            Takes::Legendary if Some(self.stats.legendary_cost(action)) > self.legendary_actions_left() => {
                Some(Lack::LegendaryActions)
            }
            _ => (action
                .ability
                .filter(|ability| !self.is_ready(*ability))
                .or_else(spent_blow)
                .map(Lack::Ability))
            .or_else(|| form.costs.iter().find(|cost| left(cost) < cost.amount).map(Lack::Resource)),
        }
    }

    /// The first form that it can pay for, of those at `level` if one is given.
    #[inline]
    pub(crate) fn affordable_form(&self, action: &Action, level: Option<i64>) -> Option<usize> {
        let fits =
            |form: &Form| level.is_none_or(|_| form.level == level) && self.lack(action, form).is_none();
        action.forms.iter().position(fits)
    }

    /// As [`Self::affordable_form`], with the reason if there is none. A `free` one needn't be paid for.
    pub(crate) fn form_to_use(
        &self,
        action: &Action,
        level: Option<i64>,
        free: bool,
    ) -> Result<usize, Refusal> {
        // A cantrip, or any action that has one form, is at whatever level is asked for.
        let level = level.filter(|_| action.forms[0].level.is_some());
        let Some(first) = action.forms.iter().position(|form| level.is_none() || form.level == level) else {
            return Err(self.no_such_level(action, level.unwrap_or_default()));
        };
        let lack = self.lack(action, &action.forms[first]).filter(|_| !free);
        match lack.map(|lack| (lack, self.affordable_form(action, level))) {
            None => Ok(first),
            Some((_, Some(other))) => Ok(other),
            Some((Lack::Ability(_), None)) => Err(Refusal::AbilitySpent(action.name.clone())),
            Some((Lack::LegendaryActions, None)) if action.ability.is_some() => {
                Err(Refusal::AbilitySpent(action.name.clone()))
            }
            Some((lack, None)) => {
                Err(Refusal::NotEnough(format!("{}: {}.", action.name, self.explain(lack))))
            }
        }
    }

    fn no_such_level(&self, action: &Action, level: i64) -> Refusal {
        match action.spell_level {
            Some(own) if (own..=9).contains(&level) => {
                Refusal::NotEnough(format!("{}: No slot of level {level}.", action.name))
            }
            _ => crate::Invalid::new(format!("{} can't be used at level {level}.", action.name)).into(),
        }
    }

    pub(crate) fn explain(&self, lack: Lack<'_>) -> String {
        match lack {
            Lack::Ability(place) => match self.stats.abilities()[place].recharge {
                Some(6) => "Recharges on a 6".into(),
                Some(face) => format!("Recharges on {face}–6"),
                None => "No uses left".into(),
            },
            Lack::LegendaryActions => "Not enough legendary actions".into(),
            Lack::Reaction => "The reaction is used".into(),
            Lack::Resource(Cost { name, amount: 1, .. }) => match name.strip_prefix("Slot ") {
                Some(level) => format!("No level {level} slot left"),
                None => format!("No {name} left"),
            },
            Lack::Resource(Cost { name, amount, .. }) => format!("Needs {amount} {name}"),
        }
    }
}
