//! The expression and options that the dice commands share.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rollwright_domain::check::Check;
use rollwright_domain::{Invalid, Ruleset};

use super::BadInput;

#[derive(Args)]
pub struct Dice {
    /// Dice notation, such as "4d6kh3" or "1d20+5 adv"
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// The game whose dice are meant
    #[arg(long, default_value = "dnd5e", value_parser = rulesets())]
    ruleset: Ruleset,
    /// Rolemaster: a situational modifier, from -1000 to 1000
    #[arg(long, value_name = "N", default_value_t = 0, allow_hyphen_values = true, value_parser = whole_number)]
    modifier: i64,
    /// Rolemaster: a first face up to this subtracts another roll [default: 5]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    fumble_range: Option<i64>,
    /// Rolemaster: try a partial or near success again
    #[arg(long)]
    auto_retry: bool,
    /// D6: how many dice are wild [default: 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    wild_dice: Option<i64>,
    /// D6: a wild 1 just counts as 1
    #[arg(long)]
    no_fumble: bool,
}

fn rulesets() -> impl TypedValueParser<Value = Ruleset> {
    let ids = PossibleValuesParser::new(Ruleset::ALL.map(|ruleset| ruleset.rules().id));
    ids.map(|id| Ruleset::from_id(&id).unwrap_or_default())
}

pub fn whole_number(text: &str) -> Result<i64, String> {
    text.trim().replace(['−', '–'], "-").parse().map_err(|_| "write a whole number, like 20 or -15".into())
}

impl Dice {
    pub fn check(&self) -> Result<Check<'_>, BadInput> {
        let mut options = self.ruleset.options();
        options.situational = self.modifier;
        (options.fumble_range, options.auto_retry) = (self.fumble_range, self.auto_retry.then_some(true));
        (options.wild_dice, options.allow_fumble) = (self.wild_dice, self.no_fumble.then_some(false));
        Check::new(&self.expression, &options, None).map_err(|invalid| self.explain(invalid))
    }

    /// The cause, then the expression with a mark under the place, then the hint.
    pub fn explain(&self, invalid: Invalid) -> BadInput {
        let Some(error) = invalid.dice else { return BadInput(invalid.detail) };
        let mut message = error.cause().to_owned();
        if let Some(span) = error.span() {
            let shown = self.expression.replace(char::is_whitespace, " ");
            message += &format!("\n  {shown}\n  {}{}", " ".repeat(span.start), "^".repeat(span.len().max(1)));
        }
        BadInput(message + &error.hint().map_or(String::new(), |hint| format!("\nhint: {hint}")))
    }
}
