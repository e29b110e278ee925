use sqlx::SqlStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

/// In order. A released one is never edited: its checksum is in users' databases.
pub(crate) const SCRIPTS: &[(&str, &str)] = &[
    ("tables", include_str!("../migrations/0001_tables.sql")),
    ("screens and tokens", include_str!("../migrations/0002_screens_and_tokens.sql")),
    ("shared stat blocks", include_str!("../migrations/0003_shared_stat_blocks.sql")),
    ("actions", include_str!("../migrations/0004_actions.sql")),
    ("import marks", include_str!("../migrations/0005_import_marks.sql")),
    ("games and tables", include_str!("../migrations/0006_games_and_tables.sql")),
    ("deflated replies", include_str!("../migrations/0007_deflated_replies.sql")),
];

/// The migration that each stored format came with. A new format needs one, even if it changes no table, since that
/// is what makes an older program refuse the database.
const FORMATS: [usize; rollwright_domain::stored::FORMAT as usize] = [1, 3, 4];
const _: () = assert!(FORMATS[FORMATS.len() - 1] <= SCRIPTS.len());

pub(crate) fn migrator() -> Migrator {
    migrator_of(SCRIPTS)
}

pub(crate) fn migrator_of(scripts: &[(&'static str, &'static str)]) -> Migrator {
    let migration = |(version, (name, sql)): (i64, &(&'static str, &'static str))| {
        Migration::new(version, (*name).into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    Migrator::with_migrations((1..).zip(scripts).map(migration).collect())
}
