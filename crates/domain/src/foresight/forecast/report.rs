use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::Targeting;
use crate::encounter::{Encounter, Side, Status};
use crate::foresight::xp::XpBudget;
use crate::ids::CombatantId;

/// A fight that lasts longer is a draw.
pub(super) const MOST_ROUNDS: u32 = 100;

#[derive(Clone, Copy)]
pub(super) enum Ending {
    Win,
    Loss,
    Draw,
}

pub(super) struct Tally {
    pub fights: u32,
    /// For each round, how many fights had each ending in it.
    endings: Vec<[u32; 3]>,
    /// For each combatant, how many fights it ended down.
    downs: Vec<u32>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Forecast)]
pub struct ForecastReport {
    /// How many were fought.
    pub fights: u32,
    /// It ran out of time before it had fought all that were asked for.
    pub stopped_early: bool,
    pub seed: u64,
    pub party_wins: f64,
    /// Half the width of the 95% interval around `partyWins`.
    pub margin: f64,
    pub draws: f64,
    pub mean_rounds: f64,
    /// Counted from the present one, up to the last in which any fight was decided.
    pub rounds: Vec<RoundShare>,
    pub combatants: Vec<Fate>,
    /// With the whole party in each stance throughout.
    pub stances: Vec<StanceForecast>,
    pub party_targeting: Targeting,
    pub foe_targeting: Targeting,
    /// The names of those without hit points or a defense.
    pub left_out: Vec<String>,
    /// Everything else that the forecast takes no account of.
    pub ignored: Vec<String>,
    /// In 5e.
    pub xp: Option<XpBudget>,
}

/// The shares of all fights that were decided in one round.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct RoundShare {
    pub round: u32,
    pub wins: f64,
    pub losses: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fate {
    pub id: CombatantId,
    pub name: String,
    pub side: Side,
    pub down_chance: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StanceForecast {
    pub stance: String,
    pub party_wins: f64,
    pub margin: f64,
}

impl Tally {
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            fights: 0,
            endings: vec![[0; 3]; MOST_ROUNDS as usize],
            downs: vec![0; encounter.combatants.len()],
        }
    }

    pub fn add(&mut self, ending: Ending, rounds: u32, after: &Encounter) {
        self.fights += 1;
        self.endings[rounds as usize - 1][ending as usize] += 1;
        self.downs
            .iter_mut()
            .zip(&after.combatants)
            .for_each(|(downs, c)| *downs += u32::from(c.status != Status::Up));
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.fights += other.fights;
        let own = self.endings.iter_mut().flatten().chain(&mut self.downs);
        own.zip(other.endings.iter().flatten().chain(&other.downs)).for_each(|(sum, more)| *sum += more);
        self
    }

    fn count(&self, ending: Ending) -> u32 {
        self.endings.iter().map(|round| round[ending as usize]).sum()
    }

    fn share(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.fights)
    }

    /// Agresti and Coull's, which doesn't claim certainty when every fight went one way.
    fn margin(&self) -> f64 {
        let fights = f64::from(self.fights) + 4.0;
        let share = (f64::from(self.count(Ending::Win)) + 2.0) / fights;
        1.96 * (share * (1.0 - share) / fights).sqrt()
    }
}

impl ForecastReport {
    pub(super) fn of(tally: &Tally, start: &Encounter) -> Self {
        let decided =
            tally.endings.iter().rposition(|[wins, losses, _]| wins + losses > 0).map_or(0, |last| last + 1);
        let round = |(round, [wins, losses, _]): (u32, &[u32; 3])| RoundShare {
            round,
            wins: tally.share(*wins),
            losses: tally.share(*losses),
        };
        let fate = |place: &crate::encounter::Place| {
            let index = start.index_of_key(place.key)?;
            let (combatant, down_chance) = (&start.combatants[index], tally.share(tally.downs[index]));
            Some(Fate {
                id: combatant.id.clone(),
                name: combatant.name.to_string(),
                side: combatant.side,
                down_chance,
            })
        };
        Self {
            fights: tally.fights,
            party_wins: tally.share(tally.count(Ending::Win)),
            margin: tally.margin(),
            draws: tally.share(tally.count(Ending::Draw)),
            mean_rounds: tally.share(
                (1..).zip(&tally.endings).map(|(round, counts)| round * counts.iter().sum::<u32>()).sum(),
            ),
            rounds: (1..).zip(&tally.endings[..decided]).map(round).collect(),
            combatants: start.order.iter().filter_map(fate).collect(),
            ..Self::default()
        }
    }
}

impl StanceForecast {
    pub(super) fn new(stance: String, tally: &Tally) -> Self {
        Self { stance, party_wins: tally.share(tally.count(Ending::Win)), margin: tally.margin() }
    }
}
