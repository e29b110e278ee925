//! The writer's connection, which calls SQLite on the writer's own thread. sqlx would cross to another thread and
//! back for every statement, which cost more than the statements did.

use std::path::Path;

use rollwright_app::ports::{StoreError, StoreResult};
use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{CachedStatement, ffi};

use super::PATIENCE;
use crate::connection::{Argument, Row};

/// More than there are queries.
const CACHED_STATEMENTS: usize = 128;

/// Without `fullfsync`, a sync on macOS stops at the drive's own cache. The cache is 16 MiB, a savepoint's
/// journal stays in memory, and the write-ahead log is folded into the file at about 6 MiB.
const PRAGMAS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
                       PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 1500";

pub(super) struct Direct(rusqlite::Connection);

impl Direct {
    pub fn open(path: &Path) -> rusqlite::Result<Self> {
        let connection = rusqlite::Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        // Otherwise a statement is planned afresh whenever a bound value might suggest a better plan.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.execute_batch(PRAGMAS)?;
        Ok(Self(connection))
    }

    pub fn fetch(&self, sql: &str, arguments: &[Argument<'_>]) -> StoreResult<Vec<Row>> {
        let mut statement = self.bound(sql, arguments).map_err(failure)?;
        let columns = statement.column_count();
        let row = |row: &rusqlite::Row<'_>| {
            (0..columns).map(|column| row.get(column)).collect::<Result<_, _>>().map(Row::Values)
        };
        statement.raw_query().mapped(row).collect::<Result<_, _>>().map_err(failure)
    }

    pub fn execute(&self, sql: &str, arguments: &[Argument<'_>]) -> StoreResult<u64> {
        let changed = self.bound(sql, arguments).and_then(|mut statement| statement.raw_execute());
        changed.map(|rows| rows as u64).map_err(failure)
    }

    pub fn close(self) -> rusqlite::Result<()> {
        self.0.close().map_err(|(_, error)| error)
    }

    fn bound(&self, sql: &str, arguments: &[Argument<'_>]) -> rusqlite::Result<CachedStatement<'_>> {
        let mut statement = self.0.prepare_cached(sql)?;
        // To SQLite `$2` is only a name, and parameters are counted in the order that they first appear.
        for place in 1..=statement.parameter_count() {
            let name = statement.parameter_name(place).unwrap_or_default();
            let number = name.strip_prefix('$').and_then(|number| number.parse::<usize>().ok());
            let value = match number.and_then(|number| arguments.get(number.checked_sub(1)?)) {
                Some(Argument::Text(Some(text))) => ValueRef::Text(text.as_bytes()),
                Some(Argument::Bytes(Some(bytes))) => ValueRef::Blob(bytes),
                Some(Argument::Text(None) | Argument::Bytes(None)) => ValueRef::Null,
                Some(Argument::Integer(integer)) => ValueRef::Integer(*integer),
                None => return Err(rusqlite::Error::InvalidParameterName(name.to_owned())),
            };
            statement.raw_bind_parameter(place, ToSqlOutput::Borrowed(value))?;
        }
        Ok(statement)
    }
}

fn failure(error: rusqlite::Error) -> StoreError {
    match error.sqlite_error().map(|cause| cause.extended_code) {
        Some(ffi::SQLITE_CONSTRAINT_UNIQUE | ffi::SQLITE_CONSTRAINT_PRIMARYKEY) => StoreError::Duplicate,
        // A quota gives the second.
        Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_WRITE) => StoreError::Full,
        _ => StoreError::Unavailable(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_writer_syncs_all_the_way_to_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let writer = Direct::open(&folder.path().join("table.db")).unwrap();
        let setting = |sql| writer.fetch(sql, &[]).unwrap()[0].integer(0).unwrap();
        assert_eq!(["PRAGMA synchronous", "PRAGMA fullfsync"].map(setting), [2, 1]);
    }
}
