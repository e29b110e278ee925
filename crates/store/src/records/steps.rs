use async_trait::async_trait;
use rollwright_app::ports::{Steps, StoreResult};
use rollwright_domain::Ruleset;
use rollwright_domain::encounter::{Direction, Encounter, Phase, STEPS_KEPT, Step, StoredEncounter};
use rollwright_domain::ids::{CampaignId, EncounterId};

use super::Sql;
use super::encounters::encounter;
use crate::connection::{Row, integer, json, text, word};

#[async_trait]
impl Steps for Sql<'_> {
    async fn push_step(&mut self, direction: Direction, step: &Step, state: &Encounter) -> StoreResult<()> {
        let (id, direction) = (text(&state.id), word(&direction)?);
        let sql = "INSERT INTO steps (encounter_id, direction, step, state, position)
                   VALUES ($1, $2, $3, $4,
                           (SELECT COALESCE(MAX(position), 0) + 1 FROM steps WHERE encounter_id = $1 AND direction = $2))";
        self.write(sql, &[id, text(&direction), text(&json(step)?), text(&json(&state.stored())?)]).await?;
        let sql = "DELETE FROM steps WHERE encounter_id = $1 AND direction = $2
                   AND position <= (SELECT MAX(position) - $3 FROM steps WHERE encounter_id = $1 AND direction = $2)";
        self.write(sql, &[id, text(&direction), integer(STEPS_KEPT)]).await
    }

    async fn next_step(&mut self, id: &EncounterId, direction: Direction) -> StoreResult<Option<Step>> {
        let sql = "SELECT step FROM steps WHERE encounter_id = $1 AND direction = $2 ORDER BY position DESC LIMIT 1";
        self.one(sql, &[text(id), text(&word(&direction)?)], |row| row.json(0)).await
    }

    async fn pop_step(
        &mut self,
        id: &EncounterId,
        direction: Direction,
        ruleset: Ruleset,
    ) -> StoreResult<Option<(Step, Encounter)>> {
        let sql = "SELECT state, step, position FROM steps WHERE encounter_id = $1 AND direction = $2
                   ORDER BY position DESC LIMIT 1";
        let direction = word(&direction)?;
        let read = |row: &Row| Ok((encounter(row, ruleset)?, row.json(1)?, row.integer(2)?));
        let Some((state, step, position)) = self.one(sql, &[text(id), text(&direction)], read).await? else {
            return Ok(None);
        };
        let sql = "DELETE FROM steps WHERE encounter_id = $1 AND direction = $2 AND position = $3";
        self.write(sql, &[text(id), text(&direction), integer(position)]).await?;
        Ok(Some((step, state)))
    }

    async fn steps(
        &mut self,
        id: &EncounterId,
        direction: Direction,
    ) -> StoreResult<Vec<(Step, StoredEncounter)>> {
        let sql =
            "SELECT step, state FROM steps WHERE encounter_id = $1 AND direction = $2 ORDER BY position";
        self.all(sql, &[text(id), text(&word(&direction)?)], |row| Ok((row.json(0)?, row.json(1)?))).await
    }

    async fn clear_steps(&mut self, id: &EncounterId, direction: Direction) -> StoreResult<()> {
        self.write(
            "DELETE FROM steps WHERE encounter_id = $1 AND direction = $2",
            &[text(id), text(&word(&direction)?)],
        )
        .await
    }

    async fn encounters_with_steps(
        &mut self,
        campaign: &CampaignId,
        phase: Phase,
    ) -> StoreResult<Vec<EncounterId>> {
        let sql = "SELECT id FROM encounters WHERE campaign_id = $1 AND phase = $2
                   AND EXISTS (SELECT 1 FROM steps WHERE encounter_id = encounters.id)";
        self.all(sql, &[text(campaign), text(&word(&phase)?)], |row| row.text(0)).await
    }
}
