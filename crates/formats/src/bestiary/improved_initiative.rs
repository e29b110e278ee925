//! Improved Initiative's backups and stat blocks.

use rollwright_domain::creature::Creature;
use rollwright_domain::skill::SkillInput;
use rollwright_domain::stats::Profile;
use rollwright_domain::{Invalid, Ruleset, limits};
use serde_json::{Value, json};

use super::draft::modifier;
use super::{Draft, Entry, Section, by_ability};
use crate::Note;
use crate::json::{self, Loose};
use crate::{Import, ImportedCharacter, ImportedEncounter};

const FORMAT: &str = "Improved Initiative";
const PREFIX: &str = "improvedinitiative.";
const SHELVES: [&str; 5] =
    ["creatures", "playercharacters", "persistentcharacters", "savedencounters", "autosavedencounters"];

/// Which of `SHELVES` a key such as `Creatures.abc` names an item of.
fn shelf(key: &str) -> Option<usize> {
    let key = key.to_lowercase();
    let (shelf, _) = key.strip_prefix(PREFIX).unwrap_or(&key).split_once('.')?;
    SHELVES.iter().position(|known| *known == shelf)
}

pub(crate) fn is_backup(file: Loose<'_>) -> bool {
    file.fields().any(|(key, _)| shelf(key).is_some() || key.to_lowercase().starts_with(PREFIX))
}

pub(crate) fn read_backup(file: Loose<'_>, ruleset: Ruleset, import: &mut Import) -> Result<(), Invalid> {
    import.format = FORMAT;
    let mut items: Vec<_> =
        file.fields().filter_map(|(key, value)| Some((shelf(key)?, key, value))).collect();
    items.sort_by_key(|(shelf, ..)| *shelf);
    for (shelf, key, value) in items {
        let inner: Option<Value> =
            value.0.as_str().map(json::parse).transpose().map_err(|fault| fault.within(key))?;
        let item = inner.as_ref().map_or(value, Loose);
        match SHELVES[shelf] {
            "persistentcharacters" => drop(add_character(item, item.get("StatBlock"), ruleset, import)?),
            "savedencounters" => add_encounter(item, None, ruleset, import)?,
            "autosavedencounters" => add_encounter(item, Some(key), ruleset, import)?,
            _ => read_stat_block(item, ruleset, import)?,
        }
    }
    let spells = file
        .fields()
        .filter(|(key, _)| key.trim_start_matches("ImprovedInitiative.").starts_with("Spells."))
        .count();
    import.notes.extend((spells > 0).then(|| {
        Note::check("", format!("Its {spells} spells weren't imported, since Rollwright keeps none."))
    }));
    Ok(())
}

/// Adds a creature, or a character if it has a player.
pub(crate) fn read_stat_block(
    block: Loose<'_>,
    ruleset: Ruleset,
    import: &mut Import,
) -> Result<(), Invalid> {
    import.format = FORMAT;
    if block.get("Player").text().is_some() {
        return add_character(block, block, ruleset, import).map(drop);
    }
    let creature = creature(block, ruleset, &mut import.notes)?;
    import.creatures.push(creature);
    Ok(())
}

fn origin(item: Loose<'_>) -> String {
    let by_name = || {
        format!(
            "{}/{}",
            item.get("Source").text().unwrap_or_default(),
            item.get("Name").text().unwrap_or_default()
        )
    };
    format!("improved-initiative/{}", item.get("Id").text().unwrap_or_else(by_name))
}

fn bonuses(list: Loose<'_>) -> impl Iterator<Item = (String, i64)> {
    list.items().filter_map(|item| Some((item.get("Name").text()?, item.get("Modifier").number()?)))
}

fn creature(block: Loose<'_>, ruleset: Ruleset, notes: &mut Vec<Note>) -> Result<Creature, Invalid> {
    let (text, list) = (|key| block.get(key).text(), |key| block.get(key).joined(", "));
    let scores = by_ability(|name| block.get("Abilities").get(&name[..3]));
    let dexterity = scores.get("dex").map_or(0, |score| modifier(*score));
    let sections = [
        ("Traits", Section::Traits),
        ("Actions", Section::Actions),
        ("BonusActions", Section::BonusActions),
        ("Reactions", Section::Reactions),
        ("LegendaryActions", Section::Legendary),
        ("MythicActions", Section::Other),
    ];
    let entry = |section, item: Loose<'_>| {
        let mut entry = Entry::new(section, item.get("Name"), item.get("Content"));
        entry
            .heading
            .extend(item.get("Usage").text().map(|usage| format!(" ({})", usage.trim_matches(['(', ')']))));
        entry
    };
    let entries = sections
        .into_iter()
        .flat_map(|(key, section)| block.get(key).items().map(move |item| entry(section, item)));
    let skills: Vec<_> =
        bonuses(block.get("Skills")).map(|(name, bonus)| format!("{name} {bonus:+}")).collect();
    let kind = text("Type").map_or_else(Profile::default, |line| super::paste::kind(&line));
    let draft = Draft {
        origin: origin(block),
        name: text("Name").unwrap_or_default(),
        source: text("Source").or(Some(FORMAT.into())),
        max_hp: block.get("HP").get("Value").number(),
        defense: block.get("AC").get("Value").number(),
        initiative: Some(dexterity.saturating_add(block.get("InitiativeModifier").number().unwrap_or(0))),
        saves: bonuses(block.get("Saves"))
            .map(|(name, bonus)| (name.to_lowercase().chars().take(3).collect(), bonus))
            .collect(),
        challenge: text("Challenge"),
        profile: Profile {
            speed: list("Speed"),
            senses: list("Senses"),
            languages: list("Languages"),
            skills: (!skills.is_empty()).then(|| skills.join(", ")),
            hit_dice: block
                .get("HP")
                .get("Notes")
                .text()
                .map(|dice| dice.trim_matches(['(', ')']).to_owned()),
            scores,
            ..kind
        },
        resistances: list("DamageResistances"),
        immunities: list("DamageImmunities"),
        vulnerabilities: list("DamageVulnerabilities"),
        condition_immunities: list("ConditionImmunities"),
        entries: entries
            .chain(text("Description").map(|text| Entry::of(Section::Other, "Description".into(), text)))
            .collect(),
        legendary_intro: None,
    };
    let mut creature = draft.finish(ruleset, notes)?;
    if block.get("InitiativeAdvantage").is_true() {
        creature.stats.initiative = creature.stats.initiative.map(|roll| roll.replacen("1d20", "2d20kh1", 1));
    }
    Ok(creature)
}

/// Gives its origin.
fn add_character(
    sheet: Loose<'_>,
    block: Loose<'_>,
    ruleset: Ruleset,
    import: &mut Import,
) -> Result<String, Invalid> {
    let origin = origin(sheet);
    if import.characters.iter().all(|known| known.origin != origin) {
        let Creature { name, mut stats, .. } = creature(block, ruleset, &mut import.notes)?;
        // For a character, that field holds the level.
        stats.level = stats.challenge.take().and_then(|level| level.parse().ok());
        let skill = |(name, bonus)| SkillInput {
            name,
            expression: format!("1d20{bonus:+}"),
            ..SkillInput::default()
        };
        import.characters.push(ImportedCharacter {
            origin: origin.clone(),
            name: sheet.get("Name").text().unwrap_or(name),
            notes: sheet.get("Notes").text().unwrap_or_default(),
            hp: sheet.get("CurrentHP").number(),
            skills: bonuses(block.get("Skills")).map(skill).collect(),
            stats,
        });
    }
    Ok(origin)
}

/// `autosave` is the key of the fight in progress.
fn add_encounter(
    saved: Loose<'_>,
    autosave: Option<&str>,
    ruleset: Ruleset,
    import: &mut Import,
) -> Result<(), Invalid> {
    let combatants: Vec<_> = saved.get("Combatants").items().collect();
    if combatants.is_empty() {
        return Ok(());
    }
    limits::at_most(combatants.len(), limits::COMBATANTS, "An encounter", "combatants")?;
    let name = saved.get("Name").text().unwrap_or("Fight in progress".into());
    let id_of = |id: Loose<'_>| {
        let place =
            combatants.iter().position(|combatant| id.exists() && combatant.get("Id").text() == id.text());
        place.map(|place| format!("imported-{place}"))
    };
    let (mut arrivals, mut changes) = (Vec::new(), Vec::new());
    for (place, combatant) in combatants.iter().enumerate() {
        let id = format!("imported-{place}");
        arrivals.push(arrival(*combatant, &id, &combatants, ruleset, import)?);
        let number = |key| combatant.get(key).number();
        let has_maximum = combatant.get("StatBlock").get("HP").get("Value").number().is_some();
        // A prepared encounter takes its characters' hit points from their sheets.
        let hp =
            number("CurrentHP").filter(|_| has_maximum && (autosave.is_some() || !is_character(*combatant)));
        let states = [
            hp.map(|hp| json!({"type": "setHp", "hp": hp.max(0)})),
            number("TemporaryHP")
                .filter(|hp| *hp > 0)
                .map(|amount| json!({"type": "setTempHp", "amount": amount})),
            number("Initiative")
                .filter(|_| autosave.is_some())
                .map(|roll| json!({"type": "setInitiative", "initiative": roll})),
            number("ReactionsSpent")
                .filter(|spent| *spent > 0)
                .map(|_| json!({"type": "setReaction", "used": true})),
        ];
        let mut tags = Vec::new();
        for tag in combatant.get("Tags").items() {
            let Some(text) = tag.get("Text").or(tag).text() else { continue };
            if tag.get("Hidden").is_true() {
                import.notes.push(Note::check(
                    &name,
                    format!("the hidden tag \"{text}\" was left out, since players see effects."),
                ));
                continue;
            }
            let edge = if tag.get("DurationTiming").text().is_some_and(|timing| timing.starts_with("End")) {
                "end"
            } else {
                "start"
            };
            let turns = tag.get("DurationRemaining").number().filter(|turns| *turns > 0);
            let until = id_of(tag.get("DurationCombatantId"))
                .zip(turns)
                .map(|(id, turns)| json!({"combatantId": id, "edge": edge, "turns": turns}));
            if turns.is_some() && until.is_none() {
                import.notes.push(Note::check(
                    &name,
                    format!("\"{text}\" was timed by someone who has left, so it stays until removed."),
                ));
            }
            tags.push(json!({"type": "addEffect", "name": text, "until": until}));
        }
        import.notes.extend(
            combatant
                .get("CurrentNotes")
                .text()
                .map(|note| Note::check(&name, format!("a combatant's note wasn't imported: {note}"))),
        );
        for mut change in states.into_iter().flatten().chain(tags) {
            change["combatantId"] = json!(id);
            changes.push(change);
        }
    }
    let round = saved.get("RoundCounter").number().unwrap_or(1).clamp(1, 1_000_000) as u32;
    import.encounters.push(ImportedEncounter {
        origin: autosave.map_or_else(
            || format!("{}/encounter", origin(saved)),
            |key| format!("improved-initiative/{key}"),
        ),
        name,
        commands: arrivals.into_iter().chain(changes).map(json::typed).collect::<Result<_, _>>()?,
        turn: id_of(saved.get("ActiveCombatantId")).filter(|_| autosave.is_some()).map(|id| (round, id)),
    });
    Ok(())
}

fn is_character(combatant: Loose<'_>) -> bool {
    combatant.get("StatBlock").get("Player").text().is_some()
}

fn arrival(
    combatant: Loose<'_>,
    id: &str,
    all: &[Loose<'_>],
    ruleset: Ruleset,
    import: &mut Import,
) -> Result<Value, Invalid> {
    let (block, hidden) = (combatant.get("StatBlock"), combatant.get("Hidden").is_true());
    let mut add =
        json!({"type": "addCombatant", "id": id, "hidden": hidden, "name": combatant.get("Alias").text()});
    let has_twin = all
        .iter()
        .filter(|other| other.get("StatBlock").get("Name").text() == block.get("Name").text())
        .count()
        > 1;
    if is_character(combatant) && !has_twin {
        let sheet = json!({"Id": combatant.get("PersistentCharacterId").or(block.get("Id")).0, "Name": block.get("Name").0});
        add["characterId"] = json!(add_character(Loose(&sheet), block, ruleset, import)?);
        return Ok(add);
    }
    let mut notes = Vec::new();
    let creature = creature(block, ruleset, &mut notes)?;
    let number = combatant.get("IndexLabel").number().filter(|_| has_twin);
    if add["name"].is_null() {
        add["name"] =
            json!(number.map_or(creature.name.clone(), |number| format!("{} {number}", creature.name)));
    }
    (add["stats"], add["side"]) =
        (json!(creature.stats), json!(if is_character(combatant) { "party" } else { "foe" }));
    if import.creatures.iter().all(|known| known.origin != creature.origin) {
        import.creatures.push(creature);
        import.notes.append(&mut notes);
    }
    Ok(add)
}
