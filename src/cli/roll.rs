use clap::Args;
use rand::rngs::ChaCha12Rng;
use rand::{Rng, SeedableRng};
use rollwright_dice::{FaceList, FaceSource, Random};
use rollwright_domain::roll::RollResult;

use super::BadInput;
use super::dice::{Dice, whole_number};

/// The output is held in memory until every roll has succeeded.
const MOST_OUTPUT: usize = 1 << 30;

const EXAMPLES: &str = "\
Examples:
  rollwright roll 4d6kh3 --times 6
  rollwright roll \"1d20+5 adv\" --json
  rollwright roll 'd100!+50' --ruleset rolemaster --modifier -15 --faces 60
  rollwright roll 4D+2 --ruleset d6";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Roll {
    #[command(flatten)]
    dice: Dice,
    /// The faces of real dice, in the order rolled, such as 8,42
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_parser = whole_number, conflicts_with = "seed")]
    faces: Option<Vec<i64>>,
    /// Makes the rolls repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many times to roll
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    times: u32,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Roll {
    pub fn output(&self) -> anyhow::Result<String> {
        match (&self.faces, self.seed) {
            (Some(faces), _) => {
                let mut faces = FaceList::new(faces);
                let output = self.lines(&mut faces)?;
                faces.finish().map_err(|error| self.dice.explain(error.into()))?;
                Ok(output)
            }
            (None, Some(seed)) => {
                let mut generator = ChaCha12Rng::seed_from_u64(seed);
                self.lines(&mut Random::new(|| generator.next_u64()))
            }
            (None, None) => self.lines(&mut Random::new(rollwright_app::random_word)),
        }
    }

    fn lines(&self, faces: &mut impl FaceSource) -> anyhow::Result<String> {
        let (check, mut output) = (self.dice.check()?, String::new());
        for number in 1..=self.times {
            let roll = check.roll(faces).map_err(|invalid| self.dice.explain(invalid))?;
            output += &if self.json { serde_json::to_string(&roll)? } else { line(&roll) };
            output.push('\n');
            if number == self.times && !self.json {
                output.extend(roll.notes.iter().map(|note| format!("note: {note}\n")));
            }
            if output.len() > MOST_OUTPUT {
                return Err(BadInput("These rolls would print over 1 GiB. Lower --times.".into()).into());
            }
        }
        Ok(output)
    }
}

fn line(roll: &RollResult) -> String {
    let verdict = roll.success.map(|success| if success { "Success" } else { "Failure" });
    let badges = roll.badges.iter().map(|badge| badge.text.as_str());
    let remarks: Vec<_> = badges.chain(roll.outcome_label.as_deref()).chain(verdict).collect();
    let remarks = if remarks.is_empty() { String::new() } else { format!("  ({})", remarks.join(", ")) };
    let comment = roll.comment.as_ref().map_or(String::new(), |comment| format!("{comment}: "));
    format!("{comment}{}{remarks}", roll.breakdown)
}
