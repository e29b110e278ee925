use rollwright_domain::Ruleset;
use rollwright_domain::stats::DamageInput;

use super::{first_sentence, pattern};

const DICE: &str = r"\d{1,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,3}(?: ?d ?\d{1,3})?)*";

pub(super) fn is_damage_type(word: &str) -> bool {
    Ruleset::Dnd5e.rules().damage_types.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The one part that `text` starts with, and what follows it.
fn part(text: &str) -> Option<(DamageInput, &str)> {
    let amount = pattern!(r"^(?:(?:\d+ ?)?\( ?(", DICE, r") ?\)|(", DICE, r")|(\d{1,4}))").captures(text)?;
    let (dice, flat) = (amount.get(1).or(amount.get(2)), amount.get(3));
    let rest = &text[amount[0].len()..];
    let kind = pattern!(r"^ ?(?:magical )?(?:([a-z]+)(?:,? (?:or )?[a-z]+)*? )??damage\b").captures(rest);
    let kind =
        kind.filter(|kind| kind[0].split([' ', ',']).all(|word| is_damage_type(word) || is_filler(word)));
    let (damage_type, rest) = match kind {
        Some(kind) => (kind.get(1).map(|word| word.as_str().to_lowercase()), &rest[kind[0].len()..]),
        // Some books leave the words out after the dice, but a bare number could be anything.
        None if dice.is_some() && pattern!(r"^(?:\.|,|$| plus\b)").is_match(rest) => (None, rest),
        None => return None,
    };
    let roll = dice.or(flat)?.as_str().replace(' ', "").to_lowercase();
    Ruleset::Dnd5e.parse(&roll).ok().map(|_| (DamageInput { roll, damage_type }, rest))
}

fn is_filler(word: &str) -> bool {
    matches!(word.to_lowercase().as_str(), "" | "or" | "magical" | "damage")
}

/// Whether these words make the damage before them come later or again.
fn is_deferred(after: &str) -> bool {
    pattern!(r"^,? (?:at the (?:start|end|beginning)|for (?:every|each)|per|each|every|whenever)\b")
        .is_match(after)
}

/// The parts that `text` starts with and that are dealt every time. Of a choice, it takes the first.
/// `after_save` allows a last part that depends on the save which came before.
pub(super) fn parts(text: &str, after_save: bool) -> Vec<DamageInput> {
    let Some((first, mut rest)) = part(text).filter(|(_, after)| !is_deferred(after)) else {
        return Vec::new();
    };
    let depends_on_save =
        |after: &str| !after_save && pattern!(r"^,? (?:on a fail|unless\b)").is_match(after);
    if depends_on_save(rest) {
        return Vec::new();
    }
    let mut parts = vec![first];
    loop {
        // After an alternative ("or 8 (1d10 + 3) if used with two hands"), only ", plus" belongs to both.
        let joint = pattern!(
            r"^(?:,? (?:plus|and|\+)|,? (?:or |in melee )[^.]*?, plus) (?:an (?:extra|additional) )?"
        );
        let Some((next, after)) =
            joint.find(first_sentence(rest)).and_then(|joint| part(&rest[joint.end()..]))
        else {
            break;
        };
        let is_conditional =
            pattern!(r"^(?:,? (?:if|while|when|against|to|with|in)\b| \((?:if|only|while))").is_match(after);
        if is_conditional
            || is_deferred(after)
            || depends_on_save(after)
            || parts.len() == rollwright_domain::limits::DAMAGE_PARTS
        {
            break;
        }
        parts.push(next);
        rest = after;
    }
    parts
}
