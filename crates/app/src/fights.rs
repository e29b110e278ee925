//! Carries out a command: the domain decides, and this writes the state, the sheets and the log together.

use std::sync::Arc;

use rollwright_domain::Refusal;
use rollwright_domain::campaign::{Audience, Role, Seat, Setup};
use rollwright_domain::character::{Character, CharacterChange};
use rollwright_domain::encounter::{
    Command, Context, Encounter, Event, Executed, Phase, SheetChange, Step, execute,
};
use rollwright_domain::ids::{CharacterId, EncounterId};
use rollwright_domain::log::{EntryBody, FightEntry, Readings};
use rollwright_domain::view::{EventView, event_views, headline};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::command_replies::Outcome;
use crate::live::{News, Scene};
use crate::scope::Scope;
use crate::secrets::new_id;
use crate::{Result, random_word};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CommandRequest {
    #[serde(flatten)]
    pub command: Command,
    /// Of real dice, in the order rolled.
    pub faces: Option<Vec<i64>>,
    /// The command is refused if the encounter has changed since this version.
    pub expected_version: Option<i64>,
}

/// An encounter before a command, with the characters that bear on it as they then were.
pub(crate) struct Before {
    pub encounter: Encounter,
    pub characters: Vec<Character>,
}

/// One of the GM's commands to an encounter that isn't stored yet, and has no log or history.
pub(crate) fn prepare(
    encounter: &Encounter,
    command: &Command,
    setup: &Setup,
    gm: &Seat,
    characters: &[Character],
) -> std::result::Result<Encounter, Refusal> {
    let (random, new_id) = (&mut random_word, &mut new_id);
    let context = Context {
        setup,
        actor: gm,
        characters,
        creature: None,
        another_is_running: false,
        faces: None,
        random,
        new_id,
    };
    Ok(execute(encounter, command, context)?.encounter)
}

impl Scope<'_> {
    /// Asks the domain what a command does, with the rights of `actor`.
    async fn decide(
        &mut self,
        before: &Before,
        command: &Command,
        actor: &Seat,
        faces: Option<&[i64]>,
    ) -> Result<Executed> {
        let another_is_running =
            !before.encounter.phase.is_under_way() && self.another_is_running(&before.encounter.id).await?;
        let creature = match command.creature_id() {
            Some(id) => self.creature(id).await?,
            None => None,
        };
        let context = Context {
            setup: &self.campaign.setup,
            actor,
            characters: &before.characters,
            creature: creature.as_ref().map(|creature| (creature.name.as_str(), &creature.stats)),
            another_is_running,
            faces,
            random: &mut random_word,
            new_id: &mut new_id,
        };
        Ok(execute(&before.encounter, command, context)?)
    }

    pub(crate) async fn another_is_running(&mut self, id: &EncounterId) -> Result<bool> {
        Ok(self.records.encounter_under_way(&self.campaign.id).await?.is_some_and(|other| other != *id))
    }

    /// Gives the encounter as it then stands, and what the caller learns of the command.
    async fn record(
        &mut self,
        before: &Before,
        command: &Command,
        mut executed: Executed,
    ) -> Result<(Arc<Scene>, Vec<EventView>)> {
        if !executed.changed_anything() {
            return Ok((Arc::new(Scene::new(self.campaign.clone(), executed.encounter)), Vec::new()));
        }
        self.check_wounds_are_kept(before, command, &executed).await?;
        let after = &executed.encounter;
        let body = |events: Vec<EventView>| {
            let (encounter_id, version, physical) = (after.id.clone(), after.version, executed.physical);
            EntryBody::Fight(FightEntry { encounter_id, version, physical, events })
        };
        let [for_gm, for_table] =
            [Audience::Gm, Audience::Table].map(|audience| event_views(&executed, &audience));
        let label = |events: &[EventView]| match command {
            Command::Batch(_) if events.len() > 1 => Some("The combatants are changed.".to_owned()),
            _ => headline(events),
        };
        let labels = (label(&for_gm).unwrap_or_default(), label(&for_table));
        let for_caller = if self.seat.is_gm() { &for_gm } else { &for_table }.clone();
        let table = Some(for_table).filter(|events| !events.is_empty()).map(body);
        let entry = self.append(Readings { gm: body(for_gm), table, personal: None }).await?;
        let mut marked = before.characters.clone();
        if !after.phase.is_under_way() {
            let changed = executed.changed_characters(&before.encounter);
            marked.retain(|character| command.changes_carryover() && changed.contains(&character.id));
        }
        let step = Step {
            label: labels.0,
            table_label: labels.1,
            entry: entry.id,
            sheets: self.carry_to_sheets(after, &marked).await?,
        };
        executed.encounter.next_steps = self.push_step(&before.encounter, step).await?;
        Ok((self.replace_encounter(&before.encounter, executed.encounter).await?, for_caller))
    }

    /// A prepared encounter can't hurt or heal a character whose hit points the running one holds.
    async fn check_wounds_are_kept(
        &mut self,
        before: &Before,
        command: &Command,
        executed: &Executed,
    ) -> Result<()> {
        if executed.encounter.phase != Phase::Preparing || !command.changes_carryover() {
            return Ok(());
        }
        let marked = executed.changed_characters(&before.encounter);
        let fight = if marked.is_empty() { None } else { self.fight_under_way().await? };
        let other = fight.filter(|fight| fight.id != before.encounter.id);
        match marked.iter().find_map(|id| other.as_ref()?.playing(id)) {
            Some(held) => Err(Refusal::InAnotherFight(held.name.to_string()).into()),
            None => Ok(()),
        }
    }

    /// Copies what combatants carry over to their sheets, unless another fight owns them.
    pub(crate) async fn carry_to_sheets(
        &mut self,
        encounter: &Encounter,
        characters: &[Character],
    ) -> Result<Vec<SheetChange>> {
        let sheets = self.not_in_another_fight(encounter, encounter.changed_sheets(characters)).await?;
        let change = |sheet: &Character| {
            let before = characters.iter().find(|character| character.id == sheet.id)?.carryover.clone();
            Some(SheetChange { character: sheet.id.clone(), before, after: sheet.carryover.clone() })
        };
        let changes = sheets.iter().filter_map(change).collect();
        self.save_sheets(sheets).await?;
        Ok(changes)
    }

    pub(crate) async fn not_in_another_fight(
        &mut self,
        encounter: &Encounter,
        mut sheets: Vec<Character>,
    ) -> Result<Vec<Character>> {
        if !sheets.is_empty()
            && !encounter.phase.is_under_way()
            && let Some(owner) = self.fight_under_way().await?.filter(|fight| fight.id != encounter.id)
        {
            sheets.retain(|sheet| owner.playing(&sheet.id).is_none());
        }
        Ok(sheets)
    }

    pub(crate) async fn replace_encounter(
        &mut self,
        before: &Encounter,
        after: Encounter,
    ) -> Result<Arc<Scene>> {
        let (was_shown, is_shown, has_new_phase) =
            (before.is_shown_to_players(), after.is_shown_to_players(), before.phase != after.phase);
        let begins = after.phase.is_under_way() && !before.phase.is_under_way();
        let scene = self.save_encounter(after).await?;
        if begins {
            self.close_ended_encounters().await?;
        }
        if was_shown && !is_shown {
            self.news.push(News::EncounterGone { id: before.id.clone(), for_gm: false, for_players: true });
        }
        if has_new_phase {
            self.encounters_changed(was_shown || is_shown);
        }
        Ok(scene)
    }

    /// While a character is in a fight, an edit of what it carries happens there.
    pub(crate) async fn carry_edit_into_fight(
        &mut self,
        character: &CharacterId,
        change: &CharacterChange,
    ) -> Result<()> {
        let fight = self.fight_under_way().await?;
        let commands = fight.and_then(|fight| Some(fight.playing(character)?.commands_for(change)));
        // The right to edit the sheet has been checked, and it stands in for the GM's here.
        let actor = Seat { role: Role::Gm, ..self.seat.clone() };
        for command in commands.unwrap_or_default() {
            let Some(encounter) = self.fight_under_way().await? else { break };
            let before = Before { characters: self.characters_in(&encounter).await?, encounter };
            let executed = self.decide(&before, &command, &actor, None).await?;
            self.record(&before, &command, executed).await?;
        }
        Ok(())
    }

    pub(crate) async fn command(
        &mut self,
        id: &EncounterId,
        request: &CommandRequest,
    ) -> Result<(Arc<Scene>, Outcome)> {
        let CommandRequest { command, faces, expected_version } = request;
        let (encounter, mut characters) = self.visible_encounter(id).await?;
        self.fetch_characters(command.character_ids(), &mut characters).await?;
        let before = Before { encounter, characters };
        self.check_may_type(faces.as_deref())?;
        if expected_version.is_some_and(|expected| expected != before.encounter.version) {
            return Err(Refusal::StaleVersion.into());
        }
        let ((scene, events), notice) = match command.direction() {
            Some(direction) => ((self.undo_or_redo(before, direction).await?, Vec::new()), None),
            None => {
                let executed = self.decide(&before, command, &self.seat.clone(), faces.as_deref()).await?;
                let notice = executed.notice;
                note_stance_changes(&executed);
                (self.record(&before, command, executed).await?, notice)
            }
        };
        Ok((scene, Outcome { events, notice }))
    }
}

fn note_stance_changes(Executed { encounter, happenings, .. }: &Executed) {
    for happening in happenings {
        if let Event::StanceChanged { who, old, new, .. } = &happening.event {
            tracing::info!(encounter = %encounter.id, combatant = ?who.id.as_str(), old = ?old.as_str(), new = ?new.as_str(), "stance changed");
        }
    }
}
