use rollwright_dice::{Expression, Landing, Random, Term, Throw};

use crate::encounter::Event;
use crate::encounter::stage::{Purpose, Stage};
use crate::{Refusal, limits};

/// Rolls for totals, and notes nothing.
pub(super) struct Unrecorded<W> {
    pub random: fastrand::Rng,
    pub watch: W,
}

impl<W: FnMut(&Expression)> Stage for Unrecorded<W> {
    #[inline]
    fn throw<'a, T>(&mut self, throw: Throw<'a, T>, _: Purpose<'_>) -> Result<Landing, Refusal>
    where
        T: Iterator<Item = Term<'a>> + Clone,
    {
        (self.watch)(throw.expression());
        let landing = throw.land(&mut Random::new(|| self.random.u64(..)))?;
        Ok(Landing { total: limits::bounded(landing.total), ..landing })
    }

    #[inline]
    fn emit(&mut self, _: impl FnOnce() -> Event) {}

    fn event_count(&self) -> usize {
        0
    }

    fn emit_at(&mut self, _: usize, _: impl FnOnce() -> Event) {}
}
