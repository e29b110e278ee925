//! Weighs a combatant's choices as its fight stands, from the worths that were worked out ahead.

use std::cell::RefCell;

use super::tactics::{Choice, Gain, Kind, Lingering};
use crate::actions::Aim;
use crate::encounter::{Combatant, Effect, Status, Taken};

/// Someone who is brought back into the fight is taken to act this many more times.
pub(super) const RESCUE_ROUNDS: f32 = 2.0;
/// Above half of its hit points, an ally has to lack this many times the healing before a resource is spent on it.
const LEAST_USEFUL_HEALING: f32 = 1.15;
/// One enemy of several is expected to stand for this share of the fight.
const ENEMY_LIFETIME: f32 = 0.7;

/// What a choice is worth now, and what its effects will be worth in each round to come.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub now: f32,
    pub per_round: f32,
}

pub(super) struct Helped {
    pub ally: usize,
    worth: Worth,
}

/// The fight as one combatant finds it. Combatants are named by their indexes.
pub(super) struct Scales<'a> {
    pub all: &'a [Combatant],
    pub kind_of: &'a [usize],
    pub kinds: &'a [&'a Kind],
    pub index: usize,
    pub own: &'a Combatant,
    pub allies: &'a [usize],
    /// Those who stand, in the order that they would be attacked in.
    pub enemies: &'a [usize],
    pub horizon: f32,
    pub hp_worth: f32,
    /// What ending its concentration would lose.
    pub held: f32,
    /// Those who gain most by the last choice that was weighed for allies.
    pub helped: &'a RefCell<Vec<Helped>>,
}

impl Worth {
    #[inline(always)]
    fn add_effects(&mut self, effects: &[Lingering], bearer: &Combatant, rounds_left: f32) {
        for effect in effects {
            if effect.stacks || bearer.effects.iter().all(|old| old.definition.keyword != effect.keyword) {
                self.now += effect.worth(rounds_left);
                self.per_round += effect.per_round;
            }
        }
    }
}

impl Scales<'_> {
    /// Nothing is worth saving for a round that won't come.
    #[inline]
    pub fn price_share(&self) -> f32 {
        (self.horizon - 1.0).clamp(0.01, 1.0)
    }

    /// The spell that it ends, and the better use that what it spends might have had.
    #[inline(always)]
    pub fn loss(&self, choice: &Choice) -> f32 {
        let ended = if choice.concentrates { self.held } else { 0.0 };
        if !choice.is_costly {
            return ended;
        }
        let scarcity = (self.horizon - 1.0 - choice.uses_left(self.own) as f32).clamp(0.0, 1.0);
        ended + (choice.price + (choice.scarce_price - choice.price) * scarcity) * self.price_share()
    }

    #[inline(always)]
    pub fn gain(&self, choice: &Choice) -> Worth {
        // An action that deals no damage this round pays off only from the next.
        let rounds_left = if choice.is_action { self.horizon - 1.0 } else { self.horizon };
        let mut worth = match choice.aim {
            Aim::Enemies => self.against_enemies(choice, rounds_left),
            Aim::Allies => self.for_allies(choice, rounds_left),
            Aim::User => self.for_ally(self.index, choice, rounds_left),
        };
        worth.add_effects(&choice.own_effects, self.own, rounds_left);
        if choice.gives_action && self.own.taken.contains(Taken::ACTION) {
            worth.now += self.kinds[self.index].threat;
        }
        worth
    }

    #[inline(always)]
    fn against_enemies(&self, choice: &Choice, rounds_left: f32) -> Worth {
        let mut worth = Worth::default();
        let are_darts = choice.repeats && choice.count != 1;
        for &index in self.enemies.iter().take(choice.caught()) {
            let (enemy, gain) = (&self.all[index], &choice.gains[self.kind_of[index]]);
            let hp = enemy.endurance();
            worth.now += if are_darts { self.darts(gain, choice.count as i64, hp) } else { gain.harm.at(hp) };
            if !gain.effects.is_empty() && enemy.can_act() {
                let lifetime = if self.enemies.len() > 1 { ENEMY_LIFETIME } else { 1.0 };
                worth.add_effects(&gain.effects, enemy, (rounds_left + 0.5) * lifetime);
            }
        }
        worth
    }

    /// Each dart is weighed against its share of the hit points. With other enemies about, none is wasted.
    #[inline]
    fn darts(&self, Gain { harm, .. }: &Gain, count: i64, hp: i64) -> f32 {
        let (one, on_share) = (harm.at(i64::MAX), harm.at((hp + count - 1) / count));
        let (whole, for_drop) = (one * count as f32, (on_share - one.min(hp as f32 / count as f32)).max(0.0));
        let on_target = whole.min(hp as f32) + for_drop;
        if self.enemies.len() > 1 { on_target.max(whole) } else { on_target }
    }

    #[inline(never)]
    fn for_allies(&self, choice: &Choice, rounds_left: f32) -> Worth {
        let mut helped = self.helped.borrow_mut();
        helped.clear();
        for &ally in self.allies {
            let worth = self.for_ally(ally, choice, rounds_left);
            if worth.now <= 0.0 {
                continue;
            }
            // They are kept best first, and of equals the earliest.
            let mut place = helped.len();
            if place < choice.count {
                helped.push(Helped { ally, worth });
            } else if let Some(last) = helped.last_mut().filter(|last| last.worth.now < worth.now) {
                (*last, place) = (Helped { ally, worth }, place - 1);
            } else {
                continue;
            }
            while place > 0 && helped[place - 1].worth.now < worth.now {
                helped.swap(place - 1, place);
                place -= 1;
            }
        }
        helped.iter().fold(Worth::default(), |sum, Helped { worth, .. }| Worth {
            now: sum.now + worth.now,
            per_round: sum.per_round + worth.per_round,
        })
    }

    #[inline(always)]
    fn for_ally(&self, index: usize, choice: &Choice, rounds_left: f32) -> Worth {
        let (ally, gain) = (&self.all[index], &choice.gains[self.kind_of[index]]);
        let mut worth = Worth::default();
        let rescue = || self.kinds[index].threat * RESCUE_ROUNDS.min(self.horizon) + 1.0;
        let (left, most) = ally.health();
        let missing = (most - left) as f32;
        match ally.status {
            Status::Up => {
                let is_wasteful = choice.is_costly
                    && missing < gain.healing * LEAST_USEFUL_HEALING
                    && left as f32 > missing;
                let restored = if is_wasteful { 0.0 } else { gain.healing.min(missing) };
                let shielded = if gain.temp_hp > 0.0 { gain.temp_hp - ally.temp_hp as f32 } else { 0.0 };
                worth.now = (restored + shielded) * self.hp_worth + gain.harm.at(left);
                let is_cured = |effect: &Effect| {
                    effect.definition.incapacitates()
                        && gain.cures.iter().any(|name| effect.definition.names.contains(name))
                };
                if !gain.cures.is_empty() && ally.effects.iter().any(is_cured) {
                    worth.now += rescue() / 2.0;
                }
                worth.add_effects(&gain.effects, ally, rounds_left);
            }
            Status::Dead if gain.revives => worth.now = rescue(),
            Status::Dead | Status::Defeated => {}
            _ if gain.healing > 0.0 => worth.now = gain.healing.min(missing) * self.hp_worth + rescue(),
            _ => {}
        }
        worth
    }
}
