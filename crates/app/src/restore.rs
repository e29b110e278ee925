//! Making a new campaign from a campaign file.

use std::sync::Arc;

use bytes::Bytes;
use rollwright_domain::campaign::{Campaign, Seat, Table};
use rollwright_domain::character::Character;
use rollwright_domain::encounter::{Direction, Encounter, Step};
use rollwright_domain::log::{LogEntry, Readings};
use rollwright_domain::skill::Skill;
use rollwright_domain::stances::StanceSet;
use rollwright_domain::{Invalid, Ruleset, limits};
use rollwright_formats::campaign_file::{
    self, CampaignFile, FiledEncounter, FiledEntry, FiledRequest, Sheet,
};

use crate::imports::ImportReport;
use crate::ports::{CreatureRow, RollRequest, StoredEntry};
use crate::scope::Scope;
use crate::secrets::new_id;
use crate::{Caller, Json, Result, to_json};

type Checked<T> = std::result::Result<T, Invalid>;

type EncounterWithSteps = (Encounter, Vec<(Direction, Step, Encounter)>);

/// A campaign file's content, every part of it valid.
struct Content {
    players: Vec<Seat>,
    sheets: Vec<(Character, Vec<Skill>)>,
    creatures: Vec<CreatureRow>,
    encounters: Vec<EncounterWithSteps>,
    requests: Vec<RollRequest>,
    log: Vec<StoredEntry>,
}

fn require(holds: bool, otherwise: &str) -> Checked<()> {
    holds.then_some(()).ok_or_else(|| {
        Invalid::coded("unreadableFile", format!("The campaign file is damaged: {otherwise}."))
    })
}

fn check(file: CampaignFile) -> Checked<(Campaign, Seat, Content)> {
    let CampaignFile {
        name,
        ruleset,
        settings,
        stances,
        mut seats,
        characters,
        creatures,
        encounters,
        requests,
        log,
        ..
    } = file;
    let table = Table { ruleset, settings, stances: Arc::new(StanceSet::parse(stances, ruleset)?) };
    seats
        .iter_mut()
        .try_for_each(|seat| limits::name("A player's name", &seat.name).map(|name| seat.name = name))?;
    let (mut gms, players): (Vec<_>, Vec<_>) = seats.into_iter().partition(Seat::is_gm);
    require(gms.len() == 1, "it needs exactly one GM")?;
    limits::at_most(creatures.len(), limits::CREATURES, "A campaign", "creatures")?;
    let sheets: Vec<_> =
        characters.into_iter().map(|sheet| check_sheet(sheet, ruleset)).collect::<Checked<_>>()?;
    let check_request = |FiledRequest { character, skill, visibility }| {
        require(
            sheets.iter().any(|(known, _)| known.id == character),
            "a request is to a character that isn't there",
        )?;
        Ok(RollRequest {
            id: new_id(),
            character,
            skill: limits::name("A skill's name", &skill)?,
            visibility,
        })
    };
    let content = Content {
        requests: requests.into_iter().map(check_request).collect::<Checked<_>>()?,
        creatures: creatures
            .into_iter()
            .map(|c| Ok(CreatureRow::of(&c.checked(ruleset)?)))
            .collect::<Checked<_>>()?,
        encounters: encounters
            .into_iter()
            .map(|filed| check_encounter(filed, ruleset))
            .collect::<Checked<_>>()?,
        log: log.into_iter().map(check_entry).collect::<Checked<_>>()?,
        players,
        sheets,
    };
    require(content.log.is_sorted_by(|a, b| a.seq < b.seq), "its log is out of order")?;
    require(
        content.encounters.iter().filter(|(e, _)| e.phase.is_under_way()).count() <= 1,
        "two fights are running",
    )?;
    Ok((
        Campaign { id: new_id(), name: limits::name("A campaign's name", &name)?, table },
        gms.remove(0),
        content,
    ))
}

fn check_sheet(Sheet { character, skills }: Sheet, ruleset: Ruleset) -> Checked<(Character, Vec<Skill>)> {
    limits::at_most(skills.len(), limits::SKILLS, "A character", "skills")?;
    let skills =
        skills.into_iter().map(|skill| skill.details.checked(skill.id, ruleset)).collect::<Checked<_>>()?;
    Ok((character.parse(ruleset)?, skills))
}

fn check_encounter(filed: FiledEncounter, ruleset: Ruleset) -> Checked<EncounterWithSteps> {
    let (encounter, mut steps) = (filed.state.parse(ruleset)?, Vec::new());
    for (direction, stack) in [(Direction::Undo, filed.undo), (Direction::Redo, filed.redo)] {
        for (step, state) in stack {
            require(*state.id() == encounter.id, "a step belongs to another encounter")?;
            steps.push((direction, step, state.parse(ruleset)?));
        }
    }
    Ok((encounter, steps))
}

/// Each reading is written afresh from its type, so that nothing else in the file reaches a player.
fn check_entry(filed: FiledEntry) -> Checked<StoredEntry> {
    let readings = Readings::<Json>::from(filed).map(|json| serde_json::from_str::<LogEntry>(json.get()));
    let unreadable = |error| {
        Invalid::coded(
            "unreadableFile",
            format!("An entry of the campaign file's log can't be read: {error}."),
        )
    };
    let personal =
        readings.personal.map(|(seat, reading)| reading.map(|reading| (seat, reading))).transpose();
    let (gm, table) = (readings.gm.map_err(unreadable)?, readings.table.transpose().map_err(unreadable)?);
    let readings = Readings { gm, table, personal: personal.map_err(unreadable)? };
    let (id, seq) =
        (readings.gm.id.clone(), limits::within("A log entry's seq", readings.gm.seq, 1..=1 << 50)?);
    Ok(StoredEntry { id, seq, readings: readings.map(|reading| to_json(&reading)) })
}

impl Scope<'_> {
    async fn fill(&mut self, content: Content) -> Result<()> {
        let (records, campaign) = (&mut self.records, &self.campaign.id);
        for seat in &content.players {
            records.put_seat(campaign, seat, None).await?;
        }
        for (character, skills) in &content.sheets {
            records.put_character(campaign, character).await?;
            for skill in skills {
                records.put_skill(&character.id, skill).await?;
            }
        }
        for (encounter, steps) in &content.encounters {
            records.put_encounter(campaign, encounter).await?;
            for (direction, step, state) in steps {
                records.push_step(*direction, step, state).await?;
            }
        }
        for request in &content.requests {
            records.put_roll_request(campaign, request).await?;
        }
        for entry in &content.log {
            records.append(campaign, entry).await?;
        }
        self.save_creatures(&content.creatures).await
    }
}

impl Caller {
    /// The caller becomes its GM. Players' seats wait for them to ask for theirs.
    pub async fn restore_campaign(&self, file: Bytes, preview: bool) -> Result<ImportReport> {
        self.host().await?;
        let (campaign, gm, content) =
            self.app.workers.run(move || check(campaign_file::read(&file, &mut new_id)?)).await??;
        let mut report = ImportReport {
            format: "A Rollwright campaign",
            creatures: content.creatures.len(),
            characters: content.sheets.len(),
            encounters: content.encounters.len(),
            names: vec![campaign.name.clone()],
            is_campaign: true,
            ..ImportReport::default()
        };
        if !preview {
            report.campaign_id =
                Some(self.found_campaign(campaign, gm, |scope| Box::pin(scope.fill(content))).await?.id);
        }
        Ok(report)
    }
}
