//! What is noted down while rolling, for the breakdown and the list of dice.

use std::ops::Range;

use super::DieRoll;
use crate::Die;
use crate::ratio::Ratio;

/// Hears of each step of a roll. The defaults note nothing and compile away.
pub(crate) trait Trace {
    const RECORDS: bool;

    fn face(&mut self, _die: Die, _face: i32) {}
    /// The last face doesn't count.
    fn discard(&mut self) {}
    /// The last `faces` faces make one die, worth `value`.
    fn settle(&mut self, _value: i64, _faces: usize) {}
    /// Of the dice settled last, which have these values, only these ranks count.
    fn keep(&mut self, _values: &[i64], _ranks: Range<usize>) {}
    fn end_term(&mut self) {}
    fn end_attempt(&mut self, _attempt: Attempt) {}
    fn face_count(&self) -> usize {
        0
    }
    fn begin_group(&mut self) -> usize {
        0
    }
    fn end_group(&mut self, _group: usize, _totals: &[Ratio], _faces: &[Range<usize>], _ranks: Range<usize>) {
    }
}

pub(super) struct Unrecorded;

impl Trace for Unrecorded {
    const RECORDS: bool = false;
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Attempt {
    pub total: i64,
    pub bonus: i64,
}

/// A die as the pool counts it. A compounded one has several faces.
pub(super) struct Settled {
    pub value: i64,
    pub kept: bool,
    pub faces: Range<usize>,
}

#[derive(Default)]
pub(super) struct Record {
    pub faces: Vec<DieRoll>,
    pub settled: Vec<Settled>,
    /// Where each dice term ends in `faces` and in `settled`.
    pub term_ends: Vec<(usize, usize)>,
    /// For each group in the order begun, which of its items were kept.
    pub groups: Vec<Vec<bool>>,
    pub first_attempt: Option<Attempt>,
    pub retry: Option<Attempt>,
    step: u32,
}

impl Record {
    pub fn new() -> Self {
        const USUAL_FACES: usize = 16;
        Self {
            faces: Vec::with_capacity(USUAL_FACES),
            settled: Vec::with_capacity(USUAL_FACES),
            ..Self::default()
        }
    }

    fn strike(&mut self, faces: Range<usize>) {
        self.faces[faces].iter_mut().for_each(|face| face.kept = false);
    }
}

impl Trace for Record {
    const RECORDS: bool = true;

    fn face(&mut self, die: Die, face: i32) {
        self.step += 1;
        let is_retry = self.first_attempt.is_some();
        self.faces.push(DieRoll { die, face, kept: true, step: self.step, is_retry });
    }

    fn discard(&mut self) {
        self.strike(self.faces.len() - 1..self.faces.len());
    }

    fn settle(&mut self, value: i64, faces: usize) {
        self.settled.push(Settled { value, kept: true, faces: self.faces.len() - faces..self.faces.len() });
    }

    fn keep(&mut self, values: &[i64], ranks: Range<usize>) {
        let first = self.settled.len() - values.len();
        for (index, _) in (first..).zip(kept_flags(values, ranks)).filter(|(_, kept)| !kept) {
            self.settled[index].kept = false;
            self.strike(self.settled[index].faces.clone());
        }
    }

    fn end_term(&mut self) {
        self.term_ends.push((self.faces.len(), self.settled.len()));
    }

    fn end_attempt(&mut self, attempt: Attempt) {
        self.step = 0;
        *if self.first_attempt.is_none() { &mut self.first_attempt } else { &mut self.retry } = Some(attempt);
    }

    fn face_count(&self) -> usize {
        self.faces.len()
    }

    fn begin_group(&mut self) -> usize {
        self.groups.push(Vec::new());
        self.groups.len() - 1
    }

    fn end_group(&mut self, group: usize, totals: &[Ratio], faces: &[Range<usize>], ranks: Range<usize>) {
        let flags = kept_flags(totals, ranks);
        faces
            .iter()
            .zip(&flags)
            .filter(|(_, kept)| !**kept)
            .for_each(|(faces, _)| self.strike(faces.clone()));
        self.groups[group] = flags;
    }
}

/// Which values hold the given ranks. Among equals, those rolled first are kept.
fn kept_flags<V: Ord + Copy>(values: &[V], ranks: Range<usize>) -> Vec<bool> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|index| values[*index]);
    let (mut flags, mut rank) = (vec![false; values.len()], 0);
    for equals in order.chunk_by(|a, b| values[*a] == values[*b]) {
        let kept = (rank + equals.len()).min(ranks.end).saturating_sub(rank.max(ranks.start));
        equals[..kept].iter().for_each(|index| flags[*index] = true);
        rank += equals.len();
    }
    flags
}
