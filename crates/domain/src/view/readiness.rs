//! All that a combatant has ready. Most have spent nothing, and then share one answer that their stat block keeps.

use std::borrow::Cow;
use std::sync::Arc;

use super::actions::{
    AbilityState, ActionState, ResourceState, TraitState, action_states, resource_states, trait_states,
};
use crate::actions::Takes;
use crate::encounter::{Combatant, Guard};
use crate::stats::Ability;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Readiness {
    pub abilities: Arc<Vec<AbilityState>>,
    pub actions: Arc<Vec<ActionState>>,
    pub resources: Arc<Vec<ResourceState>>,
    pub traits: Arc<Vec<TraitState>>,
    /// The names of those that it can pay for.
    pub lair: Arc<Vec<String>>,
    pub legendary: Arc<Vec<String>>,
}

impl Readiness {
    pub fn of(owner: &Combatant) -> Cow<'_, Self> {
        if !is_as_written(owner) {
            return Cow::Owned(Self::worked_out(owner));
        }
        let kept = owner.stats.readiness_as_written.get_or_init(|| Self::worked_out(owner));
        debug_assert_eq!(*kept, Self::worked_out(owner), "`is_as_written` overlooks something");
        Cow::Borrowed(kept)
    }

    fn worked_out(owner: &Combatant) -> Self {
        let ability = |(place, ability): (usize, &Ability)| AbilityState {
            name: ability.name.clone(),
            ready: owner.is_ready(place),
            uses_left: owner.uses_left(place),
        };
        let actions = action_states(owner);
        let ready = |kind: Takes| {
            let all = owner.actions().zip(&actions);
            let ready =
                all.filter(|(action, state)| action.takes == kind && action.when.is_none() && state.ready);
            Arc::new(ready.map(|(action, _)| action.name.clone()).collect())
        };
        Self {
            abilities: Arc::new(owner.stats.abilities().iter().enumerate().map(ability).collect()),
            lair: ready(Takes::Lair),
            legendary: ready(Takes::Legendary),
            actions: Arc::new(actions),
            resources: Arc::new(resource_states(owner)),
            traits: Arc::new(trait_states(owner)),
        }
    }
}

fn is_as_written(owner: &Combatant) -> bool {
    owner.spent.iter().chain(&owner.resources_spent).all(|spent| *spent == 0)
        && owner.legendary_spent == 0
        && !owner.reaction_used
        && owner.guard == Guard::None
        && owner.orders.is_empty()
        && owner.traits_on.is_empty()
        && owner.granted_actions().next().is_none()
}
