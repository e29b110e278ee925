//! PostgreSQL, for any number of servers. A lock on the campaign's row serialises its writers.

mod listener;

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::FutureExt;
use rollwright_app::live::Hub;
use rollwright_app::ports::{Job, Records, Store, StoreError, StoreResult};
use rollwright_app::{Error, Result};
use rollwright_domain::ids::CampaignId;
use sqlx::postgres::{PgArguments, PgConnectOptions, PgPoolOptions};
use sqlx::query::Query;
use sqlx::{ConnectOptions, Connection as _, PgConnection, PgPool};
use tokio::task::AbortHandle;

use crate::connection::{Argument, Connection, Row, failure, text};
use crate::parsed::Parsed;
use crate::records::Sql;
use crate::{OpenError, migrations};

const CONNECTIONS: u32 = 16;
const PATIENCE: Duration = Duration::from_secs(5);
/// A connection that was used more recently than this is taken to be alive.
const TRUSTED_IDLE: Duration = Duration::from_millis(100);

/// A server that vanishes in the middle of a write mustn't keep its table locked. And a job has to see what was
/// committed while it waited for that lock, whatever the database's own default is.
const SETTINGS: &str =
    "SET idle_in_transaction_session_timeout = '30s'; SET default_transaction_isolation = 'read committed'";

pub struct Postgres {
    pool: PgPool,
    parsed: Arc<Parsed>,
    listener: AbortHandle,
}

impl Postgres {
    /// Brings the database up to date. Servers that start together take turns at that.
    pub async fn open(url: &str, hub: Arc<Hub>) -> std::result::Result<Self, OpenError> {
        // PgBouncer refuses a connection that sets `extra_float_digits`, and nothing here is a float.
        let options = url.parse::<PgConnectOptions>()?.extra_float_digits(None).disable_statement_logging();
        let mut connection = options.connect().await?;
        sqlx::raw_sql(SETTINGS).execute(&mut connection).await?;
        migrations::migrator().run_direct(None, &mut connection, false).await?;
        connection.close().await?;
        let pool = PgPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false);
        let pool = pool.before_acquire(|connection, about| {
            Box::pin(async move { Ok(about.idle_for < TRUSTED_IDLE || connection.ping().await.is_ok()) })
        });
        let pool = pool.after_connect(|connection, _| {
            Box::pin(async { sqlx::raw_sql(SETTINGS).execute(connection).await.map(drop) })
        });
        let pool = pool.connect_lazy_with(options);
        let parsed = Arc::<Parsed>::default();
        Ok(Self { listener: listener::start(pool.clone(), parsed.clone(), hub).await?, pool, parsed })
    }
}

#[async_trait]
impl Store for Postgres {
    async fn reader(&self) -> StoreResult<Box<dyn Records>> {
        reader(&self.pool, &self.parsed).await
    }

    async fn snapshot(&self) -> StoreResult<Box<dyn Records>> {
        let transaction = self.pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await;
        Ok(Sql::on(On(transaction.map_err(failure)?), &self.parsed))
    }

    async fn transact(&self, campaign: Option<CampaignId>, job: Job) -> Result<Box<dyn Any + Send>> {
        // On a task of its own, so that a caller who goes away can't cut a transaction short.
        let task = tokio::spawn(transact(self.pool.clone(), self.parsed.clone(), campaign, job));
        task.await.map_err(|error| StoreError::Unavailable(error.to_string()))?
    }

    async fn close(&self) {
        self.listener.abort();
        self.pool.close().await;
    }
}

async fn reader(pool: &PgPool, parsed: &Arc<Parsed>) -> StoreResult<Box<dyn Records>> {
    Ok(Sql::on(On(pool.acquire().await.map_err(failure)?), parsed))
}

async fn transact(
    pool: PgPool,
    parsed: Arc<Parsed>,
    campaign: Option<CampaignId>,
    job: Job,
) -> Result<Box<dyn Any + Send>> {
    let mut transaction = pool.begin().await.map_err(failure)?;
    if let Some(id) = &campaign {
        On(&mut *transaction)
            .fetch("SELECT 1 FROM campaigns WHERE id = $1 FOR NO KEY UPDATE", &[text(id)])
            .await?;
    }
    let done = AssertUnwindSafe(job(Sql::on(On(&mut *transaction), &parsed)))
        .catch_unwind()
        .await
        .unwrap_or(Err(Error::Crashed))?;
    if let Some(signal) = listener::signal(campaign, &done.news)? {
        On(&mut *transaction)
            .execute("SELECT pg_notify($1, $2)", &[text(listener::CHANNEL), text(&signal)])
            .await?;
    }
    transaction.commit().await.map_err(failure)?;
    Ok(done.value)
}

struct On<C>(C);

/// PostgreSQL refuses any text with a NUL in it. JSON escapes its own, so only a search or a column that repeats part
/// of a document can have one.
fn bound<'q>(sql: &'static str, arguments: &[Argument<'q>]) -> Query<'q, sqlx::Postgres, PgArguments> {
    arguments.iter().fold(sqlx::query(sql), |query, argument| match *argument {
        Argument::Text(Some(text)) if text.contains('\0') => query.bind(text.replace('\0', "␀")),
        Argument::Text(text) => query.bind(text),
        Argument::Integer(integer) => query.bind(integer),
        Argument::Bytes(bytes) => query.bind(bytes),
    })
}

#[async_trait]
impl<C: std::ops::DerefMut<Target = PgConnection> + Send> Connection for On<C> {
    async fn fetch(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<Vec<Row>> {
        let rows = bound(sql, arguments).fetch_all(&mut *self.0).await;
        Ok(rows.map_err(failure)?.into_iter().map(Row::Postgres).collect())
    }

    async fn execute(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<u64> {
        Ok(bound(sql, arguments).execute(&mut *self.0).await.map_err(failure)?.rows_affected())
    }
}
