//! Exact fractions, so that only a final total is ever rounded.

use std::cmp::Ordering;

use crate::{Error, ErrorKind};

/// In lowest terms, with a positive denominator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    numerator: i64,
    denominator: i64,
}

#[cold]
pub(crate) fn overflow() -> Error {
    Error::new(ErrorKind::Arithmetic, "The result is too large to hold (overflow).")
        .with_hint("Use smaller numbers.")
}

#[cold]
pub(crate) fn division_by_zero() -> Error {
    Error::new(ErrorKind::Arithmetic, "This is a division by zero.")
        .with_hint("Keep the divisor away from 0, as in `1d6/max(1d4-1,1)`.")
}

pub(crate) fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        // Wide division is several times slower, and rarely needed.
        let narrow = u64::try_from(a).ok().zip(u64::try_from(b).ok());
        (a, b) = (b, narrow.map_or_else(|| a % b, |(a, b)| (a % b).into()));
    }
    a
}

impl Ratio {
    pub const ZERO: Self = Self::whole(0);

    pub const fn whole(numerator: i64) -> Self {
        Self { numerator, denominator: 1 }
    }

    pub fn new(numerator: i128, denominator: i128) -> Result<Self, Error> {
        if denominator == 0 {
            return Err(division_by_zero());
        }
        let common = gcd(numerator.unsigned_abs(), denominator.unsigned_abs()) as i128 * denominator.signum();
        match (i64::try_from(numerator / common), i64::try_from(denominator / common)) {
            (Ok(numerator), Ok(denominator)) => Ok(Self { numerator, denominator }),
            _ => Err(overflow()),
        }
    }

    pub fn parts(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    #[inline]
    pub fn plus(self, other: Self) -> Result<Self, Error> {
        if self.denominator == 1 && other.denominator == 1 {
            return self.numerator.checked_add(other.numerator).map(Self::whole).ok_or_else(overflow);
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a * d + c * b, b * d)
    }

    #[inline]
    pub fn negated(self) -> Result<Self, Error> {
        let numerator = self.numerator.checked_neg().ok_or_else(overflow)?;
        Ok(Self { numerator, ..self })
    }

    pub fn times(self, other: Self) -> Result<Self, Error> {
        if self.denominator == 1 && other.denominator == 1 {
            return self.numerator.checked_mul(other.numerator).map(Self::whole).ok_or_else(overflow);
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a * c, b * d)
    }

    pub fn over(self, other: Self) -> Result<Self, Error> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a * d, b * c)
    }

    #[inline]
    pub fn floor(self) -> i64 {
        if self.denominator == 1 { self.numerator } else { self.numerator.div_euclid(self.denominator) }
    }

    pub fn ceil(self) -> i64 {
        self.floor() + i64::from(self.denominator != 1)
    }

    /// Halves go up: 2.5 is 3 and −2.5 is −2.
    pub fn round(self) -> i64 {
        let above_floor = self.numerator.rem_euclid(self.denominator);
        self.floor() + i64::from(above_floor >= self.denominator - above_floor)
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
