//! Reads the prose of 5e actions, in 2014 and 2024 wording. A wrong number is worse than a missing one, so
//! each reader takes only what it is sure of.

mod attack;
mod damage;
mod defenses;
mod heading;
mod multiattack;
mod save;

pub use attack::attack;
pub(crate) use attack::mentions_attack_roll;
pub use defenses::{Defenses, defenses};
pub use heading::{Usage, heading};
pub use multiattack::multiattack;
pub(crate) use multiattack::{attack_made, attack_named};
pub use save::save_action;

/// A pattern that ignores letter case, compiled once.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            // Digits and word boundaries are ASCII, which is all that the numbers in them can be.
            let pattern = ["(?i)", $($part),+].concat().replace(r"\d", "[0-9]").replace(r"\b", r"(?-u:\b)");
            regex::Regex::new(&pattern).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Up to the first full stop that doesn't belong to "ft.".
fn first_sentence(text: &str) -> &str {
    let mut stops = text.match_indices('.').map(|(at, _)| at);
    &text[..stops.find(|at| !text[..*at].ends_with("ft")).unwrap_or(text.len())]
}

/// `+ 5` as 5.
pub(crate) fn signed(text: &str) -> Option<i64> {
    text.replace(' ', "").parse().ok()
}
