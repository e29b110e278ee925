//! A count, a `d` and the sides.

use super::cursor::Cursor;
use super::{Parser, comment, note};
use crate::rulesets::rolemaster::PERCENTILE;
use crate::tree::{Compare, Explode, ExplodeStyle, Node, Pool};
use crate::{Die, Error, Ruleset};

const MAX_DICE: i64 = 1000;
const MAX_SIDES: i64 = 1_000_000;

/// Whether sides stand at `cursor`, which is just after a `d`. `spaced` is whether a space came before the `d`.
fn has_sides(cursor: Cursor<'_>, spaced: bool) -> bool {
    let mut sides = cursor.after_spaces();
    let spaced = spaced || sides.at > cursor.at;
    match sides.peek() {
        Some('0'..='9' | '%') => true,
        // With a space nearby, this may be a comment such as "fire".
        Some('f') => {
            sides.advance();
            !spaced || !sides.at_letter() || comment::is_steps(&sides.text[sides.next_token()])
        }
        _ => false,
    }
}

impl Parser<'_> {
    pub(super) fn sides_follow(&self) -> bool {
        let mut ahead = self.cursor.after_spaces();
        let spaced = ahead.at > self.cursor.at;
        ahead.eat('d') && has_sides(ahead, spaced)
    }

    /// Dice, if a `d` comes next that isn't the start of a word.
    pub(super) fn dice(&mut self, start: usize, count: Option<i64>) -> Result<Option<Node>, Error> {
        let mut ahead = self.cursor.after_spaces();
        let spaced = ahead.at > self.cursor.at;
        if !ahead.eat('d') {
            return Ok(None);
        }
        let has_sides = has_sides(ahead, spaced);
        if !has_sides && ahead.at_letter() && (spaced || count.is_none()) {
            return Ok(None);
        }
        self.cursor = ahead;
        self.write_dice(start, count.unwrap_or(1))?;
        if !has_sides {
            return self.die_code_term(start, count).map(Some);
        }
        let mut pool = Pool::new(count.unwrap_or(1) as u32, self.die(start)?);
        let steps_start = self.cursor.at;
        self.steps(&mut pool)?;
        self.check_steps(&pool, start, steps_start)?;
        Ok(Some(self.in_ruleset(pool)))
    }

    pub(super) fn write_dice(&mut self, start: usize, count: i64) -> Result<(), Error> {
        self.dice_written = self.dice_written.saturating_add(count);
        if self.dice_written > MAX_DICE {
            let cause = "An expression can have at most 1,000 dice.";
            return Err(self.cursor.past_limit(start, cause, "Split it into several rolls."));
        }
        Ok(())
    }

    fn die(&mut self, start: usize) -> Result<Die, Error> {
        self.cursor.skip_spaces();
        if self.cursor.eat('%') {
            return Ok(PERCENTILE);
        }
        if self.cursor.eat('f') {
            return Ok(Die::FATE);
        }
        match self.cursor.number()? {
            Some(sides @ 1..=MAX_SIDES) => Ok(Die::with_sides(sides as u32)),
            Some(0) | None => {
                Err(self.cursor.refuse(start, "A die with no sides can't be rolled.", "Try `1d6`."))
            }
            Some(_) => Err(self.cursor.past_limit(
                start,
                "A die can have at most 1,000,000 sides.",
                "Use a smaller die.",
            )),
        }
    }

    fn die_code_term(&mut self, start: usize, count: Option<i64>) -> Result<Node, Error> {
        let span = start..self.cursor.at;
        if self.cursor.after_spaces().peek() == Some('(') {
            let cause = "A die's sides must be a plain whole number, not a computed one.";
            return Err(self.cursor.refuse(
                start,
                cause,
                "Work them out first, then write them, as in `1d8`.",
            ));
        }
        match count {
            Some(_)
                if self.ruleset == Ruleset::D6
                    && (self.cursor.at_letter() || self.cursor.peek() == Some('!')) =>
            {
                Err(self.misplaced_die_code(span))
            }
            Some(count) if self.ruleset == Ruleset::D6 => {
                self.first_die_code.get_or_insert(span);
                Ok(Node::DieCode(count as u32))
            }
            Some(count) => {
                let hint =
                    format!("Write `{count}d6`. Die codes such as `{count}D` belong to the D6 ruleset.");
                Err(self.cursor.refuse(start, "These dice have no sides.", hint))
            }
            None => Err(self.cursor.refuse(start, "This die has no count and no sides.", "Try `1d6`.")),
        }
    }

    fn in_ruleset(&mut self, pool: Pool) -> Node {
        match self.ruleset {
            Ruleset::Rolemaster if pool.die == PERCENTILE && pool.explode.is_some() => {
                let explode = Some(Explode { on: Compare::equal_to(100), style: ExplodeStyle::Separate });
                if pool == (Pool { explode, ..Pool::new(1, PERCENTILE) }) {
                    self.open_ended = true;
                    return Node::OpenEnded;
                }
                self.note(note::NOT_OPEN_ENDED);
            }
            // One exploding die is what a Character Point buys, and no slip for a die code.
            Ruleset::D6
                if pool.explode.is_some()
                    && pool == (Pool { explode: pool.explode, ..Pool::new(1, pool.die) }) => {}
            Ruleset::D6 if pool.die.sides() == 6 => self.note(note::NO_WILD_DIE),
            _ => {}
        }
        Node::Dice(pool)
    }
}
