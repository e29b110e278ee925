//! Die codes and their wild dice.

use super::Rules;
use crate::faces::Role;
use crate::ratio::overflow;
use crate::roll::{Roller, Trace, with_buffer};
use crate::tree::{Node, Operator};
use crate::{Die, Error, ErrorKind, FaceSource};

pub(crate) const D6: Die = Die::with_sides(6);

/// One pool: `4D+2-1D` is 3 dice and 2 pips. Only a term that is added to a roll can have fewer than 1 die.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DieCode {
    pub dice: i64,
    pub pips: i64,
}

impl DieCode {
    /// Gathers a sum of die codes and whole numbers. Anything else gives `None`.
    pub fn gather(node: &Node) -> Option<Self> {
        let add = |sum: Self, (operator, node): &(Operator, Node)| {
            let next = match operator {
                Operator::Plus => Self::gather(node)?,
                Operator::Minus => Self::gather(node)?.negated()?,
                Operator::Times | Operator::Over => return None,
            };
            Some(Self { dice: sum.dice + next.dice, pips: sum.pips.checked_add(next.pips)? })
        };
        match node {
            Node::Whole(pips) => Some(Self { dice: 0, pips: *pips }),
            Node::DieCode(dice) => Some(Self { dice: (*dice).into(), pips: 0 }),
            Node::Negated(inner) => Self::gather(inner)?.negated(),
            Node::Labelled(inner, _) => Self::gather(inner),
            Node::Chain(first, rest) => rest.iter().try_fold(Self::gather(first)?, add),
            _ => None,
        }
    }

    fn negated(self) -> Option<Self> {
        Some(Self { dice: -self.dice, pips: self.pips.checked_neg()? })
    }

    pub fn check(self, rules: &Rules) -> Result<(), Error> {
        if self.dice < 1 {
            return Err(Error::new(
                ErrorKind::Notation,
                format!("This pool comes to {}D, below 1D.", self.dice),
            )
            .with_hint("Leave at least one die, as in `1D`."));
        }
        if rules.wild_dice > self.dice {
            let cause = format!("A pool of {}D can't have {} wild dice.", self.dice, rules.wild_dice);
            return Err(Error::new(ErrorKind::Options, cause).with_hint(format!("Use 0 to {}.", self.dice)));
        }
        Ok(())
    }

    /// How many dice are wild and how many ordinary. Dice that are taken away are never wild.
    pub fn split(self, rules: &Rules) -> (usize, usize) {
        let wild = rules.wild_dice.min(self.dice.max(0));
        (wild as usize, (self.dice.abs() - wild) as usize)
    }
}

impl<F: FaceSource, R: Trace> Roller<'_, F, R> {
    pub(crate) fn die_code(&mut self, code: DieCode, rules: &Rules, critical: bool) -> Result<i64, Error> {
        let mut sum = 0;
        for _ in 0..=u8::from(critical) {
            sum += self.wild_pool(code, rules)?;
            self.trace.end_term();
        }
        (sum * code.dice.signum()).checked_add(code.pips).ok_or_else(overflow)
    }

    fn wild_pool(&mut self, code: DieCode, rules: &Rules) -> Result<i64, Error> {
        let (wild, ordinary) = code.split(rules);
        let (mut sum, mut fumbles) = (0, 0);
        for _ in 0..wild {
            let mut face = self.draw(D6.playing(Role::Wild))?;
            if face == 1 && rules.allow_fumble {
                fumbles += 1;
                self.trace.discard();
                continue;
            }
            sum += face;
            while face == 6 {
                face = self.draw(D6.playing(Role::WildAgain))?;
                sum += face;
            }
        }
        with_buffer(|faces| {
            for _ in 0..ordinary {
                let face = self.draw(D6)?;
                self.trace.settle(face, 1);
                faces.push(face);
            }
            Ok(sum + self.keep(faces, 0..ordinary.saturating_sub(fumbles)).iter().sum::<i64>())
        })
    }
}
