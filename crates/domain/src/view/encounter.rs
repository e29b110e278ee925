use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::combatant::{CombatantView, combatant_view};
use super::last_call::{LastCallView, last_call_view};
use crate::campaign::{Audience, Campaign};
use crate::encounter::{Combatant, Encounter, Phase, Sight, Turn};
use crate::ids::{CampaignId, CombatantId, EncounterId};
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
    /// For the GM: what undo would take back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undo_label: Option<String>,
    /// For the GM: what redo would do again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redo_label: Option<String>,
    /// For the GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_call: Option<LastCallView>,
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
    let mut order: Vec<_> =
        encounter.in_order().filter(|(c, _)| audience.sight_of(c) != Sight::Hidden).collect();
    if !audience.is_gm() {
        order.sort_by_key(|(combatant, _)| {
            encounter.shown_place(combatant.key).map_or(usize::MAX, |(at, _)| at)
        });
    }
    let seen = || order.iter().copied();
    let turn = if audience.is_gm() { encounter.current_turn() } else { encounter.shown_turn };
    let open = seen().filter(|(combatant, _)| audience.sight_of(combatant) == Sight::Open);
    let blocks: BTreeMap<_, _> =
        open.map(|(combatant, _)| (&combatant.stats.id, &combatant.stats.written)).collect();
    let row =
        |(combatant, initiative)| combatant_view(combatant, initiative, encounter, &campaign.table, audience);
    Some(EncounterView {
        id: encounter.id.clone(),
        campaign_id: campaign.id.clone(),
        name: encounter.name.clone(),
        version: encounter.version,
        phase: encounter.phase,
        round: turn.map_or(encounter.round, |turn| turn.round),
        active_id: turn.and_then(|turn| encounter.by_key(turn.key)).map(|combatant| combatant.id.clone()),
        next_id: turn.and_then(|turn| next_after(turn, seen().map(|(combatant, _)| combatant))),
        undo_label: encounter.next_steps.undo.clone().filter(|_| audience.is_gm()),
        redo_label: encounter.next_steps.redo.clone().filter(|_| audience.is_gm()),
        last_call: audience.is_gm().then(|| last_call_view(encounter, &campaign.table)).flatten(),
        combatants: seen().map(row).collect(),
        stat_blocks: blocks.into_iter().map(|(id, stats)| (id.clone(), stats.clone())).collect(),
    })
}

fn next_after<'a>(turn: Turn, order: impl Iterator<Item = &'a Combatant> + Clone) -> Option<CombatantId> {
    let later = order.clone().skip_while(|combatant| combatant.key != turn.key).skip(1);
    later.chain(order).find(|combatant| !combatant.is_skipped()).map(|combatant| combatant.id.clone())
}
