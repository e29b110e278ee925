//! Fights an encounter out many times.

mod acting;
mod balance;
mod choosing;
mod ignored;
mod moves;
mod report;
mod reset;
mod simulation;
mod stories;
mod tactics;
mod tally;
mod unrecorded;
mod weighing;

use std::sync::atomic::{AtomicU32, Ordering};

pub use balance::{Balance, BalanceRequest, balance};
pub use moves::{Moves, MovesRequest, best_moves};
pub use report::ForecastReport;
use rollwright_dice::Expression;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::xp;
use crate::actions::Takes;
use crate::campaign::Setup;
use crate::encounter::{Combatant, Encounter, Side};
use crate::game::{Game, Mechanic};
use crate::{Refusal, limits};
use report::StanceForecast;
use simulation::{Opening, Simulation};
use tactics::Tactics;
use tally::Tally;

const MOST_FIGHTS: i64 = 100_000;
/// Each end of the range, and each of the party's stances, is tried over at most this many fights.
const FIGHTS_FOR_A_VARIANT: u32 = 10_000;
/// How many fights a thread takes on at a time.
const BATCH: u32 = 64;

#[derive(Debug, Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ForecastRequest {
    /// From 1 to 100,000.
    pub fights: i64,
    /// The same seed and number of fights give the same answer.
    pub seed: Option<u64>,
    pub party_targeting: Option<Targeting>,
    pub foe_targeting: Option<Targeting>,
    pub spend: Option<Spend>,
}

/// How the party uses what doesn't come back within the fight. Foes spend freely.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Spend {
    #[default]
    Freely,
    /// It keeps half of each, unless it is losing or one of it is down.
    Sparingly,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
struct Style {
    /// The party's, then the foes'.
    targeting: [Targeting; 2],
    spend: Spend,
}

/// One fight, to be fought many times.
#[derive(Clone)]
struct Scenario {
    /// Without those who can't be fought out.
    start: Encounter,
    /// Each combatant's place among the tactics' kinds.
    kind_of: Vec<usize>,
    style: Style,
    opening: Option<Opening>,
}

/// How a side picks among standing enemies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Targeting {
    #[default]
    Random,
    /// The one with the fewest hit points.
    Weakest,
}

/// How much of the machine a forecast may have. The clock stays with the caller.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub threads: usize,
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
}

pub struct Forecast<'a> {
    whole: &'a Encounter,
    scenario: Scenario,
    setup: &'a Setup,
    tactics: Tactics,
    fights: u32,
    seed: u64,
}

fn can_be_fought(combatant: &Combatant) -> bool {
    let stats = &combatant.stats;
    let to_aim_at =
        if stats.game.has(Mechanic::Tables) { stats.written.armor_type } else { stats.written.defense };
    (combatant.hit_points().is_some() || combatant.has_wound_levels()) && to_aim_at.is_some()
}

/// What [`can_be_fought`] asks for.
fn needed(game: &Game) -> &'static str {
    match (game.has(Mechanic::WoundLevels), game.has(Mechanic::Tables)) {
        (true, _) => "a defense",
        (_, true) => "hit points and an armor type",
        _ => "hit points and a defense",
    }
}

impl<'a> Forecast<'a> {
    /// `any_seed` is used if the request has none.
    pub fn new(
        encounter: &'a Encounter,
        setup: &'a Setup,
        request: ForecastRequest,
        any_seed: u64,
        allowance: Allowance<'_>,
    ) -> Result<Self, Refusal> {
        let fights = limits::within("The number of fights", request.fights, 1..=MOST_FIGHTS)? as u32;
        if setup.game.has(Mechanic::Tables) {
            ignored::require_tables(encounter, setup)?;
        }
        let mut start = encounter.clone();
        start.combatants.retain(can_be_fought);
        start.last_call = None;
        for (side, name) in [(Side::Party, "party member"), (Side::Foe, "foe")] {
            if start.combatants.iter().all(|combatant| combatant.side != side) {
                return Err(Refusal::NeedsStats(format!(
                    "A forecast needs a {name} with {}.",
                    needed(&setup.game)
                )));
            }
        }
        let targeting = [request.party_targeting, request.foe_targeting].map(Option::unwrap_or_default);
        let (tactics, kind_of) = Tactics::new(&start, setup, allowance.should_stop);
        let style = Style { targeting, spend: request.spend.unwrap_or_default() };
        let scenario = Scenario { start, kind_of, style, opening: None };
        Ok(Self {
            whole: encounter,
            scenario,
            setup,
            tactics,
            fights,
            seed: request.seed.unwrap_or(any_seed),
        })
    }

    /// The fight as things stand, then at each end of its range, and then with the whole party in each stance.
    pub fn report(&self, allowance: Allowance<'_>) -> Result<ForecastReport, Refusal> {
        let mut report = self.as_things_stand(allowance)?;
        report.stories = self.stories(allowance.should_stop)?;
        let (fights, mut is_cut_short) = (self.fights.min(FIGHTS_FOR_A_VARIANT), false);
        let mut variant = |change: &dyn Fn(&mut Scenario)| {
            let mut scenario = self.scenario.clone();
            change(&mut scenario);
            let tally = self.tally(&scenario, fights, allowance)?;
            is_cut_short |= tally.fights < fights;
            Ok::<_, Refusal>(Some(tally).filter(|tally| tally.fights > 0))
        };
        let ends = [
            (&mut report.range.low, [Targeting::Random, Targeting::Weakest]),
            (&mut report.range.high, [Targeting::Weakest, Targeting::Random]),
        ];
        for (end, targeting) in ends {
            *end = variant(&|scenario| scenario.style.targeting = targeting)?
                .map_or(*end, |tally| tally.party_wins());
        }
        // Foes who pick the weakest can do worse, as when they keep felling whoever a healer has just raised.
        if report.range.low > report.range.high {
            std::mem::swap(&mut report.range.low, &mut report.range.high);
        }
        for stance in self.setup.stances.all().iter().filter(|_| self.setup.settings.use_stances) {
            let tally = variant(&|scenario| {
                let party = scenario.start.combatants.iter_mut().filter(|own| own.side == Side::Party);
                party.for_each(|member| member.stance = stance.id.clone());
            })?;
            report.stances.extend(tally.map(|tally| StanceForecast::new(stance.id.to_string(), &tally)));
        }
        report.stopped_early |= is_cut_short;
        Ok(report)
    }

    pub fn as_things_stand(&self, allowance: Allowance<'_>) -> Result<ForecastReport, Refusal> {
        let Scenario { start, kind_of, style, .. } = &self.scenario;
        let tally = self.tally(&self.scenario, self.fights, allowance)?;
        if tally.fights == 0 {
            return Err(Refusal::TooSlow);
        }
        let left_out = self.whole.in_order().filter(|(own, _)| !can_be_fought(own));
        let does_nothing = |index: usize| {
            [Takes::Action, Takes::Bonus, Takes::Free]
                .iter()
                .all(|takes| self.tactics.kinds[kind_of[index]].choices(*takes).is_empty())
        };
        Ok(ForecastReport {
            seed: self.seed,
            stopped_early: tally.fights < self.fights,
            party_targeting: style.targeting[0],
            foe_targeting: style.targeting[1],
            spend: style.spend,
            left_out: left_out.map(|(own, _)| own.name.to_string()).collect(),
            unmodelled: ignored::unmodelled(start, self.setup),
            ignored: ignored::list(start, self.setup, does_nothing),
            xp: self.setup.game.has(Mechanic::Srd).then(|| xp::budget(self.whole)),
            ..ForecastReport::of(&tally, start)
        })
    }

    /// Shows every expression that the fights roll, for measuring what the rules cost beside the dice.
    pub fn watch_dice(&self, mut watch: impl FnMut(&Expression)) -> Result<(), Refusal> {
        let (start, watch): (_, &mut dyn FnMut(&Expression)) = (&self.scenario.start, &mut watch);
        Simulation::new(self, &self.scenario, start.clone(), watch).run(
            0..self.fights,
            &mut Tally::new(start),
            &|| false,
        )
    }

    /// Each fight has its own seed and tallies only add, so it doesn't matter which thread fights which.
    fn tally(&self, scenario: &Scenario, fights: u32, allowance: Allowance<'_>) -> Result<Tally, Refusal> {
        let next = AtomicU32::new(0);
        let work = |start: Encounter| {
            let (mut tally, mut simulation) =
                (Tally::new(&start), Simulation::new(self, scenario, start, ()));
            while !(allowance.should_stop)()
                && let first = next.fetch_add(BATCH, Ordering::Relaxed)
                && first < fights
            {
                simulation.run(first..fights.min(first + BATCH), &mut tally, allowance.should_stop)?;
            }
            Ok(tally)
        };
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..allowance.threads)
                .map(|_| scope.spawn(|| work(scenario.start.sharing_nothing()?)))
                .collect();
            let own: Result<Tally, Refusal> = work(scenario.start.clone());
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.fold(own, |sum, part| Ok(sum?.plus(&part?)))
        })
    }
}
