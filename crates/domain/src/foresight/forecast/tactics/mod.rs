//! What each action is worth, worked out from its odds before any fight. Worth is counted in hit points of damage
//! to the enemy, and a side's own hit points count by how fast it deals damage against how fast it takes it.

mod choices;
mod effects;
mod harm;
mod prices;
mod samples;

use std::collections::HashMap;
use std::sync::Arc;

pub(super) use effects::Lingering;
use effects::Rater;
pub(super) use harm::HarmTable;
use samples::{Sample, rate_actions, stand_ins};

use crate::actions::{Action, Aim, Form, Refill, Step, Takes};
use crate::campaign::Setup;
use crate::encounter::{Combatant, Encounter, Side};
use crate::foresight::outlook::ShouldStop;
use crate::keyword::Keyword;

/// No effect is counted on for more rounds than this.
pub(super) const LONGEST_HORIZON: f32 = 10.0;
pub(super) const HORIZONS: [f32; 8] = [1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 6.0, LONGEST_HORIZON];

pub(super) struct Tactics {
    pub kinds: Vec<Kind>,
    /// For each side, what one of its own hit points is worth.
    pub hp_worth: [f32; 2],
}

/// Combatants that have the same stat block and side.
pub(super) struct Kind {
    /// The damage that it deals in a round.
    pub threat: f32,
    /// By what they take, the most promising first.
    choices: [Vec<Choice>; 6],
    most_caught: [usize; 6],
    /// It has one action, which is free and can only do an enemy harm, and so nothing to weigh.
    pub is_simple: bool,
    pub has_free_action: bool,
}

/// An action at one level.
pub(super) struct Choice {
    /// Its place in [`repertoire`].
    pub action: usize,
    pub form: usize,
    pub is_granted: bool,
    pub is_action: bool,
    /// The place of each resource that it spends, and how much.
    stores: Vec<(usize, u32)>,
    /// Something other than those may keep it from being used.
    pub has_other_limits: bool,
    pub aim: Aim,
    /// How many it catches, or how many darts it has.
    pub count: usize,
    pub repeats: bool,
    pub uses_slot: bool,
    pub concentrates: bool,
    pub gives_action: bool,
    /// What it spends doesn't come back in this fight.
    pub is_costly: bool,
    pub price: f32,
    /// In its place, while there are more rounds to come than uses left.
    pub scarce_price: f32,
    /// It is never worth more than this.
    pub ceiling: f32,
    /// The same within each of [`HORIZONS`], while nobody on its side is down.
    pub nearer_ceilings: [f32; HORIZONS.len()],
    /// By the target's kind.
    pub gains: Vec<Gain>,
    /// What it lays on its user, beside its targets.
    pub own_effects: Vec<Lingering>,
}

#[derive(Default, Clone)]
pub(super) struct Gain {
    pub harm: HarmTable,
    pub healing: f32,
    pub temp_hp: f32,
    pub revives: bool,
    pub cures: Vec<Keyword>,
    pub effects: Vec<Lingering>,
}

pub(super) fn side_index(side: Side) -> usize {
    usize::from(side == Side::Foe)
}

/// Its own actions, those that they would grant it, and those that it has been granted already.
pub(super) fn repertoire(own: &Combatant) -> Vec<Arc<Action>> {
    fn granted_by(steps: &[Step], all: &mut Vec<Arc<Action>>) {
        for step in steps {
            if let Step::Effect(effect) = step {
                all.extend(effect.grants.iter().cloned());
            }
            step.branches().into_iter().for_each(|under| granted_by(under, all));
        }
    }
    let mut all = own.stats.actions.clone();
    own.stats
        .actions
        .iter()
        .flat_map(|action| &action.forms)
        .for_each(|form| granted_by(&form.steps, &mut all));
    all.extend(own.granted_actions().cloned());
    all
}

impl Combatant {
    /// Whether it spends something that doesn't come back within a fight.
    pub(super) fn is_costly(&self, action: &Action, form: &Form) -> bool {
        let mut stores = form.costs.iter().filter_map(|cost| self.stats.resource_named(&cost.resource));
        stores.any(|place| self.stats.resources[place].refill >= Refill::ShortRest)
            || action.ability.is_some_and(|place| self.stats.abilities()[place].per_day.is_some())
    }

    fn is_limited(&self, action: &Action, form: &Form) -> bool {
        self.is_costly(action, form) || action.ability.is_some_and(|place| self.uses_left(place).is_some())
    }
}

impl Kind {
    #[inline]
    pub fn choices(&self, takes: Takes) -> &[Choice] {
        &self.choices[takes as usize]
    }

    /// By any one of those choices.
    #[inline]
    pub fn most_caught(&self, takes: Takes) -> usize {
        self.most_caught[takes as usize]
    }
}

impl Choice {
    /// How many different enemies it is aimed at.
    #[inline]
    pub fn caught(&self) -> usize {
        match self.aim {
            Aim::Enemies if self.repeats => 1,
            Aim::Enemies => self.count,
            _ => 0,
        }
    }

    /// As far as resources go.
    #[inline(always)]
    pub fn uses_left(&self, own: &Combatant) -> u32 {
        let uses = |&(place, amount): &(usize, u32)| own.resource_left(place) / amount;
        match &self.stores[..] {
            [] => u32::MAX,
            [(place, 1)] => own.resource_left(*place),
            several => several.iter().map(uses).fold(u32::MAX, u32::min),
        }
    }
}

impl Tactics {
    /// Gives each combatant's kind with it.
    pub fn new(encounter: &Encounter, setup: &Setup, should_stop: ShouldStop<'_>) -> (Self, Vec<usize>) {
        let (mut samples, mut known) = (Vec::new(), HashMap::new());
        let mut kind_of = |own: &Combatant| {
            let granted: Vec<_> =
                own.granted_actions().map(|action| (action.keyword.clone(), action.forms.len())).collect();
            *known.entry((own.stats.id.clone(), side_index(own.side), granted)).or_insert_with(|| {
                samples.push(Sample::of(samples.len(), own, setup));
                samples.len() - 1
            })
        };
        let kind_of: Vec<usize> = encounter.combatants.iter().map(&mut kind_of).collect();
        let stand_ins = stand_ins(&samples);
        for own in 0..samples.len() {
            samples[own].rated = rate_actions(&samples, own, &stand_ins, setup, should_stop);
        }
        let rater = Rater::new(&samples, &kind_of, &stand_ins, setup, should_stop);
        let kinds = (0..samples.len()).map(|own| choices::kind(own, &rater)).collect();
        (Self { kinds, hp_worth: rater.hp_worth }, kind_of)
    }
}
