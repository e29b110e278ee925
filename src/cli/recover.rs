use std::sync::Arc;

use clap::Args;
use rollwright_app::live::Hub;
use rollwright_app::{App, Error, Registration};
use rollwright_domain::campaign::Role;

use super::BadInput;
use super::database::Database;
use crate::http::Origin;

const EXAMPLES: &str = "\
Examples:
  rollwright recover
  rollwright recover ada --public-url https://table.example.org";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Recover {
    /// A user name, or a guest's id. Without one, the users are listed
    user: Option<String>,
    #[command(flatten)]
    database: Database,
    /// The address that people open
    #[arg(long, env = "ROLLWRIGHT_PUBLIC_URL", value_name = "URL", default_value = "http://127.0.0.1:8787", value_parser = Origin::of_site)]
    public_url: Origin,
}

impl Recover {
    #[tokio::main(flavor = "current_thread")]
    pub async fn output(&self) -> anyhow::Result<String> {
        let hub = Arc::new(Hub::default());
        let app = App::new(self.database.existing()?.open(hub.clone()).await?, hub, Registration::Closed);
        let output = match &self.user {
            Some(user) => self.link(&app, user).await,
            None => list(&app).await,
        };
        app.close().await;
        output
    }

    async fn link(&self, app: &App, user: &str) -> anyhow::Result<String> {
        match app.recovery_link(user.to_owned()).await {
            Err(Error::NotFound(_)) => {
                Err(BadInput(format!("there is no user {user}; `rollwright recover` lists them")).into())
            }
            code => Ok(format!(
                "This link signs {user} in once, within a week:\n{}/link/{}\n",
                self.public_url, code?
            )),
        }
    }
}

async fn list(app: &App) -> anyhow::Result<String> {
    let mut lines = String::new();
    for (user, campaigns) in app.users().await? {
        let seats = campaigns
            .iter()
            .map(|c| format!("  {} {}", if c.role == Role::Gm { "runs" } else { "plays in" }, c.name));
        lines.extend(
            [user.username.unwrap_or_else(|| format!("{} (guest)", user.id))]
                .into_iter()
                .chain(seats)
                .chain(["\n".into()]),
        );
    }
    Ok(if lines.is_empty() { "There are no users yet.\n".into() } else { lines })
}
