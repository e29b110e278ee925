use std::sync::Arc;

use async_trait::async_trait;
use rollwright_app::campaigns::CampaignSummary;
use rollwright_app::ports::{Access, Campaigns, StoreResult, Thing};
use rollwright_domain::campaign::{Campaign, Table};
use rollwright_domain::ids::{CampaignId, UserId};
use rollwright_domain::stances::StanceSet;

use super::Sql;
use super::seats::seat;
use crate::connection::{Row, damaged, integer, json, optional, text, word};

fn campaign(row: &Row) -> StoreResult<Campaign> {
    let ruleset = row.word(2)?;
    let stances = match row.optional(4)? {
        Some(_) => Arc::new(StanceSet::parse(row.json(4)?, ruleset).map_err(damaged)?),
        None => StanceSet::defaults(ruleset),
    };
    Ok(Campaign {
        id: row.text(0)?,
        name: row.text(1)?,
        table: Table { ruleset, settings: row.json(3)?, stances },
    })
}

fn own_stances(table: &Table) -> StoreResult<Option<String>> {
    let file = table.stances.file();
    (file != StanceSet::defaults(table.ruleset).file()).then(|| json(file)).transpose()
}

#[async_trait]
impl Campaigns for Sql<'_> {
    async fn add_campaign(&mut self, campaign: &Campaign, invite_code: &str) -> StoreResult<()> {
        let sql = "INSERT INTO campaigns (id, name, ruleset, settings, stances, invite_code) VALUES ($1, $2, $3, $4, $5, $6)";
        let Campaign { id, name, table } = campaign;
        let (ruleset, settings, stances) =
            (word(&table.ruleset)?, json(&table.settings)?, own_stances(table)?);
        let arguments = [
            text(id),
            text(name),
            text(&ruleset),
            text(&settings),
            optional(stances.as_ref()),
            text(invite_code),
        ];
        self.write(sql, &arguments).await
    }

    async fn update_campaign(&mut self, campaign: &Campaign) -> StoreResult<()> {
        let sql = "UPDATE campaigns SET name = $2, settings = $3, stances = $4 WHERE id = $1";
        let Campaign { id, name, table } = campaign;
        self.write(
            sql,
            &[text(id), text(name), text(&json(&table.settings)?), optional(own_stances(table)?.as_ref())],
        )
        .await
    }

    async fn remove_campaign(&mut self, id: &CampaignId) -> StoreResult<()> {
        self.write("DELETE FROM campaigns WHERE id = $1", &[text(id)]).await
    }

    async fn campaign(&mut self, id: &CampaignId) -> StoreResult<Option<Campaign>> {
        self.one(
            "SELECT id, name, ruleset, settings, stances FROM campaigns WHERE id = $1",
            &[text(id)],
            campaign,
        )
        .await
    }

    async fn campaign_holding(&mut self, thing: &Thing) -> StoreResult<Option<CampaignId>> {
        let sql = match thing {
            Thing::Campaign(_) => "SELECT id FROM campaigns WHERE id = $1",
            Thing::Invite(_) => "SELECT id FROM campaigns WHERE invite_code = $1",
            Thing::Screen(_) => "SELECT id FROM campaigns WHERE screen_code = $1",
            Thing::ApiToken(_) => "SELECT campaign_id FROM sessions WHERE token_id = $1",
            Thing::Seat(_) => "SELECT campaign_id FROM seats WHERE id = $1",
            Thing::SeatRequest(_) => "SELECT campaign_id FROM seat_requests WHERE id = $1",
            Thing::RollRequest(_) => "SELECT campaign_id FROM roll_requests WHERE id = $1",
            Thing::Creature(_) => "SELECT campaign_id FROM creatures WHERE id = $1",
            Thing::Character(_) => "SELECT campaign_id FROM characters WHERE id = $1",
            Thing::Encounter(_) => "SELECT campaign_id FROM encounters WHERE id = $1",
            Thing::Entry(_) => "SELECT campaign_id FROM log_entries WHERE id = $1",
            Thing::Skill(_) => {
                "SELECT campaign_id FROM skills s JOIN characters c ON c.id = character_id WHERE s.id = $1"
            }
        };
        self.one(sql, &[text(thing.id())], |row| row.text(0)).await
    }

    async fn campaigns_of(&mut self, user: &UserId) -> StoreResult<Vec<CampaignSummary>> {
        let sql = "SELECT c.id, c.name, c.ruleset, role FROM seats JOIN campaigns c ON c.id = campaign_id
                   WHERE user_id = $1 ORDER BY c.id DESC";
        let summary = |row: &Row| {
            Ok(CampaignSummary {
                id: row.text(0)?,
                name: row.text(1)?,
                ruleset: row.word(2)?,
                role: row.word(3)?,
            })
        };
        self.all(sql, &[text(user)], summary).await
    }

    async fn access(&mut self, id: &CampaignId, token_hash: &str, now: i64) -> StoreResult<Option<Access>> {
        let sql = "SELECT c.id, c.name, c.ruleset, c.settings, c.stances, seats.id, seats.name, seats.role,
                          (SELECT COALESCE(MAX(seq), 0) FROM log_entries WHERE campaign_id = $1), sessions.campaign_id
                   FROM sessions
                   JOIN seats ON seats.campaign_id = $1 AND seats.user_id = sessions.user_id
                   JOIN campaigns c ON c.id = $1
                   WHERE token_hash = $2 AND expires_at > $3 AND COALESCE(sessions.campaign_id, $1) = $1";
        let access = |row: &Row| {
            let (last_seq, is_by_api_token) = (row.integer(8)?, row.optional(9)?.is_some());
            Ok(Access { campaign: campaign(row)?, seat: seat(row, 5)?, last_seq, is_by_api_token })
        };
        self.one(sql, &[text(id), text(token_hash), integer(now)], access).await
    }

    async fn invite_code(&mut self, id: &CampaignId) -> StoreResult<Option<String>> {
        self.one("SELECT invite_code FROM campaigns WHERE id = $1", &[text(id)], |row| row.text(0)).await
    }

    async fn set_invite_code(&mut self, id: &CampaignId, code: &str) -> StoreResult<()> {
        self.write("UPDATE campaigns SET invite_code = $2 WHERE id = $1", &[text(id), text(code)]).await
    }

    async fn screen_code(&mut self, id: &CampaignId) -> StoreResult<Option<String>> {
        let sql = "SELECT screen_code FROM campaigns WHERE id = $1 AND screen_code IS NOT NULL";
        self.one(sql, &[text(id)], |row| row.text(0)).await
    }

    async fn set_screen_code(&mut self, id: &CampaignId, code: Option<&str>) -> StoreResult<()> {
        self.write("UPDATE campaigns SET screen_code = $2 WHERE id = $1", &[text(id), optional(code)]).await
    }
}
