use std::collections::BTreeMap;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::campaign::{Audience, Campaign, Table};
use crate::encounter::{Combatant, Encounter, Phase, Side, Sight, Status, Turn};
use crate::ids::{CampaignId, CharacterId, CombatantId, EffectId, EncounterId, SeatId};
use crate::modifiers::{self, Modifiers, NumberOrDice, RollKind};
use crate::stats::Stats;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Encounter)]
pub struct EncounterView {
    pub id: EncounterId,
    pub campaign_id: CampaignId,
    pub name: String,
    pub version: i64,
    pub phase: Phase,
    pub round: u32,
    #[schema(required)]
    pub active_id: Option<CombatantId>,
    /// Whose turn comes after this one.
    #[schema(required)]
    pub next_id: Option<CombatantId>,
    pub combatants: Vec<CombatantView>,
    /// By `statBlockId`.
    pub stat_blocks: BTreeMap<String, Stats>,
}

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
    pub stat_block_id: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Health {
    Healthy,
    Hurt,
    Bloodied,
    Down,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct ModifierSums {
    pub attack: NumberOrDice,
    pub damage: NumberOrDice,
    pub defense: i64,
    pub save: NumberOrDice,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = Effect)]
pub struct EffectView {
    pub id: EffectId,
    pub name: String,
}

/// `None` if this audience doesn't know that the encounter exists.
pub fn encounter_view(
    encounter: &Encounter,
    campaign: &Campaign,
    audience: &Audience,
) -> Option<EncounterView> {
    if !audience.is_gm() && !encounter.is_shown_to_players() {
        return None;
    }
    let seen = || encounter.in_order().filter(|(combatant, _)| audience.sight_of(combatant) != Sight::Hidden);
    let turn = if audience.is_gm() { encounter.current_turn() } else { encounter.shown_turn };
    let open = seen().filter(|(combatant, _)| audience.sight_of(combatant) == Sight::Open);
    let blocks: BTreeMap<_, _> =
        open.map(|(combatant, _)| (&combatant.stats.id, &combatant.stats.written)).collect();
    let row = |(combatant, initiative)| combatant_view(combatant, initiative, &campaign.table, audience);
    Some(EncounterView {
        id: encounter.id.clone(),
        campaign_id: campaign.id.clone(),
        name: encounter.name.clone(),
        version: encounter.version,
        phase: encounter.phase,
        round: turn.map_or(encounter.round, |turn| turn.round),
        active_id: turn.and_then(|turn| encounter.by_key(turn.key)).map(|combatant| combatant.id.clone()),
        next_id: turn.and_then(|turn| next_after(turn, seen().map(|(combatant, _)| combatant))),
        combatants: seen().map(row).collect(),
        stat_blocks: blocks.into_iter().map(|(id, stats)| (id.clone(), stats.clone())).collect(),
    })
}

fn next_after<'a>(turn: Turn, order: impl Iterator<Item = &'a Combatant> + Clone) -> Option<CombatantId> {
    let later = order.clone().skip_while(|combatant| combatant.key != turn.key).skip(1);
    later.chain(order).find(|combatant| !combatant.is_skipped()).map(|combatant| combatant.id.clone())
}

fn combatant_view(
    combatant: &Combatant,
    initiative: Option<i64>,
    table: &Table,
    audience: &Audience,
) -> CombatantView {
    let is_open = audience.sight_of(combatant) == Sight::Open;
    let effect = |effect: &crate::encounter::Effect| EffectView {
        id: effect.nature.id.clone(),
        name: effect.nature.name.as_str().to_owned(),
    };
    CombatantView {
        id: combatant.id.clone(),
        name: combatant.name.to_string(),
        side: combatant.side,
        initiative,
        health: health(combatant),
        effects: combatant.effects.iter().map(effect).collect(),
        stance: combatant.stance(table).map(|stance| stance.id.to_string()),
        owner_id: combatant.player().cloned(),
        character_id: combatant
            .character_id()
            .filter(|_| audience.is_gm() || combatant.player().is_some())
            .cloned(),
        hidden: audience.is_gm().then_some(combatant.hidden),
        revealed: audience.is_gm().then_some(combatant.revealed),
        numbers: if is_open { numbers(combatant, table) } else { Numbers::default() },
    }
}

fn numbers(combatant: &Combatant, table: &Table) -> Numbers {
    let sum = |kind| modifiers::sum(combatant.terms(kind, table));
    let sources = combatant.sources(table).filter(|source| *source.modifiers != Modifiers::default());
    Numbers {
        status: Some(combatant.status),
        hp: combatant.hit_points(),
        max_hp: combatant.stats.max_hp(),
        temp_hp: Some(combatant.temp_hp),
        damage_taken: combatant.hit_points().is_none().then_some(-combatant.hp),
        defense: combatant.defense(table),
        modifiers: Some(ModifierSums {
            attack: sum(RollKind::Attack),
            damage: sum(RollKind::Damage),
            defense: combatant.defense_bonus(table),
            save: sum(RollKind::Save),
        }),
        modifier_sources: Some(sources.map(|source| format!("{}:{}", source.kind, source.id)).collect()),
        can_change_stance: table.settings.use_stances.then_some(!combatant.changed_stance),
        reaction_used: Some(combatant.reaction_used),
        stat_block_id: Some(combatant.stats.id.clone()),
    }
}

fn health(combatant: &Combatant) -> Health {
    match combatant.stats.max_hp() {
        _ if combatant.status != Status::Up => Health::Down,
        max if combatant.hp == max.unwrap_or(0) => Health::Healthy,
        Some(max) if combatant.hp * 2 <= max => Health::Bloodied,
        _ => Health::Hurt,
    }
}
