//! A pool's steps: reroll, explode, clamp, keep or drop, count.

use std::cell::Cell;
use std::ops::Range;

use super::{Roller, Trace};
use crate::faces::Role;
use crate::tree::{Edge, ExplodeStyle, Pool, Select, kept_ranks};
use crate::{Error, FaceSource};

thread_local! {
    static BUFFER: Cell<Vec<i64>> = const { Cell::new(Vec::new()) };
}

/// Lends an empty list whose memory is reused from roll to roll.
#[inline]
pub(crate) fn with_buffer<T>(work: impl FnOnce(&mut Vec<i64>) -> T) -> T {
    let mut buffer = BUFFER.take();
    buffer.clear();
    let result = work(&mut buffer);
    BUFFER.set(buffer);
    result
}

impl<F: FaceSource, R: Trace> Roller<'_, F, R> {
    #[inline(always)]
    pub(super) fn pool(&mut self, pool: &Pool, edge: Edge) -> Result<i64, Error> {
        let (count, selects) = pool.shape(edge);
        let total = if !R::RECORDS && selects.is_empty() && pool.has_plain_dice() {
            self.spend(count)?;
            self.faces.sum(pool.die, count)?
        } else {
            self.stepped_pool(pool, count, selects)?
        };
        if pool.leads {
            self.natural.get_or_insert(total as i32);
        }
        Ok(total)
    }

    #[inline(never)]
    fn stepped_pool(&mut self, pool: &Pool, count: u32, selects: &[Select]) -> Result<i64, Error> {
        let mut total = 0;
        match selects {
            [] if !R::RECORDS && pool.only_explodes() => total = self.exploding_sum(pool, count)?,
            [] => self.each_die(pool, count, |value| total += pool.score(value))?,
            // Advantage and "drop the lowest" need one running extreme, not a sorted list.
            [only] if !R::RECORDS && count > 0 && !pool.adds_dice() && takes_one_end(*only, count) => {
                let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
                self.each_die(pool, count, |value| {
                    (lowest, highest) = (lowest.min(value), highest.max(value));
                    total += pool.score(value);
                })?;
                let ranks = kept_ranks(selects, count as usize);
                total = match (ranks.len(), ranks.start) {
                    (1, 0) => pool.score(lowest),
                    (1, _) => pool.score(highest),
                    (_, 0) => total - pool.score(highest),
                    _ => total - pool.score(lowest),
                };
            }
            _ => with_buffer(|values| {
                self.each_die(pool, count, |value| values.push(value))?;
                let ranks = kept_ranks(selects, values.len());
                total = self.keep(values, ranks).iter().map(|value| pool.score(*value)).sum();
                Ok(())
            })?,
        }
        Ok(total)
    }

    /// With no other step, explosions need no branch that the processor could guess wrong.
    fn exploding_sum(&mut self, pool: &Pool, count: u32) -> Result<i64, Error> {
        let exploding = pool.explode.map(|explode| explode.on.faces(pool.die).into_inner());
        let ((lowest, highest), mut sum, mut left, mut die) =
            (exploding.unwrap_or((1, 0)), 0, count, pool.die);
        while left > 0 {
            let face = self.draw(die)?;
            let explodes = (lowest <= face) & (face <= highest);
            (sum, left) = (sum + face, left - u32::from(!explodes));
            die = die.playing(if explodes { Role::Extra } else { Role::Plain });
        }
        Ok(sum)
    }

    /// Rolls the dice, and hands over the value of each once it is rerolled, exploded and clamped.
    #[inline(always)]
    fn each_die(&mut self, pool: &Pool, count: u32, mut take: impl FnMut(i64)) -> Result<(), Error> {
        for _ in 0..count {
            let mut face = self.first_face(pool)?;
            let (mut value, mut faces) = (face, 1);
            while let Some(explode) = pool.explode.filter(|explode| explode.on.matches(face)) {
                if explode.style != ExplodeStyle::Compound {
                    take(self.settle(pool, value, faces));
                    (value, faces) = (-i64::from(explode.style == ExplodeStyle::Penetrate), 0);
                }
                face = self.draw(pool.die.playing(Role::Extra))?;
                value += face;
                faces += 1;
            }
            take(self.settle(pool, value, faces));
        }
        Ok(())
    }

    #[inline(always)]
    fn first_face(&mut self, pool: &Pool) -> Result<i64, Error> {
        let mut face = self.draw(pool.die)?;
        while let Some(reroll) = pool.reroll.filter(|reroll| reroll.on.matches(face)) {
            self.trace.discard();
            face = self.draw(pool.die.playing(Role::Reroll))?;
            if reroll.once {
                break;
            }
        }
        Ok(face)
    }

    #[inline(always)]
    fn settle(&mut self, pool: &Pool, value: i64, faces: usize) -> i64 {
        let value = pool.clamp(value);
        self.trace.settle(value, faces);
        value
    }

    /// The values of the given ranks, among the dice that were settled last.
    pub(crate) fn keep<'v>(&mut self, values: &'v mut [i64], ranks: Range<usize>) -> &'v [i64] {
        if ranks.len() < values.len() {
            self.trace.keep(values, ranks.clone());
            values.sort_unstable();
        }
        &values[ranks]
    }
}

/// Whether it keeps only the highest or lowest die, or drops only that one.
#[inline]
fn takes_one_end(select: Select, count: u32) -> bool {
    let kept = kept_ranks(&[select], count as usize).len();
    kept == 1 || (kept > 1 && kept + 1 == count as usize)
}
