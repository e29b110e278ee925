use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rollwright_domain::foresight::{
    Advice, AdviceRequest, Forecast, ForecastReport, ForecastRequest, Pace, advise,
};
use rollwright_domain::ids::EncounterId;

use crate::ports::Thing;
use crate::scope::Scope;
use crate::{Caller, Result, random_word, workers};

const LONGEST_FORECAST: Duration = Duration::from_secs(10);
const MOST_THREADS: usize = 4;

/// Raises its flag when the request is dropped, as when a newer one replaces it.
#[derive(Default)]
struct Abandonment(Arc<AtomicBool>);

impl Drop for Abandonment {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Caller {
    pub async fn advice(&self, id: EncounterId, request: AdviceRequest) -> Result<Advice> {
        let mut scope = self.read(Thing::Encounter(id.clone())).await?;
        let (encounter, _) = scope.visible_encounter(&id).await?;
        let Scope { campaign, seat, records, .. } = scope;
        drop(records);
        Ok(self.app.workers.run(move || advise(&encounter, &campaign.table, &seat, &request)).await??)
    }

    pub async fn forecast(&self, id: EncounterId, request: ForecastRequest) -> Result<ForecastReport> {
        let mut scope = self.read(Thing::Encounter(id.clone())).await?;
        let (encounter, _) = scope.visible_encounter(&id).await?;
        scope.require_gm()?;
        let (table, abandonment) = (scope.campaign.table.clone(), Abandonment::default());
        drop(scope);
        let is_abandoned = abandonment.0.clone();
        let work = move || {
            let started = Instant::now();
            let should_stop = || is_abandoned.load(Ordering::Relaxed) || started.elapsed() > LONGEST_FORECAST;
            // One core is left for play.
            let pace =
                Pace { threads: (workers::cores() - 1).clamp(1, MOST_THREADS), should_stop: &should_stop };
            // Short enough for a browser to send back exactly.
            Forecast::new(&encounter, &table, request, random_word() >> 32, pace)?.report(pace)
        };
        Ok(self.app.forecasters.run(work).await??)
    }
}
