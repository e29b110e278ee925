//! The app's ports, on a real database. Queries are written once, in `records`; a database's own module
//! holds only how it connects, serialises writers and announces commits.

mod connection;
mod migrations;
mod records;
mod sqlite;

pub use sqlite::Sqlite;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it was written by a newer version of Rollwright, and was left untouched")]
    Newer,
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error(transparent)]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error(transparent)]
    File(#[from] std::io::Error),
}
