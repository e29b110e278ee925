use std::io::IsTerminal;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use rollwright_app::live::Hub;
use rollwright_app::{App, Registration};
use tokio::net::TcpListener;
use tracing_subscriber::EnvFilter;

use super::database::Database;
use crate::http::{self, Addresses, Origin, Server};

const SRD_URL: &str = "https://raw.githubusercontent.com/5e-bits/5e-database/\
                       bfd3db4bcc31699cce703b46feb9af3f0ff08999/src/2014/en/5e-SRD-Monsters.json";

fn web_address(url: &str) -> Result<String, String> {
    Origin::of_url(url).map(|_| url.to_owned())
}

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on
    #[arg(long, env = "ROLLWRIGHT_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8787")]
    listen: SocketAddr,
    /// Let phones on this network in, by listening on every interface
    #[arg(long, env = "ROLLWRIGHT_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    /// The address that people open, when a proxy stands in front
    #[arg(long, env = "ROLLWRIGHT_PUBLIC_URL", value_name = "URL", value_parser = Origin::of_site)]
    public_url: Option<Origin>,
    /// Whether new game masters may start campaigns; invites always work
    #[arg(long, env = "ROLLWRIGHT_REGISTRATION", default_value = "open")]
    registration: RegistrationFlag,
    #[command(flatten)]
    database: Database,
    /// Where browsers download the SRD's monsters from
    #[arg(long, env = "ROLLWRIGHT_SRD_URL", value_name = "URL", default_value = SRD_URL, hide_default_value = true, value_parser = web_address)]
    srd_url: String,
    /// Turn off the limits on how fast requests may come
    #[arg(long, env = "ROLLWRIGHT_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    no_rate_limit: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum RegistrationFlag {
    Open,
    Closed,
}

impl Serve {
    #[tokio::main]
    pub async fn run(self) -> anyhow::Result<()> {
        let filter = EnvFilter::try_from_env("ROLLWRIGHT_LOG").unwrap_or_else(|_| "info".into());
        let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
        logs.with_ansi(std::io::stderr().is_terminal()).init();

        let listener = self.bind().await?;
        let hub = Arc::new(Hub::default());
        let registration = match self.registration {
            RegistrationFlag::Open => Registration::Open,
            RegistrationFlag::Closed => Registration::Closed,
        };
        let app = App::new(self.database.open(hub.clone()).await?, hub.clone(), registration);
        let addresses = Addresses { listening: listener.local_addr()?, public: self.public_url.clone() };
        self.greet(&addresses)?;
        let stop = async move {
            stop_signal().await;
            hub.close();
        };
        let policy = http::policy(&Origin::of_url(&self.srd_url).map_err(anyhow::Error::msg)?)?;
        http::serve(listener, Server { app: app.clone(), addresses, srd_url: self.srd_url, policy }, stop)
            .await?;
        app.close().await;
        Ok(())
    }

    async fn bind(&self) -> anyhow::Result<TcpListener> {
        let address = if self.lan {
            SocketAddr::from((Ipv4Addr::UNSPECIFIED, self.listen.port()))
        } else {
            self.listen
        };
        let listener = TcpListener::bind(address).await;
        listener.with_context(|| format!("can't listen on {address}; choose another address with --listen"))
    }

    fn greet(&self, addresses: &Addresses) -> anyhow::Result<()> {
        let mut greeting = format!("Rollwright is ready. Open {}\n", addresses.for_this_machine());
        match addresses.for_others().as_slice() {
            [] => greeting += "Only this computer can reach it. To let phones in, start it with --lan.\n",
            others => {
                greeting.extend(others.iter().map(|origin| format!("Players can reach it at {origin}\n")))
            }
        }
        super::print(&format!("{greeting}Your data is in {}\n", self.database.path()?.display()))
    }
}

async fn stop_signal() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! { _ = terminate.recv() => {}, _ = tokio::signal::ctrl_c() => {} };
    }
    let _ = tokio::signal::ctrl_c().await;
}
