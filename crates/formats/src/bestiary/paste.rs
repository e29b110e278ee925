//! A 5e stat block as text, with lines broken wherever a PDF broke them.

use std::collections::BTreeMap;

use rollwright_domain::Ruleset;
use rollwright_domain::stats::Profile;

use super::{Draft, Entry, Section};
use crate::Import;
use crate::prose::{pattern, signed};
use crate::text::plain;

const SIZES: &str = "tiny|small|medium|large|huge|gargantuan";
const ABILITY: &str = r"\b(str|dex|con|int|wis|cha)[a-z]*";
const LABELS: &str = "armou?r class|ac|hit points|hp|speed|initiative|saving throws|saves|skills|senses|languages|gear|\
    (?:damage )?(?:resistances?|immunities|vulnerabilities)|condition immunities|challenge(?: rating)?|cr|\
    proficiency bonus|str|strength|mod";

/// From a line such as "Medium humanoid (goblinoid), neutral evil".
pub(super) fn kind(line: &str) -> Profile {
    let Some(found) =
        pattern!("^((?:", SIZES, ")(?: or (?:", SIZES, r"))?) ([^,(]+)(?:\([^)]*\))?,? ?(.*)").captures(line)
    else {
        return Profile { creature_type: Some(line.to_owned()), ..Profile::default() };
    };
    let part = |place: usize| Some(found[place].trim().to_owned()).filter(|text| !text.is_empty());
    Profile { size: part(1), creature_type: part(2), alignment: part(3), ..Profile::default() }
}

pub(crate) fn read(text: &str, ruleset: Ruleset, import: &mut Import) -> Result<(), String> {
    let line = |line: &str| {
        plain(&line.replace('|', " "))
            .trim_start_matches(['#', '>', ' '])
            .trim_start_matches("- ")
            .trim()
            .to_owned()
    };
    let lines: Vec<_> =
        text.lines().map(line).filter(|line| line.chars().any(char::is_alphanumeric)).collect();
    let is_armor = |line: &&String| pattern!(r"^(?:armou?r class|ac):? ?\d").is_match(line);
    let start =
        lines.iter().position(|line| is_armor(&line)).ok_or("This text has no line with an armor class.")?;
    if lines.iter().filter(|line| pattern!(r"^(?:hit points|hp):? ?\d+ \(").is_match(line)).count() > 1 {
        return Err("This text holds several stat blocks. Paste one at a time.".into());
    }
    let kind_at = lines[..start]
        .iter()
        .rposition(|line| pattern!("^(?:", SIZES, ") ").is_match(line))
        .filter(|at| *at > 0);
    let name = kind_at
        .map_or(lines[..start].first(), |at| lines.get(at - 1))
        .ok_or("This stat block has no name above its armor class.")?;
    let (fields, body) = split_fields(&lines[start..]);
    let field = |label: &regex::Regex| {
        fields.iter().find(|(name, _)| label.is_match(name)).map(|(_, text)| text.clone())
    };
    let leading = |text: Option<String>| {
        pattern!(r"^\d+(?:,\d{3})*").find(&text?)?.as_str().replace(',', "").parse().ok()
    };
    let (header, hit_points) = (lines[start..lines.len() - body.len()].join(" "), field(pattern!("^h")));
    let (scores, mut saves) = scores(&header);
    let listed_saves = field(pattern!("^sav")).unwrap_or_default();
    let bonus = |found: regex::Captures<'_>| Some((found[1].to_lowercase(), signed(&found[2])?));
    saves.extend(pattern!(ABILITY, r" ?([-+] ?\d+)").captures_iter(&listed_saves).filter_map(bonus));
    let (entries, legendary_intro) = entries(body);
    let draft = Draft {
        origin: format!("text/{}", name.to_lowercase()),
        name: name.clone(),
        source: None,
        max_hp: Some(leading(hit_points.clone()).ok_or("This stat block has no line with its hit points.")?),
        defense: leading(field(pattern!("^a"))),
        initiative: pattern!(r"initiative:? ?([-+] ?\d+)")
            .captures(&header)
            .and_then(|found| signed(&found[1])),
        saves,
        challenge: field(pattern!("^(?:cr|chall)"))
            .and_then(|text| Some(pattern!(r"^[0-9/.½¼⅛]+").find(&text)?.as_str().into())),
        profile: Profile {
            speed: field(pattern!("^speed")),
            senses: field(pattern!("^senses")),
            languages: field(pattern!("^languages")),
            skills: field(pattern!("^skills")),
            hit_dice: hit_points.and_then(|text| Some(text.split_once('(')?.1.split(')').next()?.to_owned())),
            scores,
            ..kind_at.map_or_else(Profile::default, |at| kind(&lines[at..start].join(" ")))
        },
        resistances: field(pattern!("resistance")),
        immunities: field(pattern!("^(?:damage )?immunities")),
        vulnerabilities: field(pattern!("vulnerabilities")),
        condition_immunities: field(pattern!("^condition")),
        legendary_intro,
        entries,
    };
    import.format = "A stat block as text";
    let creature = draft.finish(ruleset, &mut import.notes).map_err(|invalid| invalid.detail)?;
    import.creatures.push(creature);
    Ok(())
}

fn append(text: &mut String, line: &str) {
    let is_split_word = text.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic))
        && line.starts_with(char::is_lowercase);
    if is_split_word {
        text.pop();
    } else if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(line);
}

fn section(line: &str) -> Option<Section> {
    Some(match line.trim_end_matches(':').to_lowercase().as_str() {
        "traits" => Section::Traits,
        "actions" => Section::Actions,
        "bonus actions" => Section::BonusActions,
        "reactions" => Section::Reactions,
        "legendary actions" => Section::Legendary,
        "mythic actions" | "lair actions" | "regional effects" | "description" => Section::Other,
        _ => return None,
    })
}

/// A title such as "Keen Smell." or "Fire Breath (Recharge 5-6).", and the text after it.
fn titled(line: &str) -> Option<(&str, &str)> {
    let found = pattern!(r"^([^.:(0-9]{2,50}(?:\([^)]*\))?)\.(?: (.*)|$)").captures(line)?;
    let title = found.get(1)?.as_str();
    let words: Vec<_> = title.split('(').next()?.split_whitespace().collect();
    let is_title =
        words.len() <= 6 && words.iter().all(|word| word.len() <= 4 || word.starts_with(char::is_uppercase));
    let ends_are_capital =
        [words.first()?, words.last()?].iter().all(|word| word.starts_with(char::is_uppercase));
    let is_attack =
        found.get(2).is_some_and(|text| pattern!("^(?:melee|ranged) .{0,24}attack").is_match(text.as_str()));
    ((is_title && ends_are_capital) || is_attack)
        .then(|| (title, found.get(2).map_or("", |text| text.as_str())))
}

/// The labelled lines at the top, and the lines that are left.
fn split_fields(lines: &[String]) -> (Vec<(String, String)>, &[String]) {
    let mut fields: Vec<(String, String)> = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let labelled = pattern!("^(", LABELS, r")\b:? ?(.*)").captures(line);
        let is_entry = || {
            titled(line).is_some_and(|(_, text)| !text.is_empty())
                && labelled.as_ref().is_none_or(|found| found[2].contains(". "))
        };
        let is_field = labelled
            .as_ref()
            .is_some_and(|found| !found[2].starts_with('.') && (!is_entry() || found[2].contains("ft.")));
        match (labelled.as_ref().filter(|_| is_field), fields.last_mut()) {
            (Some(found), _) => fields.push((found[1].to_owned(), found[2].to_owned())),
            _ if section(line).is_some() || is_entry() => return (fields, &lines[place..]),
            (None, Some((_, text))) => append(text, line),
            (None, None) => {}
        }
    }
    (fields, &[])
}

/// The 2024 layout has each score with its modifier and its save. The 2014 one has six scores in order.
fn scores(header: &str) -> (BTreeMap<String, i64>, BTreeMap<String, i64>) {
    let rows = pattern!(ABILITY, r" (\d{1,2}) [-+] ?\d+ ([-+] ?\d+)").captures_iter(header);
    let row = |found: regex::Captures<'_>| {
        Some(((found[1].to_lowercase(), signed(&found[2])?), (found[1].to_lowercase(), signed(&found[3])?)))
    };
    let (scores, saves): (BTreeMap<_, _>, _) = rows.filter_map(row).unzip();
    if !scores.is_empty() {
        return (scores, saves);
    }
    let table = pattern!(r"\bstr(?:ength)?\b").find(header).map_or("", |start| &header[start.start()..]);
    let numbers: Vec<_> = pattern!(r"(\d{1,2}) ?\( ?[-+]? ?\d+ ?\)")
        .captures_iter(table)
        .filter_map(|found| signed(&found[1]))
        .collect();
    let names = super::ABILITIES.iter().map(|name| name[..3].to_owned());
    (names.zip(&numbers).map(|(name, score)| (name, *score)).filter(|_| numbers.len() >= 6).collect(), saves)
}

/// And the paragraph that opens the legendary actions.
fn entries(lines: &[String]) -> (Vec<Entry>, Option<String>) {
    let (mut entries, mut current, mut intro): (Vec<Entry>, _, _) =
        (Vec::new(), Section::Traits, String::new());
    for line in lines {
        if let Some(next) = section(line) {
            current = next;
            continue;
        }
        let open = entries.last_mut().filter(|entry| entry.section == current);
        let title = titled(line).filter(|(title, text)| match &open {
            None => true,
            // The breaths that one action chooses among share its recharge.
            Some(open) if open.text.contains("following breath") && title.ends_with("Breath") => false,
            Some(open) => {
                open.text.ends_with(['.', ')', ':', '"']) || crate::prose::mentions_attack_roll(text)
            }
        });
        match (title, open) {
            (Some((title, text)), _) => entries.push(Entry::of(current, title.into(), text.into())),
            (None, Some(open)) => append(&mut open.text, line),
            (None, None) if current == Section::Legendary => append(&mut intro, line),
            (None, None) => entries.push(Entry::of(current, String::new(), line.clone())),
        }
    }
    (entries, Some(intro))
}
