use async_trait::async_trait;
use rollwright_app::ports::{Requests, RollRequest, StoreResult};
use rollwright_domain::ids::CampaignId;

use super::Sql;
use crate::connection::{Row, text, word};

#[async_trait]
impl Requests for Sql<'_> {
    async fn put_roll_request(&mut self, campaign: &CampaignId, request: &RollRequest) -> StoreResult<()> {
        let sql = "INSERT INTO roll_requests (id, campaign_id, character_id, skill, visibility) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (character_id, skill) DO UPDATE SET id = $1, visibility = $5";
        let RollRequest { id, character, skill, visibility } = request;
        self.write(sql, &[text(id), text(campaign), text(character), text(skill), text(&word(visibility)?)])
            .await
    }

    async fn roll_requests(&mut self, campaign: &CampaignId) -> StoreResult<Vec<RollRequest>> {
        let sql = "SELECT id, character_id, skill, visibility FROM roll_requests WHERE campaign_id = $1 ORDER BY id";
        let request = |row: &Row| {
            Ok(RollRequest {
                id: row.text(0)?,
                character: row.text(1)?,
                skill: row.text(2)?,
                visibility: row.word(3)?,
            })
        };
        self.all(sql, &[text(campaign)], request).await
    }

    async fn remove_roll_request(&mut self, id: &str) -> StoreResult<()> {
        self.write("DELETE FROM roll_requests WHERE id = $1", &[text(id)]).await
    }
}
