use async_trait::async_trait;
use rollwright_app::ports::{Receipt, StoreResult, Upkeep};
use rollwright_domain::ids::UserId;

use super::Sql;
use crate::connection::{Row, integer, text};

#[async_trait]
impl Upkeep for Sql<'_> {
    async fn put_receipt(
        &mut self,
        user: &UserId,
        key: &str,
        receipt: &Receipt,
        expires_at: i64,
    ) -> StoreResult<()> {
        let sql = "INSERT INTO receipts (user_id, request_key, fingerprint, reply, expires_at) VALUES ($1, $2, $3, $4, $5)";
        self.write(
            sql,
            &[
                text(user),
                text(key),
                text(&receipt.fingerprint),
                text(receipt.reply.get()),
                integer(expires_at),
            ],
        )
        .await
    }

    async fn receipt(&mut self, user: &UserId, key: &str) -> StoreResult<Option<Receipt>> {
        let sql = "SELECT fingerprint, reply FROM receipts WHERE user_id = $1 AND request_key = $2";
        self.one(sql, &[text(user), text(key)], |row: &Row| {
            Ok(Receipt { fingerprint: row.text(0)?, reply: row.json(1)? })
        })
        .await
    }

    async fn sweep(&mut self, now: i64) -> StoreResult<()> {
        for sql in [
            "DELETE FROM receipts WHERE expires_at <= $1",
            "DELETE FROM sessions WHERE expires_at <= $1",
            "DELETE FROM links WHERE expires_at <= $1",
            "DELETE FROM seat_requests WHERE expires_at <= $1",
        ] {
            self.write(sql, &[integer(now)]).await?;
        }
        let forgotten_guests = "DELETE FROM users WHERE username IS NULL
                                AND NOT EXISTS (SELECT 1 FROM sessions WHERE user_id = users.id)
                                AND NOT EXISTS (SELECT 1 FROM seats WHERE user_id = users.id)";
        self.write(forgotten_guests, &[]).await
    }
}
