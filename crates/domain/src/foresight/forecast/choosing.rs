//! Picks a combatant's best choice, and its targets, as its fight stands.

use std::sync::Arc;

use super::simulation::Simulation;
use super::tactics::{Choice, HORIZONS, LONGEST_HORIZON, side_index};
use super::unrecorded::Onlooker;
use super::weighing::Scales;
use super::{Spend, Targeting};
use crate::actions::{Aim, Takes};
use crate::encounter::stage::Stage;
use crate::encounter::{Combatant, Side};

#[derive(Clone, Copy)]
pub(super) struct Pick<'a> {
    pub choice: &'a Choice,
    pub worth: f32,
}

/// Which choices are in question.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Any,
    WithoutSlot,
    /// `used` are the actions that have been taken already.
    Free {
        gives_action: bool,
        used: &'a [usize],
    },
}

impl Wanted<'_> {
    /// Only one slot is spent in a turn.
    #[inline]
    pub fn unless_slot(has_used_slot: bool) -> Self {
        if has_used_slot { Self::WithoutSlot } else { Self::Any }
    }

    #[inline]
    fn covers(self, choice: &Choice) -> bool {
        match self {
            Self::Any => true,
            Self::WithoutSlot => !choice.uses_slot,
            Self::Free { gives_action, used } => {
                choice.gives_action == gives_action && !used.contains(&choice.action)
            }
        }
    }
}

impl<'a, W: Onlooker> Simulation<'a, W> {
    /// Before a combatant thinks: sets how many more rounds the fight should last, and whether the party is losing.
    pub(super) fn survey(&mut self) {
        let (all, kinds) = (&self.encounter.combatants[..], &self.kinds[..]);
        let strength = |side: &[usize]| {
            let (hp, threat) = side.iter().fold((0, 0.01), |(hp, threat), index| {
                (hp + all[*index].endurance(), threat + kinds[*index].threat)
            });
            (hp as f32, threat)
        };
        let ((party_hp, party_threat), (foe_hp, foe_threat)) =
            (strength(&self.standing[0]), strength(&self.standing[1]));
        let (to_win, to_lose) = (foe_hp / party_threat, party_hp / foe_threat);
        self.horizon = (to_win.min(to_lose) + 0.5).clamp(1.0, LONGEST_HORIZON);
        self.reach = HORIZONS.iter().filter(|horizon| **horizon < self.horizon).count();
        self.stage.is_pressed = to_lose < to_win || self.standing[0].len() < self.members[0].len();
        self.lined_up = 0;
    }

    /// Puts first among the side's standing enemies the `count` that its targeting picks.
    #[inline(always)]
    pub(super) fn line_up(&mut self, side: usize, count: usize) {
        let (enemies, all) = (&mut self.standing[1 - side], &self.encounter.combatants);
        let count = count.min(enemies.len());
        while self.lined_up < count {
            let rest = self.lined_up..enemies.len();
            let next = match self.stage.style.targeting[side] {
                Targeting::Random => self.stage.random.usize(rest),
                Targeting::Weakest => {
                    let weakness = |place: &usize| (all[enemies[*place]].endurance(), enemies[*place]);
                    rest.min_by_key(weakness).unwrap_or(self.lined_up)
                }
            };
            enemies.swap(self.lined_up, next);
            self.lined_up += 1;
        }
    }

    #[inline(always)]
    pub(super) fn is_available(&self, index: usize, choice: &Choice) -> bool {
        let own = &self.encounter.combatants[index];
        let spends_freely = self.stage.style.spend == Spend::Freely || own.side == Side::Foe;
        let is_available = choice.uses_left(own) > 0
            && ((!choice.has_other_limits && spends_freely) || self.is_allowed(index, choice));
        debug_assert_eq!(is_available, self.is_allowed(index, choice), "the shortcut differs from the rules");
        is_available
    }

    #[inline(never)]
    fn is_allowed(&self, index: usize, choice: &Choice) -> bool {
        let (own, action) = (&self.encounter.combatants[index], &self.repertoires[index][choice.action]);
        let form = &action.forms[choice.form];
        let has_no_other = || self.stage.style.spend == Spend::Sparingly && !self.kind(index).has_free_action;
        (!choice.is_granted || own.granted_actions().any(|granted| Arc::ptr_eq(granted, action)))
            && own.lack(action, form).is_none()
            && (!choice.is_costly || self.stage.may_spend(own, action, form) || has_no_other())
    }

    /// For a combatant whose enemies have been lined up.
    #[inline(always)]
    fn scales(&self, index: usize) -> Scales<'_> {
        let (all, own) = (&self.encounter.combatants[..], &self.encounter.combatants[index]);
        let side = side_index(own.side);
        let keeps_up_a_spell = self.stage.may_concentrate(own.key) && self.keeps_up_a_spell(own);
        Scales {
            all,
            kind_of: self.kind_of,
            kinds: &self.kinds,
            index,
            own,
            allies: &self.members[side],
            enemies: &self.standing[1 - side],
            horizon: self.horizon,
            hp_worth: self.tactics.hp_worth[side],
            held: if keeps_up_a_spell { self.held[index] * self.horizon } else { 0.0 },
            helped: &self.helped,
        }
    }

    #[inline(never)]
    fn keeps_up_a_spell(&self, own: &Combatant) -> bool {
        self.encounter.combatants.iter().any(|bearer| {
            bearer.effects.iter().any(|effect| effect.concentrator == Some(own.key)) && !bearer.is_skipped()
        })
    }

    /// The best of those that are wanted, if any is worth anything.
    #[inline(never)]
    pub(super) fn choose(&mut self, index: usize, takes: Takes, wanted: Wanted<'_>) -> Option<Pick<'a>> {
        let (kind, side) = (self.kind(index), side_index(self.encounter.combatants[index].side));
        self.line_up(side, kind.most_caught(takes));
        let (scales, reach) = (self.scales(index), self.reach);
        let is_anyone_down = self.standing[side].len() < self.members[side].len();
        let (mut best, mut to_beat, mut weighed) = (None, 0.0, None::<&Choice>);
        let price_share = scales.price_share();
        for choice in kind.choices(takes) {
            if choice.ceiling <= to_beat {
                break;
            }
            let ceiling = if is_anyone_down && choice.aim != Aim::Enemies {
                choice.ceiling
            } else {
                choice.nearer_ceilings[reach]
            };
            // A higher slot that adds nothing is only for when the lower ones are gone.
            let adds_nothing = || {
                weighed.is_some_and(|lower| lower.action == choice.action && lower.ceiling == choice.ceiling)
            };
            let could_win = ceiling - choice.price * price_share > to_beat;
            if !could_win || !wanted.covers(choice) || adds_nothing() || !self.is_available(index, choice) {
                continue;
            }
            weighed = Some(choice);
            let loss = scales.loss(choice);
            if ceiling - loss > to_beat
                && let worth = scales.gain(choice).now - loss
                && worth > to_beat
            {
                (best, to_beat) = (Some(choice), worth);
            }
        }
        best.map(|choice| Pick { choice, worth: to_beat })
    }

    /// Leaves its targets in `self.targets`, and gives what its effects are worth in a round.
    #[inline]
    pub(super) fn aim(&mut self, index: usize, choice: &Choice) -> f32 {
        let side = side_index(self.encounter.combatants[index].side);
        self.line_up(side, choice.caught());
        let needs_weighing = choice.concentrates || choice.aim == Aim::Allies;
        let per_round = if needs_weighing { self.weigh_for_aim(index, choice) } else { 0.0 };
        let (targets, enemies) = (&mut self.targets, &self.standing[1 - side]);
        targets.clear();
        match choice.aim {
            Aim::User => targets.push(index),
            Aim::Allies => targets.extend(self.helped.get_mut().iter().map(|helped| helped.ally)),
            Aim::Enemies if choice.repeats => {
                enemies.first().into_iter().for_each(|first| targets.resize(choice.count, *first));
            }
            Aim::Enemies => enemies.iter().take(choice.count).for_each(|enemy| targets.push(*enemy)),
        }
        per_round
    }

    #[inline(never)]
    fn weigh_for_aim(&self, index: usize, choice: &Choice) -> f32 {
        self.scales(index).gain(choice).per_round
    }
}
