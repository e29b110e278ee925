//! The open-ended percentile roll, its outcomes and the retry.

use crate::faces::Role;
use crate::roll::{Roller, Trace};
use crate::{Die, Error, FaceSource};

pub(crate) const PERCENTILE: Die = Die::with_sides(100);
/// From this face up, an open-ended roll goes on.
pub(crate) const OPEN_FROM: i64 = 96;
pub(crate) const UNUSUAL_FACES: [i32; 2] = [66, 100];

/// How an open-ended Rolemaster roll went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// −26 or less.
    SpectacularFailure,
    /// −25 to 4.
    AbsoluteFailure,
    /// 5 to 75.
    Failure,
    /// 76 to 90.
    PartialSuccess,
    /// 91 to 110.
    NearSuccess,
    /// 111 to 175.
    Success,
    /// 176 or more.
    AbsoluteSuccess,
}

impl Outcome {
    /// From the worst.
    pub const ALL: [Self; 7] = [
        Self::SpectacularFailure,
        Self::AbsoluteFailure,
        Self::Failure,
        Self::PartialSuccess,
        Self::NearSuccess,
        Self::Success,
        Self::AbsoluteSuccess,
    ];

    /// The outcome of a final total.
    pub fn of(total: i64) -> Self {
        match total {
            ..=-26 => Self::SpectacularFailure,
            -25..=4 => Self::AbsoluteFailure,
            5..=75 => Self::Failure,
            76..=90 => Self::PartialSuccess,
            91..=110 => Self::NearSuccess,
            111..=175 => Self::Success,
            176.. => Self::AbsoluteSuccess,
        }
    }
}

/// What a second attempt gains, if a first attempt with this total earns one.
pub(crate) fn retry_bonus(total: i64) -> Option<i64> {
    match Outcome::of(total) {
        Outcome::PartialSuccess => Some(5),
        Outcome::NearSuccess => Some(10),
        _ => None,
    }
}

impl<F: FaceSource, R: Trace> Roller<'_, F, R> {
    pub(crate) fn open_ended(&mut self, fumble_range: i64) -> Result<i64, Error> {
        let first = self.draw(PERCENTILE.playing(Role::OpenEnded))?;
        self.natural.get_or_insert(first as i32);
        let (role, sign) = match first {
            OPEN_FROM.. => (Role::OpenEndedHigh, 1),
            _ if first <= fumble_range => (Role::OpenEndedLow, -1),
            _ => return Ok(first),
        };
        let mut total = first;
        loop {
            let face = self.draw(PERCENTILE.playing(role))?;
            total += sign * face;
            if face < OPEN_FROM {
                return Ok(total);
            }
        }
    }
}
