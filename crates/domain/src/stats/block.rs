use std::sync::{Arc, OnceLock};

use rollwright_dice::Expression;

use super::actions::{Gatherer, ability_named, optional_dice, read_attack, same_name};
use super::checks::{check_costs, check_limits};
use super::{Ability, Stats, score_modifier};
use crate::actions::{
    Action, ActionKind, Attack, Button, EffectDefinition, Refill, Resource, Takes, Touches, Trigger,
};
use crate::game::Game;
use crate::keyword::Keyword;
use crate::stored::{self, Frozen};
use crate::view::Readiness;
use crate::{Invalid, limits};

/// How many legendary actions a creature has if it doesn't say.
const USUAL_LEGENDARY_ACTIONS: i64 = 3;

/// A checked stat block, with its dice parsed and its names interned. Copies of a creature share one.
#[derive(Debug, Default)]
pub struct StatBlock {
    /// Given once, from its content, and then stored with it.
    pub id: String,
    /// In bytes, as it is stored.
    pub size: usize,
    pub written: Stats,
    /// What its conditions and the like were read under.
    pub game: Arc<Game>,
    pub initiative: Option<Expression>,
    /// Everything that it can do, whichever field it was written in.
    pub actions: Vec<Arc<Action>>,
    /// Those of `actions` that answer something.
    pub answers: Vec<Arc<Action>>,
    /// By trigger: whether any answers it that isn't a guard.
    pub(crate) answers_without_guards: [bool; 4],
    /// Those written under `attacks`, which a command can name.
    pub attacks: Vec<Arc<Attack>>,
    pub traits: Vec<Arc<EffectDefinition>>,
    /// By its traits, on or off, and by the damage types that it lists.
    pub(crate) touches: Touches,
    /// With its spell slots.
    pub resources: Vec<Store>,
    pub(crate) refills_each_turn: bool,
    pub(crate) refills_in_a_fight: bool,
    pub soak: Option<Expression>,
    pub(crate) resistances: Vec<Keyword>,
    pub(crate) vulnerabilities: Vec<Keyword>,
    pub(crate) immunities: Vec<Keyword>,
    pub(crate) condition_immunities: Vec<Keyword>,
    saves: Vec<(Keyword, i64)>,
    scores: Vec<(Keyword, i64)>,
    legendary_actions: Option<i64>,
    buttons: OnceLock<Vec<Button>>,
    pub(crate) readiness_as_written: OnceLock<Readiness>,
}

/// A checked [`Resource`].
#[derive(Debug)]
pub struct Store {
    pub name: String,
    pub keyword: Keyword,
    pub max: u32,
    pub refill: Refill,
    pub per_short_rest: u32,
}

impl Store {
    pub(crate) fn spent_to_leave(&self, left: i64) -> Result<u32, Invalid> {
        Ok(self.max - limits::within(&self.name, left, 0..=self.max.into())? as u32)
    }

    fn read(resource: &Resource) -> Result<Self, Invalid> {
        let name = limits::name("A resource's name", &resource.name)?;
        let count = |what, value| limits::amount(what, value).map_err(|invalid| invalid.within(&name));
        Ok(Self {
            keyword: Keyword::new(&name),
            max: count("The most", resource.max)? as u32,
            refill: resource.refill.unwrap_or_default(),
            per_short_rest: count("What a short rest gives back", resource.per_short_rest.unwrap_or(0))?
                as u32,
            name,
        })
    }
}

impl PartialEq for StatBlock {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl StatBlock {
    pub fn parse(stats: Stats, game: &Arc<Game>) -> Result<Arc<Self>, Invalid> {
        let block = check_limits(&stats).and_then(|()| Self::read(stats, game))?;
        check_costs(&block).map(|()| block)
    }

    /// With no limit on input, for stats that were accepted before.
    pub fn read(stats: Stats, game: &Arc<Game>) -> Result<Arc<Self>, Invalid> {
        let (id, size) = stored::Stats::freeze(&stats).id_and_size();
        Self::identified(id, size, stats, game)
    }

    pub(crate) fn identified(
        id: String,
        size: usize,
        stats: Stats,
        game: &Arc<Game>,
    ) -> Result<Arc<Self>, Invalid> {
        let ruleset = game.ruleset;
        let attacks = stats.attacks.iter().map(|attack| read_attack(attack, &stats, game));
        let attacks: Vec<_> = attacks.collect::<Result<_, _>>()?;
        let traits = stats.traits.iter().map(|written| {
            EffectDefinition::read(written, game).map_err(|invalid| invalid.within("A trait"))
        });
        let traits: Vec<_> = traits.collect::<Result<_, _>>()?;
        let actions = Gatherer { stats: &stats, attacks: &attacks, game }.actions(&traits)?;
        let mut resources: Vec<Store> = stats.resources.iter().map(Store::read).collect::<Result<_, _>>()?;
        for slots in stats.spellcasting.iter().flat_map(|casting| casting.resources()) {
            // One that was written by hand stands in for it.
            if resources.iter().all(|written| !same_name(&written.name, &slots.name)) {
                resources.push(Store::read(&slots)?);
            }
        }
        let keywords = |names: &[String]| names.iter().map(|name| limits::printable(name).into()).collect();
        let mut touches: Touches = traits.iter().map(|own| own.touches).collect();
        if [&stats.resistances, &stats.vulnerabilities, &stats.immunities]
            .iter()
            .any(|types| !types.is_empty())
        {
            touches |= Touches::DAMAGE_TAKEN;
        }
        let is_legendary = actions.iter().any(|action| action.takes == Takes::Legendary);
        Ok(Arc::new(Self {
            id,
            size,
            game: game.clone(),
            initiative: optional_dice("Initiative", stats.initiative.as_deref(), ruleset)?,
            answers: actions.iter().filter(|action| action.when.is_some()).cloned().collect(),
            answers_without_guards: [Trigger::Hit, Trigger::Hits, Trigger::Damaged, Trigger::Fails].map(
                |trigger| actions.iter().any(|action| action.when == Some(trigger) && action.guard.is_none()),
            ),
            actions,
            attacks,
            touches,
            traits,
            refills_each_turn: resources.iter().any(|resource| resource.refill == Refill::Turn),
            refills_in_a_fight: resources.iter().any(|resource| resource.refill <= Refill::OwnTurn),
            resources,
            soak: optional_dice("Soak", stats.soak.as_deref(), ruleset)?,
            resistances: keywords(&stats.resistances),
            vulnerabilities: keywords(&stats.vulnerabilities),
            immunities: keywords(&stats.immunities),
            condition_immunities: keywords(&stats.condition_immunities),
            saves: stats.save_bonuses(ruleset),
            scores: stats.scores(ruleset).collect(),
            legendary_actions: stats.legendary_actions.or(is_legendary.then_some(USUAL_LEGENDARY_ACTIONS)),
            buttons: OnceLock::new(),
            readiness_as_written: OnceLock::new(),
            written: stats,
        }))
    }

    /// Roughly, the bytes that it takes in memory: its text, and its dice as trees.
    pub fn weight(&self) -> usize {
        let forms: usize = self.actions.iter().map(|action| action.forms.len()).sum();
        let parts: usize = self.attacks.iter().map(|attack| attack.damage.len()).sum();
        2048 + 4 * self.size + 2048 * forms + 1024 * parts
    }

    /// In the order of `actions`.
    pub fn buttons(&self) -> &[Button] {
        self.buttons.get_or_init(|| self.actions.iter().map(|action| Button::of(action, self)).collect())
    }

    #[inline]
    pub fn max_hp(&self) -> Option<i64> {
        self.written.max_hp
    }

    #[inline]
    pub fn abilities(&self) -> &[Ability] {
        &self.written.abilities
    }

    #[inline]
    pub fn legendary_actions(&self) -> Option<i64> {
        self.legendary_actions
    }

    /// 0 for one that isn't legendary.
    #[inline]
    pub fn legendary_cost(&self, action: &Action) -> i64 {
        let written = || action.ability.and_then(|place| self.abilities()[place].legendary_cost);
        if action.takes == Takes::Legendary { written().unwrap_or(1) } else { 0 }
    }

    pub fn attack_named(&self, name: &str) -> Option<usize> {
        self.attacks.iter().position(|attack| same_name(&attack.name, name))
    }

    /// The action that one of its `attacks` became.
    pub fn attack_action(&self, name: &str) -> Option<&Arc<Action>> {
        self.actions.iter().filter(|action| action.kind == ActionKind::Attack).nth(self.attack_named(name)?)
    }

    pub fn ability_named(&self, name: &str) -> Option<usize> {
        ability_named(&self.written, name)
    }

    #[inline]
    pub fn resource_named(&self, name: &Keyword) -> Option<usize> {
        self.resources.iter().position(|resource| resource.keyword == *name)
    }

    #[inline]
    pub fn save_bonus(&self, save: &Keyword) -> i64 {
        self.saves.iter().find(|(name, _)| name == save).map_or(0, |(_, bonus)| *bonus)
    }

    pub fn score_bonus(&self, score: &Keyword) -> i64 {
        self.scores.iter().find(|(name, _)| name == score).map_or(0, |(_, score)| score_modifier(*score))
    }
}
