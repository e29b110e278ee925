use super::pattern;
use crate::text::plain;

/// How often an action can be used.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Usage {
    pub recharge: Option<i64>,
    pub per_day: Option<i64>,
    /// In legendary actions.
    pub cost: Option<i64>,
}

/// Parts "Fire Breath (Recharge 5–6)" into a name and a usage.
pub fn heading(text: &str) -> (String, Usage) {
    let text = plain(text);
    let text = text.trim_end_matches(['.', ':']);
    let number = |pattern: &regex::Regex| pattern.captures(text).and_then(|found| found[1].parse().ok());
    let after_rest = pattern!(r"\((?:recharges? after|1/(?:short |long )?rest)").is_match(text).then_some(1);
    let usage = Usage {
        recharge: number(pattern!(r"[(,;] ?recharges? ([1-6])\b")),
        per_day: number(pattern!(r"[(,;] ?([1-9]\d?) ?/ ?day")).or(after_rest),
        cost: number(pattern!(r"\((?:costs )?([1-9]) actions?")),
    };
    let name =
        if usage == Usage::default() { text } else { text.rsplit_once('(').map_or(text, |(name, _)| name) };
    (name.trim().to_owned(), usage)
}
