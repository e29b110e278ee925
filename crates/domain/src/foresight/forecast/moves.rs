//! The best move for one combatant: each candidate is played out from the same seeds, and the most promising for longer.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::simulation::{Opening, Simulation};
use super::tactics::{Choice, repertoire};
use super::tally::{Ending, Tally};
use super::{Allowance, Forecast, ForecastRequest, Scenario, Spend, Targeting};
use crate::Refusal;
use crate::actions::{Aim, Quirks, Step, Takes};
use crate::campaign::Setup;
use crate::encounter::{Combatant, Encounter, Side, Status, Taken};
use crate::ids::CombatantId;
use crate::keyword::Keyword;

const MOST_CANDIDATES: usize = 48;
/// Shared among the candidates, but for the bounds on each.
const FIRST_FIGHTS: u32 = 12_000;
const STANCE_FIGHTS: u32 = 8000;
const FINALISTS: usize = 8;
const FINAL_FIGHTS: u32 = 2500;

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MovesRequest {
    pub combatant_id: CombatantId,
    pub seed: Option<u64>,
    pub party_targeting: Option<Targeting>,
    pub foe_targeting: Option<Targeting>,
    pub spend: Option<Spend>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Moves {
    /// The best for the combatant's side first.
    pub moves: Vec<Move>,
    pub seed: u64,
    /// It ran out of time, so the figures rest on fewer fights.
    pub stopped_early: bool,
}

#[skip_serializing_none]
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Move {
    pub action: String,
    pub target_ids: Vec<CombatantId>,
    #[serialize_always]
    #[schema(required)]
    pub level: Option<i64>,
    /// The one to be in. `null` when stances are off.
    #[serialize_always]
    #[schema(required)]
    pub stance: Option<String>,
    pub party_wins: f64,
    pub margin: f64,
}

#[derive(Clone)]
struct Candidate {
    opening: Opening,
    stance: Keyword,
    tally: Tally,
}

pub fn best_moves(
    encounter: &Encounter,
    setup: &Setup,
    request: &MovesRequest,
    any_seed: u64,
    allowance: Allowance<'_>,
) -> Result<Moves, Refusal> {
    let MovesRequest { seed, party_targeting, foe_targeting, spend, .. } = *request;
    let asked = &encounter.combatants[encounter.index_of(&request.combatant_id)?];
    let request =
        ForecastRequest { fights: FINAL_FIGHTS.into(), seed, party_targeting, foe_targeting, spend };
    let forecast = Forecast::new(encounter, setup, request, any_seed, allowance)?;
    let start = &forecast.scenario.start;
    let lacks_stats = || Refusal::NeedsStats(format!("{} needs {}.", asked.name, super::needed(&setup.game)));
    let index = start.index_of_key(asked.key).ok_or_else(lacks_stats)?;
    let candidate = |opening| Candidate { opening, stance: asked.stance.clone(), tally: Tally::new(start) };
    let mut all: Vec<_> = forecast.openings(index).into_iter().map(candidate).collect();
    let mut search = Search { forecast: &forecast, side: asked.side, allowance, stopped_early: false };
    search.play_out(&mut all, FIRST_FIGHTS)?;
    let mut finalists = search.finalists(all);
    if setup.settings.use_stances && !asked.changed_stance {
        let leaders = finalists.drain(..finalists.len().min(2));
        let stances = || setup.stances.all().iter().map(|stance| stance.id.clone());
        let variants =
            |leader: Candidate| stances().map(move |stance| Candidate { stance, ..leader.clone() });
        let mut tried: Vec<_> = leaders.flat_map(variants).collect();
        search.play_out(&mut tried, STANCE_FIGHTS)?;
        while let Some(best) = tried.first().cloned() {
            tried.retain(|other| !other.opening.is_same(&best.opening));
            finalists.push(best);
        }
    }
    let budget = FINAL_FIGHTS * finalists.len() as u32;
    search.play_out(&mut finalists, budget)?;
    let told = |Candidate { opening, stance, tally }: &Candidate| {
        let (choice, own) = (forecast.choice_of(opening), &start.combatants[index]);
        let action = &repertoire(own)[choice.action];
        Move {
            action: action.name.clone(),
            target_ids: opening.targets.iter().map(|target| start.combatants[*target].id.clone()).collect(),
            level: action.forms[choice.form].level,
            stance: setup.settings.use_stances.then(|| stance.to_string()),
            party_wins: tally.party_wins(),
            margin: tally.margin(),
        }
    };
    let moves: Vec<_> = finalists.iter().filter(|finalist| finalist.tally.fights > 0).map(told).collect();
    if moves.is_empty() && search.stopped_early {
        return Err(Refusal::TooSlow);
    }
    Ok(Moves { moves, seed: forecast.seed, stopped_early: search.stopped_early })
}

struct Search<'a> {
    forecast: &'a Forecast<'a>,
    side: Side,
    allowance: Allowance<'a>,
    stopped_early: bool,
}

impl Search<'_> {
    /// Shares the fights among them, and puts the best first. Out of time, each keeps what it had.
    fn play_out(&mut self, candidates: &mut [Candidate], budget: u32) -> Result<(), Refusal> {
        let fights = (budget / candidates.len().max(1) as u32).clamp(100, FINAL_FIGHTS);
        let base = &self.forecast.scenario;
        for candidate in candidates.iter_mut() {
            let mut scenario = Scenario { opening: Some(candidate.opening.clone()), ..base.clone() };
            scenario.start.combatants[candidate.opening.index].stance = candidate.stance.clone();
            let tally = self.forecast.tally(&scenario, fights, self.allowance)?;
            self.stopped_early |= tally.fights < fights;
            if tally.fights == fights || tally.fights > candidate.tally.fights {
                candidate.tally = tally;
            }
        }
        let sign = if self.side == Side::Party { -1.0 } else { 1.0 };
        let rank = |Candidate { tally, .. }: &Candidate| match tally.fights {
            0 => [f64::MAX; 3],
            _ => [tally.party_wins(), -tally.mean(tally.count(Ending::Loss)), tally.lead(&base.start)]
                .map(|figure| sign * figure),
        };
        candidates.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        Ok(())
    }

    /// The best three, then the best use of each other action, then the rest.
    fn finalists(&self, ranked: Vec<Candidate>) -> Vec<Candidate> {
        let (mut finalists, mut others) = (Vec::<Candidate>::new(), Vec::new());
        let action = |candidate: &Candidate| self.forecast.choice_of(&candidate.opening).action;
        for candidate in ranked {
            let is_new =
                finalists.len() < 3 || finalists.iter().all(|other| action(other) != action(&candidate));
            if is_new { &mut finalists } else { &mut others }.push(candidate);
        }
        finalists.into_iter().chain(others).take(FINALISTS).collect()
    }
}

impl Opening {
    fn is_same(&self, other: &Self) -> bool {
        (self.takes, self.choice, &self.targets) == (other.takes, other.choice, &other.targets)
    }
}

impl Forecast<'_> {
    fn choice_of(&self, opening: &Opening) -> &Choice {
        &self.tactics.kinds[self.scenario.kind_of[opening.index]].choices(opening.takes)[opening.choice]
    }

    /// Its actions or, once it has acted, its bonus actions. Every one gets a first target before any gets a second.
    fn openings(&self, index: usize) -> Vec<Opening> {
        let mut simulation = Simulation::new(self, &self.scenario, self.scenario.start.clone(), ());
        simulation.reset(0);
        simulation.survey();
        let (all, kind) = (&self.scenario.start.combatants, simulation.kind(index));
        let is_active = self.scenario.start.active().is_some_and(|active| active.key == all[index].key);
        let has_taken = |mark| is_active && all[index].taken.contains(mark);
        let takes = if has_taken(Taken::ACTION) || kind.choices(Takes::Action).is_empty() {
            Takes::Bonus
        } else {
            Takes::Action
        };
        let is_over = !all[index].can_act()
            || all[index].has_quirk(Quirks::HOLDS_BACK)
            || (takes == Takes::Bonus && has_taken(Taken::BONUS));
        let mut lists: Vec<Vec<Opening>> = Vec::new();
        for (place, choice) in kind.choices(takes).iter().enumerate() {
            if !is_over && simulation.is_available(index, choice) {
                simulation.aim(index, choice);
                let sets = match choice.aim {
                    Aim::Enemies => enemy_sets(all, &self.scenario.kind_of, index, choice),
                    _ => Some(simulation.targets.clone())
                        .filter(|targets| !targets.is_empty())
                        .into_iter()
                        .collect(),
                };
                let most = if is_part_of_more(&simulation, index, takes, choice) { 1 } else { sets.len() };
                lists.push(
                    sets.into_iter()
                        .take(most)
                        .map(|targets| Opening { index, takes, choice: place, targets })
                        .collect(),
                );
            }
        }
        let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
        let in_rounds = (0..longest).flat_map(|rank| lists.iter().filter_map(move |list| list.get(rank)));
        in_rounds.take(MOST_CANDIDATES).cloned().collect()
    }
}

/// Whether it is one blow of a multiattack that could be made instead, and so needn't be tried on every target.
fn is_part_of_more(simulation: &Simulation<'_, ()>, index: usize, takes: Takes, choice: &Choice) -> bool {
    let steps = |choice: &Choice| &simulation.repertoires[index][choice.action].forms[choice.form].steps[..];
    let [Step::Attack(own)] = steps(choice) else { return false };
    simulation.kind(index).choices(takes).iter().any(|other| {
        matches!(steps(other), [Step::Blows(blows), ..] if blows.iter().any(|blow| blow.name == own.name))
            && simulation.is_available(index, other)
    })
}

/// Each enemy that differs from the others leads one set, which is filled up with the most rewarding of the rest.
fn enemy_sets(all: &[Combatant], kind_of: &[usize], index: usize, choice: &Choice) -> Vec<Vec<usize>> {
    let is_enemy = |other: &usize| all[*other].side != all[index].side && all[*other].status == Status::Up;
    let reward = |enemy: &usize| {
        let gain = &choice.gains[kind_of[*enemy]];
        gain.harm.at(all[*enemy].endurance())
            + gain.effects.iter().map(|effect| effect.worth(2.0)).sum::<f32>()
    };
    let mut enemies: Vec<_> = (0..all.len()).filter(is_enemy).collect();
    enemies.sort_by(|a, b| reward(b).total_cmp(&reward(a)));
    let likeness =
        |enemy: usize| (kind_of[enemy], all[enemy].endurance(), all[enemy].effects.len(), &all[enemy].stance);
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for (place, &leader) in enemies.iter().enumerate() {
        let others = enemies.iter().copied().filter(|other| *other != leader);
        let set: Vec<_> = if choice.repeats {
            vec![leader; choice.count]
        } else {
            [leader].into_iter().chain(others).take(choice.count).collect()
        };
        let is_new = enemies[..place].iter().all(|earlier| likeness(*earlier) != likeness(leader));
        sets.extend((is_new && sets.first().is_none_or(|first| !first.contains(&leader))).then_some(set));
    }
    sets
}
