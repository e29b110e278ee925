//! The numbers and dice that a combatant's stance, hurts, effects and traits add to its rolls and its defense.

use std::iter::Copied;
use std::slice;

use rollwright_dice::Term;
use smallvec::SmallVec;

use super::{Combatant, Key};
use crate::actions::{AttackKind, EffectDefinition, Touches};
use crate::campaign::Setup;
use crate::modifiers::{RollKind, Source};
use crate::stances::Stance;

/// What is added to one roll. It is filled in place, since moving it costs more than filling it.
pub(crate) type Terms<'a> = SmallVec<[Term<'a>; 8]>;

#[inline]
pub(crate) fn listed<'a>(terms: &'a [Term<'a>]) -> Copied<slice::Iter<'a, Term<'a>>> {
    terms.iter().copied()
}

impl Combatant {
    #[inline]
    pub fn stance<'a>(&self, setup: &'a Setup) -> Option<&'a Stance> {
        setup.settings.use_stances.then(|| setup.stances.get_or_default(&self.stance))
    }

    /// Everything that modifies it, each once.
    pub fn sources<'a>(&'a self, setup: &'a Setup) -> Vec<Source<'a>> {
        let mut all = Vec::new();
        self.each_source(Touches::MODIFIERS, setup, |source| all.push(source));
        all
    }

    /// It may pass over those that don't touch what is `wanted`.
    #[inline(always)]
    fn each_source<'a>(&'a self, wanted: Touches, setup: &'a Setup, mut take: impl FnMut(Source<'a>)) {
        if let Some(Stance { id, name, modifiers, .. }) = self.stance(setup) {
            take(Source { kind: "stance", id: id.as_str(), label: name, modifiers, only: None });
        }
        if self.may_touch(wanted) || self.defense_shift.is_some() || setup.game.has_penalties {
            self.each_later_source(setup, take);
        }
    }

    /// Its parrying, its hurts and its several actions, then each effect, then each trait.
    #[inline(never)]
    fn each_later_source<'a>(&'a self, setup: &'a Setup, mut take: impl FnMut(Source<'a>)) {
        let game = &*setup.game;
        self.parry_source(game).into_iter().for_each(&mut take);
        if game.has_penalties {
            self.lost_hits_source(game).or_else(|| self.wounds_source(game)).into_iter().for_each(&mut take);
            self.actions_source(game).into_iter().for_each(&mut take);
        }
        let source = |kind, id, effect: &'a EffectDefinition| Source {
            kind,
            id,
            label: &effect.name,
            modifiers: &effect.modifiers,
            only: effect.only,
        };
        for effect in self.effects.iter().filter(|effect| !effect.is_waiting()) {
            take(source("effect", effect.id.as_str(), &effect.definition));
        }
        for own_trait in self.stats.traits.iter().filter(|own| self.has_on(own)) {
            take(source("trait", own_trait.keyword.as_str(), own_trait));
        }
    }

    /// For an attack or its damage, `attack` says of what kind. Without it, what helps only some kinds is left out.
    #[inline(always)]
    pub(crate) fn add_terms<'a>(
        &'a self,
        kind: RollKind,
        attack: Option<AttackKind>,
        setup: &'a Setup,
        terms: &mut Terms<'a>,
    ) {
        let wanted = if kind == RollKind::Damage { Touches::DAMAGE_ROLLS } else { Touches::ROLLS };
        let is_of_attack = matches!(kind, RollKind::Attack | RollKind::Damage);
        self.each_source(
            wanted,
            setup,
            #[inline(always)]
            move |source| {
                if let Some(amount) = source.modifiers.to(kind)
                    && (!is_of_attack
                        || source.only.is_none_or(|only| attack.is_some() && only.covers_own(attack)))
                {
                    terms.push(amount.term(source.label));
                }
            },
        );
    }

    pub(crate) fn terms<'a>(
        &'a self,
        kind: RollKind,
        attack: Option<AttackKind>,
        setup: &'a Setup,
    ) -> Terms<'a> {
        let mut terms = Terms::new();
        self.add_terms(kind, attack, setup, &mut terms);
        terms
    }

    pub fn initiative_terms(&self) -> impl Iterator<Item = Term<'_>> + Clone {
        self.bears()
            .filter(|effect| effect.initiative != 0)
            .map(|effect| Term::Number(effect.initiative, &effect.name))
    }

    /// What attacks on it get, under the name of the first effect that gives any.
    pub(crate) fn exposure(&self) -> Option<Term<'_>> {
        let mut exposing = self.bears().filter(|effect| effect.attackers_get != 0).peekable();
        let name = &exposing.peek()?.name;
        Some(Term::Number(exposing.map(|effect| effect.attackers_get).sum(), name))
    }

    /// `attack` is the attacker and whether it is at range, or `None` for just anyone's.
    #[inline(always)]
    pub fn defense_bonus(&self, attack: Option<(Key, bool)>, setup: &Setup) -> i64 {
        let mut sum = 0;
        self.each_source(Touches::DEFENSE, setup, |source| sum += i64::from(source.modifiers.defense));
        if self.defense_shift.is_some() { sum - self.idle_parry(attack, &setup.game) } else { sum }
    }

    pub fn defense(&self, setup: &Setup) -> Option<i64> {
        Some(self.base_defense()? + self.defense_bonus(None, setup))
    }

    #[inline(always)]
    pub(crate) fn base_defense(&self) -> Option<i64> {
        let own = self.stats.written.defense;
        self.standing_defense.or(if self.may_touch(Touches::DEFENSE) {
            own.max(self.best_offered())
        } else {
            own
        })
    }

    /// The highest that anything it bears puts in place of its stat block's defense.
    #[inline(never)]
    fn best_offered(&self) -> Option<i64> {
        let offered = |effect: &EffectDefinition| {
            let (base, score) = effect.base_defense.as_ref()?;
            Some(base + score.as_ref().map_or(0, |score| self.stats.score_bonus(score)))
        };
        self.bears().filter_map(offered).max()
    }
}
