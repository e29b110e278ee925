use std::ops::Range;

use async_trait::async_trait;
use rollwright_app::Json;
use rollwright_app::ports::{Log, StoreResult, StoredEntry};
use rollwright_domain::campaign::Audience;
use rollwright_domain::ids::{CampaignId, EntryId};
use rollwright_domain::log::Readings;

use super::Sql;
use crate::connection::{Row, integer, optional, text};

/// Most entries read the same to everyone, and are stored once.
const SAME_AS_GM: &str = "";

fn entry(row: &Row) -> StoreResult<StoredEntry> {
    let gm: Json = row.json(2)?;
    let table = match row.optional(3)? {
        Some(SAME_AS_GM) => Some(gm.clone()),
        Some(_) => Some(row.json(3)?),
        None => None,
    };
    let personal = row.optional(4)?.map(|seat| Ok((seat.into(), row.json(5)?))).transpose()?;
    Ok(StoredEntry { id: row.text(0)?, seq: row.integer(1)?, readings: Readings { gm, table, personal } })
}

#[async_trait]
impl Log for Sql<'_> {
    async fn append(&mut self, campaign: &CampaignId, entry: &StoredEntry) -> StoreResult<()> {
        let sql = "INSERT INTO log_entries (id, campaign_id, seq, gm_reading, table_reading, reader_id, personal_reading)
                   VALUES ($1, $2, $3, $4, $5, $6, $7)";
        let Readings { gm, table, personal } = &entry.readings;
        let table =
            table.as_ref().map(|table| if table.get() == gm.get() { SAME_AS_GM } else { table.get() });
        let (reader, personal) = personal.as_ref().map(|(seat, reading)| (seat, reading.get())).unzip();
        let (id, seq) = (text(&entry.id), integer(entry.seq));
        self.write(
            sql,
            &[id, text(campaign), seq, text(gm.get()), optional(table), optional(reader), optional(personal)],
        )
        .await
    }

    async fn entry(&mut self, id: &EntryId) -> StoreResult<Option<StoredEntry>> {
        let sql = "SELECT id, seq, gm_reading, table_reading, reader_id, personal_reading FROM log_entries WHERE id = $1";
        self.one(sql, &[text(id)], entry).await
    }

    async fn last_seq(&mut self, campaign: &CampaignId) -> StoreResult<i64> {
        let sql = "SELECT seq FROM log_entries WHERE campaign_id = $1 ORDER BY seq DESC LIMIT 1";
        Ok(self.one(sql, &[text(campaign)], |row| row.integer(0)).await?.unwrap_or(0))
    }

    async fn entries_after(
        &mut self,
        campaign: &CampaignId,
        seq: i64,
        limit: i64,
    ) -> StoreResult<Vec<StoredEntry>> {
        let sql = "SELECT id, seq, gm_reading, table_reading, reader_id, personal_reading FROM log_entries
                   WHERE campaign_id = $1 AND seq > $2 ORDER BY seq LIMIT $3";
        self.all(sql, &[text(campaign), integer(seq), integer(limit)], entry).await
    }

    async fn readings(
        &mut self,
        campaign: &CampaignId,
        audience: &Audience,
        range: Range<i64>,
        limit: i64,
    ) -> StoreResult<Vec<(i64, Json)>> {
        let sql = "SELECT id, seq, gm_reading, table_reading, reader_id, personal_reading FROM log_entries
                   WHERE campaign_id = $1 AND seq >= $2 AND seq < $3
                     AND ($4 = 1 OR table_reading IS NOT NULL OR reader_id = $5)
                   ORDER BY seq DESC LIMIT $6";
        let seat = if let Audience::Player(seat) = audience { Some(seat) } else { None };
        let (from, to, is_gm) = (integer(range.start), integer(range.end), integer(audience.is_gm()));
        let entries =
            self.all(sql, &[text(campaign), from, to, is_gm, optional(seat), integer(limit)], entry).await?;
        Ok(entries
            .iter()
            .filter_map(|entry| Some((entry.seq, entry.readings.for_audience(audience)?.clone())))
            .collect())
    }
}
