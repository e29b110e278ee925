//! Who a token belongs to, and how a session ends.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use rollwright_domain::ids::UserId;
use serde::Deserialize;
use utoipa::ToSchema;

use super::accounts::{DAY, hash_new_password};
use crate::live::News;
use crate::ports::{Session, SessionKind, User};
use crate::secrets::fingerprint;
use crate::{App, Caller, Error, Result, now};

const MOST_REMEMBERED: usize = 50_000;
/// For this long, someone who came in by a recovery link needn't know their old password.
const RECOVERY_GRACE: i64 = DAY / 24;

/// The user of each token's hash, which never changes. It spares a query on each request, and grants nothing:
/// every use case still checks in the database that the session lasts.
#[derive(Default)]
pub(crate) struct KnownTokens(RwLock<HashMap<String, UserId>>);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PasswordChange {
    /// Not needed in the hour after following a recovery link.
    pub current_password: Option<String>,
    pub new_password: String,
}

impl KnownTokens {
    fn get(&self, token_hash: &str) -> Option<UserId> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(token_hash).cloned()
    }

    fn remember(&self, token_hash: String, user: UserId) {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        known.insert(token_hash, user);
    }
}

impl App {
    pub async fn authenticate(self: &Arc<Self>, token: &str) -> Result<Caller> {
        let token_hash = fingerprint(token);
        let user_id = match self.known_tokens.get(&token_hash) {
            Some(user) => user,
            None => {
                let (user, _) = self
                    .store
                    .reader()
                    .await?
                    .session(&token_hash, now())
                    .await?
                    .ok_or(Error::NotSignedIn)?;
                self.known_tokens.remember(token_hash.clone(), user.id.clone());
                user.id
            }
        };
        Ok(Caller { app: self.clone(), user_id, token_hash, idempotency_key: None })
    }

    /// Deletes what has expired.
    pub async fn sweep(&self) -> Result<()> {
        self.transact(None, |mut records| {
            Box::pin(async move { Ok((records.sweep(now()).await?, Vec::new())) })
        })
        .await
    }
}

impl Caller {
    pub fn user_id(&self) -> &UserId {
        &self.user_id
    }

    /// Fails if it has ended.
    pub(crate) async fn session(&self) -> Result<(User, Session)> {
        self.app.store.reader().await?.session(&self.token_hash, now()).await?.ok_or(Error::NotSignedIn)
    }

    /// The way to anything that belongs to the account and not to one table, which an API token may not touch.
    async fn persons_session(&self) -> Result<(User, Session)> {
        let (user, session) = self.session().await?;
        if session.kind == SessionKind::Api { Err(Error::NOT_FOR_TOKENS) } else { Ok((user, session)) }
    }

    pub async fn user(&self) -> Result<User> {
        Ok(self.persons_session().await?.0)
    }

    pub async fn log_out(&self) -> Result<()> {
        self.session().await?;
        let token_hash = self.token_hash.clone();
        let removed = self.app.transact(None, move |mut records| {
            Box::pin(async move {
                Ok((records.remove_session(&token_hash).await?, vec![News::SessionEnded(token_hash)]))
            })
        });
        removed.await
    }

    /// Signs the account out everywhere else, and revokes its API tokens.
    pub async fn change_password(&self, change: PasswordChange) -> Result<()> {
        let (user, session) = self.persons_session().await?;
        let detail = "A guest has no password yet. Add a user name and a password first.";
        let username = user.username.ok_or(Error::Conflict { code: "guest", detail })?;
        if session.kind != SessionKind::Recovery || now() > session.created_at + RECOVERY_GRACE {
            match self.app.check_password(&username, change.current_password.unwrap_or_default()).await {
                Err(Error::WrongPassword) => {
                    return Err(Error::forbidden("That isn't your current password."));
                }
                checked => checked?,
            };
        }
        let hash = hash_new_password(change.new_password).await?;
        let changed = self.app.transact(None, move |mut records| {
            Box::pin(async move {
                records.set_credentials(&user.id, &username, &hash).await?;
                let mut news = Vec::new();
                for other in records
                    .sessions_of(&user.id)
                    .await?
                    .into_iter()
                    .filter(|other| other.token_hash != session.token_hash)
                {
                    records.remove_session(&other.token_hash).await?;
                    news.push(News::SessionEnded(other.token_hash));
                }
                Ok(((), news))
            })
        });
        changed.await
    }
}
