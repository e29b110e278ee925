use sqlx::SqlStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

/// In order. A released one is never edited: its checksum is in users' databases.
pub(crate) const SCRIPTS: &[(&str, &str)] = &[
    ("tables", include_str!("../migrations/0001_tables.sql")),
    ("screens and tokens", include_str!("../migrations/0002_screens_and_tokens.sql")),
];

pub(crate) fn migrator() -> Migrator {
    migrator_of(SCRIPTS)
}

pub(crate) fn migrator_of(scripts: &[(&'static str, &'static str)]) -> Migrator {
    let migration = |(version, (name, sql)): (i64, &(&'static str, &'static str))| {
        Migration::new(version, (*name).into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    Migrator::with_migrations((1..).zip(scripts).map(migration).collect())
}
