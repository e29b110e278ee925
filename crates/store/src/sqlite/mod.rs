//! SQLite: one writer, and a few readers beside it.

mod announcer;
mod direct;
mod file;
mod writer;

use std::any::Any;
use std::ops::DerefMut;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use rollwright_app::live::Hub;
use rollwright_app::ports::{Job, Records, Store, StoreResult};
use rollwright_domain::ids::CampaignId;
use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection as _, SqliteConnection, SqlitePool};

use crate::connection::{Argument, Connection, Row, failure};
use crate::parsed::Parsed;
use crate::records::Sql;
use crate::{OpenError, migrations};
use direct::Direct;
pub use file::{claim, copy as back_up};
use writer::Writer;

const READERS: u32 = 12;
/// 256 KiB. Every commit empties a reader's cache, and the system caches the file anyway.
const READER_CACHE: &str = "-256";
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Sqlite {
    writer: Writer,
    readers: SqlitePool,
    parsed: Arc<Parsed>,
}

fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(path).busy_timeout(PATIENCE).disable_statement_logging()
}

impl Sqlite {
    /// Creates the file if there is none, and brings it up to date.
    pub async fn open(path: &Path, hub: Arc<Hub>) -> Result<Self, OpenError> {
        file::open(path, migrations::migrator()).await?.close().await?;
        let parsed = Arc::<Parsed>::default();
        let writer = Writer::start(Direct::open(path)?, parsed.clone(), announcer::start(hub))?;
        let pool = SqlitePoolOptions::new()
            .max_connections(READERS)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false);
        let readers =
            pool.connect_with(options(path).read_only(true).pragma("cache_size", READER_CACHE)).await?;
        Ok(Self { writer, readers, parsed })
    }
}

#[async_trait]
impl Store for Sqlite {
    async fn reader(&self) -> StoreResult<Box<dyn Records>> {
        Ok(Sql::on(Reader(self.readers.acquire().await.map_err(failure)?), &self.parsed))
    }

    async fn snapshot(&self) -> StoreResult<Box<dyn Records>> {
        Ok(Sql::on(Reader(self.readers.begin().await.map_err(failure)?), &self.parsed))
    }

    async fn transact(
        &self,
        campaign: Option<CampaignId>,
        job: Job,
    ) -> rollwright_app::Result<Box<dyn Any + Send>> {
        self.writer.submit(campaign, job).await
    }

    async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

struct Reader<C>(C);

fn bound<'q>(sql: &'static str, arguments: &[Argument<'q>]) -> Query<'q, sqlx::Sqlite, SqliteArguments> {
    arguments.iter().fold(sqlx::query(sql), |query, argument| match *argument {
        Argument::Text(text) => query.bind(text),
        Argument::Integer(integer) => query.bind(integer),
        Argument::Bytes(bytes) => query.bind(bytes),
    })
}

#[async_trait]
impl<C: DerefMut<Target = SqliteConnection> + Send> Connection for Reader<C> {
    async fn fetch(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<Vec<Row>> {
        let rows = bound(sql, arguments).fetch_all(&mut *self.0).await;
        Ok(rows.map_err(failure)?.into_iter().map(Row::Sqlite).collect())
    }

    async fn execute(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<u64> {
        Ok(bound(sql, arguments).execute(&mut *self.0).await.map_err(failure)?.rows_affected())
    }
}
