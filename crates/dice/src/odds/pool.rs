//! A pool's odds. Rerolls, clamps and counts are applied to one die before dice are summed or sorted.

use super::Reckoner;
use super::budget::{Budget, TAIL};
use super::keep::{Makeup, kept_sum};
use super::lattice::{Lattice, binomial};
use crate::Error;
use crate::tree::{Edge, ExplodeStyle, Pool, Select, kept_ranks};

/// One die's faces, parted by whether each ends its run or adds another die.
#[derive(Clone, PartialEq)]
pub(super) struct Faces {
    pub ending: Lattice,
    pub exploding: Lattice,
}

impl Faces {
    /// From the chance of each face from `lowest` to `highest`.
    pub fn new(
        (lowest, highest): (i64, i64),
        chance: impl Fn(i64) -> f64,
        explodes: impl Fn(i64) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let points = |exploding| {
            let explodes = &explodes;
            let faces = (lowest..highest + 1).filter(move |face| explodes(*face) == exploding);
            faces.map(|face| (face, chance(face))).filter(|(_, chance)| *chance > 0.0)
        };
        Ok(Self {
            ending: Lattice::gathered(points(false), budget)?,
            exploding: Lattice::gathered(points(true), budget)?,
        })
    }

    fn mapped(&self, value_of: impl Fn(i64) -> i64 + Clone, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self {
            ending: self.ending.mapped(value_of.clone(), budget)?,
            exploding: self.exploding.mapped(value_of, budget)?,
        })
    }

    /// The sum of a run of dice like this one, to the first that doesn't explode. It is one of `copies` such runs.
    pub fn run(&self, copies: f64, budget: &mut Budget) -> Result<Lattice, Error> {
        let (explosions, rest) = self.exploding.repeated(TAIL / copies.max(1.0), budget)?;
        budget.omitted += rest * copies;
        explosions.plus(&self.ending, budget)
    }

    /// The sum of this die and, if it explodes, a run of `extra` dice.
    pub fn followed_by(self, extra: &Self, copies: usize, budget: &mut Budget) -> Result<Lattice, Error> {
        if self.exploding.chances.is_empty() {
            return Ok(self.ending);
        }
        let run = extra.run(copies as f64 * self.exploding.mass(), budget)?;
        self.exploding.plus(&run, budget)?.or(&self.ending, budget)
    }
}

impl Reckoner {
    pub(super) fn pool(&mut self, pool: &Pool, edge: Edge) -> Result<Lattice, Error> {
        let (count, selects) = pool.shape(edge);
        let (count, budget) = (count as usize, &mut self.budget);
        let first = faces(pool, true, budget)?;
        let extra = if pool.explode.is_some() { faces(pool, false, budget)? } else { first.clone() };
        let (endless, score) = (pool.explode.is_some(), |value| pool.score(value));
        if !pool.adds_dice() {
            let die = first.followed_by(&extra, count, budget)?.mapped(|value| pool.clamp(value), budget)?;
            return match kept_ranks(selects, count).len() == count {
                true => die.mapped(score, budget)?.times(count, endless, budget),
                false => kept_sum(&[die], &[(vec![count], 1.0)], selects, score, budget),
            };
        }
        let penalty = i64::from(pool.explode.is_some_and(|explode| explode.style == ExplodeStyle::Penetrate));
        let first = first.mapped(|face| pool.clamp(face), budget)?;
        let extra = extra.mapped(|face| pool.clamp(face - penalty), budget)?;
        if !selects.is_empty() {
            return kept_of_exploding(count, first, extra, selects, score, budget);
        }
        let run = first.mapped(score, budget)?.followed_by(&extra.mapped(score, budget)?, count, budget)?;
        run.times(count, endless, budget)
    }
}

/// Only a die's first face is rerolled.
fn faces(pool: &Pool, is_first: bool, budget: &mut Budget) -> Result<Faces, Error> {
    let (die, reroll) = (pool.die, pool.reroll.filter(|_| is_first));
    let (sides, rerolled) =
        (f64::from(die.sides()), reroll.map_or(0.0, |reroll| f64::from(reroll.on.face_count(die))));
    let chance = |face| match reroll {
        Some(reroll) if reroll.once => (f64::from(!reroll.on.matches(face)) + rerolled / sides) / sides,
        Some(reroll) if reroll.on.matches(face) => 0.0,
        _ => 1.0 / (sides - rerolled),
    };
    let explodes = |face| pool.explode.is_some_and(|explode| explode.on.matches(face));
    Faces::new((die.lowest().into(), die.highest().into()), chance, explodes, budget)
}

/// Each run has one die that ended it and any number that exploded. Given those numbers, the dice are independent.
fn kept_of_exploding(
    count: usize,
    first: Faces,
    extra: Faces,
    selects: &[Select],
    score: impl Fn(i64) -> i64,
    budget: &mut Budget,
) -> Result<Lattice, Error> {
    let (goes_on, mut makeups) = (extra.exploding.mass(), Vec::new());
    if first == extra {
        add_makeups(&mut makeups, count, goes_on, 1.0, |more| vec![count, more], budget)?;
        return kept_sum(&[first.ending, first.exploding], &makeups, selects, score, budget);
    }
    let mut begun = Vec::new();
    binomial(count, first.exploding.mass(), &mut begun);
    for (runs, chance) in begun.into_iter().enumerate() {
        add_makeups(
            &mut makeups,
            runs,
            goes_on,
            chance,
            |more| vec![count - runs, runs, runs, more],
            budget,
        )?;
    }
    kept_sum(
        &[first.ending, first.exploding, extra.ending, extra.exploding],
        &makeups,
        selects,
        score,
        budget,
    )
}

/// One makeup for each number of explosions in `runs` runs, which is negative binomial.
fn add_makeups(
    makeups: &mut Vec<Makeup>,
    runs: usize,
    goes_on: f64,
    weight: f64,
    counts: impl Fn(usize) -> Vec<usize>,
    budget: &mut Budget,
) -> Result<(), Error> {
    // In logarithms, since the chance of no explosion at all can underflow.
    let mut log_chance = weight.ln() + runs as f64 * (1.0 - goes_on).ln();
    for more in 0.. {
        budget.spend(1, 2000)?;
        makeups.push((counts(more), log_chance.exp()));
        let ratio = goes_on * (runs + more) as f64 / (more + 1) as f64;
        // The ratio only falls from here, so a geometric series bounds the rest.
        let rest = log_chance.exp() * ratio / (1.0 - ratio);
        if ratio < 1.0 && rest < TAIL / 16.0 {
            budget.omitted += rest;
            break;
        }
        log_chance += ratio.ln();
    }
    Ok(())
}
