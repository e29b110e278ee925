use std::io::{BufReader, Read};

use async_trait::async_trait;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use rollwright_app::ports::{Receipt, StoreResult, Upkeep};

use super::Sql;
use crate::connection::{Argument, Row, damaged, integer, text};

const RECEIPTS_AT_ONCE: u32 = 500;
/// A longer one has an encounter in it, which is mostly the same few words.
const LONGEST_PLAIN_REPLY: usize = 4096;

fn deflated(reply: &str) -> StoreResult<Vec<u8>> {
    let mut packed = Vec::new();
    ZlibEncoder::new(reply.as_bytes(), Compression::fast()).read_to_end(&mut packed).map_err(damaged)?;
    Ok(packed)
}

#[async_trait]
impl Upkeep for Sql<'_> {
    async fn put_receipt(&mut self, key: &str, receipt: &Receipt, expires_at: i64) -> StoreResult<()> {
        let sql = "INSERT INTO receipts (request_key, fingerprint, reply, deflated, expires_at) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (request_key) DO UPDATE SET fingerprint = $2, reply = $3, deflated = $4, expires_at = $5";
        let whole = receipt.reply.get();
        let (reply, packed) =
            if whole.len() > LONGEST_PLAIN_REPLY { ("", Some(deflated(whole)?)) } else { (whole, None) };
        let (asked, packed) = (text(&receipt.fingerprint), Argument::Bytes(packed.as_deref()));
        self.write(sql, &[text(key), asked, text(reply), packed, integer(expires_at)]).await
    }

    async fn receipt(&mut self, key: &str, now: i64) -> StoreResult<Option<Receipt>> {
        let sql =
            "SELECT fingerprint, reply, deflated FROM receipts WHERE request_key = $1 AND expires_at > $2";
        let receipt = |row: &Row| {
            let reply = match row.bytes(2)? {
                Some(packed) => {
                    serde_json::from_reader(BufReader::new(ZlibDecoder::new(packed))).map_err(damaged)?
                }
                None => row.json(1)?,
            };
            Ok(Receipt { fingerprint: row.text(0)?, reply })
        };
        self.one(sql, &[text(key), integer(now)], receipt).await
    }

    async fn sweep(&mut self, now: i64) -> StoreResult<bool> {
        let receipts = "DELETE FROM receipts
                        WHERE request_key IN (SELECT request_key FROM receipts WHERE expires_at <= $1 LIMIT $2)";
        if self.connection.execute(receipts, &[integer(now), integer(RECEIPTS_AT_ONCE)]).await?
            == u64::from(RECEIPTS_AT_ONCE)
        {
            return Ok(true);
        }
        for sql in [
            "DELETE FROM sessions WHERE expires_at <= $1",
            "DELETE FROM links WHERE expires_at <= $1",
            "DELETE FROM seat_requests WHERE expires_at <= $1",
        ] {
            self.write(sql, &[integer(now)]).await?;
        }
        let forgotten_guests = "DELETE FROM users WHERE username IS NULL
                                AND NOT EXISTS (SELECT 1 FROM sessions WHERE user_id = users.id)
                                AND NOT EXISTS (SELECT 1 FROM seats WHERE user_id = users.id)";
        self.write(forgotten_guests, &[]).await.map(|()| false)
    }

    async fn installation_id(&mut self) -> StoreResult<Option<String>> {
        self.one("SELECT id FROM installation", &[], |row| row.text(0)).await
    }

    async fn offer_installation_id(&mut self, id: &str) -> StoreResult<()> {
        self.write(
            "INSERT INTO installation (only_row, id) VALUES (1, $1) ON CONFLICT DO NOTHING",
            &[text(id)],
        )
        .await
    }
}
