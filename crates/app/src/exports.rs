//! Taking a campaign away: whole, or its log as a spreadsheet.

use rollwright_domain::encounter::Direction;
use rollwright_domain::ids::CampaignId;
use rollwright_formats::campaign_file::{CampaignFile, FORMAT, FiledEncounter, FiledRequest, Sheet, VERSION};
use rollwright_formats::log_csv;

use crate::bestiary::CreatureSearch;
use crate::log::parse_stored;
use crate::ports::{RollRequest, StoredEntry, Thing};
use crate::scope::Scope;
use crate::{App, Caller, Error, Result};

const PAGE: i64 = 1000;

pub struct Download {
    /// The campaign's.
    pub name: String,
    pub content: Vec<u8>,
}

impl Scope<'_> {
    /// Everything that has to be read at one moment: all but the creatures and the log.
    async fn snapshot(&mut self) -> Result<CampaignFile> {
        let (id, table) = (&self.campaign.id, &self.campaign.table);
        let (mut characters, mut encounters) = (Vec::new(), Vec::new());
        for character in self.records.characters(&self.campaign).await? {
            characters.push(Sheet {
                skills: self.records.skills(&character.id).await?,
                character: character.stored(),
            });
        }
        for summary in self.records.encounters(id).await?.into_iter().rev() {
            let state =
                self.records.encounter(&summary.id, table.ruleset).await?.ok_or(Error::Crashed)?.stored();
            let undo = self.records.steps(&summary.id, Direction::Undo).await?;
            encounters.push(FiledEncounter {
                state,
                undo,
                redo: self.records.steps(&summary.id, Direction::Redo).await?,
            });
        }
        let request =
            |RollRequest { character, skill, visibility, .. }| FiledRequest { character, skill, visibility };
        Ok(CampaignFile {
            format: FORMAT.into(),
            version: VERSION,
            name: self.campaign.name.clone(),
            ruleset: table.ruleset,
            settings: table.settings,
            stances: table.stances.file().clone(),
            seats: self.records.seats(id).await?,
            characters,
            creatures: Vec::new(),
            encounters,
            requests: self.records.roll_requests(id).await?.into_iter().map(request).collect(),
            log: Vec::new(),
        })
    }
}

impl App {
    /// A page at a time, so that no reader is held for long. Entries never change, so the pages agree.
    async fn each_entry(
        &self,
        id: &CampaignId,
        last_seq: i64,
        mut take: impl FnMut(StoredEntry) -> Result<()>,
    ) -> Result<()> {
        let mut after = 0;
        while after < last_seq {
            let page = self.store.reader().await?.entries_after(id, after, PAGE).await?;
            after = page.last().map_or(last_seq, |entry| entry.seq);
            page.into_iter().filter(|entry| entry.seq <= last_seq).try_for_each(&mut take)?;
        }
        Ok(())
    }
}

impl Caller {
    /// It holds every secret of the game, and no way to sign in.
    pub async fn export_campaign(&self, id: CampaignId) -> Result<Download> {
        let snapshot = self.write(Thing::Campaign(id.clone()), |scope| {
            Box::pin(async move {
                scope.require_gm()?;
                Ok((scope.snapshot().await?, scope.last_seq))
            })
        });
        let (mut file, last_seq) = snapshot.await?;
        let creatures = self.app.store.reader().await?.creatures(&id, &CreatureSearch::default()).await?;
        let add_entry = |entry: StoredEntry| {
            file.log.push(entry.readings.into());
            Ok(())
        };
        self.app.each_entry(&id, last_seq, add_entry).await?;
        let written = self.app.workers.run(move || {
            file.creatures = creatures.iter().map(parse_stored).collect::<Result<_>>()?;
            Ok(Download { content: serde_json::to_vec(&file).map_err(|_| Error::Crashed)?, name: file.name })
        });
        written.await?
    }

    /// As the caller may read it, oldest first.
    pub async fn export_log(&self, id: CampaignId) -> Result<Download> {
        let Scope { campaign, seat, last_seq, records, .. } = self.read(Thing::Campaign(id.clone())).await?;
        drop(records);
        let mut content = log_csv::HEADER.as_bytes().to_vec();
        let add_row = |entry: StoredEntry| {
            let reading = entry.readings.for_audience(&seat.audience()).map(parse_stored).transpose()?;
            content.extend(reading.iter().flat_map(log_csv::row));
            Ok(())
        };
        self.app.each_entry(&id, last_seq, add_row).await?;
        Ok(Download { name: campaign.name, content })
    }
}
