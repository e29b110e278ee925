use rollwright_domain::Invalid;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::text::unreadable;

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    serde_json::from_str(text).map_err(syntax_error)
}

pub(crate) fn syntax_error(error: serde_json::Error) -> Invalid {
    match error.is_eof() {
        true => unreadable(format!("The file is cut off: its JSON stops short at line {}.", error.line())),
        false => unreadable(format!("The file's JSON can't be read: {error}.")),
    }
}

/// Gives a value its type, naming the field at fault.
pub(crate) fn typed<T: DeserializeOwned>(value: Value) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(value).map_err(|error| unreadable(format!("{error}.")))
}
