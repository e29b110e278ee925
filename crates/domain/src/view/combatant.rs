use std::sync::Arc;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::actions::{
    AbilityState, ActionState, OfferView, Prompt, ResourceState, TraitState, offers, prompts,
};
use super::effects::{EffectView, effect_view};
use super::readiness::Readiness;
use crate::actions::Quirks;
use crate::campaign::{Audience, Setup};
use crate::encounter::{Combatant, DeathSaves, Encounter, Guard, Side, Sight, Status, Taken};
use crate::game::{Game, Mechanic};
use crate::ids::{CharacterId, CombatantId, SeatId};
use crate::modifiers::{self, Modifiers, NumberOrDice, RollKind};

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Combatant)]
pub struct CombatantView {
    pub id: CombatantId,
    pub name: String,
    pub side: Side,
    #[serialize_always]
    #[schema(required)]
    pub initiative: Option<i64>,
    /// Its player is being asked for one.
    pub owes_initiative: Option<bool>,
    pub health: Health,
    pub effects: Vec<EffectView>,
    /// Absent when stances are off.
    pub stance: Option<String>,
    /// The seat of the player who acts for it.
    pub owner_id: Option<SeatId>,
    pub character_id: Option<CharacterId>,
    /// For the GM only.
    pub hidden: Option<bool>,
    /// For the GM only.
    pub revealed: Option<bool>,
    #[serde(flatten)]
    pub numbers: Numbers,
}

/// What players don't know of an unrevealed foe.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = CombatantNumbers)]
pub struct Numbers {
    pub status: Option<Status>,
    pub hp: Option<i64>,
    pub max_hp: Option<i64>,
    pub temp_hp: Option<i64>,
    /// In place of `hp`, when there is no maximum.
    pub damage_taken: Option<i64>,
    /// With its modifiers.
    pub defense: Option<i64>,
    pub modifiers: Option<ModifierSums>,
    /// Where the modifiers come from, such as `stance:aggressive`.
    pub modifier_sources: Option<Vec<String>>,
    pub can_change_stance: Option<bool>,
    pub reaction_used: Option<bool>,
    pub guard: Option<Guard>,
    /// How much is moved from attack to defense, in a game that has that.
    pub parry: Option<i64>,
    pub parry_limit: Option<i64>,
    /// The one foe that it counts against. `defense` is then without it.
    pub parry_against_id: Option<CombatantId>,
    /// What is left of it, while an effect takes some away.
    pub parry_counts: Option<i64>,
    /// The effect because of which it shouldn't attack.
    pub attack_warning: Option<String>,
    /// Such as `-10 for lost hits`.
    pub vitality_penalty: Option<String>,
    /// Its id. Absent for one who is unhurt.
    pub wound_level: Option<String>,
    pub wounds: Option<Wounds>,
    /// This round's, if it is more than 1.
    pub action_count: Option<usize>,
    /// The guard's total that its defense goes by until its next turn.
    pub standing_defense: Option<i64>,
    /// While it is dying.
    pub death_saves: Option<DeathSaves>,
    /// It is dying, and has made a death save since its turn last began.
    pub death_save_made: Option<bool>,
    /// Why the rules would have it do nothing, such as `Dying` or `Stunned`. The GM may let it act all the same.
    pub cannot_act: Option<String>,
    pub concentrating: Option<bool>,
    /// Oldest first, and absent when there are none.
    pub concentration_checks: Option<Vec<ConcentrationCheck>>,
    /// In the order of its stat block's.
    #[schema(value_type = Option<Vec<AbilityState>>)]
    pub abilities: Option<Arc<Vec<AbilityState>>>,
    pub legendary_actions_left: Option<i64>,
    pub stat_block_id: Option<String>,
    /// In the order of its stat block's buttons, and then those that effects grant.
    #[schema(value_type = Option<Vec<ActionState>>)]
    pub actions: Option<Arc<Vec<ActionState>>>,
    #[schema(value_type = Option<Vec<ResourceState>>)]
    pub resources: Option<Arc<Vec<ResourceState>>>,
    #[schema(value_type = Option<Vec<TraitState>>)]
    pub traits: Option<Arc<Vec<TraitState>>>,
    /// Empty for anyone but its player and the GM.
    pub offers: Option<Vec<OfferView>>,
    /// For the GM only.
    pub prompts: Option<Vec<Prompt>>,
    /// It is its turn, and it has taken its action.
    pub action_used: Option<bool>,
    pub bonus_used: Option<bool>,
    /// The effect's name.
    pub concentrating_on: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Health {
    Healthy,
    Hurt,
    Bloodied,
    Down,
}

/// In a game with wound levels: the present one, and how many more leave it down.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Wounds {
    pub name: String,
    pub left: i64,
    pub most: i64,
}

impl Wounds {
    pub fn at(level: usize, game: &Game) -> Option<Self> {
        let (name, (left, most)) =
            (game.wound_level(level).map_or("Unhurt", |level| &level.name), game.levels_left(level));
        game.has(Mechanic::WoundLevels).then(|| Self { name: name.into(), left, most })
    }
}

/// A save that is owed. One that has failed stays until the concentration is ended, or the GM overrules.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct ConcentrationCheck {
    pub dc: i64,
    pub failed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct ModifierSums {
    pub attack: NumberOrDice,
    pub damage: NumberOrDice,
    pub defense: i64,
    pub save: NumberOrDice,
}

pub(super) fn combatant_view(
    combatant: &Combatant,
    initiative: Option<i64>,
    encounter: &Encounter,
    setup: &Setup,
    audience: &Audience,
) -> CombatantView {
    let is_open = audience.sight_of(combatant) == Sight::Open;
    let effect = |effect| effect_view(effect, is_open, encounter, audience);
    let mut view = CombatantView {
        id: combatant.id.clone(),
        name: combatant.name.to_string(),
        side: combatant.side,
        initiative,
        owes_initiative: encounter.owes_initiative(combatant, initiative).then_some(true),
        health: health(combatant),
        effects: combatant.effects.iter().map(effect).collect(),
        stance: combatant.stance(setup).map(|stance| stance.id.to_string()),
        owner_id: combatant.player().cloned(),
        character_id: combatant
            .character_id()
            .filter(|_| audience.is_gm() || combatant.player().is_some())
            .cloned(),
        hidden: audience.is_gm().then_some(combatant.hidden),
        revealed: audience.is_gm().then_some(combatant.revealed),
        numbers: if is_open { numbers(combatant, encounter, setup, audience) } else { Numbers::default() },
    };
    if let Some((_, shown)) = encounter.shown_place(combatant.key).filter(|_| !audience.is_gm()) {
        let Numbers { can_change_stance, reaction_used, .. } = &mut view.numbers;
        view.initiative = shown.initiative;
        *can_change_stance = can_change_stance.map(|can| can && !shown.changed_stance);
        *reaction_used = reaction_used.map(|used| used || shown.reaction_used);
    }
    view
}

fn numbers(combatant: &Combatant, encounter: &Encounter, setup: &Setup, audience: &Audience) -> Numbers {
    let turn = if audience.is_gm() { encounter.current_turn() } else { encounter.shown_turn };
    let has_taken = |mark| {
        (turn.is_some_and(|turn| turn.key == combatant.key) && combatant.taken.contains(mark)).then_some(true)
    };
    let (game, parried) = (&setup.game, combatant.parry_against.and_then(|key| encounter.by_key(key)));
    let may_answer = audience.is_gm() || audience.is(combatant.player());
    let sum = |kind| modifiers::sum(combatant.terms(kind, None, setup).into_iter());
    let sources =
        combatant.sources(setup).into_iter().filter(|source| *source.modifiers != Modifiers::default());
    let readiness = Readiness::of(combatant);
    let checks =
        combatant.owed_checks.iter().map(|owed| ConcentrationCheck { dc: owed.dc, failed: owed.failed });
    Numbers {
        concentration_checks: (checks.len() > 0).then(|| checks.collect()),
        guard: Some(combatant.guard),
        parry: game.has(Mechanic::Parry).then(|| combatant.parry()),
        parry_limit: combatant.parry_limit(game),
        parry_against_id: parried
            .filter(|foe| audience.sight_of(foe) != Sight::Hidden)
            .map(|foe| foe.id.clone()),
        parry_counts: Some(combatant.parry_in_force(game)).filter(|counts| *counts != combatant.parry()),
        attack_warning: combatant
            .bears()
            .find(|effect| effect.influence.quirks.contains(Quirks::HOLDS_BACK))
            .map(|effect| effect.name.clone()),
        vitality_penalty: vitality_penalty(combatant, game),
        wound_level: game.wound_level(combatant.wound_level).map(|level| level.id.clone()),
        wounds: Wounds::at(combatant.wound_level, game),
        action_count: combatant.actions_source(game).map(|_| combatant.extra_actions + 1),
        standing_defense: combatant.standing_defense,
        death_saves: (combatant.status == Status::Dying).then_some(combatant.death_saves),
        death_save_made: (combatant.status == Status::Dying && combatant.made_death_save).then_some(true),
        cannot_act: cannot_act(combatant),
        concentrating: Some(encounter.is_concentrating(combatant.key)),
        abilities: Some(readiness.abilities.clone()),
        legendary_actions_left: combatant.legendary_actions_left(),
        status: Some(combatant.status),
        hp: combatant.hit_points(),
        max_hp: combatant.hit_points().and(combatant.stats.max_hp()),
        temp_hp: Some(combatant.temp_hp),
        damage_taken: (combatant.hit_points().is_none() && !combatant.has_wound_levels())
            .then_some(-combatant.hp),
        defense: combatant.defense(setup),
        modifiers: Some(ModifierSums {
            attack: sum(RollKind::Attack),
            damage: sum(RollKind::Damage),
            defense: combatant.defense_bonus(None, setup),
            save: sum(RollKind::Save),
        }),
        modifier_sources: Some(sources.map(|source| format!("{}:{}", source.kind, source.id)).collect()),
        can_change_stance: setup.settings.use_stances.then_some(!combatant.changed_stance),
        reaction_used: Some(combatant.reaction_used),
        stat_block_id: Some(combatant.stats.id.clone()),
        actions: Some(readiness.actions.clone()),
        resources: Some(readiness.resources.clone()),
        traits: Some(readiness.traits.clone()),
        offers: Some(if may_answer { offers(combatant, encounter) } else { Vec::new() }),
        prompts: audience
            .is_gm()
            .then(|| prompts(combatant, &readiness, encounter))
            .filter(|prompts| !prompts.is_empty()),
        action_used: has_taken(Taken::ACTION),
        bonus_used: has_taken(Taken::BONUS),
        concentrating_on: encounter
            .concentration_of(combatant.key)
            .map(|effect| effect.definition.name.clone()),
    }
}

fn cannot_act(combatant: &Combatant) -> Option<String> {
    let reason = match combatant.status {
        _ if combatant.can_act() => return None,
        Status::Up => &combatant.bears().find(|effect| effect.incapacitates())?.name,
        Status::Defeated => "Defeated",
        Status::Down => "Down",
        Status::Dying => "Dying",
        Status::Stable => "Unconscious",
        Status::Dead => "Dead",
    };
    Some(reason.to_owned())
}

pub(super) fn vitality_penalty(combatant: &Combatant, game: &Game) -> Option<String> {
    let source = combatant.lost_hits_source(game).or_else(|| combatant.wounds_source(game))?;
    Some(format!("{} for {}", source.modifiers.attack.as_ref()?, source.label.to_lowercase()))
}

fn health(combatant: &Combatant) -> Health {
    match combatant.health() {
        _ if combatant.status != Status::Up => Health::Down,
        (left, most) if left == most => Health::Healthy,
        (left, most @ 1..) if left * 2 <= most => Health::Bloodied,
        _ => Health::Hurt,
    }
}
