//! Chances of neighbouring whole numbers, in one dense list. They needn't add up to 1.

use super::budget::{Budget, TAIL};
use crate::Error;

/// Past this width, even tails that end are trimmed.
const WIDE: usize = 4096;
/// Products of smaller chances would be subnormal, which processors are very slow at.
const NEGLIGIBLE: f64 = 1e-150;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Lattice {
    pub lowest: i64,
    pub chances: Vec<f64>,
}

#[inline]
pub(super) fn add_scaled(sums: &mut [f64], chances: &[f64], weight: f64) {
    sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance * weight);
}

impl Lattice {
    pub fn point(value: i64, chance: f64) -> Self {
        Self { lowest: value, chances: vec![chance] }
    }

    /// Adds up the chances of equal values.
    pub fn gathered(
        points: impl Iterator<Item = (i64, f64)> + Clone,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (lowest, highest, count) =
            points.clone().fold((i64::MAX, i64::MIN, 0), |(lowest, highest, count), (value, _)| {
                (lowest.min(value), highest.max(value), count + 1)
            });
        if count == 0 {
            return Ok(Self::default());
        }
        budget.spend(count, 20)?;
        let mut chances = budget.zeros(lowest.into(), highest.into())?;
        points.for_each(|(value, chance)| chances[(value - lowest) as usize] += chance);
        Ok(Self { lowest, chances })
    }

    /// The values that can come up, from the lowest.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + Clone {
        let possible = self.chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
        possible.map(|(place, chance)| (self.lowest + place as i64, *chance))
    }

    pub fn mapped(&self, value_of: impl Fn(i64) -> i64 + Clone, budget: &mut Budget) -> Result<Self, Error> {
        Self::gathered(self.points().map(move |(value, chance)| (value_of(value), chance)), budget)
    }

    pub fn highest(&self) -> i128 {
        i128::from(self.lowest) + self.chances.len() as i128 - 1
    }

    pub fn mass(&self) -> f64 {
        self.chances.iter().sum()
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        self.chances.iter_mut().for_each(|chance| *chance *= factor);
        self
    }

    /// One or the other: their chances add.
    pub fn or(self, other: &Self, budget: &mut Budget) -> Result<Self, Error> {
        if self.chances.is_empty() || other.chances.is_empty() {
            return Ok(if other.chances.is_empty() { self } else { other.clone() });
        }
        let lowest = self.lowest.min(other.lowest);
        let mut chances = budget.zeros(lowest.into(), self.highest().max(other.highest()))?;
        budget.spend(chances.len(), 2)?;
        for part in [&self, other] {
            add_scaled(&mut chances[(part.lowest - lowest) as usize..], &part.chances, 1.0);
        }
        Ok(Self { lowest, chances })
    }

    /// The sum of two independent values.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, Error> {
        if self.chances.is_empty() || other.chances.is_empty() {
            return Ok(Self::default());
        }
        let lowest = i128::from(self.lowest) + i128::from(other.lowest);
        let mut sums = budget.zeros(lowest, self.highest() + other.highest())?;
        // A window that held only zeros would keep a trace of rounding, and so invent a total.
        let can_slide =
            |(flat, uneven): &(&Self, &Self)| flat.is_flat() && !uneven.may_have_gap_of(flat.chances.len());
        if let Some((flat, uneven)) = [(other, self), (self, other)].into_iter().find(can_slide) {
            budget.spend(sums.len(), 4)?;
            slide(&mut sums, &uneven.chances, flat.chances.len(), flat.chances[0]);
        } else {
            let steps = |outer: &Self, inner: &Self| outer.points().count() * (inner.chances.len() + 8);
            let (outer, inner) =
                if steps(self, other) <= steps(other, self) { (self, other) } else { (other, self) };
            // Lists that outgrow the processor's nearest caches are slower to pass over.
            budget.spend(steps(outer, inner), if inner.chances.len() > 50_000 { 2 } else { 1 })?;
            for (value, weight) in outer.points() {
                add_scaled(&mut sums[(value - outer.lowest) as usize..], &inner.chances, weight);
            }
        }
        let sum = Self { lowest: lowest as i64, chances: sums };
        let cut = if sum.chances.len() > WIDE { TAIL / 1e4 } else { NEGLIGIBLE };
        Ok(sum.trimmed(cut, budget))
    }

    fn may_have_gap_of(&self, width: usize) -> bool {
        self.chances.iter().step_by(width).any(|chance| *chance == 0.0)
    }

    fn is_flat(&self) -> bool {
        self.chances.len() > 3 && self.chances.iter().all(|chance| *chance == self.chances[0])
    }

    /// The sum of `count` independent values like this one. `endless` allows its far tail to be cut as it grows.
    pub fn times(&self, count: usize, endless: bool, budget: &mut Budget) -> Result<Self, Error> {
        if count <= 1 {
            return Ok(if count == 0 { Self::point(0, 1.0) } else { self.clone() });
        }
        if self.is_flat() {
            return (1..count).try_fold(self.clone(), |sum, _| sum.plus(self, budget));
        }
        let mut sum = self.clone();
        for bit in (0..count.ilog2()).rev() {
            let omitted_before = budget.omitted;
            sum = sum.plus(&sum, budget)?;
            if count >> bit & 1 == 1 {
                sum = sum.plus(self, budget)?;
            }
            // What is cut now goes missing from every copy that this sum is doubled into.
            let copies = (1u64 << bit) as f64;
            if endless {
                sum = sum.cut_above(TAIL / 32.0 / copies, budget);
            }
            budget.omitted += (budget.omitted - omitted_before) * (copies - 1.0);
        }
        Ok(sum)
    }

    /// Zero or more of these values in a row, where `self` holds the chance of going on by each.
    /// Runs so long that less than `cut` is left are left out, and that rest is returned too.
    pub fn repeated(&self, cut: f64, budget: &mut Budget) -> Result<(Self, f64), Error> {
        let goes_on = self.mass();
        let (mut runs, mut run, mut rest) = (Self::point(0, 1.0), self.clone(), goes_on);
        while rest > cut {
            runs = runs.or(&run, budget)?;
            rest *= goes_on;
            if rest > cut {
                run = run.plus(self, budget)?;
            }
        }
        Ok((runs, rest))
    }

    fn cut_above(mut self, cut: f64, budget: &mut Budget) -> Self {
        let mut lost = 0.0;
        while let Some(last) = self.chances.pop_if(|last| lost + *last <= cut) {
            lost += last;
        }
        budget.omitted += lost;
        self
    }

    /// Without as much of either end as comes to `cut`.
    pub fn trimmed(self, cut: f64, budget: &mut Budget) -> Self {
        let (mut trimmed, mut lost, mut count) = (self.cut_above(cut, budget), 0.0, 0);
        while let Some(first) = trimmed.chances.get(count).filter(|first| lost + **first <= cut) {
            (lost, count) = (lost + first, count + 1);
        }
        trimmed.chances.drain(..count);
        trimmed.lowest = trimmed.lowest.saturating_add(count as i64);
        budget.omitted += lost;
        trimmed
    }
}

/// Adds a fair die by a sliding window. Each half is summed from its own end, where the chances are smallest,
/// so that they aren't lost in the rounding of larger ones.
fn slide(sums: &mut [f64], chances: &[f64], sides: usize, each: f64) {
    let (last_sum, last) = (sums.len() - 1, chances.len() - 1);
    let (mut rising, mut falling) = (0.0f64, 0.0f64);
    for step in 0..sums.len().div_ceil(2) {
        let at = |place: Option<usize>| {
            place.filter(|place| *place <= last).map_or((0.0, 0.0), |p| (chances[p], chances[last - p]))
        };
        let (entering, leaving) = (at(Some(step)), at(step.checked_sub(sides)));
        rising += entering.0 - leaving.0;
        falling += entering.1 - leaving.1;
        (sums[step], sums[last_sum - step]) = (rising.max(0.0) * each, falling.max(0.0) * each);
    }
}

/// The chance of each number of successes in `trials`, worked outward from the likeliest so that none underflows
/// needlessly.
pub(super) fn binomial(trials: usize, success: f64, chances: &mut Vec<f64>) {
    chances.clear();
    chances.resize(trials + 1, 0.0);
    let likeliest = (((trials + 1) as f64 * success) as usize).min(trials);
    chances[likeliest] = 1.0;
    if success >= 1.0 {
        return;
    }
    let (ratio, mut chance) = (success / (1.0 - success), 1.0);
    for (count, slot) in chances.iter_mut().enumerate().skip(likeliest + 1) {
        chance *= ratio * (trials + 1 - count) as f64 / count as f64;
        if chance < NEGLIGIBLE {
            break;
        }
        *slot = chance;
    }
    chance = 1.0;
    for count in (0..likeliest).rev() {
        chance *= (count + 1) as f64 / (ratio * (trials - count) as f64);
        if chance < NEGLIGIBLE {
            break;
        }
        chances[count] = chance;
    }
    let scale = 1.0 / chances.iter().sum::<f64>();
    chances.iter_mut().for_each(|chance| *chance *= scale);
}
