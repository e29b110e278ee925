use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;

const EXAMPLES: &str = "\
Examples:
  rollwright completions bash > ~/.local/share/bash-completion/completions/rollwright
  rollwright completions zsh > ~/.zfunc/_rollwright
  rollwright completions fish > ~/.config/fish/completions/rollwright.fish
  rollwright completions powershell >> $PROFILE";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn output(&self) -> anyhow::Result<String> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "rollwright", &mut script);
        Ok(String::from_utf8(script)?)
    }
}
