//! Rolling. One walk over the tree serves a bare total and a full record, so the two can't disagree.

mod breakdown;
mod pool;
mod record;
mod result;

use std::cell::RefCell;

pub(crate) use pool::with_buffer;
pub(crate) use record::Trace;
pub use result::{DieRoll, Flag, Landing, Roll};

use crate::ratio::{Ratio, overflow};
use crate::rulesets::{Rules, rolemaster};
use crate::throw::Twist;
use crate::tree::{Node, decimal, kept_ranks};
use crate::{Die, Error, ErrorKind, Expression, FaceList, FaceSource, Options, Term, Throw};
use record::{Attempt, Record, Unrecorded};

const MAX_FACES: u32 = 10_000;

thread_local! {
    /// For the totals of groups, which can nest.
    static SPARE_LISTS: RefCell<Vec<Vec<Ratio>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) struct Roller<'a, F, R> {
    faces: &'a mut F,
    faces_left: u32,
    pub trace: R,
    pub natural: Option<i32>,
}

#[inline]
pub(crate) fn unrecorded<'a, T>(throw: &Throw<'a, T>, faces: &mut impl FaceSource) -> Result<Landing, Error>
where
    T: Iterator<Item = Term<'a>> + Clone,
{
    Roller::new(faces, Unrecorded).throw(throw)
}

pub(crate) fn recorded<'a, T>(throw: &Throw<'a, T>, faces: &mut impl FaceSource) -> Result<Roll, Error>
where
    T: Iterator<Item = Term<'a>> + Clone,
{
    let mut roller = Roller::new(faces, Record::new());
    let landing = roller.throw(throw)?;
    let breakdown = breakdown::write(throw, &roller.trace, landing.total);
    Ok(Roll::new(throw.expression, roller.trace, landing, breakdown))
}

/// The value of a node that has no dice.
pub(crate) fn constant(node: &Node) -> Option<Result<Ratio, Error>> {
    (!node.has_dice()).then(|| {
        let rules = Options::default().checked()?;
        Roller::new(&mut FaceList::new(&[]), Unrecorded).value(node, &rules, Twist::default())
    })
}

#[cold]
fn too_many_faces() -> Error {
    Error::new(ErrorKind::Limit, "This roll went past the limit of 10,000 faces.")
        .with_hint("Use fewer dice, or let fewer faces explode or reroll.")
}

impl<'f, F: FaceSource, R: Trace> Roller<'f, F, R> {
    #[inline]
    fn new(faces: &'f mut F, trace: R) -> Self {
        Self { faces, faces_left: MAX_FACES, trace, natural: None }
    }

    #[inline]
    fn throw<'a, T: Iterator<Item = Term<'a>> + Clone>(
        &mut self,
        throw: &Throw<'a, T>,
    ) -> Result<Landing, Error> {
        let mut may_retry = throw.expression.open_ended && throw.expression.rules.auto_retry;
        let mut bonus = 0;
        loop {
            let total = self.attempt(throw)?;
            self.trace.end_attempt(Attempt { total, bonus });
            match rolemaster::retry_bonus(total) {
                Some(earned) if may_retry => (bonus, may_retry, self.natural) = (earned, false, None),
                _ => {
                    let total = total.checked_add(bonus).ok_or_else(overflow)?;
                    return Ok(Landing { total, natural: self.natural });
                }
            }
        }
    }

    #[inline]
    fn attempt<'a, T: Iterator<Item = Term<'a>> + Clone>(
        &mut self,
        throw: &Throw<'a, T>,
    ) -> Result<i64, Error> {
        let Expression { root, rules, .. } = throw.expression;
        let mut total = match throw.pool() {
            Some(code) => self.die_code(code, rules, throw.twist.critical)?,
            None => self.value(root, rules, throw.twist)?.floor(),
        };
        let natural = self.natural;
        for term in throw.terms.clone() {
            let value = match (term, throw.joining(term)) {
                (_, Some(code)) => code.pips,
                (Term::Number(number, _), None) => number,
                (Term::Dice(dice, _), None) => match dice.die_code {
                    Some(code) => self.die_code(code, &dice.rules, false)?,
                    None => self.value(&dice.root, &dice.rules, Twist::default())?.floor(),
                },
            };
            total = total.checked_add(value).ok_or_else(overflow)?;
        }
        self.natural = natural;
        total.checked_add(rules.situational).ok_or_else(overflow)
    }

    /// Numbers and dice, which are most nodes, are handled without a call.
    #[inline(always)]
    fn value(&mut self, node: &Node, rules: &Rules, twist: Twist) -> Result<Ratio, Error> {
        match node {
            Node::Whole(number) => Ok(Ratio::whole(*number)),
            Node::Dice(pool) => self.term(twist, |roller| roller.pool(pool, twist.edge)),
            _ => self.compound_value(node, rules, twist),
        }
    }

    fn compound_value(&mut self, node: &Node, rules: &Rules, twist: Twist) -> Result<Ratio, Error> {
        match node {
            Node::Chain(first, rest) => {
                let mut value = self.value(first, rules, twist)?;
                for (operator, node) in rest {
                    value = operator.apply(value, self.value(node, rules, twist)?)?;
                }
                Ok(value)
            }
            _ => self.rare_value(node, rules, twist),
        }
    }

    #[inline(never)]
    fn rare_value(&mut self, node: &Node, rules: &Rules, twist: Twist) -> Result<Ratio, Error> {
        let mut value_of = |node: &Node| self.value(node, rules, twist);
        match node {
            Node::Whole(_) | Node::Dice(_) | Node::Chain(..) => value_of(node),
            Node::Decimal { digits, places } => decimal(*digits, *places),
            Node::DieCode(_) => Ok(Ratio::ZERO),
            Node::Negated(inner) => value_of(inner)?.negated(),
            Node::Bracketed(inner) | Node::Labelled(inner, _) => value_of(inner),
            Node::Call(function, arguments) => {
                let first = function.of(value_of(&arguments[0])?)?;
                arguments[1..]
                    .iter()
                    .try_fold(first, |so_far, next| Ok(function.fold(so_far, value_of(next)?)))
            }
            Node::OpenEnded => self.term(twist, |roller| roller.open_ended(rules.fumble_range)),
            Node::Group(items, selects) => {
                let (mut totals, mut faces) =
                    (SPARE_LISTS.with_borrow_mut(Vec::pop).unwrap_or_default(), Vec::new());
                let group = self.trace.begin_group();
                for item in items {
                    let first_face = self.trace.face_count();
                    totals.push(self.value(item, rules, twist)?);
                    faces.extend(R::RECORDS.then(|| first_face..self.trace.face_count()));
                }
                let ranks = kept_ranks(selects, totals.len());
                self.trace.end_group(group, &totals, &faces, ranks.clone());
                totals.sort_unstable();
                let sum = totals[ranks].iter().try_fold(Ratio::ZERO, |sum, total| sum.plus(*total));
                totals.clear();
                SPARE_LISTS.with_borrow_mut(|spare| spare.push(totals));
                sum
            }
        }
    }

    /// Rolls a dice term: twice on a critical.
    #[inline(always)]
    fn term(&mut self, twist: Twist, roll: impl Fn(&mut Self) -> Result<i64, Error>) -> Result<Ratio, Error> {
        let mut sum = 0;
        for _ in 0..=u8::from(twist.critical) {
            sum += roll(self)?;
            self.trace.end_term();
        }
        Ok(Ratio::whole(sum))
    }

    #[inline]
    fn spend(&mut self, faces: u32) -> Result<(), Error> {
        self.faces_left = self.faces_left.checked_sub(faces).ok_or_else(too_many_faces)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn draw(&mut self, die: Die) -> Result<i64, Error> {
        self.spend(1)?;
        let face = self.faces.face(die)?;
        self.trace.face(die, face);
        Ok(face.into())
    }
}
