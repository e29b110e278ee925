use std::ops::RangeInclusive;

use crate::Die;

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
