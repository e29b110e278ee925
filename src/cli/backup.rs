use std::path::PathBuf;

use anyhow::Context;
use clap::Args;

use super::BadInput;
use super::database::{Database, Location};

const EXAMPLES: &str = "\
Examples:
  rollwright backup tuesday.db
  rollwright backup copy.db --database table.db";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Backup {
    /// The copy to write, which mustn't exist yet
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

impl Backup {
    #[tokio::main(flavor = "current_thread")]
    pub async fn output(&self) -> anyhow::Result<String> {
        let Location::File(database) = self.database.existing()? else {
            return Err(BadInput("a PostgreSQL database is backed up with pg_dump".into()).into());
        };
        let file = self.file.display();
        if self.file.exists() {
            return Err(BadInput(format!("{file} already exists; choose another name")).into());
        }
        rollwright_store::back_up(&database, &self.file)
            .await
            .with_context(|| format!("can't write {file}"))?;
        Ok(format!("Saved {file}. To restore it, run: rollwright --database {file}\n"))
    }
}
