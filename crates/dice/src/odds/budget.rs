//! Every step is priced before it is taken, so that no expression takes long or much memory.

use crate::{Error, ErrorKind};

/// In multiply-and-adds over neighbouring floats, the cheapest kind of step. Other prices are multiples of it.
const WORK: usize = 1_000_000_000;
/// The most totals that any one distribution may span.
pub(super) const WIDEST: usize = 1 << 21;
/// The chance that one dice term may leave out. A roll has too few terms for these to add up to 1e-12.
pub(super) const TAIL: f64 = 1e-15;

pub(super) struct Budget {
    work_left: usize,
    pub omitted: f64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { work_left: WORK, omitted: 0.0 }
    }
}

#[cold]
pub(super) fn too_complex() -> Error {
    Error::new(ErrorKind::TooComplex, "The exact odds of this roll are past the budget for computing them.")
        .with_hint("It can still be rolled. For odds, use fewer or smaller dice.")
}

impl Budget {
    pub fn spend(&mut self, steps: usize, price: usize) -> Result<(), Error> {
        self.work_left = self.work_left.checked_sub(steps.saturating_mul(price)).ok_or_else(too_complex)?;
        Ok(())
    }

    /// Pays for totals that stay in memory while others are worked out.
    pub fn hold(&mut self, totals: usize) -> Result<(), Error> {
        self.spend(totals, 100)
    }

    /// Pays for a fresh list of chances, from `lowest` to `highest`.
    pub fn zeros(&mut self, lowest: i128, highest: i128) -> Result<Vec<f64>, Error> {
        let fits = |end| i64::try_from(end).is_ok();
        if !fits(lowest) || !fits(highest) {
            return Err(crate::ratio::overflow());
        }
        let len = usize::try_from(highest - lowest + 1)
            .ok()
            .filter(|len| *len <= WIDEST)
            .ok_or_else(too_complex)?;
        self.spend(len + 60, 2)?;
        Ok(vec![0.0; len])
    }
}
