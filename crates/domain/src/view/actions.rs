//! What a combatant can do just now. All that never changes about an action is in its [`Button`].

use std::sync::Arc;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::readiness::Readiness;
use crate::actions::{Action, Button, Takes};
use crate::encounter::{Combatant, Encounter, Phase, Taken};

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActionState {
    pub name: String,
    pub ready: bool,
    /// Why it isn't.
    pub why: Option<String>,
    pub uses_left: Option<i64>,
    /// The one that it would be used at.
    pub level: Option<i64>,
    /// Those that can be paid for, when it has several.
    pub levels: Option<Vec<i64>>,
    /// It is under a standing order.
    pub ordered: Option<bool>,
    /// For one that an effect grants, and so isn't in the stat block.
    pub button: Option<Button>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AbilityState {
    pub name: String,
    pub ready: bool,
    pub uses_left: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct ResourceState {
    pub name: String,
    pub left: u32,
    pub max: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct TraitState {
    pub name: String,
    pub summary: String,
    /// It is switched by hand.
    pub toggle: bool,
    pub on: bool,
}

/// An answer that would change what was just rolled.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Offer)]
pub struct OfferView {
    pub action: String,
    pub label: String,
    /// Those that can be paid for, when there is a choice.
    pub levels: Option<Vec<i64>>,
    /// The attacks that it could answer, when the action had several.
    pub blows: Option<Vec<usize>>,
}

/// Actions that a creature may take now, outside its own turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = ActionPrompt)]
pub struct Prompt {
    pub kind: Takes,
    #[schema(value_type = Vec<String>)]
    pub actions: Arc<Vec<String>>,
}

fn affordable_levels(owner: &Combatant, action: &Action) -> Vec<i64> {
    let forms = action.forms.iter().filter(|form| owner.lack(action, form).is_none());
    let mut levels: Vec<_> = forms.filter_map(|form| form.level).collect();
    levels.dedup();
    levels
}

pub fn action_states(owner: &Combatant) -> Vec<ActionState> {
    let state = |(place, action): (usize, &Arc<Action>)| {
        let form = owner.affordable_form(action, None);
        let lack = owner.lack(action, &action.forms[0]).filter(|_| form.is_none());
        ActionState {
            name: action.name.clone(),
            ready: form.is_some(),
            why: lack.map(|lack| owner.explain(lack)),
            uses_left: action.ability.and_then(|ability| owner.uses_left(ability)),
            level: form.and_then(|form| action.forms[form].level),
            levels: (action.forms.len() > 1).then(|| affordable_levels(owner, action)),
            ordered: (action.when.is_some() && owner.has_ordered(action)).then_some(true),
            button: (place >= owner.stats.actions.len()).then(|| Button::of(action, &owner.stats)),
        }
    };
    owner.actions().enumerate().map(state).collect()
}

pub fn resource_states(owner: &Combatant) -> Vec<ResourceState> {
    let all = owner.stats.resources.iter().enumerate();
    all.map(|(place, store)| ResourceState {
        name: store.name.clone(),
        left: owner.resource_left(place),
        max: store.max,
    })
    .collect()
}

pub fn trait_states(owner: &Combatant) -> Vec<TraitState> {
    let all = owner.stats.traits.iter();
    all.map(|own| TraitState {
        name: own.name.clone(),
        summary: own.summary(),
        toggle: own.written.toggle,
        on: owner.has_on(own),
    })
    .collect()
}

pub(super) fn offers(owner: &Combatant, encounter: &Encounter) -> Vec<OfferView> {
    let Some(findings) = encounter.last_call.as_ref().map(|last| &last.findings) else { return Vec::new() };
    let (all, mut views) = (encounter.offers_to(owner), Vec::<OfferView>::new());
    for action in all.clone().filter_map(|offer| owner.action_named(&offer.action).ok()) {
        if views.iter().any(|earlier| earlier.action == action.name) {
            continue;
        }
        let same = all.clone().filter(|offer| offer.action == action.name);
        let mut blows: Vec<_> = same.filter_map(|offer| findings.blow_of(offer)).collect();
        blows.dedup();
        let summary = action.forms[owner.affordable_form(action, None).unwrap_or(0)].summary();
        views.push(OfferView {
            action: action.name.clone(),
            label: match summary {
                _ if summary.is_empty() => action.name.clone(),
                _ if summary.starts_with(&action.name) => summary,
                _ => format!("{}: {summary}", action.name),
            },
            levels: Some(affordable_levels(owner, action)).filter(|levels| levels.len() > 1),
            blows: Some(blows).filter(|blows| !blows.is_empty() && findings.blows.len() > 1),
        });
    }
    views
}

pub(super) fn prompts(owner: &Combatant, readiness: &Readiness, encounter: &Encounter) -> Vec<Prompt> {
    let is_active = encounter.active().is_some_and(|active| active.key == owner.key);
    let prompt = |(kind, mark, ready): (Takes, Taken, &Arc<Vec<String>>)| {
        let is_due = || if kind == Takes::Lair { encounter.is_lair_turn() } else { !is_active };
        (!ready.is_empty() && !owner.taken.contains(mark) && is_due())
            .then(|| Prompt { kind, actions: ready.clone() })
    };
    let kinds = [
        (Takes::Lair, Taken::LAIR, &readiness.lair),
        (Takes::Legendary, Taken::LEGENDARY, &readiness.legendary),
    ];
    let may_act = encounter.phase == Phase::Running && owner.can_act();
    kinds.into_iter().filter(|_| may_act).filter_map(prompt).collect()
}
