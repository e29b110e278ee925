//! The odds of one action on one target, from no more than the asker may know.

use std::sync::Arc;

use rollwright_dice::Term;
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::outlook::{ShouldStop, check_time, outlook};
use crate::actions::{Action, EffectDefinition, EffectInput, Form, Step};
use crate::campaign::{Seat, Setup};
use crate::encounter::rules::deed::Deed;
use crate::encounter::rules::plan::Plan;
use crate::encounter::sources::Terms;
use crate::encounter::{Combatant, Effect, Encounter, Sight};
use crate::ids::CombatantId;
use crate::odds::{OddsQuestion, OddsView};
use crate::roll::Mode;
use crate::stats::{AttackInput, StatBlock, Stats};
use crate::typed::BonusFor;
use crate::{Invalid, Refusal, limits};

/// Where tables decide an attack there is `net`, and the other figures only if the campaign has its table.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Prospect {
    /// The action's name.
    pub attack: String,
    /// Of a hit or critical that isn't dodged or parried. Of a multiattack, that of its first blow.
    pub hit_chance: Option<f64>,
    /// That the target fails its save.
    pub fail_chance: Option<f64>,
    /// For each use, misses included.
    pub mean_damage: Option<f64>,
    /// That the target falls to 0.
    pub drop_chance: Option<f64>,
    pub mean_healing: Option<f64>,
    /// The effects that it may leave on the target.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub riders: Vec<RiderChance>,
    /// The attack's total less the target's defense.
    pub net: Option<OddsView>,
    pub fumble_chance: Option<f64>,
    /// That it lands where its table has a fault, if it can. The other figures count that as a miss.
    pub to_judge_chance: Option<f64>,
    /// Of a table's criticals, the mildest first.
    pub severities: Option<Vec<SeverityChance>>,
    /// Those that the target may move on to, the mildest first.
    pub wound_levels: Option<Vec<WoundLevelChance>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct WoundLevelChance {
    pub level: String,
    pub chance: f64,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct SeverityChance {
    pub severity: String,
    pub chance: f64,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct RiderChance {
    pub name: String,
    /// For each use, misses included.
    pub chance: f64,
}

/// A guess at a target's numbers, modifiers included.
#[derive(Clone, Copy, Default)]
pub(super) struct Guess<'a> {
    pub defense: Option<i64>,
    pub save_bonus: Option<i64>,
    pub armor_type: Option<i64>,
    pub soak: Option<&'a str>,
    /// The bonus and the table of its own attack.
    pub attack: Option<(i64, Option<&'a str>)>,
}

impl Encounter {
    pub(super) fn seen_by(&self, actor: &Seat, id: &CombatantId) -> Result<&Combatant, Refusal> {
        self.combatant(id)
            .filter(|found| actor.audience().sight_of(found) != Sight::Hidden)
            .ok_or(Refusal::UnknownCombatant)
    }

    pub(super) fn asked_about(&self, actor: &Seat, id: &CombatantId) -> Result<&Combatant, Refusal> {
        let own = Some(self.seen_by(actor, id)?).filter(|found| actor.controls(found.player()));
        own.ok_or(Refusal::Forbidden("You can only ask about your own combatants."))
    }
}

impl Guess<'_> {
    /// The target with these numbers. Of a secret one, only the effects are kept, which players can see.
    pub fn applied_to(
        self,
        target: &Combatant,
        is_secret: bool,
        setup: &Setup,
    ) -> Result<Combatant, Invalid> {
        let as_seen = |effect: &Effect| {
            let mut written = effect.definition.written.clone();
            // Players see what an effect on a foe does only if one of them laid it.
            if is_secret && effect.added_by.is_none() {
                written =
                    EffectInput { name: written.name, conditions: written.conditions, ..Default::default() };
            }
            (written.base_defense, written.grants) = (None, Vec::new());
            Ok::<_, Invalid>(Effect {
                definition: EffectDefinition::read(&written, &setup.game)?,
                ..effect.clone()
            })
        };
        let blank = StatBlock::read(Stats::default(), &setup.game)?;
        let blank = || Combatant::new(target.key, target.id.clone(), &target.name, blank, setup);
        let mut supposed = if is_secret { blank() } else { target.clone() };
        supposed.effects = target.effects.iter().map(as_seen).collect::<Result<_, _>>()?;
        let mut stats = supposed.stats.written.clone();
        if let Some(defense) = self.defense {
            stats.defense =
                Some(limits::number("The defense", defense)? - supposed.defense_bonus(None, setup));
            stats.traits.iter_mut().for_each(|own_trait| own_trait.base_defense = None);
        }
        if let Some(bonus) = self.save_bonus.filter(|_| is_secret) {
            let bonus = limits::number("The save bonus", bonus)?;
            stats.saves = setup.game.file.saves.iter().map(|save| (save.clone(), bonus)).collect();
        }
        let usual =
            setup.game.file.attack_rule.tables.filter(|_| is_secret).map(|rule| rule.usual_armor_type);
        if let Some(soak) = self.soak.or(setup.game.file.vitality.usual_soak.as_deref()).filter(|_| is_secret)
        {
            stats.soak = Some(
                setup
                    .ruleset
                    .parse(soak)
                    .map(|_| soak.to_owned())
                    .map_err(|invalid| invalid.within("Soak"))?,
            );
        }
        stats.armor_type = self.armor_type.or(usual).or(stats.armor_type);
        if let Some((bonus, table)) = self.attack.filter(|_| is_secret) {
            let roll =
                setup.ruleset.roll_with_bonus(BonusFor::Attack, limits::number("The attack bonus", bonus)?);
            stats.attacks = vec![AttackInput {
                name: "Its attack".into(),
                roll,
                table: table.map(str::to_owned),
                ..AttackInput::default()
            }];
        }
        Ok(Combatant { stats: StatBlock::read(stats, &setup.game)?, ..supposed })
    }
}

/// The form that a use would take, whether or not it can be paid for.
pub(super) fn form_of<'a>(
    user: &Combatant,
    action: &'a Arc<Action>,
    level: Option<i64>,
) -> Result<(&'a Action, &'a Form), Refusal> {
    let place = user.form_to_use(action, level, false).or_else(|_| user.form_to_use(action, level, true))?;
    Ok((action, &action.forms[place]))
}

/// `None` if it attacks a target that has no defense to go by.
pub(super) fn prospect(
    user: &Combatant,
    target: &Combatant,
    (action, form): (&Action, &Form),
    mode: Option<Mode>,
    setup: &Setup,
    should_stop: ShouldStop<'_>,
) -> Result<Option<Prospect>, Refusal> {
    check_time(should_stop)?;
    let mut named = Prospect { attack: action.name.clone(), ..Prospect::default() };
    if let Some(attack) = form.attack() {
        let plan =
            Plan { attacker: user, target, attack, deed: &Deed { mode, ..Deed::of(0, action) }, setup };
        if let Some(shift) = plan.net_total(0) {
            let odds = plan.attack_roll(&mut Terms::new()).plus([Term::Number(shift, "")]).odds()?;
            named.net = Some(OddsView::new(&odds, OddsQuestion::default(), |_| None));
            if plan.table_and_column().is_none() {
                return Ok(Some(named));
            }
        }
        if plan.defense().is_none() {
            return Ok(None);
        }
    }
    let outlook = outlook(user, target, (action, form), mode, setup, should_stop)?;
    let harms = form.attack().is_some()
        || outlook.mean_damage > 0.0
        || form.has(|step| matches!(step, Step::Damage(_)));
    let severity = |(severity, chance): (&char, &f64)| SeverityChance {
        severity: severity.to_string(),
        chance: chance.min(1.0),
    };
    let has_levels = target.has_wound_levels();
    let wound_level = |(gained, chance): &(i64, f64)| {
        let level = setup.game.wound_level(target.wound_level + *gained as usize).filter(|_| *gained > 0)?;
        Some(WoundLevelChance { level: level.id.clone(), chance: chance.min(1.0) })
    };
    let rider = |(effect, chance): &(Arc<EffectDefinition>, f64)| RiderChance {
        name: effect.name.clone(),
        chance: chance.min(1.0),
    };
    Ok(Some(Prospect {
        hit_chance: outlook.hit_chance.map(|chance| chance.min(1.0)),
        fail_chance: outlook.fail_chance.map(|chance| chance.min(1.0)),
        mean_damage: harms.then_some(if has_levels { outlook.mean_past_soak } else { outlook.mean_damage }),
        wound_levels: (harms && has_levels).then(|| outlook.damage.iter().filter_map(wound_level).collect()),
        drop_chance: harms.then_some(outlook.drop_chance.min(1.0)),
        mean_healing: (outlook.mean_healing > 0.0 && !has_levels).then_some(outlook.mean_healing),
        riders: outlook.riders.iter().map(rider).collect(),
        fumble_chance: named.net.as_ref().map(|_| outlook.fumble_chance),
        to_judge_chance: Some(outlook.to_judge_chance).filter(|chance| *chance > 0.0),
        severities: named.net.as_ref().map(|_| outlook.severities.iter().map(severity).collect()),
        ..named
    }))
}
