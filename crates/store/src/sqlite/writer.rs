//! The one writer. It runs whatever is queued in one transaction, each job under a savepoint, so that a
//! crowd of rolls shares one sync to disk.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::FutureExt;
use rollwright_app::live::Hub;
use rollwright_app::ports::{Done, Job, StoreError, StoreResult};
use rollwright_app::{Error, Result};
use rollwright_domain::ids::CampaignId;
use sqlx::{Connection as _, SqliteConnection};
use tokio::sync::{mpsc, oneshot};

use super::{execute, fetch};
use crate::connection::{Argument, Connection, Row};
use crate::records::Sql;

/// Past this many waiting jobs, callers wait to join the queue.
const QUEUE: usize = 1024;
const LARGEST_BATCH: usize = 128;

pub(super) struct Writer(mpsc::Sender<Order>);

enum Order {
    Run(Job, Waiter),
    Close(oneshot::Sender<()>),
}

struct Waiter {
    campaign: Option<CampaignId>,
    reply: oneshot::Sender<Result<Box<dyn Any + Send>>>,
}

impl Writer {
    pub fn start(connection: SqliteConnection, hub: Arc<Hub>) -> Self {
        let (sender, orders) = mpsc::channel(QUEUE);
        tokio::spawn(write_until_closed(connection, orders, hub));
        Self(sender)
    }

    pub async fn submit(&self, campaign: Option<CampaignId>, job: Job) -> Result<Box<dyn Any + Send>> {
        let (reply, outcome) = oneshot::channel();
        let closed = || StoreError::Unavailable("the writer has stopped".into());
        self.0.send(Order::Run(job, Waiter { campaign, reply })).await.map_err(|_| closed())?;
        outcome.await.map_err(|_| closed())?
    }

    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        if self.0.send(Order::Close(done)).await.is_ok() {
            let _ = closed.await;
        }
    }
}

async fn write_until_closed(
    mut connection: SqliteConnection,
    mut orders: mpsc::Receiver<Order>,
    hub: Arc<Hub>,
) {
    let (mut batch, mut closers) = (Vec::new(), Vec::new());
    while closers.is_empty() && orders.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        let (mut jobs, mut waiters) = (Vec::new(), Vec::new());
        for order in batch.drain(..) {
            match order {
                Order::Run(job, waiter) => {
                    jobs.push(job);
                    waiters.push(waiter);
                }
                Order::Close(done) => closers.push(done),
            }
        }
        let outcomes = match commit(&mut connection, jobs).await {
            Ok(outcomes) => outcomes,
            Err(error) => {
                // SQLite has already rolled back after some errors, and then this one fails harmlessly.
                let _ = execute(&mut connection, "ROLLBACK", &[]).await;
                waiters.iter().map(|_| Err(error.clone().into())).collect()
            }
        };
        for (Waiter { campaign, reply }, outcome) in waiters.into_iter().zip(outcomes) {
            if let Ok(done) = &outcome {
                hub.announce(campaign.as_ref(), &done.news);
            }
            let _ = reply.send(outcome.map(|done| done.value));
        }
    }
    if let Err(error) = connection.close().await {
        tracing::error!(%error, "the database didn't close cleanly");
    }
}

async fn commit(connection: &mut SqliteConnection, jobs: Vec<Job>) -> StoreResult<Vec<Result<Done>>> {
    execute(connection, "BEGIN IMMEDIATE; SAVEPOINT job", &[]).await?;
    let mut batch = Batch { connection, job_has_written: false, has_finished_work: false, broken: None };
    let mut outcomes = Vec::with_capacity(jobs.len());
    for job in jobs {
        let outcome =
            AssertUnwindSafe(job(Sql::on(&mut batch))).catch_unwind().await.unwrap_or(Err(Error::Crashed));
        batch.end_job(outcome.is_ok()).await?;
        outcomes.push(outcome);
    }
    execute(batch.connection, "COMMIT", &[]).await?;
    Ok(outcomes)
}

struct Batch<'c> {
    connection: &'c mut SqliteConnection,
    job_has_written: bool,
    /// The open savepoint holds an earlier job's writes. It is only moved when another job writes.
    has_finished_work: bool,
    /// An error after which the transaction can't be trusted to be open.
    broken: Option<StoreError>,
}

impl Batch<'_> {
    async fn end_job(&mut self, succeeded: bool) -> StoreResult<()> {
        if let Some(error) = self.broken.take() {
            return Err(error);
        }
        match std::mem::take(&mut self.job_has_written) {
            true if succeeded => self.has_finished_work = true,
            true => drop(execute(self.connection, "ROLLBACK TO job", &[]).await?),
            false => {}
        }
        Ok(())
    }

    fn watch<T>(&mut self, result: StoreResult<T>) -> StoreResult<T> {
        if let Err(error @ (StoreError::Full | StoreError::Unavailable(_))) = &result {
            self.broken = Some(error.clone());
        }
        result
    }
}

#[async_trait]
impl Connection for &mut Batch<'_> {
    async fn fetch(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<Vec<Row>> {
        let rows = fetch(self.connection, sql, arguments).await;
        self.watch(rows)
    }

    async fn execute(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<u64> {
        if std::mem::take(&mut self.has_finished_work) {
            let moved = execute(self.connection, "RELEASE job; SAVEPOINT job", &[]).await;
            self.watch(moved)?;
        }
        self.job_has_written = true;
        let changed = execute(self.connection, sql, arguments).await;
        self.watch(changed)
    }
}
