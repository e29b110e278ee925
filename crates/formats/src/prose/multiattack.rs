use rollwright_domain::stats::{AttackInput, MultiattackPart};

use super::pattern;
use crate::text::plain;

const COUNT: &str = r"\b(one|two|three|four|five|six|seven|eight|nine|ten|once|twice|an|a|\d)\b";
const WITH: &str = "(?:with|using) (?:its|his|her|their|a|an|the)";

fn count(word: &str) -> Option<i64> {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match word.to_lowercase().as_str() {
        "a" | "an" | "once" => Some(1),
        "twice" => Some(2),
        word => {
            (1..).zip(words).find(|(_, known)| *known == word).map(|(count, _)| count).or(word.parse().ok())
        }
    }
}

/// In lower case, singular, and without a remark in brackets.
fn stem(name: &str) -> Vec<String> {
    let singular = |word: &str| match word {
        "hooves" => "hoof".into(),
        "staves" => "staff".into(),
        _ => word.trim_end_matches('s').trim_end_matches('e').to_owned(),
    };
    let name = name.split('(').next().unwrap_or_default().to_lowercase();
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).map(singular).collect()
}

/// The attack whose name `text` starts with.
pub(crate) fn attack_named<'a>(text: &str, attacks: &'a [AttackInput]) -> Option<&'a AttackInput> {
    let (words, exact) = (stem(text), attacks.iter().find(|attack| attack.name.eq_ignore_ascii_case(text)));
    let named = attacks.iter().filter(|attack| {
        Some(stem(&attack.name)).is_some_and(|name| !name.is_empty() && words.starts_with(&name))
    });
    exact.or_else(|| named.rev().max_by_key(|attack| stem(&attack.name).len()))
}

/// The one attack that a legendary action makes.
pub(crate) fn attack_made<'a>(text: &str, attacks: &'a [AttackInput]) -> Option<&'a AttackInput> {
    let text = plain(text);
    let lead =
        pattern!(r"\b(?:makes (?:a|an|one) (?:attack ", WITH, r" )?|attacks ", WITH, " )").find(&text)?;
    attack_named(&text[lead.end()..], attacks)
}

/// The first routine that a multiattack describes, if its counts add up.
pub fn multiattack(text: &str, attacks: &[AttackInput]) -> Option<Vec<MultiattackPart>> {
    let text = plain(text);
    let start = pattern!(r"\b(?:makes?|attacks) ").find(&text)?.start();
    let routine = super::first_sentence(&text[start..]);
    let routine = pattern!(r",? or\b|;|,? (?:only|if|each of|provided)\b")
        .find(routine)
        .map_or(routine, |end| &routine[..end.start()]);
    let blows = pattern!(
        "(?:",
        COUNT,
        "(?: times)?(?: (?:melee |ranged |weapon )*attacks?)?|^attacks) ",
        WITH,
        " |",
        COUNT,
        " "
    );
    let mut parts: Vec<MultiattackPart> = Vec::new();
    for blow in blows.captures_iter(routine) {
        if let Some(attack) = attack_named(&routine[blow.get(0)?.end()..], attacks) {
            let count = blow.get(1).or(blow.get(2)).map_or(Some(1), |word| count(word.as_str()))?;
            parts.push(MultiattackPart { attack: attack.name.clone(), count });
        }
    }
    let stated = pattern!("^makes? ", COUNT, r" (melee |ranged )?(?:weapon )?attacks(:|,|-|—|$| using\b)")
        .captures(routine);
    let Some(stated) = stated else {
        return Some(parts).filter(|parts| !parts.is_empty() && parts.iter().all(|p| p.count > 0));
    };
    let total = count(&stated[1]).filter(|total| *total > 0)?;
    if parts.is_empty() && (stated[3].is_empty() || stated[3].starts_with([' ', ','])) {
        let ranged = stated.get(2).is_some_and(|kind| kind.as_str().eq_ignore_ascii_case("ranged "));
        let named = attack_named(&routine[stated[0].len()..], attacks).filter(|_| !stated[3].is_empty());
        let any = || attacks.iter().find(|attack| attack.ranged == ranged).filter(|_| stated[3].is_empty());
        let using = || attack_named(routine.split_once(" using ")?.1, attacks);
        parts.push(MultiattackPart { attack: named.or_else(using).or_else(any)?.name.clone(), count: total });
    }
    (parts.iter().map(|part| part.count).sum::<i64>() == total && parts.iter().all(|part| part.count > 0))
        .then_some(parts)
}
