//! Writes a roll's arithmetic, by walking the tree again beside the record of its faces.

use std::fmt::Write;

use super::record::{Attempt, Record, Settled};
use crate::faces::Role;
use crate::rulesets::d6::DieCode;
use crate::tree::{Node, Operator, Pool};
use crate::{DieRoll, Expression, Ruleset, Term, Throw};

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// `3 + 4 = 7`
    Wide,
    /// `42+50=92`, as Rolemaster players write it.
    Tight,
    /// `(05) -87 +50 = -32`, for a Rolemaster roll that went low.
    Signed,
}

struct Writer<'r> {
    text: String,
    record: &'r Record,
    spacing: Spacing,
    /// How many times each dice term was rolled.
    repeats: usize,
    next_term: usize,
    next_group: usize,
}

pub(super) fn write<'a, T>(throw: &Throw<'a, T>, record: &Record, total: i64) -> String
where
    T: Iterator<Item = Term<'a>> + Clone,
{
    let text = String::with_capacity(32 + 5 * record.faces.len());
    let mut writer = Writer { text, record, spacing: Spacing::Wide, repeats: 1, next_term: 0, next_group: 0 };
    if let Some(first) = record.first_attempt {
        writer.attempt(throw, first, false);
    }
    if let Some(retry) = record.retry {
        writer.display(format_args!("; retry(+{}): ", retry.bonus));
        writer.attempt(throw, retry, true);
        writer.display(format_args!("; final={total}"));
    }
    writer.text
}

impl<'r> Writer<'r> {
    fn attempt<'a, T>(&mut self, throw: &Throw<'a, T>, attempt: Attempt, is_retry: bool)
    where
        T: Iterator<Item = Term<'a>> + Clone,
    {
        let Expression { root, rules, .. } = throw.expression;
        let went_low = |face: &DieRoll| face.is_retry == is_retry && face.die.role == Role::OpenEndedLow;
        self.spacing = match rules.ruleset {
            Ruleset::Rolemaster if self.record.faces.iter().any(went_low) => Spacing::Signed,
            Ruleset::Rolemaster => Spacing::Tight,
            _ => Spacing::Wide,
        };
        self.repeats = 1 + usize::from(throw.twist.critical);
        match throw.pool() {
            Some(code) => self.die_code(code, root),
            None => self.node(root, true),
        }
        self.repeats = 1;
        for term in throw.terms.clone() {
            match (term, throw.joining(term)) {
                (Term::Number(number, label), _) => self.added_number(number, label),
                (Term::Dice(dice, label), Some(code)) => {
                    self.added_number(code.pips, label);
                    self.display(format_args!(
                        " [{label}{}{dice}]",
                        if label.is_empty() { "" } else { ": " }
                    ));
                }
                (Term::Dice(dice, label), None) => self.added_dice(dice, label),
            }
        }
        self.added_number(rules.situational, "");
        self.text.push_str(if self.spacing == Spacing::Tight { "=" } else { " = " });
        self.number(attempt.total);
    }

    fn added_number(&mut self, number: i64, label: &str) {
        if number != 0 {
            self.operator(if number < 0 { Operator::Minus } else { Operator::Plus });
            self.display(number.unsigned_abs());
            self.label(label);
        }
    }

    fn added_dice(&mut self, dice: &Expression, label: &str) {
        match (dice.die_code, &dice.root) {
            (Some(code), root) => {
                self.operator(Operator::Plus);
                self.bracketed(true, |writer| writer.die_code(code, root));
            }
            (None, Node::Negated(inner)) => {
                self.operator(Operator::Minus);
                self.node(inner, false);
            }
            (None, root) => {
                self.operator(Operator::Plus);
                self.bracketed(matches!(root, Node::Chain(..)), |writer| writer.node(root, false));
            }
        }
        self.label(label);
    }

    /// `loose` is whether a sum of faces can stand here without brackets.
    fn node(&mut self, node: &Node, loose: bool) {
        match node {
            Node::Whole(number) => self.number(*number),
            Node::Decimal { .. } | Node::DieCode(_) => self.display(node),
            Node::Dice(pool) => self.repeated(loose, |writer, loose| writer.pool(pool, loose)),
            Node::OpenEnded => self.repeated(loose, Self::open_ended),
            Node::Negated(inner) => {
                self.text.push('-');
                self.node(inner, false);
            }
            Node::Chain(first, rest) => {
                self.node(first, rest.iter().all(|(operator, _)| operator.is_additive()));
                for (operator, node) in rest {
                    self.operator(*operator);
                    self.node(node, *operator == Operator::Plus);
                }
            }
            Node::Call(function, arguments) => {
                self.text.push_str(function.name());
                self.bracketed(true, |writer| {
                    writer.list(arguments, |writer, _, node| writer.node(node, true))
                });
            }
            Node::Group(items, _) => {
                let kept = &self.record.groups[self.next_group];
                self.next_group += 1;
                self.text.push('{');
                self.list(items, |writer, index, item| {
                    writer.text.push_str(if kept[index] { "" } else { "dropped " });
                    writer.node(item, kept[index]);
                });
                self.text.push('}');
            }
            Node::Bracketed(inner) => self.bracketed(true, |writer| writer.node(inner, true)),
            Node::Labelled(inner, label) => {
                self.node(inner, false);
                self.label(label);
            }
        }
    }

    fn repeated(&mut self, loose: bool, term: impl Fn(&mut Self, bool)) {
        if self.repeats == 1 {
            return term(self, loose);
        }
        self.bracketed(!loose, |writer| {
            term(writer, true);
            writer.operator(Operator::Plus);
            term(writer, true);
        });
    }

    fn take_term(&mut self) -> (&'r [DieRoll], &'r [Settled]) {
        let Record { faces, settled, term_ends, .. } = self.record;
        let start = self.next_term.checked_sub(1).map_or((0, 0), |previous| term_ends[previous]);
        let end = term_ends[self.next_term];
        self.next_term += 1;
        (&faces[start.0..end.0], &settled[start.1..end.1])
    }

    fn pool(&mut self, pool: &Pool, loose: bool) {
        let (faces, dice) = self.take_term();
        let values = |kept: bool| dice.iter().filter(move |die| die.kept == kept).map(|die| die.value);
        let rerolled = faces.windows(2).filter(|pair| pair[1].die.role == Role::Reroll);
        let (has_dropped, has_rerolled) = (values(false).next().is_some(), rerolled.clone().next().is_some());
        let is_bare = !has_dropped && !has_rerolled && pool.tally.is_none() && (loose || dice.len() < 2);
        self.bracketed(!is_bare, |writer| {
            if pool.tally.is_some() {
                let count: i64 = values(true).map(|value| pool.score(value)).sum();
                writer.display(format_args!("{count} {}", if count == 1 { "success" } else { "successes" }));
                writer.aside(" from ", values(true));
            } else {
                writer.sum(values(true));
            }
            writer.aside(", dropped ", values(false));
            writer.aside(", rerolled ", rerolled.map(|pair| pair[0].face.into()));
        });
    }

    fn open_ended(&mut self, loose: bool) {
        let (faces, _) = self.take_term();
        self.bracketed(!loose && faces.len() > 1, |writer| match faces {
            [first, rest @ ..] if rest.first().is_some_and(|next| next.die.role == Role::OpenEndedLow) => {
                writer.display(format_args!("({:02})", first.face));
                rest.iter().for_each(|roll| writer.added_number((-roll.face).into(), ""));
            }
            _ => writer.sum(faces.iter().map(|roll| roll.face.into())),
        });
    }

    fn die_code(&mut self, code: DieCode, written: &Node) {
        self.text.push_str(if code.dice < 0 { "-" } else { "" });
        self.repeated(code.dice >= 0, |writer, loose| {
            let (faces, _) = writer.take_term();
            let values =
                |kept: bool| faces.iter().filter(move |roll| roll.kept == kept).map(|roll| roll.face.into());
            writer.bracketed(!loose || values(false).next().is_some(), |writer| {
                writer.sum(values(true));
                writer.aside(", wild 1 removed ", values(false));
            });
        });
        self.added_number(code.pips, "");
        if written.find(&|node| matches!(node, Node::Labelled(..))).is_some() {
            self.display(format_args!(" ({written})"));
        }
    }

    fn sum(&mut self, mut values: impl Iterator<Item = i64>) {
        self.number(values.next().unwrap_or(0));
        for value in values {
            self.operator(if value < 0 { Operator::Minus } else { Operator::Plus });
            self.number(value.abs());
        }
    }

    fn aside(&mut self, heading: &str, values: impl Iterator<Item = i64>) {
        for (index, value) in values.enumerate() {
            self.text.push_str(if index == 0 { heading } else { ", " });
            self.number(value);
        }
    }

    fn list(&mut self, nodes: &[Node], item: impl Fn(&mut Self, usize, &Node)) {
        for (index, node) in nodes.iter().enumerate() {
            self.text.push_str(if index == 0 { "" } else { ", " });
            item(self, index, node);
        }
    }

    fn bracketed(&mut self, needs_brackets: bool, inside: impl FnOnce(&mut Self)) {
        self.text.extend(needs_brackets.then_some('('));
        inside(self);
        self.text.extend(needs_brackets.then_some(')'));
    }

    fn operator(&mut self, operator: Operator) {
        self.text.extend((self.spacing != Spacing::Tight).then_some(' '));
        self.text.push(operator.symbol());
        self.text.extend((self.spacing == Spacing::Wide).then_some(' '));
    }

    fn label(&mut self, label: &str) {
        if !label.is_empty() {
            self.text.extend(["[", label, "]"]);
        }
    }

    /// Faces are nearly always below 100, and the formatting machinery costs more than rolling them.
    fn number(&mut self, number: i64) {
        let digit = |value: i64| char::from(b'0' + value as u8);
        match number {
            0..10 => self.text.push(digit(number)),
            10..100 => self.text.extend([digit(number / 10), digit(number % 10)]),
            _ => self.display(number),
        }
    }

    fn display(&mut self, value: impl std::fmt::Display) {
        // Writing to a string can't fail.
        let _ = write!(self.text, "{value}");
    }
}
