//! What an import has to say of the things that it didn't wholly understand.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = ImportNote)]
pub struct Note {
    /// The name of what it is about, or blank for the whole file.
    pub subject: String,
    pub text: String,
    pub kind: NoteKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ImportNoteKind)]
pub enum NoteKind {
    /// It may be wrong or missing.
    Check,
    /// The GM applies it during play.
    ByHand,
    /// It is there to read, and no rule uses it.
    AsText,
}

impl Note {
    pub fn check(subject: &str, text: impl Into<String>) -> Self {
        Self { subject: subject.into(), text: text.into(), kind: NoteKind::Check }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.subject.is_empty() {
            f.write_str(&self.text)
        } else {
            write!(f, "{}: {}", self.subject, self.text)
        }
    }
}
