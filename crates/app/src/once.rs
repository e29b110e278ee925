//! Idempotency keys: a request that is sent again happens once, and gets the same reply.

use futures_util::future::BoxFuture;
use rollwright_domain::limits;

use crate::people::accounts::DAY;
use crate::ports::{Receipt, Thing};
use crate::scope::Scope;
use crate::secrets::fingerprint;
use crate::{Caller, Error, Json, Result, now, to_json};

const RECEIPT_LIFE: i64 = DAY;

fn replay(receipt: Receipt, asked: &str) -> Result<Json> {
    let detail = "That Idempotency-Key was used for a different request. Use a new one.";
    if receipt.fingerprint == asked {
        Ok(receipt.reply)
    } else {
        Err(Error::Conflict { code: "keyReused", detail })
    }
}

impl Caller {
    pub fn with_idempotency_key(self, key: &str) -> Result<Self> {
        Ok(Self { idempotency_key: limits::optional_name("An Idempotency-Key", key)?, ..self })
    }

    /// As [`Self::write`]. A refusal leaves no receipt, since it changed nothing.
    pub(crate) async fn write_once<R, F>(&self, thing: Thing, request: R, work: F) -> Result<Json>
    where
        R: serde::Serialize + Send + 'static,
        F: for<'s, 'a> FnOnce(&'s mut Scope<'a>, R) -> BoxFuture<'s, Result<Json>> + Send + 'static,
    {
        let Some(key) = &self.idempotency_key else {
            return self.write(thing, |scope| work(scope, request)).await;
        };
        let (key, asked) = (format!("{}/{key}", thing.id()), fingerprint(to_json(&request).get()));
        let may_be_used_up = matches!(thing, Thing::RollRequest(_));
        let receipt = (self.user_id.clone(), key.clone(), asked.clone());
        let written = self.write(thing, move |scope| {
            Box::pin(async move {
                let (user, key, asked) = receipt;
                if let Some(receipt) = scope.records.receipt(&user, &key).await? {
                    return replay(receipt, &asked);
                }
                let receipt = Receipt { fingerprint: asked, reply: work(scope, request).await? };
                scope.records.put_receipt(&user, &key, &receipt, now() + RECEIPT_LIFE).await?;
                Ok(receipt.reply)
            })
        });
        match written.await {
            Err(missing @ Error::NotFound(_)) if may_be_used_up => {
                self.session().await?;
                replay(
                    self.app.store.reader().await?.receipt(&self.user_id, &key).await?.ok_or(missing)?,
                    &asked,
                )
            }
            outcome => outcome,
        }
    }
}
