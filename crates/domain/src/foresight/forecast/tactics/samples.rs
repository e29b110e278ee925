//! A fresh member of each kind of combatant, with the odds of its actions against each other kind.

use std::sync::Arc;

use super::repertoire;
use crate::actions::{Action, ActionKind, Aim, Form, Takes, Trigger};
use crate::campaign::Setup;
use crate::encounter::{Combatant, Guard, Key};
use crate::foresight::outlook::{Outlook, ShouldStop, outlook};

/// In a crowd of different creatures, the rest are taken to be like whichever of these is nearest in defense.
const MOST_RATED_TARGETS: usize = 8;
/// Of an action's levels, the lowest ones and the highest are rated.
const MOST_RATED_FORMS: usize = 4;

/// A kind's fresh member, and the odds of its actions.
pub(super) struct Sample {
    pub fresh: Combatant,
    pub actions: Vec<Arc<Action>>,
    pub rated: Vec<Rated>,
}

pub(super) struct Rated {
    pub action: usize,
    pub form: usize,
    /// By the target's kind. `None` for one that it isn't meant for.
    pub outlooks: Vec<Option<Outlook>>,
}

pub(super) fn reach(action: &Action, form: &Form) -> usize {
    match form.targets {
        _ if action.kind == ActionKind::Multiattack || action.aim() == Aim::User => 1,
        Some(most) => most.max(1),
        None => action.expected_targets,
    }
}

impl Sample {
    pub fn of(place: usize, own: &Combatant, setup: &Setup) -> Self {
        let fresh = Combatant::new(Key(place as u32), own.id.clone(), &own.name, own.stats.clone(), setup);
        // What it adds to every hit for nothing is part of its attacks.
        let joins = |answer: &&Arc<Action>| {
            answer.when == Some(Trigger::Hits) && !own.is_costly(answer, &answer.forms[0])
        };
        let orders = own.stats.answers.iter().filter(joins).map(|answer| answer.keyword.clone()).collect();
        let (side, stance, traits_on) = (own.side, own.stance.clone(), own.traits_on.clone());
        let fresh = Combatant { side, stance, traits_on, orders, guard: Guard::None, ..fresh };
        Self { fresh, actions: repertoire(own), rated: Vec::new() }
    }

    pub fn form(&self, rated: &Rated) -> (&Action, &Form) {
        (&self.actions[rated.action], &self.actions[rated.action].forms[rated.form])
    }

    pub fn is_granted(&self, rated: &Rated) -> bool {
        rated.action >= self.fresh.stats.actions.len()
    }

    /// To all whom it catches among `enemies`, averaged over their kinds.
    pub fn mean_damage(&self, rated: &Rated, enemies: usize) -> f32 {
        let (action, form) = self.form(rated);
        let means: Vec<_> =
            rated.outlooks.iter().flatten().map(|outlook| outlook.mean_damage as f32).collect();
        let caught = if action.each { reach(action, form) } else { reach(action, form).min(enemies) };
        if action.aim() == Aim::Enemies {
            means.iter().sum::<f32>() / means.len().max(1) as f32 * caught as f32
        } else {
            0.0
        }
    }

    /// Its most damaging action of those that take this, with that damage.
    pub fn best(&self, takes: Takes, may_be_limited: bool, enemies: usize) -> Option<(&Rated, f32)> {
        let fits = |rated: &&Rated| {
            let (action, form) = self.form(rated);
            action.takes == takes
                && !self.is_granted(rated)
                && (may_be_limited || !self.fresh.is_limited(action, form))
        };
        let all = self.rated.iter().filter(fits).map(|rated| (rated, self.mean_damage(rated, enemies)));
        all.filter(|(_, damage)| *damage > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn damage(&self, takes: Takes, may_be_limited: bool, enemies: usize) -> f32 {
        self.best(takes, may_be_limited, enemies).map_or(0.0, |(_, damage)| damage)
    }

    /// What is limited is taken to be there half of the time.
    pub fn threat(&self, enemies: usize) -> f32 {
        let usual = |takes| (self.damage(takes, false, enemies) + self.damage(takes, true, enemies)) / 2.0;
        let legendary = self.fresh.stats.legendary_actions().unwrap_or(0).min(enemies as i64).min(2);
        usual(Takes::Action) + usual(Takes::Bonus) + usual(Takes::Legendary) * legendary as f32
    }
}

/// The kind whose odds stand in for each kind's, as a target.
pub(super) fn stand_ins(samples: &[Sample]) -> Vec<usize> {
    let defense = |place: usize| samples[place].fresh.stats.written.defense.unwrap_or(0);
    let stand_in = |own: usize| {
        let rated = (0..samples.len()).filter(|other| samples[*other].fresh.side == samples[own].fresh.side);
        rated
            .take(MOST_RATED_TARGETS)
            .min_by_key(|other| (*other != own, defense(*other).abs_diff(defense(own))))
    };
    (0..samples.len()).map(|own| stand_in(own).unwrap_or(own)).collect()
}

pub(super) fn rate_actions(
    samples: &[Sample],
    own: usize,
    stand_ins: &[usize],
    setup: &Setup,
    should_stop: ShouldStop<'_>,
) -> Vec<Rated> {
    let (user, mut all) = (&samples[own].fresh, Vec::new());
    let is_played = |action: &Action| {
        action.when.is_none()
            && action.expected_targets > 0
            && action.kind != ActionKind::HitDie
            && action.takes != Takes::Reaction
    };
    for (place, action) in samples[own].actions.iter().enumerate().filter(|(_, action)| is_played(action)) {
        let is_rated = |form: usize| {
            form + 1 < MOST_RATED_FORMS || form + 1 == action.forms.len() || action.kind == ActionKind::Spell
        };
        for (number, form) in action
            .forms
            .iter()
            .enumerate()
            .filter(|(number, form)| is_rated(*number) && !form.is_only_words())
        {
            let mut outlooks: Vec<Option<Outlook>> = Vec::new();
            for (kind, target) in samples.iter().map(|sample| &sample.fresh).enumerate() {
                let is_meant = match action.aim() {
                    Aim::User => kind == own,
                    aim => (target.side == user.side) == (aim == Aim::Allies),
                };
                let copied = outlooks.get(stand_ins[kind]).cloned().flatten().filter(|_| is_meant);
                // An action whose odds are beyond computing is still better than doing nothing.
                let unrated = || Outlook::of_damage(i64::from(action.aim() == Aim::Enemies));
                let computed = || {
                    outlook(user, target, (action, form), None, setup, should_stop)
                        .unwrap_or_else(|_| unrated())
                };
                outlooks.push(copied.or_else(|| is_meant.then(computed)));
            }
            all.push(Rated { action: place, form: number, outlooks });
        }
    }
    all
}
