//! Keeping and dropping, by a sweep over values with binomial weights (the method of Liu's Icepool paper).
//!
//! The sweep visits values from one end. At each, it decides how many of the dice not yet placed show it. All that
//! it has to remember is how many dice are left, how many ranks are still to skip and to keep, and the sum so far.

use super::Reckoner;
use super::budget::{Budget, too_complex};
use super::lattice::{Lattice, add_scaled, binomial};
use super::spread::Spread;
use crate::Error;
use crate::ratio::{Ratio, gcd, overflow};
use crate::tree::{Function, Select, kept_ranks};

/// The prices of weighing one count of dice, and of sorting one move.
const WEIGHING: usize = 12;
const MOVE: usize = 350;
const MOST_MOVES: usize = 1 << 20;

/// Some number of dice of each kind, and the chance that the pool is made up so.
pub(super) type Makeup = (Vec<usize>, f64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// The dice left of each kind, as digits in the bases of `Sweep::digits`.
    left: u64,
    to_skip: u32,
    to_keep: u32,
}

struct Move {
    to: State,
    from: u32,
    shift: i64,
    weight: f64,
}

struct Sweep {
    /// For each kind, the worth and the base of its digit.
    digits: Vec<(u64, u64)>,
    states: Vec<(State, Lattice)>,
    finished: Lattice,
    moves: Vec<Move>,
    weights: Vec<f64>,
}

/// The total `score` of the dice that `selects` keeps. Each of `kinds` holds the chances of one kind's values.
pub(super) fn kept_sum(
    kinds: &[Lattice],
    makeups: &[Makeup],
    selects: &[Select],
    score: impl Fn(i64) -> i64,
    budget: &mut Budget,
) -> Result<Lattice, Error> {
    // The sweep is over once the last kept die is placed, so it starts from the end nearer to that.
    let count: usize = makeups.first().map_or(0, |(counts, _)| counts.iter().sum());
    let ranks = kept_ranks(selects, count);
    let from_top = count - ranks.start <= ranks.end;
    let stops = stops(kinds, from_top, budget)?;
    let scores = stops
        .iter()
        .fold((0, 0), |(low, high), (value, ..)| (score(*value).min(low), score(*value).max(high)));
    let mut sweep = Sweep::new(makeups, selects, from_top, scores, budget)?;
    for (value, kind, share) in stops {
        sweep.place(kind, share, score(value), budget)?;
    }
    Ok(sweep.finished.trimmed(0.0, budget))
}

/// Each value of each kind in the order swept, with the chance that a die which isn't placed yet shows it.
fn stops(kinds: &[Lattice], from_top: bool, budget: &mut Budget) -> Result<Vec<(i64, usize, f64)>, Error> {
    budget.spend(kinds.iter().map(|kind| kind.chances.len()).sum(), MOVE)?;
    let mut stops = Vec::new();
    for (kind, values) in kinds.iter().enumerate() {
        let mut beyond = 0.0;
        let mut stop = |(value, chance): (i64, f64)| {
            beyond += chance;
            stops.push((value, kind, chance / beyond));
        };
        if from_top { values.points().for_each(&mut stop) } else { values.points().rev().for_each(&mut stop) }
    }
    stops.sort_unstable_by(|a, b| if from_top { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) });
    Ok(stops)
}

impl Sweep {
    fn new(
        makeups: &[Makeup],
        selects: &[Select],
        from_top: bool,
        scores: (i64, i64),
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (mut digits, mut worth) = (Vec::new(), 1u64);
        for kind in 0..makeups.first().map_or(0, |(counts, _)| counts.len()) {
            let base = makeups.iter().map(|(counts, _)| counts[kind] as u64 + 1).max().unwrap_or(1);
            digits.push((worth, base));
            worth = worth.checked_mul(base).ok_or_else(too_complex)?;
        }
        let state = |(counts, chance): &Makeup| {
            let (count, left) =
                (counts.iter().sum(), counts.iter().zip(&digits).map(|(n, (worth, _))| *n as u64 * worth));
            let ranks = kept_ranks(selects, count);
            let to_skip = if from_top { count - ranks.end } else { ranks.start };
            (
                State { left: left.sum(), to_skip: to_skip as u32, to_keep: ranks.len() as u32 },
                Lattice::point(0, *chance),
            )
        };
        let states: Vec<_> = makeups.iter().map(state).collect();
        let most_kept = i128::from(states.iter().map(|(state, _)| state.to_keep).max().unwrap_or(0));
        let (lowest, highest) = (most_kept * i128::from(scores.0), most_kept * i128::from(scores.1));
        let finished = Lattice { chances: budget.zeros(lowest, highest)?, lowest: lowest as i64 };
        Ok(Self { digits, states, finished, moves: Vec::new(), weights: Vec::new() })
    }

    /// Decides, in every state, how many dice of this kind show the present value.
    fn place(&mut self, kind: usize, share: f64, score: i64, budget: &mut Budget) -> Result<(), Error> {
        let (worth, base) = self.digits[kind];
        self.moves.clear();
        for (from, (state, sums)) in (0..).zip(&self.states) {
            let left = (state.left / worth % base) as usize;
            let enough = (state.to_skip + state.to_keep) as usize;
            budget.spend(left + 1, WEIGHING)?;
            binomial(left, share, &mut self.weights);
            let (too_few, finishing) = self.weights.split_at(enough.min(left + 1));
            for (count, &weight) in (0..).zip(too_few).filter(|(_, weight)| **weight > 0.0) {
                let (skipped, kept) = (state.to_skip.min(count), count.saturating_sub(state.to_skip));
                let left = state.left - u64::from(count) * worth;
                let to = State { left, to_skip: state.to_skip - skipped, to_keep: state.to_keep - kept };
                budget.spend(1, MOVE + sums.chances.len())?;
                self.moves.push(Move { to, from, shift: i64::from(kept) * score, weight });
            }
            if self.moves.len() > MOST_MOVES {
                return Err(too_complex());
            }
            if !finishing.is_empty() {
                budget.spend(sums.chances.len(), 1)?;
                let start = sums.lowest + i64::from(state.to_keep) * score - self.finished.lowest;
                add_scaled(
                    &mut self.finished.chances[start as usize..],
                    &sums.chances,
                    finishing.iter().sum(),
                );
            }
        }
        self.make_moves(budget)
    }

    fn make_moves(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.moves.sort_by_key(|step| step.to);
        let (mut states, mut held) = (Vec::with_capacity(self.states.len()), 0);
        for arrivals in self.moves.chunk_by(|a, b| a.to == b.to) {
            let source = |step: &Move| &self.states[step.from as usize].1;
            let lowest = arrivals.iter().map(|step| source(step).lowest + step.shift).min().unwrap_or(0);
            let highest = arrivals
                .iter()
                .map(|step| source(step).highest() + i128::from(step.shift))
                .max()
                .unwrap_or(0);
            let mut chances = budget.zeros(lowest.into(), highest)?;
            held += chances.len() + 8;
            if held > 4 * super::budget::WIDEST {
                return Err(too_complex());
            }
            for step in arrivals {
                let start = (source(step).lowest + step.shift - lowest) as usize;
                add_scaled(&mut chances[start..], &source(step).chances, step.weight);
            }
            states.push((arrivals[0].to, Lattice { lowest, chances }.trimmed(1e-150, budget)));
        }
        states.retain(|(_, sums)| !sums.chances.is_empty());
        self.states = states;
        Ok(())
    }
}

impl Reckoner {
    pub(super) fn group(&mut self, items: Vec<Spread>, selects: &[Select]) -> Result<Spread, Error> {
        let (budget, count) = (&mut self.budget, items.len());
        let ranks = kept_ranks(selects, count);
        if ranks.len() == count || (ranks.len() == 1 && (ranks.start == 0 || ranks.end == count)) {
            let join = |so_far: Spread, item| match (ranks.len() == count, ranks.start) {
                (true, _) => so_far.combined(crate::tree::Operator::Plus, item, budget),
                (false, 0) => so_far.extreme(Function::Min, item, budget),
                (false, _) => so_far.extreme(Function::Max, item, budget),
            };
            let mut items = items.into_iter();
            let first = items.next().unwrap_or(Spread::whole(0));
            return items.try_fold(first, join);
        }
        // The sweep takes whole numbers, so fractions are brought to one denominator and back.
        let items: Vec<_> = items.into_iter().map(Spread::into_points).collect();
        budget.spend(items.iter().map(Vec::len).sum(), MOVE)?;
        let scale = items.iter().flatten().try_fold(1i128, |scale, (value, _)| {
            let denominator = value.parts().1;
            let scale = scale / gcd(scale as u128, denominator as u128) as i128 * denominator;
            if scale < 1 << 32 { Ok(scale) } else { Err(too_complex()) }
        })?;
        let (mut kinds, mut counts) = (Vec::new(), Vec::new());
        for item in items {
            let whole = |(value, chance): (Ratio, f64)| {
                Ok((
                    i64::try_from(value.parts().0 * (scale / value.parts().1)).map_err(|_| overflow())?,
                    chance,
                ))
            };
            let values = Lattice::gathered(
                item.into_iter().map(whole).collect::<Result<Vec<_>, Error>>()?.into_iter(),
                budget,
            )?;
            budget.hold(values.chances.len())?;
            match kinds.iter().position(|kind| *kind == values) {
                Some(kind) => counts[kind] += 1,
                None => {
                    kinds.push(values);
                    counts.push(1);
                }
            }
        }
        let sums = kept_sum(&kinds, &[(counts, 1.0)], selects, |value| value, budget)?;
        Spread::Dense(sums).mapped(|sum| Ratio::new(sum.parts().0, scale), budget)
    }
}
