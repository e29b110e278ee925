use async_trait::async_trait;
use rollwright_domain::creature::Creature;
use rollwright_domain::ids::{CampaignId, CreatureId};

use super::StoreResult;
use crate::bestiary::{BestiaryIndex, CreatureSearch};
use crate::{Json, to_json};

/// A creature that is ready to be written, so that the writer has no more to do for a large import.
pub struct CreatureRow {
    pub id: CreatureId,
    pub origin: Option<String>,
    pub search_name: String,
    pub challenge: Option<String>,
    pub kind: Option<String>,
    pub source: Option<String>,
    pub creature: Json,
}

impl CreatureRow {
    pub fn of(creature: &Creature) -> Self {
        let Creature { id, origin, source, name, stats } = creature;
        let (search_name, challenge, kind) = (name.to_lowercase(), stats.challenge.clone(), creature.kind());
        Self {
            id: id.clone(),
            origin: origin.clone(),
            search_name,
            challenge,
            kind,
            source: source.clone(),
            creature: to_json(creature),
        }
    }
}

#[async_trait]
pub trait Bestiary: Send {
    async fn put_creature(&mut self, campaign: &CampaignId, row: &CreatureRow) -> StoreResult<()>;
    async fn creature(&mut self, campaign: &CampaignId, id: &CreatureId) -> StoreResult<Option<Creature>>;
    /// `search` is in lower case. Without a `limit`, all are given.
    async fn creatures(&mut self, campaign: &CampaignId, wanted: &CreatureSearch) -> StoreResult<Vec<Json>>;
    /// One for each creature.
    async fn creature_origins(
        &mut self,
        campaign: &CampaignId,
    ) -> StoreResult<Vec<(Option<String>, CreatureId)>>;
    async fn bestiary_index(&mut self, campaign: &CampaignId) -> StoreResult<BestiaryIndex>;
    async fn remove_creature(&mut self, id: &CreatureId) -> StoreResult<()>;
}
