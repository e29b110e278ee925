use std::sync::Arc;

use rollwright_dice::Expression;
use sha2::{Digest, Sha256};

use super::{Ability, AttackInput, DamageInput, OnSuccess, SaveActionInput, Stats};
use crate::keyword::{Keyword, Tag};
use crate::{Invalid, Ruleset, limits};

const DEFAULT_FUMBLE_RANGE: i64 = 4;
const MOST_ATTACKS_A_TURN: usize = 50;

/// A checked stat block, with its dice parsed and its names turned to tags. Copies of a creature share one.
#[derive(Debug, Default)]
pub struct StatBlock {
    /// A hash of the content.
    pub id: String,
    pub written: Stats,
    pub initiative: Option<Expression>,
    pub attacks: Vec<Attack>,
    /// Places in `attacks`, one for each blow.
    pub multiattack: Vec<usize>,
    pub save_actions: Vec<SaveAction>,
    pub guards: Guards,
    pub soak: Option<Expression>,
    saves: Vec<(Tag, i64)>,
    resistances: Vec<Tag>,
    vulnerabilities: Vec<Tag>,
    immunities: Vec<Tag>,
    condition_immunities: Vec<Tag>,
}

#[derive(Debug)]
pub struct Attack {
    pub name: String,
    pub roll: Expression,
    pub ranged: bool,
    pub damage: Vec<DamagePart>,
    pub fumble_range: i64,
    /// The place of the ability that limits it.
    pub ability: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct DamagePart {
    pub roll: Expression,
    pub damage_type: Option<Keyword>,
}

#[derive(Debug)]
pub struct SaveAction {
    pub name: String,
    pub save: Keyword,
    pub dc: i64,
    pub damage: Vec<DamagePart>,
    pub on_success: OnSuccess,
    pub targets: usize,
    pub ability: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Guards {
    pub dodge: Option<Expression>,
    pub parry: Option<Expression>,
    pub block: Option<i64>,
}

impl PartialEq for StatBlock {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl StatBlock {
    pub fn parse(stats: Stats, ruleset: Ruleset) -> Result<Arc<Self>, Invalid> {
        check_sizes(&stats)?;
        let dice = |what: &str, text: &Option<String>| {
            let given = text.as_deref().filter(|text| !text.trim().is_empty());
            given.map(|text| ruleset.parse(text).map_err(|invalid| invalid.within(what))).transpose()
        };
        let guards = stats.guards.clone().unwrap_or_default();
        let attacks: Vec<_> = stats
            .attacks
            .iter()
            .map(|attack| Attack::parse(attack, &stats, ruleset))
            .collect::<Result<_, _>>()?;
        check_distinct("attacks", attacks.iter().map(|attack| attack.name.as_str()))?;
        check_distinct("abilities", stats.abilities.iter().map(|ability| ability.name.as_str()))?;
        stats.abilities.iter().try_for_each(|ability| check_ability(ability, &attacks))?;
        let save_actions = stats.save_actions.iter().map(|action| SaveAction::parse(action, &stats, ruleset));
        let saves =
            stats.saves.iter().map(|(name, bonus)| Ok((tag(name)?, limits::number("A save", *bonus)?)));
        let tags = |names: &[String]| names.iter().map(|name| tag(name)).collect::<Result<Vec<_>, _>>();
        Ok(Arc::new(Self {
            id: content_hash(&stats),
            initiative: dice("Initiative", &stats.initiative)?,
            multiattack: multiattack(&stats, &attacks)?,
            attacks,
            save_actions: save_actions.collect::<Result<_, _>>()?,
            guards: Guards {
                dodge: dice("Dodge", &guards.dodge)?,
                parry: dice("Parry", &guards.parry)?,
                block: guards.block.map(|shield| limits::amount("Block", shield)).transpose()?,
            },
            soak: dice("Soak", &stats.soak)?,
            saves: saves.collect::<Result<_, Invalid>>()?,
            resistances: tags(&stats.resistances)?,
            vulnerabilities: tags(&stats.vulnerabilities)?,
            immunities: tags(&stats.immunities)?,
            condition_immunities: tags(&stats.condition_immunities)?,
            written: stats,
        }))
    }

    pub fn max_hp(&self) -> Option<i64> {
        self.written.max_hp
    }

    pub fn abilities(&self) -> &[Ability] {
        &self.written.abilities
    }

    /// Three, as is usual, if it has legendary actions and doesn't say how many.
    pub fn legendary_actions(&self) -> Option<i64> {
        let has_any = || self.abilities().iter().any(|ability| ability.legendary_cost.is_some());
        self.written.legendary_actions.or_else(|| has_any().then_some(3))
    }

    pub fn attack_named(&self, name: &str) -> Option<usize> {
        self.attacks.iter().position(|attack| same_name(&attack.name, name))
    }

    pub fn ability_named(&self, name: &str) -> Option<usize> {
        ability_named(&self.written, name)
    }

    pub fn save_bonus(&self, save: Tag) -> i64 {
        self.saves.iter().find(|(tag, _)| *tag == save).map_or(0, |(_, bonus)| *bonus)
    }

    pub fn is_immune_to_condition(&self, condition: Tag) -> bool {
        self.condition_immunities.contains(&condition)
    }

    /// Immunity, then resistance, then vulnerability.
    #[inline]
    pub fn damage_taken(&self, amount: i64, damage_type: Option<Tag>) -> i64 {
        let Some(tag) = damage_type else { return amount };
        if self.immunities.contains(&tag) {
            return 0;
        }
        let resisted = if self.resistances.contains(&tag) { amount / 2 } else { amount };
        if self.vulnerabilities.contains(&tag) { resisted * 2 } else { resisted }
    }
}

impl Attack {
    fn parse(input: &AttackInput, stats: &Stats, ruleset: Ruleset) -> Result<Self, Invalid> {
        let name = limits::name("An attack's name", &input.name)?;
        let mut options = ruleset.options();
        // An attack is open-ended upward only. Where there is no such thing, the dice refuse the option.
        options.fumble_range = if ruleset.rules().uses_tables { Some(0) } else { input.fumble_range };
        let parts = || -> Result<_, Invalid> {
            let fumble_range = input.fumble_range.unwrap_or(DEFAULT_FUMBLE_RANGE);
            let fumble_range = limits::within("The fumble range", fumble_range, 0..=95)?;
            Ok((
                Expression::parse(&input.roll, &options)?,
                DamagePart::parse_all(&input.damage, ruleset)?,
                fumble_range,
            ))
        };
        let (roll, damage, fumble_range) = parts().map_err(|invalid| invalid.within(&name))?;
        Ok(Self {
            ability: ability_named(stats, &name),
            name,
            roll,
            ranged: input.ranged,
            damage,
            fumble_range,
        })
    }
}

impl DamagePart {
    pub fn parse_all(parts: &[DamageInput], ruleset: Ruleset) -> Result<Vec<Self>, Invalid> {
        limits::at_most(parts.len(), limits::DAMAGE_PARTS, "Damage", "parts")?;
        let parse = |part: &DamageInput| {
            let roll = ruleset.parse(&part.roll).map_err(|invalid| invalid.within("Damage"))?;
            Ok(Self { roll, damage_type: Self::parse_type(part.damage_type.as_deref())? })
        };
        parts.iter().map(parse).collect()
    }

    pub fn parse_type(name: Option<&str>) -> Result<Option<Keyword>, Invalid> {
        Ok(limits::optional_name("A damage type", name.unwrap_or_default())?.map(Keyword::from))
    }

    #[inline]
    pub fn tag(&self) -> Option<Tag> {
        self.damage_type.as_ref().map(Keyword::tag)
    }
}

impl SaveAction {
    fn parse(input: &SaveActionInput, stats: &Stats, ruleset: Ruleset) -> Result<Self, Invalid> {
        let name = limits::name("A save action's name", &input.name)?;
        let parse = || -> Result<Self, Invalid> {
            Ok(Self {
                name: name.clone(),
                save: limits::name("The save", &input.save)?.into(),
                dc: limits::number("The DC", input.dc)?,
                damage: DamagePart::parse_all(&input.damage, ruleset)?,
                on_success: input.on_success.unwrap_or_default(),
                targets: limits::within("Targets", input.targets.unwrap_or(2), 1..=limits::COMBATANTS as i64)?
                    as usize,
                ability: ability_named(stats, &name),
            })
        };
        parse().map_err(|invalid| invalid.within(&name))
    }
}

fn same_name(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

fn ability_named(stats: &Stats, name: &str) -> Option<usize> {
    stats.abilities.iter().position(|ability| same_name(&ability.name, name))
}

fn tag(name: &str) -> Result<Tag, Invalid> {
    Ok(Keyword::from(limits::name("A save, damage type or condition", name)?).tag())
}

fn content_hash(stats: &Stats) -> String {
    let digest = Sha256::digest(serde_json::to_vec(stats).unwrap_or_default());
    digest[..10].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn attack_place(attacks: &[Attack], name: &str, user: &str) -> Result<usize, Invalid> {
    let place = attacks.iter().position(|attack| same_name(&attack.name, name));
    place.ok_or_else(|| Invalid::new(format!("{user} uses {name}, which isn't among the attacks.")))
}

fn multiattack(stats: &Stats, attacks: &[Attack]) -> Result<Vec<usize>, Invalid> {
    let mut blows = Vec::new();
    for part in &stats.multiattack {
        let count = limits::within("A multiattack's count", part.count, 1..=MOST_ATTACKS_A_TURN as i64)?;
        blows.extend(std::iter::repeat_n(
            attack_place(attacks, &part.attack, "The multiattack")?,
            count as usize,
        ));
    }
    limits::at_most(blows.len(), MOST_ATTACKS_A_TURN, "A multiattack", "attacks")?;
    Ok(blows)
}

fn check_ability(ability: &Ability, attacks: &[Attack]) -> Result<(), Invalid> {
    let name = limits::name("An ability's name", &ability.name)?;
    let costs = [
        ("Recharge", ability.recharge, 6),
        ("Uses a day", ability.per_day, 100),
        ("The cost", ability.legendary_cost, 100),
    ];
    for (what, value, highest) in costs {
        value
            .map(|value| limits::within(what, value, 1..=highest))
            .transpose()
            .map_err(|e| e.within(&name))?;
    }
    ability.attack.as_ref().map_or(Ok(()), |attack| attack_place(attacks, attack, &name).map(drop))
}

fn check_distinct<'a>(things: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<(), Invalid> {
    let repeats =
        |(index, name): &(usize, &str)| names.clone().take(*index).any(|earlier| same_name(earlier, name));
    match names.clone().enumerate().find(repeats) {
        Some((_, name)) => Err(Invalid::new(format!("Two {things} are named {name}. Rename one."))),
        None => Ok(()),
    }
}

fn check_sizes(stats: &Stats) -> Result<(), Invalid> {
    let numbers = [
        ("Maximum hit points", stats.max_hp, 0..=limits::NUMBER),
        ("Defense", stats.defense, -limits::NUMBER..=limits::NUMBER),
        ("Armor type", stats.armor_type, 0..=limits::NUMBER),
        ("Level", stats.level, 0..=limits::NUMBER),
        ("Legendary actions", stats.legendary_actions, 0..=100),
    ];
    for (what, value, range) in numbers {
        value.map(|value| limits::within(what, value, range)).transpose()?;
    }
    let lists = [
        ("saves", stats.saves.len()),
        ("attacks", stats.attacks.len()),
        ("resistances", stats.resistances.len()),
        ("vulnerabilities", stats.vulnerabilities.len()),
        ("immunities", stats.immunities.len()),
        ("condition immunities", stats.condition_immunities.len()),
        ("reminders", stats.reminders.len()),
        ("save actions", stats.save_actions.len()),
        ("abilities", stats.abilities.len()),
        ("passages of prose", stats.prose.len()),
    ];
    lists.iter().try_for_each(|(things, count)| {
        limits::at_most(*count, limits::STAT_ENTRIES, "A stat block", things)
    })?;
    let headings = stats.prose.iter().flat_map(|prose| [&prose.section, &prose.name]).chain(&stats.challenge);
    headings.into_iter().try_for_each(|heading| limits::optional_name("A heading", heading).map(drop))?;
    let profile = stats.profile.iter().flat_map(|profile| {
        let super::Profile {
            size,
            creature_type,
            alignment,
            speed,
            senses,
            languages,
            skills,
            hit_dice,
            credit,
            ..
        } = profile;
        [size, creature_type, alignment, speed, senses, languages, skills, hit_dice, credit]
            .into_iter()
            .flatten()
    });
    let texts =
        stats.prose.iter().map(|prose| &prose.text).chain(stats.reminders.iter().map(|note| &note.text));
    texts.chain(profile).try_for_each(|text| limits::prose("A passage of prose", text))
}
