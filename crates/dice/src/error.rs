use std::fmt;
use std::ops::Range;

use crate::Die;

/// Why an expression could not be read, rolled or computed.
///
/// Its `Display` is a sentence for the person who typed the text, followed by the [hint](Self::hint).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    hint: Option<String>,
    span: Option<Range<usize>>,
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text isn't notation, or could be read in more than one way.
    Notation,
    /// The text or the roll is past a limit on its size.
    Limit,
    /// Division by zero, or a number too large to hold.
    Arithmetic,
    /// An option is out of range or belongs to another ruleset.
    Options,
    /// A list of faces ran out before this die.
    MissingFace(Die),
    /// A listed face isn't on its die, or was left over.
    BadFace,
    /// The exact odds would take too long to compute. The expression can still be rolled.
    TooComplex,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), hint: None, span: None }))
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Points at the given bytes of `text`.
    pub(crate) fn at(mut self, text: &str, bytes: Range<usize>) -> Self {
        let characters_before = |byte| text.char_indices().take_while(|(at, _)| *at < byte).count();
        self.0.span = Some(characters_before(bytes.start)..characters_before(bytes.end));
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the hint.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// A way to write it that would be understood.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// Where the fault is, counted in characters (not bytes) from 0. It is empty where something is missing.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.cause())?;
        self.hint().map_or(Ok(()), |hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Error {}
