//! Making, finding and keeping encounters. What happens inside one is in `fights`.

use std::sync::Arc;

use rollwright_domain::character::Character;
use rollwright_domain::encounter::{Encounter, Phase};
use rollwright_domain::ids::{CampaignId, EncounterId};
use rollwright_domain::limits;
use rollwright_domain::view::{EncounterView, encounter_view};

use crate::live::{News, Topic};
use crate::ports::{EncounterSummary, Thing};
use crate::scope::Scope;
use crate::secrets::new_id;
use crate::{Caller, Error, Result};

const MISSING: Error = Error::NotFound("encounter");

/// The one to show, of these that come newest first.
pub(crate) fn current_encounter(visible: impl IntoIterator<Item = EncounterSummary>) -> Option<EncounterId> {
    let current = visible.into_iter().min_by_key(|encounter| match encounter.phase {
        Phase::Rolling | Phase::Running => 0,
        Phase::Preparing => 1,
        Phase::Ended => 2,
    });
    current.map(|encounter| encounter.id)
}

impl Scope<'_> {
    /// The encounter, in step with the campaign's characters, which come with it.
    pub(crate) async fn visible_encounter(
        &mut self,
        id: &EncounterId,
    ) -> Result<(Encounter, Vec<Character>)> {
        let stored = self.records.encounter(id, self.campaign.table.ruleset).await?;
        let mut encounter =
            stored.filter(|found| self.seat.is_gm() || found.is_shown_to_players()).ok_or(MISSING)?;
        let characters = self.records.characters(&self.campaign).await?;
        encounter.refresh(&self.campaign.table, &characters);
        Ok((encounter, characters))
    }

    pub(crate) async fn visible_encounters(&mut self) -> Result<Vec<EncounterSummary>> {
        let mut all = self.records.encounters(&self.campaign.id).await?;
        all.retain(|encounter| self.seat.is_gm() || encounter.is_shown_to_players);
        Ok(all)
    }

    pub(crate) async fn fight_under_way(&mut self) -> Result<Option<Encounter>> {
        let Some(id) = self.records.encounter_under_way(&self.campaign.id).await? else { return Ok(None) };
        Ok(self.records.encounter(&id, self.campaign.table.ruleset).await?)
    }

    pub(crate) fn view(&self, encounter: &Encounter) -> Result<EncounterView> {
        encounter_view(encounter, &self.campaign, &self.seat.audience()).ok_or(MISSING)
    }

    pub(crate) async fn save_encounter(&mut self, encounter: Encounter) -> Result<()> {
        self.records.put_encounter(&self.campaign.id, &encounter).await?;
        self.news.push(News::Encounter(self.campaign.clone(), Arc::new(encounter)));
        Ok(())
    }

    /// Carries a change to sheets or stances into the encounters that haven't ended. `all_look_different` is for
    /// a change that alters their views without altering them.
    pub(crate) async fn refresh_encounters(&mut self, all_look_different: bool) -> Result<()> {
        let characters = self.records.characters(&self.campaign).await?;
        let summaries = self.records.encounters(&self.campaign.id).await?;
        for summary in summaries.iter().filter(|summary| summary.phase != Phase::Ended) {
            let Some(old) = self.records.encounter(&summary.id, self.campaign.table.ruleset).await? else {
                continue;
            };
            let mut new = old.clone();
            new.refresh(&self.campaign.table, &characters);
            if new.phase.is_under_way() {
                self.save_sheets(new.worn_sheets(&characters)).await?;
            }
            if all_look_different || new != old {
                new.version += 1;
                self.save_encounter(new).await?;
            }
        }
        Ok(())
    }

    pub(crate) async fn save_sheets(&mut self, sheets: Vec<Character>) -> Result<()> {
        for sheet in &sheets {
            self.save_character(sheet).await?;
        }
        Ok(())
    }

    /// The list of encounters changed, and with it perhaps which is the current one.
    pub(crate) fn encounters_changed(&mut self, for_players: bool) {
        self.news
            .extend([Topic::Encounters, Topic::Campaign].map(|topic| News::Changed { topic, for_players }));
    }

    pub(crate) async fn add_encounter(&mut self, encounter: Encounter) -> Result<EncounterView> {
        let view = self.view(&encounter)?;
        self.save_encounter(encounter).await?;
        self.encounters_changed(false);
        Ok(view)
    }
}

impl Caller {
    pub async fn create_encounter(&self, campaign: CampaignId, name: String) -> Result<EncounterView> {
        let created = self.write(Thing::Campaign(campaign), |scope| {
            Box::pin(async move {
                scope.require_gm()?;
                scope.add_encounter(Encounter::new(new_id(), &name)?).await
            })
        });
        created.await
    }

    pub async fn copy_encounter(&self, id: EncounterId, name: String) -> Result<EncounterView> {
        let copied = self.write(Thing::Encounter(id.clone()), |scope| {
            Box::pin(async move {
                let (original, characters) = scope.visible_encounter(&id).await?;
                scope.require_gm()?;
                let mut copy = original.copied(new_id(), &name, &scope.campaign.table)?;
                copy.refresh(&scope.campaign.table, &characters);
                scope.add_encounter(copy).await
            })
        });
        copied.await
    }

    pub async fn encounters(&self, campaign: CampaignId) -> Result<Vec<EncounterSummary>> {
        let mut scope = self.read(Thing::Campaign(campaign)).await?;
        let mut summaries = scope.visible_encounters().await?;
        for summary in summaries.iter_mut().filter(|summary| summary.phase == Phase::Running) {
            // The round that players see can be behind the true one.
            let (encounter, _) = scope.visible_encounter(&summary.id).await?;
            summary.round = scope.view(&encounter)?.round;
        }
        Ok(summaries)
    }

    pub async fn encounter(&self, id: EncounterId) -> Result<EncounterView> {
        let mut scope = self.read(Thing::Encounter(id.clone())).await?;
        let (encounter, _) = scope.visible_encounter(&id).await?;
        scope.view(&encounter)
    }

    pub async fn rename_encounter(&self, id: EncounterId, name: String) -> Result<EncounterView> {
        let renamed = self.write(Thing::Encounter(id.clone()), |scope| {
            Box::pin(async move {
                let (mut encounter, _) = scope.visible_encounter(&id).await?;
                scope.require_gm()?;
                encounter.name = limits::name("An encounter's name", &name)?;
                encounter.version += 1;
                scope.encounters_changed(encounter.is_shown_to_players());
                let view = scope.view(&encounter)?;
                scope.save_encounter(encounter).await?;
                Ok(view)
            })
        });
        renamed.await
    }

    /// Its entries stay in the log.
    pub async fn delete_encounter(&self, id: EncounterId) -> Result<()> {
        let deleted = self.write(Thing::Encounter(id.clone()), |scope| {
            Box::pin(async move {
                let for_players = scope.visible_encounter(&id).await?.0.is_shown_to_players();
                scope.require_gm()?;
                scope.records.remove_encounter(&id).await?;
                scope.news.push(News::EncounterGone { id, for_gm: true, for_players });
                scope.encounters_changed(for_players);
                Ok(())
            })
        });
        deleted.await
    }
}
