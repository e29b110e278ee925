//! Two of the forecast's own fights, told round by round, so that the GM can judge its tactics.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::Forecast;
use super::simulation::Simulation;
use super::tally::{Ending, Tally};
use crate::Refusal;
use crate::encounter::{Encounter, Event, Side, Subject};
use crate::view::sentence_for_gm;

/// The two are picked from among this many of the first fights.
const CANDIDATES: u32 = 200;
const MOST_EVENTS: usize = 1500;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Story {
    pub kind: StoryKind,
    pub party_won: bool,
    pub rounds: Vec<StoryRound>,
    /// It went on for longer than is told.
    pub is_cut_short: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum StoryKind {
    /// Half of the fights went worse for the party.
    Typical,
    /// One fight in twenty went worse.
    Bad,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoryRound {
    /// Counted from the present one.
    pub round: usize,
    /// A few sentences for each turn in which anything happened.
    pub turns: Vec<String>,
    /// The share of its hit points that each side has left afterwards.
    pub party_hp: f64,
    pub foe_hp: f64,
}

impl Forecast<'_> {
    pub(super) fn stories(&self, should_stop: &dyn Fn() -> bool) -> Result<Vec<Story>, Refusal> {
        let (scenario, mut ranked) = (&self.scenario, Vec::new());
        let mut simulation = Simulation::new(self, scenario, scenario.start.clone(), ());
        for number in (0..self.fights.min(CANDIDATES)).take_while(|_| !should_stop()) {
            let mut one = Tally::new(&scenario.start);
            simulation.run(number..number + 1, &mut one, should_stop)?;
            let score = 2.0 * one.party_wins() + one.lead(&scenario.start) - f64::from(one.anyone_dies);
            ranked.extend((one.fights == 1).then_some((score, number)));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut stories = Vec::new();
        for (kind, place) in [(StoryKind::Typical, ranked.len() / 2), (StoryKind::Bad, ranked.len() / 20)] {
            let Some(&(_, number)) = ranked.get(place) else { continue };
            let mut one = Tally::new(&scenario.start);
            let mut simulation = Simulation::new(self, scenario, scenario.start.clone(), Vec::new());
            simulation.run(number..number + 1, &mut one, should_stop)?;
            let events = &simulation.stage.onlooker;
            let rounds = rounds(&events[..events.len().min(MOST_EVENTS)], &scenario.start);
            let story = Story {
                kind,
                party_won: one.count(Ending::Win) == 1,
                rounds,
                is_cut_short: events.len() > MOST_EVENTS,
            };
            stories.extend((one.fights == 1).then_some(story));
        }
        Ok(stories)
    }
}

fn rounds(events: &[Event], start: &Encounter) -> Vec<StoryRound> {
    let mut hps: HashMap<_, _> = start.combatants.iter().map(|own| (&own.id, own.health().0)).collect();
    let mut rounds: Vec<StoryRound> = Vec::new();
    let is_foe = |who: &Subject| start.combatant(&who.id).is_some_and(|own| own.side == Side::Foe);
    for turn in events.chunk_by(|_, next| !matches!(next, Event::TurnAdvanced { .. })) {
        if rounds.is_empty() || turn.iter().any(|event| matches!(event, Event::RoundAdvanced { .. })) {
            let round = start.round.max(1) as usize + rounds.len();
            rounds.push(StoryRound { round, ..StoryRound::default() });
        }
        for event in turn {
            if let Event::Damaged { who, hp: Some(hp), .. } | Event::Healed { who, hp: Some(hp), .. } = event
            {
                hps.insert(&who.id, *hp);
            }
            if let Event::WoundLevelChanged { who, level } = event
                && let Some(own) = start.combatant(&who.id)
            {
                let level = level.as_ref().and_then(|(id, _)| own.stats.game.wound_level_named(id).ok());
                hps.insert(&who.id, (own.health().1 - level.unwrap_or(0) as i64).max(0));
            }
        }
        let is_about_the_defeated = |event: &Event| matches!(event, Event::EffectExpired { who, .. } if hps[&who.id] <= 0 && is_foe(who));
        let next = turn.iter().skip(1).map(Some).chain([None]);
        let told: Vec<_> = turn
            .iter()
            .zip(next)
            .filter(|(event, next)| is_told(event, *next) && !is_about_the_defeated(event))
            .filter_map(|(event, _)| sentence_for_gm(event))
            .collect();
        let left = |side| {
            let members = start.combatants.iter().filter(|own| own.side == side);
            members.clone().map(|own| hps[&own.id]).sum::<i64>() as f64
                / members.map(|own| own.health().1).sum::<i64>().max(1) as f64
        };
        let last = rounds.len() - 1;
        (rounds[last].party_hp, rounds[last].foe_hp) = (left(Side::Party), left(Side::Foe));
        rounds[last].turns.extend((!told.is_empty()).then(|| told.join(" ")));
    }
    rounds
}

fn is_told(event: &Event, next: Option<&Event>) -> bool {
    match (event, next) {
        // An attack's own sentence names it.
        (Event::ActionUsed { action, level: None, .. }, Some(Event::AttackResolved(report))) => {
            *action != report.attack
        }
        _ => !matches!(
            event,
            Event::InitiativeSet { .. }
                | Event::EncounterStarted
                | Event::TurnAdvanced { .. }
                | Event::RoundAdvanced { .. }
                | Event::DamageRolled { .. }
                | Event::Note { .. }
                | Event::RechargeRolled { success: false, .. }
        ),
    }
}
