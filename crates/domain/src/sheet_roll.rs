//! Whatever can be rolled from a stat block without a target: saves, ability checks, initiative, attacks.

use rollwright_dice::Options;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::actions::{Attack, AttackKind, Rolls};
use crate::campaign::Setup;
use crate::check::Check;
use crate::encounter::bearing::SaveKind;
use crate::encounter::{Combatant, Luck};
use crate::game::{Game, Mechanic};
use crate::keyword::Keyword;
use crate::modifiers::RollKind;
use crate::roll::{Badge, BadgeKind, Mode, RollResult};
use crate::stats::{StatBlock, Stats, score_modifier};
use crate::typed::BonusFor;
use crate::{Invalid, Refusal, Ruleset, limits};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum SheetRoll {
    Save {
        name: String,
    },
    /// A check with one of its scores.
    Ability {
        name: String,
    },
    Initiative,
    Attack {
        name: String,
    },
    /// One part of an attack's damage, counted from 0.
    Damage {
        name: String,
        part: usize,
    },
    /// Any other dice that it shows, which nothing modifies.
    Dice {
        name: String,
        expression: String,
    },
}

/// A save or a score, as a sheet shows it.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct SheetBonus {
    pub name: String,
    pub bonus: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
}

/// What a sheet rolls with, where that isn't simply written on it.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct SheetBonuses {
    /// The game's, then any others that it lists.
    pub saves: Vec<SheetBonus>,
    pub scores: Vec<SheetBonus>,
}

impl Stats {
    pub(crate) fn score_bonuses(&self, ruleset: Ruleset) -> Vec<SheetBonus> {
        let with_modifier = |(name, score): (Keyword, i64)| SheetBonus {
            name: name.into(),
            bonus: score_modifier(score),
            score: Some(score),
        };
        self.scores(ruleset).map(with_modifier).collect()
    }
}

impl SheetBonuses {
    pub fn of(stats: &Stats, game: &Game) -> Self {
        let (ruleset, mut own) = (game.ruleset, stats.save_bonuses(game.ruleset));
        own.retain(|(save, _)| {
            game.file.saves.iter().chain(stats.saves.keys()).any(|listed| ruleset.short_name(listed) == *save)
        });
        let mut take = |name: &String| match own.iter().position(|(save, _)| save.as_str() == *name) {
            Some(place) => own.remove(place),
            None => (Keyword::new(name), 0),
        };
        let usual: Vec<_> = game.file.saves.iter().map(&mut take).collect();
        let save = |(name, bonus): (Keyword, i64)| SheetBonus { name: name.into(), bonus, score: None };
        Self { saves: usual.into_iter().chain(own).map(save).collect(), scores: stats.score_bonuses(ruleset) }
    }
}

/// A roll that has been looked up, for whoever makes it.
#[derive(Debug, Clone)]
pub struct Wanted {
    pub text: String,
    pub options: Options,
    pub mode: Option<Mode>,
    pub label: Option<String>,
    /// Which of a combatant's modifiers apply.
    pub kind: Option<RollKind>,
    /// What it is the roll or the damage of.
    pub attack: Option<AttackKind>,
    /// Whether Rolemaster's outcomes for a manoeuvre mean anything for it.
    pub is_manoeuvre: bool,
    /// For an attack that tables decide: a first face up to this is a fumble.
    pub fumble_range: Option<i64>,
    pub note: Option<String>,
}

impl Wanted {
    pub fn plain(text: String, options: Options) -> Self {
        Self {
            text,
            options,
            mode: None,
            label: None,
            kind: None,
            attack: None,
            is_manoeuvre: true,
            fumble_range: None,
            note: None,
        }
    }

    /// Takes the mode of a switch that is on for whatever is rolled next, if these dice have a single d20.
    pub fn prefer(&mut self, mode: Option<Mode>, ruleset: Ruleset) {
        self.mode = mode.filter(|_| ruleset.parse(&self.text).is_ok_and(|dice| dice.has_single_d20()));
    }

    /// With the stance and effects of the combatant who makes it, if there is one.
    pub fn check<'a>(&'a self, by: Option<&'a Combatant>, setup: &'a Setup) -> Result<Check<'a>, Invalid> {
        let (mut mode, mut terms) = (self.mode, Vec::new());
        if let Some((by, kind)) = by.zip(self.kind) {
            terms.extend(by.terms(kind, self.attack, setup));
            terms.extend(by.initiative_terms().filter(|_| kind == RollKind::Initiative));
            if kind == RollKind::Skill
                && setup.ruleset.parse(&self.text).is_ok_and(|dice| dice.has_single_d20())
            {
                mode = by.luck_on(Rolls::SKILL, mode).mode();
            }
        }
        Ok(Check::new(&self.text, &self.options, mode)?.with_terms(terms, setup.ruleset))
    }

    pub fn reported(&self, mut result: RollResult) -> RollResult {
        if !self.is_manoeuvre {
            (result.outcome, result.outcome_label) = (None, None);
        }
        if self.kind == Some(RollKind::Damage) && result.total < 1 {
            result.notes.push("A hit deals at least 1 damage.".into());
        }
        if self.fumble_range.zip(result.dice.first()).is_some_and(|(range, die)| i64::from(die.face) <= range)
        {
            result.badges.push(Badge { kind: BadgeKind::Fumble, text: "Fumble".into() });
        }
        result.notes.extend(self.note.clone());
        result
    }
}

impl SheetRoll {
    pub fn look_up(
        &self,
        stats: &StatBlock,
        by: Option<&Combatant>,
        mode: Option<Mode>,
        ruleset: Ruleset,
    ) -> Result<Wanted, Refusal> {
        let named = |text: String, label: String, kind| Wanted {
            label: Some(label),
            kind,
            is_manoeuvre: false,
            ..Wanted::plain(text, ruleset.options())
        };
        let usual = |bonus| ruleset.roll_with_bonus(BonusFor::Skill, bonus);
        let place_of =
            |name: &str| stats.attack_named(name).ok_or_else(|| Refusal::UnknownAttack(name.to_owned()));
        let mut luck = Luck::of(mode);
        let mut wanted = match self {
            Self::Save { name } => {
                let save = ruleset.short_name(&limits::name("The save's name", name)?);
                luck = by.map_or(luck, |by| by.luck_saving(SaveKind::plain(&save), mode));
                let note = by
                    .is_some_and(|by| by.fails_save(&save))
                    .then(|| "A condition makes this save fail, whatever is rolled.".into());
                let label = format!("{} save", ruleset.full_name(&save));
                Wanted { note, ..named(usual(stats.save_bonus(&save)), label, Some(RollKind::Save)) }
            }
            Self::Ability { name } => {
                let wanted = ruleset.short_name(&limits::name("The score's name", name)?);
                let found = stats.written.scores(ruleset).find(|(name, _)| *name == wanted);
                let (_, score) = found
                    .ok_or_else(|| Invalid::new(format!("This stat block has no score named {name}.")))?;
                let label = format!("{} check", ruleset.full_name(&wanted));
                named(usual(score_modifier(score)), label, Some(RollKind::Skill))
            }
            Self::Initiative => {
                let dice = stats.initiative.as_ref().unwrap_or(ruleset.default_initiative());
                luck = by.map_or(luck, |by| by.luck_on(Rolls::INITIATIVE, mode));
                named(dice.to_string(), "Initiative".into(), Some(RollKind::Initiative))
            }
            Self::Attack { name } => {
                let place = place_of(name)?;
                let attack = &stats.written.attacks[place];
                let fumble_range =
                    stats.game.has(Mechanic::Tables).then_some(stats.attacks[place].fumble_range);
                let kind = AttackKind { ranged: attack.ranged, magic: false };
                luck = by.map_or(luck, |by| by.luck_attacking(None, kind, mode));
                let options = Attack::options(attack, ruleset);
                Wanted {
                    options,
                    fumble_range,
                    attack: Some(kind),
                    ..named(attack.roll.clone(), format!("{} to hit", attack.name), Some(RollKind::Attack))
                }
            }
            Self::Damage { name, part } => {
                let attack = &stats.written.attacks[place_of(name)?];
                let damage = attack
                    .damage
                    .get(*part)
                    .ok_or_else(|| Invalid::new(format!("{name} has no such damage.")))?;
                let (label, kind) =
                    (format!("{} damage", attack.name), (*part == 0).then_some(RollKind::Damage));
                let attack = Some(AttackKind { ranged: attack.ranged, magic: false });
                return Ok(Wanted { attack, ..named(damage.roll.clone(), label, kind) });
            }
            Self::Dice { name, expression } => {
                named(expression.clone(), limits::name("A label", name)?, None)
            }
        };
        wanted.prefer(luck.mode(), ruleset);
        Ok(wanted)
    }
}
