use async_trait::async_trait;
use rollwright_app::ports::{Sheets, StoreResult};
use rollwright_domain::Ruleset;
use rollwright_domain::campaign::Campaign;
use rollwright_domain::character::{Character, StoredCharacter};
use rollwright_domain::ids::{CampaignId, CharacterId, SkillId};
use rollwright_domain::skill::Skill;

use super::Sql;
use crate::connection::{Row, damaged, integer, json, text};

fn character(row: &Row, ruleset: Ruleset) -> StoreResult<Character> {
    row.json::<StoredCharacter>(0)?.parse(ruleset).map_err(damaged)
}

impl Sql<'_> {
    async fn number(&mut self, sql: &'static str, ids: &[impl AsRef<str> + Sync]) -> StoreResult<()> {
        for (position, id) in (1..).zip(ids) {
            self.write(sql, &[text(id), integer(position)]).await?;
        }
        Ok(())
    }
}

#[async_trait]
impl Sheets for Sql<'_> {
    async fn put_character(&mut self, campaign: &CampaignId, character: &Character) -> StoreResult<()> {
        let sql = "INSERT INTO characters (id, campaign_id, sheet, position)
                   VALUES ($1, $2, $3, (SELECT COALESCE(MAX(position), 0) + 1 FROM characters WHERE campaign_id = $2))
                   ON CONFLICT (id) DO UPDATE SET sheet = $3";
        self.write(sql, &[text(&character.id), text(campaign), text(&json(&character.stored())?)]).await
    }

    async fn characters(&mut self, campaign: &Campaign) -> StoreResult<Vec<Character>> {
        let sql = "SELECT sheet FROM characters WHERE campaign_id = $1 ORDER BY position";
        self.all(sql, &[text(&campaign.id)], |row| character(row, campaign.table.ruleset)).await
    }

    async fn character(&mut self, id: &CharacterId, ruleset: Ruleset) -> StoreResult<Option<Character>> {
        self.one("SELECT sheet FROM characters WHERE id = $1", &[text(id)], |row| character(row, ruleset))
            .await
    }

    async fn order_characters(&mut self, ids: &[CharacterId]) -> StoreResult<()> {
        self.number("UPDATE characters SET position = $2 WHERE id = $1", ids).await
    }

    async fn remove_character(&mut self, id: &CharacterId) -> StoreResult<()> {
        self.write("DELETE FROM characters WHERE id = $1", &[text(id)]).await
    }

    async fn put_skill(&mut self, character: &CharacterId, skill: &Skill) -> StoreResult<()> {
        let sql = "INSERT INTO skills (id, character_id, skill, position)
                   VALUES ($1, $2, $3, (SELECT COALESCE(MAX(position), 0) + 1 FROM skills WHERE character_id = $2))
                   ON CONFLICT (id) DO UPDATE SET skill = $3";
        self.write(sql, &[text(&skill.id), text(character), text(&json(skill)?)]).await
    }

    async fn skills(&mut self, character: &CharacterId) -> StoreResult<Vec<Skill>> {
        let sql = "SELECT skill FROM skills WHERE character_id = $1 ORDER BY position";
        self.all(sql, &[text(character)], |row| row.json(0)).await
    }

    async fn skill(&mut self, id: &SkillId) -> StoreResult<Option<(CharacterId, Skill)>> {
        let sql = "SELECT character_id, skill FROM skills WHERE id = $1";
        self.one(sql, &[text(id)], |row| Ok((row.text(0)?, row.json(1)?))).await
    }

    async fn order_skills(&mut self, ids: &[SkillId]) -> StoreResult<()> {
        self.number("UPDATE skills SET position = $2 WHERE id = $1", ids).await
    }

    async fn remove_skill(&mut self, id: &SkillId) -> StoreResult<()> {
        self.write("DELETE FROM skills WHERE id = $1", &[text(id)]).await
    }
}
