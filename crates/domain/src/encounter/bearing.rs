//! What a combatant's effects and traits make of its rolls and its wounds, beside adding numbers.

use super::{Combatant, Side, Status};
use crate::actions::{AttackKind, EffectDefinition, Quirks, Rolls, Sway, Touches};
use crate::keyword::Keyword;
use crate::roll::Mode;

/// Whether a roll has advantage, and whether disadvantage. Any of each cancel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Luck {
    pub advantage: bool,
    pub disadvantage: bool,
}

impl Luck {
    #[inline]
    pub fn of(mode: Option<Mode>) -> Self {
        Self { advantage: mode == Some(Mode::Advantage), disadvantage: mode == Some(Mode::Disadvantage) }
    }

    pub fn mode(self) -> Option<Mode> {
        let mode = if self.advantage { Mode::Advantage } else { Mode::Disadvantage };
        (self.advantage != self.disadvantage).then_some(mode)
    }

    #[inline]
    fn swayed(self, effect: &EffectDefinition, applies: impl Fn(&Sway) -> bool) -> Self {
        Self {
            advantage: self.advantage || applies(&effect.influence.advantage),
            disadvantage: self.disadvantage || applies(&effect.influence.disadvantage),
        }
    }
}

/// What a save is, and what it is against.
#[derive(Clone, Copy)]
pub(crate) struct SaveKind<'a> {
    pub save: &'a Keyword,
    pub against: &'a [Keyword],
    pub magic: bool,
    pub is_by_level: bool,
}

impl<'a> SaveKind<'a> {
    pub fn plain(save: &'a Keyword) -> Self {
        Self { save, against: &[], magic: false, is_by_level: false }
    }
}

impl Combatant {
    #[inline]
    pub fn has_on(&self, own_trait: &EffectDefinition) -> bool {
        !own_trait.written.toggle || self.traits_on.contains(&own_trait.keyword)
    }

    /// Its effects, its traits that are on, and what its status amounts to. Counting places off is quicker than
    /// chaining the lists.
    #[inline]
    pub fn bears(&self) -> impl Iterator<Item = &EffectDefinition> + Clone {
        let is_out = self.status != Status::Up && self.side == Side::Party;
        let count = self.effects.len() + self.stats.traits.len() + usize::from(is_out);
        (0..count).filter_map(|place| match self.effects.get(place) {
            Some(effect) => Some(&*effect.definition),
            None => match self.stats.traits.get(place - self.effects.len()) {
                Some(own_trait) => self.has_on(own_trait).then_some(&**own_trait),
                None => self.stats.game.fallen.as_deref(),
            },
        })
    }

    /// When it says no, as it mostly does, a rule is spared its search through what the combatant bears.
    #[inline(always)]
    pub(crate) fn may_touch(&self, wanted: Touches) -> bool {
        (self.effects.touch() | self.stats.touches).intersects(wanted) || self.status != Status::Up
    }

    #[inline(never)]
    fn bears_any(&self, test: impl FnMut(&EffectDefinition) -> bool) -> bool {
        self.bears().any(test)
    }

    #[inline(always)]
    pub(crate) fn has_quirk(&self, quirk: Quirks) -> bool {
        self.may_touch(Touches::QUIRKS)
            && self.bears_any(move |effect| effect.influence.quirks.contains(quirk))
    }

    #[inline(always)]
    pub fn can_act(&self) -> bool {
        self.status == Status::Up && !self.has_quirk(Quirks::INCAPACITATES)
    }

    /// On a skill roll or initiative.
    pub fn luck_on(&self, rolls: Rolls, mode: Option<Mode>) -> Luck {
        self.bears()
            .fold(Luck::of(mode), |luck, effect| luck.swayed(effect, |sway| sway.rolls.intersects(rolls)))
    }

    pub(crate) fn luck_attacking(
        &self,
        target: Option<&Self>,
        attack: AttackKind,
        mode: Option<Mode>,
    ) -> Luck {
        let mut luck = Luck::of(mode);
        if self.may_touch(Touches::OWN_ATTACKS) {
            for effect in
                self.bears().filter(|effect| effect.only.is_none_or(|only| only.covers_own(Some(attack))))
            {
                luck = luck.swayed(effect, |sway| sway.rolls.contains(Rolls::ATTACK));
            }
            let is_held_by_another = |effect: &super::Effect| {
                effect.definition.influence.quirks.contains(Quirks::HINDERS_ATTACKS_BUT_ON_SOURCE)
                    && (effect.source.is_none() || effect.source != target.map(|target| target.key))
            };
            luck.disadvantage |= self.effects.iter().any(is_held_by_another);
        }
        let attacked = if attack.ranged { Rolls::ATTACKED_AT_RANGE } else { Rolls::ATTACKED_IN_MELEE };
        if let Some(target) = target.filter(|target| target.may_touch(Touches::ATTACKS_ON_IT)) {
            for effect in target.bears() {
                luck = luck.swayed(effect, |sway| sway.rolls.contains(attacked));
            }
        }
        luck
    }

    #[inline]
    pub(crate) fn luck_saving(&self, kind: SaveKind<'_>, mode: Option<Mode>) -> Luck {
        if !self.may_touch(Touches::SAVES) {
            return Luck::of(mode);
        }
        let rolls = if kind.magic { Rolls::SAVE | Rolls::SAVE_AGAINST_MAGIC } else { Rolls::SAVE };
        let applies = |sway: &Sway| {
            sway.rolls.intersects(rolls)
                || sway.saves.iter().any(|name| name == kind.save || kind.against.contains(name))
        };
        self.bears().fold(Luck::of(mode), |luck, effect| luck.swayed(effect, applies))
    }

    /// Without a roll.
    #[inline]
    pub(crate) fn fails_save(&self, save: &Keyword) -> bool {
        self.may_touch(Touches::SAVES) && self.bears_any(|effect| effect.influence.fails_saves.contains(save))
    }

    #[inline]
    pub(crate) fn evades(&self, save: &Keyword) -> bool {
        self.may_touch(Touches::SAVES)
            && self.bears_any(|effect| effect.evasion.as_ref() == Some(save))
            && self.can_act()
    }

    /// The name, among the effect's own and its conditions', that keeps it off.
    #[inline]
    pub(crate) fn immunity_to<'a>(&self, effect: &'a EffectDefinition) -> Option<&'a Keyword> {
        effect.names.iter().find(|name| {
            self.stats.condition_immunities.contains(name)
                || self.bears().any(|borne| borne.influence.condition_immunities.contains(name))
        })
    }

    /// Immunity, then resistance, then vulnerability, each at most once.
    #[inline(always)]
    pub fn damage_taken(&self, amount: i64, damage_type: Option<&Keyword>) -> i64 {
        if self.may_touch(Touches::DAMAGE_TAKEN) {
            self.damage_let_through(amount, damage_type)
        } else {
            amount
        }
    }

    #[inline(never)]
    fn damage_let_through(&self, amount: i64, damage_type: Option<&Keyword>) -> i64 {
        let is_listed = |names: &[Keyword]| damage_type.is_some_and(|name| names.contains(name));
        let mut is_immune = is_listed(&self.stats.immunities);
        let mut resists = is_listed(&self.stats.resistances);
        let mut is_vulnerable = is_listed(&self.stats.vulnerabilities);
        for influence in self.bears().map(|effect| &effect.influence) {
            is_immune |= influence.immunities.cover(damage_type);
            resists |= influence.resistances.cover(damage_type);
            is_vulnerable |= influence.vulnerabilities.cover(damage_type);
        }
        let resisted = if resists { amount / 2 } else { amount };
        if is_immune { 0 } else { resisted << u8::from(is_vulnerable) }
    }
}
