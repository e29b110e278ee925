use std::sync::Arc;

use rollwright_domain::ids::CampaignId;
use rollwright_domain::stances::{StanceSet, StancesFile};

use crate::live::Topic;
use crate::ports::Thing;
use crate::{Caller, Result, off_thread};

impl Caller {
    pub async fn stances(&self, campaign: CampaignId) -> Result<StancesFile> {
        Ok(self.read(Thing::Campaign(campaign)).await?.campaign.table.stances.file().clone())
    }

    pub async fn default_stances(&self, campaign: CampaignId) -> Result<StancesFile> {
        let ruleset = self.read(Thing::Campaign(campaign)).await?.campaign.table.ruleset;
        Ok(StanceSet::defaults(ruleset).file().clone())
    }

    pub async fn load_stances(&self, campaign: CampaignId, file: bytes::Bytes) -> Result<StancesFile> {
        let ruleset = self.ruleset_as_gm(&campaign).await?;
        let stances = Arc::new(off_thread(move || rollwright_formats::read_stances(&file, ruleset)).await??);
        let (file, id) = (stances.file().clone(), campaign.clone());
        let loaded = self.write(Thing::Campaign(campaign), |scope| {
            Box::pin(async move {
                scope.campaign.table.stances = stances;
                scope.records.update_campaign(&scope.campaign).await?;
                scope.changed(Topic::Stances);
                scope.refresh_encounters(true).await
            })
        });
        loaded.await?;
        tracing::info!(campaign = %id, count = file.stances.len(), "stances loaded");
        Ok(file)
    }

    /// What a file must be read under, for a caller who is allowed to bring one.
    pub(crate) async fn ruleset_as_gm(&self, campaign: &CampaignId) -> Result<rollwright_domain::Ruleset> {
        let scope = self.read(Thing::Campaign(campaign.clone())).await?;
        scope.require_gm()?;
        Ok(scope.campaign.table.ruleset)
    }
}
