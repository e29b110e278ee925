//! Bringing in other tools' files. They are parsed first, so the writer only has rows to write.

use std::collections::HashMap;

use bytes::Bytes;
use rollwright_domain::character::{Character, StoredCharacter};
use rollwright_domain::encounter::{Command, Direction, Encounter};
use rollwright_domain::ids::{CampaignId, CharacterId};
use rollwright_domain::{Refusal, limits};
use rollwright_formats::{File, Import, ImportedCharacter, ImportedEncounter, Note, read_file};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::characters::MOST_CHARACTERS;
use crate::fights::Before;
use crate::ports::{CreatureRow, Thing};
use crate::scope::Scope;
use crate::secrets::new_id;
use crate::{Caller, Error, Result};

#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    /// What the file turned out to be.
    pub format: &'static str,
    pub creatures: usize,
    pub characters: usize,
    pub encounters: usize,
    /// How many of the creatures replace ones from an earlier import.
    pub updated: usize,
    /// Of everything in the file.
    pub names: Vec<String>,
    /// What wasn't understood, or needs checking.
    pub warnings: Vec<String>,
    /// The same as `warnings`, in parts.
    pub notes: Vec<Note>,
    /// Whether it is a whole campaign, which becomes a new one.
    pub is_campaign: bool,
    pub campaign_id: Option<CampaignId>,
}

impl ImportReport {
    fn add(&mut self, note: Note) {
        self.warnings.push(note.to_string());
        self.notes.push(note);
    }
}

fn report(import: &mut Import) -> ImportReport {
    let names = (import.characters.iter().map(|character| &character.name))
        .chain(import.encounters.iter().map(|encounter| &encounter.name))
        .chain(import.creatures.iter().map(|creature| &creature.name));
    ImportReport {
        format: import.format,
        creatures: import.creatures.len(),
        characters: import.characters.len(),
        encounters: import.encounters.len(),
        names: names.cloned().collect(),
        warnings: import.notes.iter().map(Note::to_string).collect(),
        notes: std::mem::take(&mut import.notes),
        ..ImportReport::default()
    }
}

impl Scope<'_> {
    /// One that was imported before keeps its player, and its notes unless the file has some.
    async fn import_characters(&mut self, imported: Vec<ImportedCharacter>) -> Result<()> {
        let mut known = self.records.characters(&self.campaign).await?;
        for ImportedCharacter { origin, name, notes, stats, hp, skills } in imported {
            let mut stored = StoredCharacter::new(new_id(), name, stats);
            if let Some(old) = known.iter().find(|old| old.origin.as_ref() == Some(&origin)) {
                (stored.id, stored.player, stored.notes) =
                    (old.id.clone(), old.player.clone(), old.notes.clone());
            }
            (stored.origin, stored.wear.hp) = (Some(origin), hp);
            stored.notes = if notes.is_empty() { stored.notes } else { notes };
            let character = stored.parse(self.campaign.table.ruleset)?;
            self.save_character(&character).await?;
            self.merge_skills(&character, &skills, true).await?;
            known.retain(|old| old.id != character.id);
            known.push(character);
            limits::at_most(known.len(), MOST_CHARACTERS, "A campaign", "characters")?;
        }
        Ok(())
    }

    async fn import_encounter(
        &mut self,
        imported: ImportedEncounter,
        report: &mut ImportReport,
    ) -> Result<()> {
        let ImportedEncounter { origin, name, commands, turn } = imported;
        let earlier =
            self.records.encounter_from(&self.campaign.id, &origin, self.campaign.table.ruleset).await?;
        let old = earlier.map_or_else(|| Encounter::new(new_id(), &name), Ok)?;
        let characters = self.records.characters(&self.campaign).await?;
        let mut state = Before { encounter: Encounter::new(old.id.clone(), &name)?, characters };
        for mut command in commands {
            if let Command::AddCombatant(add) = &mut command {
                let is_meant = |c: &&Character| {
                    c.origin.is_some()
                        && c.origin.as_deref() == add.character_id.as_ref().map(CharacterId::as_str)
                };
                add.character_id =
                    state.characters.iter().find(is_meant).map(|character| character.id.clone());
            }
            match self.decide(&state, &command, &self.seat.clone(), None).await {
                Ok(executed) => state.encounter = executed.encounter,
                Err(Error::Refused(refusal @ Refusal::Immune(..))) => {
                    report.add(Note::check(&name, refusal.to_string()))
                }
                Err(error) => return Err(error),
            }
        }
        let mut new = state.encounter;
        (new.origin, new.version) = (Some(origin), old.version + 1);
        match turn {
            Some(_) if self.another_is_running(&new.id).await? => {
                report.add(Note::check(&name, "another fight is running, so this one waits in preparation."));
            }
            Some((round, active)) => {
                new.resume(round, &active.into())?;
                self.wear_sheets(&new, &state.characters).await?;
            }
            None => {}
        }
        self.records.clear_steps(&new.id, Direction::Undo).await?;
        self.records.clear_steps(&new.id, Direction::Redo).await?;
        self.encounters_changed(false);
        self.replace_encounter(&old, new).await
    }
}

impl Caller {
    /// Applies all of the file or none of it. A `preview` only reports what it would do.
    pub async fn import(&self, campaign: CampaignId, file: Bytes, preview: bool) -> Result<ImportReport> {
        let (ruleset, bytes) = (self.ruleset_as_gm(&campaign).await?, file.clone());
        let File::Material(mut import) = self.app.workers.run(move || read_file(&bytes, ruleset)).await??
        else {
            return self.restore_campaign(file, preview).await;
        };
        let origins = self.app.store.reader().await?.creature_origins(&campaign).await?;
        let known: HashMap<_, _> = origins.into_iter().collect();
        let mut report = report(&mut import);
        report.updated =
            import.creatures.iter().filter(|creature| known.contains_key(&creature.origin)).count();
        if preview {
            return Ok(report);
        }
        let Import { creatures, characters, encounters, .. } = import;
        let row = move |mut creature: rollwright_domain::creature::Creature| {
            creature.id = known.get(&creature.origin).cloned().unwrap_or_else(new_id);
            CreatureRow::of(&creature)
        };
        let rows: Vec<_> = self.app.workers.run(|| creatures.into_iter().map(row).collect()).await?;
        let applied = self.write(Thing::Campaign(campaign), |scope| {
            Box::pin(async move {
                scope.save_creatures(&rows).await?;
                scope.import_characters(characters).await?;
                scope.refresh_encounters(false).await?;
                for encounter in encounters {
                    scope.import_encounter(encounter, &mut report).await?;
                }
                Ok(report)
            })
        });
        applied.await
    }
}
