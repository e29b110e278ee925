use async_trait::async_trait;
use rollwright_domain::ids::UserId;

use super::StoreResult;
use crate::Json;

/// What a request that mustn't happen twice was answered.
pub struct Receipt {
    /// Of what it asked for.
    pub fingerprint: String,
    pub reply: Json,
}

#[async_trait]
pub trait Upkeep: Send {
    async fn put_receipt(
        &mut self,
        user: &UserId,
        key: &str,
        receipt: &Receipt,
        expires_at: i64,
    ) -> StoreResult<()>;
    async fn receipt(&mut self, user: &UserId, key: &str) -> StoreResult<Option<Receipt>>;
    /// Deletes whatever has expired, and guests who have neither a session nor a seat.
    async fn sweep(&mut self, now: i64) -> StoreResult<()>;
}
