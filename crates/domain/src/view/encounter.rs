use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::combatant::{CombatantView, combatant_view};
use super::last_call::{LastCallView, last_call_view};
use crate::actions::Button;
use crate::campaign::{Audience, Campaign};
use crate::encounter::{Combatant, Encounter, Phase, Sight, Turn};
use crate::ids::{CampaignId, CombatantId, EncounterId};
use crate::sheet_roll::SheetBonus;
use crate::stats::{StatBlock, Stats};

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
    /// By `statBlockId`. Left out only for those who ask for `lean=true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, value_type = BTreeMap<String, StatsWithButtons>)]
    pub stat_blocks: Option<StatBlocks>,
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

/// Stat blocks as they were written, by id.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StatBlocks(pub Vec<Arc<StatBlock>>);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatsWithButtons<'a> {
    #[serde(flatten)]
    #[schema(inline)]
    stats: &'a Stats,
    /// One for each of its actions. A stat block that is sent back may keep them.
    buttons: &'a [Button],
    /// Its scores with their modifiers. It may keep these too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    score_bonuses: Vec<SheetBonus>,
}

impl<'a> From<&'a StatBlock> for StatsWithButtons<'a> {
    fn from(block: &'a StatBlock) -> Self {
        let score_bonuses = block.written.score_bonuses(block.game.ruleset);
        Self { stats: &block.written, buttons: block.buttons(), score_bonuses }
    }
}

impl Serialize for StatBlocks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_id: BTreeMap<_, _> =
            self.0.iter().map(|block| (&block.id, StatsWithButtons::from(&**block))).collect();
        by_id.serialize(serializer)
    }
}

impl EncounterView {
    /// Those of `encounter`'s that it names, which are all that its audience may read.
    pub fn named_stat_blocks(&self, encounter: &Encounter) -> StatBlocks {
        let (all, rows) = (encounter.stat_blocks(), self.combatants.iter());
        StatBlocks(
            rows.filter_map(|row| Some(Arc::clone(all.get(row.numbers.stat_block_id.as_deref()?)?)))
                .collect(),
        )
    }

    pub fn with_stat_blocks(self, encounter: &Encounter) -> Self {
        Self { stat_blocks: Some(self.named_stat_blocks(encounter)), ..self }
    }

    /// With only the combatants that aren't in `earlier` just as they are now.
    pub fn changes_since(&self, earlier: &Self) -> Self {
        let is_changed = |(place, row): &(usize, &CombatantView)| {
            earlier.combatants.get(*place) != Some(row) && !earlier.combatants.contains(row)
        };
        Self {
            id: self.id.clone(),
            campaign_id: self.campaign_id.clone(),
            name: self.name.clone(),
            active_id: self.active_id.clone(),
            next_id: self.next_id.clone(),
            combatants: self
                .combatants
                .iter()
                .enumerate()
                .filter(is_changed)
                .map(|(_, row)| row.clone())
                .collect(),
            stat_blocks: None,
            undo_label: self.undo_label.clone(),
            redo_label: self.redo_label.clone(),
            last_call: self.last_call.clone(),
            ..*self
        }
    }
}

/// It is lean: it has no stat blocks. `None` if this audience doesn't know that the encounter exists.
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
    let row =
        |(combatant, initiative)| combatant_view(combatant, initiative, encounter, &campaign.setup, audience);
    Some(EncounterView {
        id: encounter.id.clone(),
        campaign_id: campaign.id.clone(),
        name: encounter.name.clone(),
        version: encounter.version,
        phase: encounter.phase,
        round: turn.map_or(encounter.round, |turn| turn.round),
        active_id: turn.and_then(|turn| encounter.by_key(turn.key)).map(|combatant| combatant.id.clone()),
        next_id: turn.and_then(|turn| next_after(turn, encounter, seen().map(|(combatant, _)| combatant))),
        undo_label: encounter.next_steps.undo.clone().filter(|_| audience.is_gm()),
        redo_label: encounter.next_steps.redo.clone().filter(|_| audience.is_gm()),
        last_call: audience.is_gm().then(|| last_call_view(encounter)).flatten(),
        combatants: seen().map(row).collect(),
        stat_blocks: None,
    })
}

fn next_after<'a>(
    turn: Turn,
    encounter: &Encounter,
    order: impl Iterator<Item = &'a Combatant> + Clone,
) -> Option<CombatantId> {
    let has_acted = |key| encounter.order.iter().any(|place| place.key == key && place.has_acted);
    let has_moved = has_acted(turn.key);
    let later = order.clone().skip_while(|combatant| !has_moved && combatant.key != turn.key);
    let to_come = later.filter(|combatant| combatant.key != turn.key && !has_acted(combatant.key));
    to_come.chain(order).find(|combatant| !combatant.is_skipped()).map(|combatant| combatant.id.clone())
}
