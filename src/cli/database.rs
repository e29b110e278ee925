//! Where the data is kept.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use clap::Args;
use rollwright_app::live::Hub;
use rollwright_app::ports::Store;
use rollwright_store::Sqlite;

#[derive(Args)]
pub struct Database {
    /// A SQLite file [default: rollwright.db in your data folder]
    #[arg(long = "database", env = "ROLLWRIGHT_DATABASE", value_name = "PATH", hide_env_values = true)]
    location: Option<PathBuf>,
}

impl Database {
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let in_data_folder =
            || Some(directories::ProjectDirs::from("", "", "rollwright")?.data_dir().join("rollwright.db"));
        let path = self.location.clone().or_else(in_data_folder);
        Ok(std::path::absolute(path.context("there is no data folder here; choose a file with --database")?)?)
    }

    pub async fn open(&self, hub: Arc<Hub>) -> anyhow::Result<Box<dyn Store>> {
        let path = self.path()?;
        let store = Sqlite::open(&path, hub)
            .await
            .with_context(|| format!("can't open the database {}", path.display()))?;
        Ok(Box::new(store))
    }
}
