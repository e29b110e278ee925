//! The stage of a simulated fight: it rolls for totals, and answers for those who aren't there to be asked.

use std::collections::HashMap;
use std::sync::Arc;

use rollwright_dice::{Expression, Landing, Random, Term, Throw};

use super::tactics::side_index;
use super::{Spend, Style, Targeting};
use crate::actions::{Action, EffectDefinition, Form, Takes};
use crate::encounter::rules::mechanics::injuries::Aftermath;
use crate::encounter::script::Path;
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{Combatant, Effect, Encounter, Event, Key, Side, Status, Taken};
use crate::ids::EffectId;
use crate::{Invalid, Refusal, limits};

/// Whoever looks on. Most fights have nobody, which is `()`.
pub(super) trait Onlooker {
    #[inline]
    fn sees_dice(&mut self, _dice: &Expression) {}

    #[inline]
    fn events(&mut self) -> Option<&mut Vec<Event>> {
        None
    }

    #[inline]
    fn event_count(&self) -> usize {
        0
    }
}

impl Onlooker for () {}

impl Onlooker for &mut dyn FnMut(&Expression) {
    fn sees_dice(&mut self, dice: &Expression) {
        self(dice);
    }
}

impl Onlooker for Vec<Event> {
    fn events(&mut self) -> Option<&mut Vec<Event>> {
        Some(self)
    }

    fn event_count(&self) -> usize {
        self.len()
    }
}

pub(super) struct Unrecorded<W> {
    pub random: fastrand::Rng,
    pub onlooker: W,
    pub style: Style,
    /// The party is losing, or one of it is down, so it holds nothing back.
    pub is_pressed: bool,
    pub has_new_status: bool,
    pub has_party_dropped: bool,
    /// Those who have timed an effect in this fight, and those who have concentrated on one, by [`bit`].
    timers: u64,
    concentrators: u64,
    has_spent_for_a_turn: bool,
    effect_id: EffectId,
    aftermaths: HashMap<Aftermath, Arc<EffectDefinition>>,
}

/// Keys that share one only cost a needless search.
#[inline]
fn bit(key: Key) -> u64 {
    1 << (key.0 % u64::BITS)
}

impl<W: Onlooker> Unrecorded<W> {
    pub fn new(style: Style, onlooker: W) -> Self {
        let (random, effect_id) = (fastrand::Rng::with_seed(0), "simulated".into());
        Self {
            random,
            onlooker,
            style,
            is_pressed: false,
            has_new_status: true,
            has_party_dropped: false,
            timers: 0,
            concentrators: 0,
            has_spent_for_a_turn: true,
            effect_id,
            aftermaths: HashMap::new(),
        }
    }

    pub fn begin_fight(&mut self, start: &Encounter, seed: u64) {
        self.random.seed(seed);
        (self.has_new_status, self.is_pressed) = (true, false);
        (self.timers, self.concentrators, self.has_spent_for_a_turn) = (0, 0, true);
        start
            .combatants
            .iter()
            .flat_map(|bearer| &bearer.effects)
            .for_each(|effect| self.note_effect(effect));
    }

    /// For a form that is costly.
    #[inline]
    pub fn may_spend(&self, own: &Combatant, action: &Action, form: &Form) -> bool {
        let keeps_half = || {
            let of_resources = form.costs.iter().all(|cost| {
                let is_half_left = |place: usize| {
                    2 * (own.resources_spent[place] + cost.amount) <= own.stats.resources[place].max
                };
                own.stats.resource_named(&cost.resource).is_none_or(is_half_left)
            });
            let is_half_left = |place: usize| {
                own.stats.abilities()[place]
                    .per_day
                    .is_none_or(|uses| 2 * i64::from(own.spent[place] + 1) <= uses)
            };
            of_resources && action.ability.is_none_or(is_half_left)
        };
        match self.style.spend {
            _ if own.side == Side::Foe => true,
            Spend::Freely => true,
            Spend::Sparingly => self.is_pressed || keeps_half(),
            Spend::Nothing => false,
        }
    }
}

impl<W: Onlooker> Stage for Unrecorded<W> {
    #[inline]
    fn throw<'a, T>(&mut self, throw: Throw<'a, T>, _: Purpose<'_>) -> Result<Landing, Refusal>
    where
        T: Iterator<Item = Term<'a>> + Clone,
    {
        self.onlooker.sees_dice(throw.expression());
        let landing = throw.land(&mut Random::new(|| self.random.u64(..)))?;
        Ok(Landing { total: limits::bounded(landing.total), ..landing })
    }

    fn effect_id(&mut self, _: Path) -> EffectId {
        self.effect_id.clone()
    }

    fn effect_for(
        &mut self,
        aftermath: Aftermath,
        read: impl FnOnce() -> Result<Arc<EffectDefinition>, Invalid>,
    ) -> Result<Arc<EffectDefinition>, Invalid> {
        if let Some(known) = self.aftermaths.get(&aftermath) {
            return Ok(known.clone());
        }
        Ok(self.aftermaths.entry(aftermath).or_insert(read()?).clone())
    }

    #[inline]
    fn may_time_effects(&self, key: Key) -> bool {
        self.timers & bit(key) != 0
    }

    #[inline]
    fn may_concentrate(&self, key: Key) -> bool {
        self.concentrators & bit(key) != 0
    }

    #[inline]
    fn take_spent_for_a_turn(&mut self) -> bool {
        std::mem::take(&mut self.has_spent_for_a_turn)
    }

    #[inline]
    fn note_effect(&mut self, laid: &Effect) {
        self.timers |= laid.until.map_or(0, |clock| bit(clock.key));
        self.concentrators |= laid.concentrator.map_or(0, bit);
    }

    #[inline]
    fn note_spending(&mut self, spender: &Combatant) {
        self.has_spent_for_a_turn |=
            spender.stats.refills_each_turn | spender.taken.intersects(Taken::LEGENDARY | Taken::LAIR);
    }

    #[inline]
    fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = self.onlooker.events() {
            events.push(event());
        }
    }

    #[inline]
    fn event_count(&self) -> usize {
        self.onlooker.event_count()
    }

    #[inline]
    fn emit_at(&mut self, place: usize, event: impl FnOnce() -> Event) {
        if let Some(events) = self.onlooker.events() {
            events.insert(place, event());
        }
    }

    /// A guard is its owner's own choice, and is used only under a standing order.
    #[inline]
    fn volunteers(&self, encounter: &Encounter, owner: &Combatant, answer: &Action) -> Option<usize> {
        if answer.guard.is_some()
            || answer.is_unmodelled
            || answer.expected_targets == 0
            || (answer.takes == Takes::Bonus && owner.taken.contains(Taken::BONUS))
        {
            return None;
        }
        owner.affordable_form(answer, None).filter(|place| {
            let form = &answer.forms[*place];
            let breaks_a_spell = form.concentrates && encounter.is_concentrating(owner.key);
            !breaks_a_spell && (!owner.is_costly(answer, form) || self.may_spend(owner, answer, form))
        })
    }

    fn another_target(&mut self, encounter: &Encounter, attacker: usize) -> Option<usize> {
        let side = encounter.combatants[attacker].side;
        let all = encounter.combatants.iter().enumerate();
        let mut enemies = all.filter(|(_, other)| other.side != side && other.status == Status::Up);
        let found = match self.style.targeting[side_index(side)] {
            Targeting::Weakest => enemies.min_by_key(|(_, enemy)| enemy.endurance()),
            Targeting::Random => {
                let count = Some(enemies.clone().count()).filter(|count| *count > 0)?;
                enemies.nth(self.random.usize(..count))
            }
        };
        found.map(|(index, _)| index)
    }

    #[inline]
    fn note_status(&mut self, combatant: &Combatant) {
        self.has_new_status = true;
        self.has_party_dropped |= combatant.side == Side::Party && combatant.status != Status::Up;
    }
}
