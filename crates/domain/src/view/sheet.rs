//! What a character or a stat block can do, outside any fight.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::actions::{ActionState, ResourceState, TraitState, action_states, resource_states, trait_states};
use super::combatant::vitality_penalty;
use super::effects::{EffectView, effect_view};
use crate::actions::Button;
use crate::campaign::{Audience, Setup};
use crate::character::Character;
use crate::encounter::{Combatant, Effect, Encounter, Key};
use crate::sheet_roll::SheetBonus;
use crate::stats::StatBlock;

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub buttons: Vec<Button>,
    pub resources: Vec<ResourceState>,
    pub traits: Vec<TraitState>,
    /// A character has them under `bonuses` instead.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub score_bonuses: Vec<SheetBonus>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SheetState {
    #[serde(flatten)]
    pub description: Description,
    pub actions: Vec<ActionState>,
    /// What it carries into its next fight.
    pub effects: Vec<EffectView>,
    pub temp_hp: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wound_level: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vitality_penalty: Option<String>,
    /// With its traits and those effects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defense: Option<i64>,
}

impl Description {
    pub fn of(stats: Arc<StatBlock>, setup: &Setup) -> Self {
        let score_bonuses = stats.written.score_bonuses(setup.ruleset);
        Self { score_bonuses, ..Self::of_combatant(&Combatant::new(Key(0), "".into(), "", stats, setup)) }
    }

    fn of_combatant(owner: &Combatant) -> Self {
        Self {
            score_bonuses: Vec::new(),
            buttons: owner.stats.buttons().to_vec(),
            resources: resource_states(owner),
            traits: trait_states(owner),
        }
    }
}

impl SheetState {
    pub fn of(character: &Character, setup: &Setup, audience: &Audience) -> Self {
        let alone = Encounter::of_sheets(std::slice::from_ref(character), setup);
        let owner = &alone.combatants[0];
        let effect = |effect: &Effect| {
            // Its clock starts only with a fight.
            let untimed = Effect { until: None, ..effect.clone() };
            effect_view(&untimed, true, &alone, audience)
        };
        Self {
            description: Description::of_combatant(owner),
            actions: action_states(owner),
            effects: owner.effects.iter().map(effect).collect(),
            temp_hp: owner.temp_hp,
            wound_level: setup.game.wound_level(owner.wound_level).map(|level| level.id.clone()),
            vitality_penalty: vitality_penalty(owner, &setup.game),
            defense: owner.defense(&setup.between_fights()),
        }
    }
}
