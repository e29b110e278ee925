use async_trait::async_trait;
use rollwright_app::ports::{SeatRequest, Seats, StoreResult};
use rollwright_domain::campaign::Seat;
use rollwright_domain::ids::{CampaignId, SeatId, UserId};

use super::Sql;
use crate::connection::{Row, integer, optional, text, word};

/// From three columns, starting at `first`.
pub(super) fn seat(row: &Row, first: usize) -> StoreResult<Seat> {
    Ok(Seat { id: row.text(first)?, name: row.text(first + 1)?, role: row.word(first + 2)? })
}

#[async_trait]
impl Seats for Sql<'_> {
    async fn put_seat(
        &mut self,
        campaign: &CampaignId,
        seat: &Seat,
        user: Option<&UserId>,
    ) -> StoreResult<()> {
        let sql = "INSERT INTO seats (id, campaign_id, user_id, name, role, position)
                   VALUES ($1, $2, $3, $4, $5, (SELECT COALESCE(MAX(position), 0) + 1 FROM seats WHERE campaign_id = $2))
                   ON CONFLICT (id) DO UPDATE SET user_id = $3, name = $4";
        self.write(
            sql,
            &[text(&seat.id), text(campaign), optional(user), text(&seat.name), text(&word(&seat.role)?)],
        )
        .await
    }

    async fn seats(&mut self, campaign: &CampaignId) -> StoreResult<Vec<Seat>> {
        let sql = "SELECT id, name, role FROM seats WHERE campaign_id = $1 ORDER BY position";
        self.all(sql, &[text(campaign)], |row| seat(row, 0)).await
    }

    async fn seat_of(&mut self, campaign: &CampaignId, user: &UserId) -> StoreResult<Option<Seat>> {
        let sql = "SELECT id, name, role FROM seats WHERE campaign_id = $1 AND user_id = $2";
        self.one(sql, &[text(campaign), text(user)], |row| seat(row, 0)).await
    }

    async fn remove_seat(&mut self, id: &SeatId) -> StoreResult<()> {
        self.write("DELETE FROM seats WHERE id = $1", &[text(id)]).await
    }

    async fn put_seat_request(&mut self, campaign: &CampaignId, request: &SeatRequest) -> StoreResult<()> {
        let sql = "INSERT INTO seat_requests (id, campaign_id, seat_id, user_id, status, expires_at)
                   VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE SET status = $5";
        let SeatRequest { id, seat, user, status, expires_at } = request;
        self.write(
            sql,
            &[text(id), text(campaign), text(seat), text(user), text(&word(status)?), integer(*expires_at)],
        )
        .await
    }

    async fn seat_requests(&mut self, campaign: &CampaignId, now: i64) -> StoreResult<Vec<SeatRequest>> {
        let sql = "SELECT id, seat_id, user_id, status, expires_at FROM seat_requests
                   WHERE campaign_id = $1 AND expires_at > $2 ORDER BY id";
        let request = |row: &Row| {
            let (id, seat, user) = (row.text(0)?, row.text(1)?, row.text(2)?);
            Ok(SeatRequest { id, seat, user, status: row.word(3)?, expires_at: row.integer(4)? })
        };
        self.all(sql, &[text(campaign), integer(now)], request).await
    }
}
