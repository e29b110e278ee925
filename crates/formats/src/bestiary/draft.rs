use std::collections::BTreeMap;

use rollwright_domain::creature::Creature;
use rollwright_domain::stats::{
    Ability, AttackInput, DamageInput, MultiattackPart, OnSuccess, Profile, Prose, Reminder, Stats,
};
use rollwright_domain::{Invalid, Ruleset};

use crate::json::Loose;
use crate::prose::{self, Usage, pattern};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Mythic and lair actions, and descriptions, which no rule reads.
    Other,
}

pub(super) struct Entry {
    pub section: Section,
    pub heading: String,
    pub text: String,
    /// What the file's structured fields say, where they can be trusted at all.
    pub attack: Option<AttackInput>,
    pub multiattack: Vec<(String, Option<i64>)>,
}

/// A creature as a source has it, with its prose unread.
#[derive(Default)]
pub(crate) struct Draft {
    pub(super) origin: String,
    pub(super) name: String,
    pub(super) source: Option<String>,
    pub(super) max_hp: Option<i64>,
    pub(super) defense: Option<i64>,
    /// If not the Dexterity modifier.
    pub(super) initiative: Option<i64>,
    /// Those that aren't the ability's modifier.
    pub(super) saves: BTreeMap<String, i64>,
    pub(super) challenge: Option<String>,
    pub(super) profile: Profile,
    pub(super) resistances: Option<String>,
    pub(super) immunities: Option<String>,
    pub(super) vulnerabilities: Option<String>,
    pub(super) condition_immunities: Option<String>,
    /// The paragraph that says how many legendary actions it has.
    pub(super) legendary_intro: Option<String>,
    pub(super) entries: Vec<Entry>,
}

pub(super) fn modifier(score: i64) -> i64 {
    score.saturating_sub(10).div_euclid(2)
}

impl Section {
    fn name(self) -> &'static str {
        ["Traits", "Actions", "Bonus Actions", "Reactions", "Legendary Actions", "Notes"][self as usize]
    }
}

impl Entry {
    pub fn new(section: Section, heading: Loose<'_>, text: Loose<'_>) -> Self {
        Self::of(section, heading.text().unwrap_or_default(), text.joined("\n").unwrap_or_default())
    }

    pub fn of(section: Section, heading: String, text: String) -> Self {
        Self { section, heading, text, attack: None, multiattack: Vec::new() }
    }

    /// Writes a usage that the file keeps apart into the heading, as books have it.
    pub fn limited(mut self, usage: Usage) -> Self {
        let remark = match usage {
            _ if prose::heading(&self.heading).1 != Usage::default() => return self,
            Usage { recharge: Some(6), .. } => "Recharge 6".into(),
            Usage { recharge: Some(lowest), .. } => format!("Recharge {lowest}–6"),
            Usage { per_day: Some(uses), .. } => format!("{uses}/Day"),
            Usage { cost: Some(cost @ 2..), .. } => format!("Costs {cost} Actions"),
            _ => return self,
        };
        self.heading += &format!(" ({remark})");
        self
    }

    fn is_action(&self) -> bool {
        !matches!(self.section, Section::Traits | Section::Other)
    }

    fn is_multiattack(&self) -> bool {
        self.section == Section::Actions && self.heading.to_lowercase().starts_with("multiattack")
    }
}

impl Draft {
    pub fn finish(mut self, ruleset: Ruleset, warnings: &mut Vec<String>) -> Result<Creature, Invalid> {
        let mut saves: BTreeMap<_, _> =
            self.profile.scores.iter().map(|(name, score)| (name.clone(), modifier(*score))).collect();
        let initiative = self.initiative.or(saves.get("dex").copied()).map(|bonus| format!("1d20{bonus:+}"));
        saves.append(&mut self.saves);
        let (max_hp, defense, challenge) = (self.max_hp, self.defense, self.challenge.take().map(challenge));
        let mut reader = Reader {
            stats: Stats { max_hp, defense, initiative, saves, challenge, ..Stats::default() },
            notes: Vec::new(),
        };
        reader.notes.extend(max_hp.is_none().then(|| "its hit points couldn't be read".into()));
        reader.notes.extend(defense.is_none().then(|| "its armor class couldn't be read".into()));
        reader.defenses(&mut self);
        self.entries.sort_by_key(|entry| entry.section);
        reader.actions(&self.entries, self.legendary_intro.as_deref());
        let Reader { mut stats, notes } = reader;
        let passage = |entry: Entry| Prose {
            section: entry.section.name().into(),
            name: entry.heading,
            text: entry.text,
        };
        (stats.prose, stats.profile) = (self.entries.into_iter().map(passage).collect(), Some(self.profile));
        warnings.extend(notes.iter().map(|note| format!("{}: {note}.", self.name)));
        let creature = Creature {
            id: "".into(),
            origin: Some(self.origin),
            name: self.name.clone(),
            source: self.source,
            stats,
        };
        creature.checked(ruleset).map_err(|invalid| invalid.within(self.name))
    }
}

/// Files have a quarter as `0.25`, `1/4` or `¼`.
fn challenge(text: String) -> String {
    match text.trim_end_matches(".0") {
        "0.125" | "⅛" => "1/8",
        "0.25" | "¼" => "1/4",
        "0.5" | "½" => "1/2",
        other => other,
    }
    .to_owned()
}

struct Reader {
    stats: Stats,
    notes: Vec<String>,
}

impl Reader {
    fn defenses(&mut self, draft: &mut Draft) {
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
                self.notes.push(format!("\"{text}\" is the GM's to apply"));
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

    fn actions(&mut self, entries: &[Entry], legendary_intro: Option<&str>) {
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
        self.notes.extend((!unread.is_empty()).then(|| format!("kept as text: {}", unread.join(", "))));
    }

    /// Whether it became an attack or a save action.
    fn action(&mut self, entry: &Entry, name: &str, usage: Usage) -> bool {
        let listed = entry.attack.clone().map(|attack| AttackInput { name: name.into(), ..attack });
        let is_attack = entry.text.is_empty() || prose::mentions_attack_roll(&entry.text);
        if let Some(attack) =
            prose::attack(name, &entry.text).or_else(|| listed.clone().filter(|_| is_attack))
        {
            if listed.is_some_and(|listed| (&listed.roll, &listed.damage) != (&attack.roll, &attack.damage)) {
                self.notes.push(format!(
                    "the file's numbers for {name} differ from its text, so the text was used"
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
            self.notes.push(format!(
                "{name} has no recharge in the file, though breaths nearly always do; check it"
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
            self.notes.push(format!("{name} has more dice in its text, which are yours to roll"));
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
            None => self.notes.push("its multiattack is kept as text".into()),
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
