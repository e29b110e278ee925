use async_trait::async_trait;
use rollwright_app::ports::{EncounterSummary, Encounters, StoreResult};
use rollwright_domain::Ruleset;
use rollwright_domain::encounter::{Encounter, StoredEncounter};
use rollwright_domain::ids::{CampaignId, EncounterId};

use super::Sql;
use crate::connection::{Row, damaged, integer, json, optional, text, word};

pub(super) fn encounter(row: &Row, ruleset: Ruleset) -> StoreResult<Encounter> {
    row.json::<StoredEncounter>(0)?.parse(ruleset).map_err(damaged)
}

#[async_trait]
impl Encounters for Sql<'_> {
    async fn put_encounter(&mut self, campaign: &CampaignId, encounter: &Encounter) -> StoreResult<()> {
        let sql = "INSERT INTO encounters (id, campaign_id, name, phase, round, visible_combatants, is_shown, state, origin,
                                           position)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9,
                           (SELECT COALESCE(MAX(position), 0) + 1 FROM encounters WHERE campaign_id = $2))
                   ON CONFLICT (id) DO UPDATE
                   SET name = $3, phase = $4, round = $5, visible_combatants = $6, is_shown = $7, state = $8";
        let (phase, state) = (word(&encounter.phase)?, json(&encounter.stored())?);
        let visible = encounter.in_order().filter(|(combatant, _)| !combatant.hidden).count() as i64;
        let arguments = [
            text(&encounter.id),
            text(campaign),
            text(&encounter.name),
            text(&phase),
            integer(encounter.round),
            integer(visible),
            integer(encounter.is_shown_to_players()),
            text(&state),
            optional(encounter.origin.as_ref()),
        ];
        self.write(sql, &arguments).await
    }

    async fn encounter(&mut self, id: &EncounterId, ruleset: Ruleset) -> StoreResult<Option<Encounter>> {
        self.one("SELECT state FROM encounters WHERE id = $1", &[text(id)], |row| encounter(row, ruleset))
            .await
    }

    async fn encounters(&mut self, campaign: &CampaignId) -> StoreResult<Vec<EncounterSummary>> {
        let sql = "SELECT id, name, phase, round, visible_combatants, is_shown FROM encounters
                   WHERE campaign_id = $1 ORDER BY position DESC";
        let summary = |row: &Row| {
            Ok(EncounterSummary {
                id: row.text(0)?,
                name: row.text(1)?,
                phase: row.word(2)?,
                round: row.integer(3)? as u32,
                combatants: row.integer(4)? as usize,
                is_shown_to_players: row.integer(5)? != 0,
            })
        };
        self.all(sql, &[text(campaign)], summary).await
    }

    async fn encounter_from(
        &mut self,
        campaign: &CampaignId,
        origin: &str,
        ruleset: Ruleset,
    ) -> StoreResult<Option<Encounter>> {
        let sql = "SELECT state FROM encounters WHERE campaign_id = $1 AND origin = $2";
        self.one(sql, &[text(campaign), text(origin)], |row| encounter(row, ruleset)).await
    }

    async fn encounter_under_way(&mut self, campaign: &CampaignId) -> StoreResult<Option<EncounterId>> {
        let sql = "SELECT id FROM encounters WHERE campaign_id = $1 AND phase IN ('rolling', 'running')";
        self.one(sql, &[text(campaign)], |row| row.text(0)).await
    }

    async fn remove_encounter(&mut self, id: &EncounterId) -> StoreResult<()> {
        self.write("DELETE FROM encounters WHERE id = $1", &[text(id)]).await
    }
}
