use std::ops::Range;

use super::Compare;
use crate::Die;

/// Like dice and their steps, which run in the order of these fields.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Pool {
    pub count: u32,
    pub die: Die,
    pub reroll: Option<Reroll>,
    pub explode: Option<Explode>,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub selects: Vec<Select>,
    pub tally: Option<Tally>,
    /// The single d20 (d100 in Rolemaster) whose natural face matters, and that advantage doubles.
    pub leads: bool,
}

/// Whether a throw has advantage, disadvantage or both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Edge {
    pub advantage: bool,
    pub disadvantage: bool,
}

impl Pool {
    pub fn new(count: u32, die: Die) -> Self {
        let (reroll, explode, min, max, tally) = (None, None, None, None, None);
        Self { count, die, reroll, explode, min, max, selects: Vec::new(), tally, leads: false }
    }

    /// Whether each die is worth its face and no more.
    #[inline]
    pub fn has_plain_dice(&self) -> bool {
        self.explode.is_none() && self.counts_faces_as_they_fall()
    }

    /// Whether its total is the sum of every face, some of which explode.
    #[inline]
    pub fn only_explodes(&self) -> bool {
        self.explode.is_some_and(|explode| explode.style != ExplodeStyle::Penetrate)
            && self.counts_faces_as_they_fall()
    }

    #[inline]
    fn counts_faces_as_they_fall(&self) -> bool {
        self.reroll.is_none() && self.min.is_none() && self.max.is_none() && self.tally.is_none()
    }

    pub fn adds_dice(&self) -> bool {
        self.explode.is_some_and(|explode| explode.style != ExplodeStyle::Compound)
    }

    pub fn keeps_one_die(&self) -> bool {
        let dice = self.count as usize + if self.adds_dice() && self.count > 1 { 1000 } else { 0 };
        kept_ranks(&self.selects, dice).len() == 1
    }

    #[inline]
    pub fn clamp(&self, value: i64) -> i64 {
        value.max(self.min.unwrap_or(i64::MIN)).min(self.max.unwrap_or(i64::MAX))
    }

    /// What a kept die adds to the pool's total.
    #[inline]
    pub fn score(&self, value: i64) -> i64 {
        self.tally.map_or(value, |tally| tally.score(value))
    }

    /// How many dice are rolled and which are kept. A written `2d20kh1` is itself advantage, and cancels like one.
    #[inline]
    pub fn shape(&self, edge: Edge) -> (u32, &[Select]) {
        if !self.leads || edge == Edge::default() || self.die.sides() != 20 {
            return (self.count, &self.selects);
        }
        let kept_rank = kept_ranks(&self.selects, self.count as usize).start as u32;
        let written = Edge { advantage: kept_rank > 0, disadvantage: kept_rank + 1 < self.count };
        match (edge.advantage || written.advantage, edge.disadvantage || written.disadvantage) {
            (true, false) => (self.count.max(2), &[Select::KeepHighest(1)]),
            (false, true) => (self.count.max(2), &[Select::KeepLowest(1)]),
            _ => (1, &[]),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Reroll {
    pub on: Compare,
    pub once: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Explode {
    pub on: Compare,
    pub style: ExplodeStyle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExplodeStyle {
    Separate,
    Compound,
    Penetrate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tally {
    pub success: Compare,
    pub failure: Option<Compare>,
}

impl Tally {
    pub fn score(self, value: i64) -> i64 {
        i64::from(self.success.matches(value)) - i64::from(self.failure.is_some_and(|f| f.matches(value)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Select {
    KeepHighest(u32),
    KeepLowest(u32),
    DropHighest(u32),
    DropLowest(u32),
}

/// Of `count` values sorted from the lowest, those that every keep and drop leaves.
#[inline]
pub(crate) fn kept_ranks(selects: &[Select], count: usize) -> Range<usize> {
    selects.iter().fold(0..count, |Range { start, end }, select| {
        let at_most_all = |wanted: u32| (wanted as usize).min(end - start);
        match *select {
            Select::KeepHighest(n) => end - at_most_all(n)..end,
            Select::KeepLowest(n) => start..start + at_most_all(n),
            Select::DropHighest(n) => start..end - at_most_all(n),
            Select::DropLowest(n) => start + at_most_all(n)..end,
        }
    })
}
