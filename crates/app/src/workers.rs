//! A bounded pool for long computations, so that they can't crowd out play.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::{Error, Result, off_thread};

const MOST_WAITING: usize = 64;

pub(crate) struct Workers {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Workers {
    pub fn new(at_once: usize) -> Self {
        Self { running: Arc::new(Semaphore::new(at_once)), waiting: Semaphore::new(MOST_WAITING) }
    }

    /// Work whose caller gives up while it waits is never started.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let place_in_queue = self.waiting.try_acquire().map_err(|_| Error::Busy)?;
        let turn = self.running.clone().acquire_owned().await.map_err(|_| Error::Busy)?;
        drop(place_in_queue);
        off_thread(move || (work(), turn).0).await
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
