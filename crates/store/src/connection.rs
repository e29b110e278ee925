//! The little that a query needs from either database.

use async_trait::async_trait;
use rollwright_app::ports::{StoreError, StoreResult};
use rollwright_domain::stored::{Document, Frozen};
use rusqlite::types::Value;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use sqlx::Row as _;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;

#[derive(Clone, Copy)]
pub(crate) enum Argument<'a> {
    Text(Option<&'a str>),
    Integer(i64),
    Bytes(Option<&'a [u8]>),
}

pub(crate) fn text(value: &(impl AsRef<str> + ?Sized)) -> Argument<'_> {
    Argument::Text(Some(value.as_ref()))
}

pub(crate) fn optional(value: Option<&(impl AsRef<str> + ?Sized)>) -> Argument<'_> {
    Argument::Text(value.map(AsRef::as_ref))
}

pub(crate) fn integer(value: impl Into<i64>) -> Argument<'static> {
    Argument::Integer(value.into())
}

pub(crate) fn json(value: &impl Serialize) -> StoreResult<String> {
    serde_json::to_string(value).map_err(damaged)
}

/// The name of an enum's variant, as JSON has it but without quotes.
pub(crate) fn word(value: &impl Serialize) -> StoreResult<String> {
    Ok(json(value)?.trim_matches('"').to_owned())
}

#[async_trait]
pub(crate) trait Connection: Send {
    async fn fetch(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<Vec<Row>>;
    /// Every write goes through this. It gives the number of rows changed.
    async fn execute(&mut self, sql: &'static str, arguments: &[Argument<'_>]) -> StoreResult<u64>;
}

pub(crate) enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
    Values(Vec<Value>),
}

impl Row {
    pub fn optional(&self, column: usize) -> StoreResult<Option<&str>> {
        match self {
            Self::Sqlite(row) => row.try_get(column).map_err(damaged),
            Self::Postgres(row) => row.try_get(column).map_err(damaged),
            Self::Values(row) => match row.get(column) {
                Some(Value::Text(text)) => Ok(Some(text)),
                Some(Value::Null) => Ok(None),
                _ => Err(damaged(format!("column {column} isn't text"))),
            },
        }
    }

    pub fn integer(&self, column: usize) -> StoreResult<i64> {
        match self {
            Self::Sqlite(row) => row.try_get(column).map_err(damaged),
            Self::Postgres(row) => row.try_get(column).map_err(damaged),
            Self::Values(row) => match row.get(column) {
                Some(Value::Integer(integer)) => Ok(*integer),
                _ => Err(damaged(format!("column {column} isn't an integer"))),
            },
        }
    }

    pub fn bytes(&self, column: usize) -> StoreResult<Option<&[u8]>> {
        match self {
            Self::Sqlite(row) => row.try_get(column).map_err(damaged),
            Self::Postgres(row) => row.try_get(column).map_err(damaged),
            Self::Values(row) => match row.get(column) {
                Some(Value::Blob(bytes)) => Ok(Some(bytes)),
                Some(Value::Null) => Ok(None),
                _ => Err(damaged(format!("column {column} isn't bytes"))),
            },
        }
    }

    pub fn text<'r, T: From<&'r str>>(&'r self, column: usize) -> StoreResult<T> {
        self.optional(column)?.map(T::from).ok_or_else(|| damaged(format!("column {column} is null")))
    }

    pub fn json<T: DeserializeOwned>(&self, column: usize) -> StoreResult<T> {
        serde_json::from_str(self.text(column)?).map_err(damaged)
    }

    pub fn document<D: Document>(&self, column: usize) -> StoreResult<D> {
        D::from_cell(self.text(column)?).map_err(damaged)
    }

    pub fn thawed<D: Document + Frozen<Live>, Live>(&self, column: usize) -> StoreResult<Live> {
        self.document::<D>(column)?.thaw().map_err(damaged)
    }

    pub fn word<T: DeserializeOwned>(&self, column: usize) -> StoreResult<T> {
        T::deserialize(self.text::<&str>(column)?.into_deserializer())
            .map_err(damaged::<serde::de::value::Error>)
    }
}

pub(crate) fn damaged<E: ToString>(cause: E) -> StoreError {
    StoreError::Damaged(cause.to_string())
}

pub(crate) fn failure(error: sqlx::Error) -> StoreError {
    const POSTGRES_DISK_FULL: &str = "53100";
    match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => StoreError::Duplicate,
        Some(cause) if cause.code().is_some_and(|code| code == POSTGRES_DISK_FULL) => StoreError::Full,
        _ => StoreError::Unavailable(error.to_string()),
    }
}
