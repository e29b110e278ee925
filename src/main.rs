//! The `rollwright` command: the server, and dice at the terminal.

mod cli;
mod http;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(if error.is::<cli::BadInput>() { 2 } else { 1 })
        }
    }
}
