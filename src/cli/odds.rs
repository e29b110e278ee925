use std::fmt::Write;

use clap::Args;
use rollwright_domain::odds::{Bar, OddsQuestion, OddsView};

use super::dice::{Dice, whole_number};

const LONGEST_BAR: f64 = 40.0;

const EXAMPLES: &str = "\
Examples:
  rollwright odds 8d6
  rollwright odds \"1d20+5 adv\" --at-least 15
  rollwright odds 'd100!+50' --ruleset rolemaster --auto-retry";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Odds {
    #[command(flatten)]
    dice: Dice,
    /// Also give the chance of this total or more
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole_number)]
    at_least: Option<i64>,
    /// Print JSON, with the chance of every total
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn output(&self) -> anyhow::Result<String> {
        let question = OddsQuestion { at_least: self.at_least, rolled: None, brief: !self.json };
        let odds = self.dice.check()?.odds(question).map_err(|invalid| self.dice.explain(invalid))?;
        Ok(if self.json { serde_json::to_string(&odds)? + "\n" } else { self.chart(&odds)? })
    }

    fn chart(&self, odds: &OddsView) -> Result<String, std::fmt::Error> {
        let label = |bar: &Bar| {
            if bar.from == bar.to { bar.from.to_string() } else { format!("{} to {}", bar.from, bar.to) }
        };
        let width = odds.chart.iter().map(|bar| label(bar).len()).fold("total".len(), usize::max);
        let tallest = odds.chart.iter().map(|bar| bar.chance).fold(0.0, f64::max);
        let mut text = format!("{:>width$}  {:>7}  {:>8}\n", "total", "chance", "at least");
        for bar in odds.chart.iter().filter(|bar| bar.chance > 0.0) {
            let blocks = blocks(bar.chance / tallest * LONGEST_BAR);
            writeln!(
                text,
                "{:>width$}  {:>7}  {:>8}  {blocks}",
                label(bar),
                percent(bar.chance),
                percent(bar.at_least)
            )?;
        }
        writeln!(text, "\nmean {:.2}", odds.mean)?;
        for outcome in odds.outcomes.iter().flatten() {
            writeln!(text, "{:<20}{:>8}", outcome.label, percent(outcome.chance))?;
        }
        if let Some(chance) = odds.chance {
            let target =
                self.at_least.map_or("meeting the target".into(), |total| format!("at least {total}"));
            writeln!(text, "chance of {target}: {}", percent(chance))?;
        }
        text.extend(odds.notes.iter().map(|note| format!("note: {note}\n")));
        Ok(text)
    }
}

/// What can happen is never shown as 0%.
fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < 0.00005 { "<0.01%".into() } else { format!("{:.2}%", chance * 100.0) }
}

fn blocks(length: f64) -> String {
    let eighths = ((length * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
