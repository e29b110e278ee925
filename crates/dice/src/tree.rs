//! The parsed form of an expression, with the meaning of each step that rolling and odds share.

use std::ops::{Range, RangeInclusive};

use crate::ratio::Ratio;
use crate::{Die, Error};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Node {
    Whole(i64),
    /// `digits` with a point `places` from the right.
    Decimal {
        digits: i64,
        places: u32,
    },
    Dice(Pool),
    /// Rolemaster's `d100!`.
    OpenEnded,
    /// D6's `4D`. Die codes are gathered into one pool and never rolled alone.
    DieCode(u32),
    Negated(Box<Node>),
    /// Operators of one precedence, applied from left to right.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Call(Function, Vec<Node>),
    Group(Vec<Node>, Vec<Select>),
    Bracketed(Box<Node>),
    Labelled(Box<Node>, String),
}

impl Node {
    /// The first node that passes the test, in written order.
    pub fn find(&self, test: &impl Fn(&Node) -> bool) -> Option<&Node> {
        if test(self) {
            return Some(self);
        }
        match self {
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Labelled(inner, _) => inner.find(test),
            Self::Chain(first, rest) => {
                first.find(test).or_else(|| rest.iter().find_map(|(_, n)| n.find(test)))
            }
            Self::Call(_, items) | Self::Group(items, _) => items.iter().find_map(|item| item.find(test)),
            _ => None,
        }
    }

    pub fn find_pool_mut(&mut self, test: &impl Fn(&Pool) -> bool) -> Option<&mut Pool> {
        match self {
            Self::Dice(pool) => test(pool).then_some(pool),
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Labelled(inner, _) => {
                inner.find_pool_mut(test)
            }
            Self::Chain(first, rest) => {
                first.find_pool_mut(test).or_else(|| rest.iter_mut().find_map(|(_, n)| n.find_pool_mut(test)))
            }
            Self::Call(_, items) | Self::Group(items, _) => {
                items.iter_mut().find_map(|n| n.find_pool_mut(test))
            }
            _ => None,
        }
    }

    pub fn has_dice(&self) -> bool {
        self.find(&|node| matches!(node, Self::Dice(_) | Self::OpenEnded | Self::DieCode(_))).is_some()
    }
}

pub(crate) fn decimal(digits: i64, places: u32) -> Result<Ratio, Error> {
    Ratio::new(digits.into(), 10i128.pow(places))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

impl Operator {
    #[inline]
    pub fn apply(self, left: Ratio, right: Ratio) -> Result<Ratio, Error> {
        match self {
            Self::Plus => left.plus(right),
            Self::Minus => left.plus(right.negated()?),
            Self::Times => left.times(right),
            Self::Over => left.over(right),
        }
    }

    pub fn is_additive(self) -> bool {
        matches!(self, Self::Plus | Self::Minus)
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Plus => '+',
            Self::Minus => '-',
            Self::Times => '*',
            Self::Over => '/',
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Floor,
    Ceil,
    Round,
    Abs,
    Min,
    Max,
}

impl Function {
    pub const ALL: [Self; 6] = [Self::Floor, Self::Ceil, Self::Round, Self::Abs, Self::Min, Self::Max];

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
            Self::Abs => "abs",
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    pub fn takes_many(self) -> bool {
        matches!(self, Self::Min | Self::Max)
    }

    /// The result for the first argument alone.
    pub fn of(self, value: Ratio) -> Result<Ratio, Error> {
        Ok(match self {
            Self::Floor => Ratio::whole(value.floor()),
            Self::Ceil => Ratio::whole(value.ceil()),
            Self::Round => Ratio::whole(value.round()),
            Self::Abs if value < Ratio::ZERO => value.negated()?,
            Self::Abs | Self::Min | Self::Max => value,
        })
    }

    /// Takes one more argument of `min` or `max` into account.
    pub fn fold(self, so_far: Ratio, next: Ratio) -> Ratio {
        if self == Self::Min { so_far.min(next) } else { so_far.max(next) }
    }
}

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Compare {
    pub relation: Relation,
    pub point: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Compare {
    pub fn equal_to(point: i64) -> Self {
        Self { relation: Relation::Equal, point }
    }

    #[inline]
    pub fn matches(self, value: i64) -> bool {
        match self.relation {
            Relation::Equal => value == self.point,
            Relation::Below => value < self.point,
            Relation::AtMost => value <= self.point,
            Relation::Above => value > self.point,
            Relation::AtLeast => value >= self.point,
        }
    }

    pub fn is_strict(self) -> bool {
        matches!(self.relation, Relation::Below | Relation::Above)
    }

    /// The faces of `die` that match, which are always neighbours.
    pub fn faces(self, die: Die) -> RangeInclusive<i64> {
        let (from, to) = match self.relation {
            Relation::Equal => (self.point, self.point),
            Relation::Below => (i64::MIN, self.point.saturating_sub(1)),
            Relation::AtMost => (i64::MIN, self.point),
            Relation::Above => (self.point.saturating_add(1), i64::MAX),
            Relation::AtLeast => (self.point, i64::MAX),
        };
        from.max(die.lowest().into())..=to.min(die.highest().into())
    }

    pub fn face_count(self, die: Die) -> u32 {
        let faces = self.faces(die);
        if faces.is_empty() { 0 } else { (faces.end() - faces.start() + 1) as u32 }
    }
}
