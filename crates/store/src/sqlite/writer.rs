//! The one writer. It runs whatever is queued in one transaction, each job under a savepoint, so that a
//! crowd of rolls shares one sync to disk.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use async_trait::async_trait;
use rollwright_app::live::Hub;
use rollwright_app::ports::{Done, Job, StoreError, StoreResult};
use rollwright_app::{Error, Result};
use rollwright_domain::ids::CampaignId;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use super::direct::Direct;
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
    pub fn start(connection: Direct, hub: Arc<Hub>) -> std::io::Result<Self> {
        let (sender, orders) = mpsc::channel(QUEUE);
        let (thread, runtime) = (std::thread::Builder::new().name("writer".into()), Handle::current());
        thread.spawn(move || write_until_closed(connection, orders, &hub, &runtime))?;
        Ok(Self(sender))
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

fn write_until_closed(
    mut connection: Direct,
    mut orders: mpsc::Receiver<Order>,
    hub: &Hub,
    runtime: &Handle,
) {
    let (mut batch, mut closers) = (Vec::new(), Vec::new());
    while closers.is_empty() && orders.blocking_recv_many(&mut batch, LARGEST_BATCH) > 0 {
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
        let outcomes = match commit(&mut connection, jobs, runtime) {
            Ok(outcomes) => outcomes,
            Err(error) => {
                // SQLite has already rolled back after some errors, and then this one fails harmlessly.
                let _ = connection.execute("ROLLBACK", &[]);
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
    if let Err(error) = connection.close() {
        tracing::error!(%error, "the database didn't close cleanly");
    }
}

fn commit(connection: &mut Direct, jobs: Vec<Job>, runtime: &Handle) -> StoreResult<Vec<Result<Done>>> {
    connection.execute("BEGIN IMMEDIATE", &[])?;
    connection.execute("SAVEPOINT job", &[])?;
    let mut batch = Batch { connection, job_has_written: false, has_finished_work: false, broken: None };
    let mut outcomes = Vec::with_capacity(jobs.len());
    for job in jobs {
        let outcome = catch_unwind(AssertUnwindSafe(|| runtime.block_on(job(Sql::on(&mut batch)))))
            .unwrap_or(Err(Error::Crashed));
        batch.end_job(outcome.is_ok())?;
        outcomes.push(outcome);
    }
    batch.connection.execute("COMMIT", &[])?;
    Ok(outcomes)
}

struct Batch<'c> {
    connection: &'c mut Direct,
    job_has_written: bool,
    /// The open savepoint holds an earlier job's writes. It is only moved when another job writes.
    has_finished_work: bool,
    /// An error after which the transaction can't be trusted to be open.
    broken: Option<StoreError>,
}

impl Batch<'_> {
    fn end_job(&mut self, succeeded: bool) -> StoreResult<()> {
        if let Some(error) = self.broken.take() {
            return Err(error);
        }
        match std::mem::take(&mut self.job_has_written) {
            true if succeeded => self.has_finished_work = true,
            true => drop(self.connection.execute("ROLLBACK TO job", &[])?),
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
        let rows = self.connection.fetch(sql, arguments);
        self.watch(rows)
    }

    async fn execute(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<u64> {
        if std::mem::take(&mut self.has_finished_work) {
            for sql in ["RELEASE job", "SAVEPOINT job"] {
                let moved = self.connection.execute(sql, &[]);
                self.watch(moved)?;
            }
        }
        self.job_has_written = true;
        let changed = self.connection.execute(sql, arguments);
        self.watch(changed)
    }
}
