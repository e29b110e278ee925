//! Reads a draft's prose into stats, and notes what it couldn't.

use rollwright_domain::stats::{
    Ability, AttackInput, DamageInput, MultiattackPart, OnSuccess, Reminder, Stats,
};

use super::draft::{Draft, Entry, Section};
use crate::NoteKind::{self, AsText, ByHand, Check};
use crate::prose::{self, Usage, pattern};

pub(super) struct Reader {
    pub stats: Stats,
    pub notes: Vec<(NoteKind, String)>,
}

impl Reader {
    pub fn defenses(&mut self, draft: &mut Draft) {
        let lines = [
            ("Resistant to", &draft.resistances, &mut self.stats.resistances, Some(OnSuccess::Half)),
            ("Immune to", &draft.immunities, &mut self.stats.immunities, Some(OnSuccess::None)),
            ("Vulnerable to", &draft.vulnerabilities, &mut self.stats.vulnerabilities, None),
        ];
        for (lead, line, list, left) in lines {
            let found = prose::defenses(line.as_deref().unwrap_or_default());
            *list = found.always;
            self.stats
                .condition_immunities
                .extend(found.conditions.into_iter().filter(|_| left == Some(OnSuccess::None)));
            for (clause, damage_types) in found.qualified {
                let text = format!("{lead} {clause}");
                self.notes.push((ByHand, format!("\"{text}\" is the GM's to apply")));
                match left {
                    Some(damage) => self.stats.reminders.push(Reminder { text, damage_types, damage }),
                    None => draft.entries.push(Entry::of(Section::Traits, "Vulnerability".into(), text)),
                }
            }
        }
        let conditions =
            draft.condition_immunities.as_deref().unwrap_or_default().split([',', ';']).map(str::trim);
        self.stats
            .condition_immunities
            .extend(conditions.filter(|name| !matches!(*name, "" | "-" | "—")).map(str::to_lowercase));
    }

    pub fn actions(&mut self, entries: &[Entry], legendary_intro: Option<&str>) {
        let (mut names, mut unread) = (Vec::new(), Vec::new());
        for entry in entries.iter().filter(|entry| entry.section != Section::Other && !entry.is_multiattack())
        {
            let (name, usage) = prose::heading(&entry.heading);
            let name = distinct(name, entry.section, &mut names);
            let is_read = entry.is_action() && self.action(entry, &name, usage);
            let is_legendary = entry.section == Section::Legendary;
            let own =
                is_read.then(|| self.stats.attacks.last().filter(|attack| attack.name == name)).flatten();
            let attack =
                own.or_else(|| prose::attack_made(&entry.text, &self.stats.attacks)).filter(|_| is_legendary);
            if !is_read && attack.is_none() {
                unread.push(name.clone());
            }
            let legendary_cost = is_legendary.then(|| usage.cost.unwrap_or(1));
            if usage.recharge.or(usage.per_day).or(legendary_cost).is_some() {
                let (Usage { recharge, per_day, .. }, attack) =
                    (usage, attack.map(|attack| attack.name.clone()));
                self.stats.abilities.push(Ability { name, recharge, per_day, legendary_cost, attack });
            }
        }
        entries
            .iter()
            .find(|entry| entry.is_multiattack())
            .into_iter()
            .for_each(|entry| self.multiattack(entry));
        if self.stats.abilities.iter().any(|ability| ability.legendary_cost.is_some()) {
            let stated =
                pattern!(r"\b(\d) legendary action|uses: (\d)").captures(legendary_intro.unwrap_or_default());
            self.stats.legendary_actions =
                stated.and_then(|n| n.get(1).or(n.get(2))?.as_str().parse().ok()).or(Some(3));
        }
        self.notes
            .extend((!unread.is_empty()).then(|| (AsText, format!("kept as text: {}", unread.join(", ")))));
    }

    /// Whether it became an attack or a save action.
    fn action(&mut self, entry: &Entry, name: &str, usage: Usage) -> bool {
        let listed = entry.attack.clone().map(|attack| AttackInput { name: name.into(), ..attack });
        let is_attack = entry.text.is_empty() || prose::mentions_attack_roll(&entry.text);
        if let Some(attack) =
            prose::attack(name, &entry.text).or_else(|| listed.clone().filter(|_| is_attack))
        {
            if listed.is_some_and(|listed| (&listed.roll, &listed.damage) != (&attack.roll, &attack.damage)) {
                self.notes.push((
                    Check,
                    format!("the file's numbers for {name} differ from its text, so the text was used"),
                ));
            }
            self.note_unread_dice(name, &entry.text, &attack.damage);
            self.stats.attacks.push(attack);
            return true;
        }
        let Some(action) = prose::save_action(name, &entry.text).filter(|_| !is_attack) else {
            return false;
        };
        if entry.section == Section::Actions
            && usage == Usage::default()
            && name.to_lowercase().contains("breath")
        {
            self.notes.push((
                Check,
                format!("{name} has no recharge in the file, though breaths nearly always do; check it"),
            ));
        }
        self.note_unread_dice(name, &entry.text, &action.damage);
        self.stats.save_actions.push(action);
        true
    }

    fn note_unread_dice(&mut self, name: &str, text: &str, read: &[DamageInput]) {
        if pattern!(r"\d ?d ?\d").find_iter(text).count()
            > read.iter().filter(|part| part.roll.contains('d')).count()
        {
            self.notes.push((ByHand, format!("{name} has more dice in its text, which are yours to roll")));
        }
    }

    fn multiattack(&mut self, entry: &Entry) {
        let attacks = &self.stats.attacks;
        let known = entry
            .multiattack
            .iter()
            .filter_map(|(name, count)| Some((prose::attack_named(name, attacks)?, *count)));
        let part = |(attack, count): (&AttackInput, Option<i64>)| {
            Some(MultiattackPart {
                attack: attack.name.clone(),
                count: count.filter(|count| (1..=20).contains(count))?,
            })
        };
        let listed = known.map(part).collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty());
        match listed.or_else(|| prose::multiattack(&entry.text, attacks)) {
            Some(parts) => self.stats.multiattack = parts,
            None => self.notes.push((ByHand, "its multiattack is kept as text".into())),
        }
    }
}

/// Rules find attacks and abilities by name, so a legendary "Bite" mustn't be taken for the ordinary one.
fn distinct(name: String, section: Section, taken: &mut Vec<String>) -> String {
    let name = if name.is_empty() { section.name().to_owned() } else { name };
    let variants = (2..).map(|number| format!("{name} ({number})"));
    let legendary = (section == Section::Legendary).then(|| format!("{name} (legendary)"));
    let mut choices = [name.clone()].into_iter().chain(legendary).chain(variants);
    let free = choices.find(|choice| !taken.contains(&choice.to_lowercase())).unwrap_or_default();
    taken.push(free.to_lowercase());
    free
}
