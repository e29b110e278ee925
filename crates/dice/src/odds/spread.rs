//! The distribution of any part of an expression, and arithmetic on it.

use super::budget::{Budget, WIDEST, too_complex};
use super::lattice::Lattice;
use crate::Error;
use crate::ratio::{Ratio, overflow};
use crate::tree::{Function, Operator};

/// The price of one exact fraction, made and sorted.
const FRACTION: usize = 350;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Spread {
    Dense(Lattice),
    /// Fractions, or whole numbers far apart, from the lowest.
    Sparse(Vec<(Ratio, f64)>),
}

impl Spread {
    pub fn whole(value: i64) -> Self {
        Self::Dense(Lattice::point(value, 1.0))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Dense(lattice) => lattice.chances.len(),
            Self::Sparse(points) => points.len(),
        }
    }

    pub fn into_points(self) -> Vec<(Ratio, f64)> {
        match self {
            Self::Dense(lattice) => {
                lattice.points().map(|(value, chance)| (Ratio::whole(value), chance)).collect()
            }
            Self::Sparse(points) => points,
        }
    }

    /// For a spread of whole numbers.
    pub fn into_totals(self) -> Vec<(i64, f64)> {
        let mut totals = Vec::with_capacity(self.len());
        match self {
            Self::Dense(lattice) => totals.extend(lattice.points()),
            Self::Sparse(points) => {
                totals.extend(points.into_iter().map(|(value, chance)| (value.floor(), chance)))
            }
        }
        totals
    }

    /// Takes points in any order, and is dense if they allow it.
    pub fn of(mut points: Vec<(Ratio, f64)>, budget: &mut Budget) -> Result<Self, Error> {
        points.retain(|(_, chance)| *chance > 0.0);
        let wholes = points.iter().map(|(value, chance)| (value.floor(), *chance));
        let (lowest, highest) =
            wholes.clone().fold((i64::MAX, i64::MIN), |(lo, hi), (v, _)| (lo.min(v), hi.max(v)));
        let is_close = highest.abs_diff(lowest) < (20 * points.len()).min(WIDEST) as u64;
        if is_close && points.iter().all(|(value, _)| value.parts().1 == 1) {
            return Lattice::gathered(wholes, budget).map(Self::Dense);
        }
        points.sort_unstable_by_key(|(value, _)| *value);
        points.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            kept.1 += if is_same { next.1 } else { 0.0 };
            is_same
        });
        Ok(Self::Sparse(points))
    }

    pub fn mapped(
        self,
        change: impl Fn(Ratio) -> Result<Ratio, Error>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        budget.spend(self.len(), FRACTION / 4)?;
        let points = self.into_points().into_iter().map(|(value, chance)| Ok((change(value)?, chance)));
        Self::of(points.collect::<Result<_, Error>>()?, budget)
    }

    pub fn floored(self, budget: &mut Budget) -> Result<Self, Error> {
        if matches!(self, Self::Dense(_)) {
            Ok(self)
        } else {
            self.mapped(|value| Function::Floor.of(value), budget)
        }
    }

    pub fn negated(self) -> Result<Self, Error> {
        match self {
            Self::Dense(mut lattice) => {
                lattice.lowest.checked_neg().ok_or_else(overflow)?;
                lattice.lowest = -lattice.highest() as i64;
                lattice.chances.reverse();
                Ok(Self::Dense(lattice))
            }
            Self::Sparse(points) => {
                let points = points.into_iter().rev().map(|(value, chance)| Ok((value.negated()?, chance)));
                points.collect::<Result<_, Error>>().map(Self::Sparse)
            }
        }
    }

    pub fn combined(self, operator: Operator, other: Self, budget: &mut Budget) -> Result<Self, Error> {
        match (self, operator, other) {
            (left, Operator::Plus, right) if right == Self::whole(0) => Ok(left),
            (left, Operator::Minus, right) => left.combined(Operator::Plus, right.negated()?, budget),
            (Self::Dense(left), Operator::Plus, Self::Dense(right)) => {
                left.plus(&right, budget).map(Self::Dense)
            }
            (left, _, right) => {
                let (left, right) = (left.into_points(), right.into_points());
                let pairs = Some(left.len() * right.len())
                    .filter(|pairs| *pairs <= WIDEST)
                    .ok_or_else(too_complex)?;
                budget.spend(pairs, FRACTION)?;
                let mut points = Vec::with_capacity(pairs);
                for (a, p) in left {
                    for (b, q) in &right {
                        points.push((operator.apply(a, *b)?, p * q));
                    }
                }
                Self::of(points, budget)
            }
        }
    }

    /// The `min` or `max` of two independent values, in one pass over both.
    pub fn extreme(self, function: Function, other: Self, budget: &mut Budget) -> Result<Self, Error> {
        if function == Function::Min {
            return self.negated()?.extreme(Function::Max, other.negated()?, budget)?.negated();
        }
        budget.spend(self.len() + other.len(), FRACTION / 2)?;
        let mut sides = [self, other].map(|spread| spread.into_points().into_iter().peekable());
        let (mut points, mut below) = (Vec::new(), [0.0; 2]);
        while let Some(value) = sides.iter_mut().filter_map(|side| Some(side.peek()?.0)).min() {
            let [p, q] =
                sides.each_mut().map(|side| side.next_if(|next| next.0 == value).map_or(0.0, |next| next.1));
            points.push((value, p * (below[1] + q) + q * below[0]));
            below = [below[0] + p, below[1] + q];
        }
        Self::of(points, budget)
    }
}
