//! Reads characters, folding the variants that people paste into their plain forms.

use std::ops::Range;

use crate::ratio::overflow;
use crate::tree::{Compare, Relation};
use crate::{Error, ErrorKind};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
}

#[inline]
pub(super) fn folded(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        _ if character.is_whitespace() => ' ',
        _ => character.to_ascii_lowercase(),
    }
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    #[inline]
    pub fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            plain @ b' '..=b'~' => Some(plain.to_ascii_lowercase().into()),
            _ => self.rest().chars().next().map(folded),
        }
    }

    #[inline]
    pub fn advance(&mut self) {
        self.at += match self.text.as_bytes().get(self.at) {
            Some(byte) if byte.is_ascii() => 1,
            _ => self.rest().chars().next().map_or(0, char::len_utf8),
        };
    }

    #[inline]
    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.advance();
        }
        found
    }

    /// `word` is ASCII, and matches in any letter case.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.rest().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        self.at += if found { word.len() } else { 0 };
        found
    }

    /// Whether there were any.
    #[inline]
    pub fn skip_spaces(&mut self) -> bool {
        let start = self.at;
        while self.eat(' ') {}
        self.at > start
    }

    pub fn after_spaces(mut self) -> Self {
        self.skip_spaces();
        self
    }

    pub fn at_letter(&self) -> bool {
        self.peek().is_some_and(char::is_alphabetic)
    }

    pub fn at_digit(&self) -> bool {
        self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub fn number(&mut self) -> Result<Option<i64>, Error> {
        let start = self.at;
        self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
        match &self.text[start..self.at] {
            "" => Ok(None),
            digits => digits.parse().map(Some).map_err(|_| overflow().at(self.text, start..self.at)),
        }
    }

    /// A relation and its number, as in `>=5`.
    pub fn comparison(&mut self) -> Result<Option<Compare>, Error> {
        let start = self.at;
        let Some(sign @ ('<' | '>' | '=' | '≤' | '≥')) = self.peek() else { return Ok(None) };
        self.advance();
        let relation = match (sign, self.eat('=')) {
            ('<', false) => Relation::Below,
            ('>', false) => Relation::Above,
            ('<' | '≤', _) => Relation::AtMost,
            ('>' | '≥', _) => Relation::AtLeast,
            _ => Relation::Equal,
        };
        self.skip_spaces();
        let sign = if self.eat('-') { -1 } else { 1 };
        let point = self.number()?.ok_or_else(|| {
            self.refuse(start, "A comparison needs a whole number.", "Write it like `1d20+5 >= 15`.")
        })?;
        Ok(Some(Compare { relation, point: sign * point }))
    }

    /// A comparison, or a bare number to be equal to.
    pub fn compare_point(&mut self) -> Result<Option<Compare>, Error> {
        match self.number()? {
            Some(point) => Ok(Some(Compare::equal_to(point))),
            None => self.comparison(),
        }
    }

    /// An error that points from `start` to here.
    pub fn refuse(&self, start: usize, cause: impl Into<String>, hint: impl Into<String>) -> Error {
        self.refuse_span(start..self.at, cause, hint)
    }

    pub fn refuse_span(
        &self,
        span: Range<usize>,
        cause: impl Into<String>,
        hint: impl Into<String>,
    ) -> Error {
        Error::new(ErrorKind::Notation, cause).with_hint(hint).at(self.text, span)
    }

    pub fn past_limit(&self, start: usize, cause: &str, hint: &str) -> Error {
        Error::new(ErrorKind::Limit, cause).with_hint(hint).at(self.text, start..self.at)
    }

    /// The letters and digits that come next, or else one character.
    pub fn next_token(&self) -> Range<usize> {
        let rest = self.rest();
        let word = rest.find(|next: char| !next.is_alphanumeric()).unwrap_or(rest.len());
        self.at..self.at + word.max(rest.chars().next().map_or(0, char::len_utf8))
    }
}
