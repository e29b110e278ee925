//! The command line.

mod backup;
mod completions;
mod database;
mod dice;
mod odds;
mod recover;
mod roll;
mod serve;

use std::io::{ErrorKind, Write};

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  rollwright                      Serve on this computer, and print the address to open
  rollwright --lan                Let phones on this network join
  rollwright roll \"1d20+5 adv\"    Roll dice
  rollwright odds 8d6             Chart their exact odds
  rollwright backup tuesday.db    Copy the database";

/// A self-hosted table for role-playing games. With no command, it serves.
#[derive(Parser)]
#[command(name = "rollwright", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Run the table, and print the address to open
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Serve),
    /// Roll dice
    Roll(roll::Roll),
    /// Chart the exact odds of a roll
    Odds(odds::Odds),
    /// Copy the SQLite database, even while it is being served
    Backup(backup::Backup),
    /// List the users, or make a one-time sign-in link for one
    Recover(recover::Recover),
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Completions),
    /// Print the OpenAPI document
    #[command(hide = true)]
    Openapi,
}

/// A fault in what was typed, as opposed to one of the machine. It exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command.unwrap_or(Command::Serve(self.serve)) {
            Command::Serve(serve) => serve.run(),
            Command::Roll(roll) => print(&roll.output()?),
            Command::Odds(odds) => print(&odds.output()?),
            Command::Backup(backup) => print(&backup.output()?),
            Command::Recover(recover) => print(&recover.output()?),
            Command::Completions(completions) => print(&completions.output()?),
            Command::Openapi => print(&(crate::http::openapi().to_pretty_json()? + "\n")),
        }
    }
}

/// Output is gathered first, so that a late error leaves standard output empty.
fn print(output: &str) -> anyhow::Result<()> {
    match std::io::stdout().lock().write_all(output.as_bytes()) {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
