//! What each action is worth, worked out from its odds before any fight. Worth is counted in hit points of damage
//! to the enemy, and a side's own hit points count by how fast it deals damage against how fast it takes it.

mod effects;
mod harm;
mod prices;

use std::collections::HashMap;
use std::sync::Arc;

pub(super) use effects::Lingering;
use effects::Rater;
pub(super) use harm::HarmTable;

use crate::actions::{Action, ActionKind, Aim, Cost, Fate, Form, Refill, Step, Takes, Trigger};
use crate::campaign::Setup;
use crate::encounter::{Combatant, Encounter, Guard, Key, Side};
use crate::foresight::outlook::{Outlook, ShouldStop, outlook};
use crate::keyword::Keyword;

/// In a crowd of different creatures, the rest are taken to be like whichever of these is nearest in defense.
const MOST_RATED_TARGETS: usize = 8;
/// Of an action's levels, the lowest ones and the highest are rated.
const MOST_RATED_FORMS: usize = 4;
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

/// A kind's fresh member, and the odds of its actions.
struct Sample {
    fresh: Combatant,
    actions: Vec<Arc<Action>>,
    rated: Vec<Rated>,
}

struct Rated {
    action: usize,
    form: usize,
    /// By the target's kind. `None` for one that it isn't meant for.
    outlooks: Vec<Option<Outlook>>,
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

fn reach(action: &Action, form: &Form) -> usize {
    match form.targets {
        _ if action.kind == ActionKind::Multiattack || action.aim() == Aim::User => 1,
        Some(most) => most.max(1),
        None => action.expected_targets,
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
            [only] => uses(only),
            several => several.iter().map(uses).fold(u32::MAX, u32::min),
        }
    }
}

impl Sample {
    fn of(place: usize, own: &Combatant, setup: &Setup) -> Self {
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

    fn form(&self, rated: &Rated) -> (&Action, &Form) {
        (&self.actions[rated.action], &self.actions[rated.action].forms[rated.form])
    }

    fn is_granted(&self, rated: &Rated) -> bool {
        rated.action >= self.fresh.stats.actions.len()
    }

    /// To all whom it catches among `enemies`, averaged over their kinds.
    fn mean_damage(&self, rated: &Rated, enemies: usize) -> f32 {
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
    fn best(&self, takes: Takes, may_be_limited: bool, enemies: usize) -> Option<(&Rated, f32)> {
        let fits = |rated: &&Rated| {
            let (action, form) = self.form(rated);
            action.takes == takes
                && !self.is_granted(rated)
                && (may_be_limited || !self.fresh.is_limited(action, form))
        };
        let all = self.rated.iter().filter(fits).map(|rated| (rated, self.mean_damage(rated, enemies)));
        all.filter(|(_, damage)| *damage > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn damage(&self, takes: Takes, may_be_limited: bool, enemies: usize) -> f32 {
        self.best(takes, may_be_limited, enemies).map_or(0.0, |(_, damage)| damage)
    }

    /// What is limited is taken to be there half of the time.
    fn threat(&self, enemies: usize) -> f32 {
        let usual = |takes| (self.damage(takes, false, enemies) + self.damage(takes, true, enemies)) / 2.0;
        let legendary = self.fresh.stats.legendary_actions().unwrap_or(0).min(enemies as i64).min(2);
        usual(Takes::Action) + usual(Takes::Bonus) + usual(Takes::Legendary) * legendary as f32
    }
}

/// The kind whose odds stand in for each kind's, as a target.
fn stand_ins(samples: &[Sample]) -> Vec<usize> {
    let defense = |place: usize| samples[place].fresh.stats.written.defense.unwrap_or(0);
    let stand_in = |own: usize| {
        let rated = (0..samples.len()).filter(|other| samples[*other].fresh.side == samples[own].fresh.side);
        rated
            .take(MOST_RATED_TARGETS)
            .min_by_key(|other| (*other != own, defense(*other).abs_diff(defense(own))))
    };
    (0..samples.len()).map(|own| stand_in(own).unwrap_or(own)).collect()
}

fn rate_actions(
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
        let kinds = (0..samples.len()).map(|own| kind(own, &rater)).collect();
        (Self { kinds, hp_worth: rater.hp_worth }, kind_of)
    }
}

fn kind(own: usize, rater: &Rater<'_>) -> Kind {
    let (sample, mut choices) = (&rater.samples[own], <[Vec<Choice>; 6]>::default());
    for rated in &sample.rated {
        choices[sample.form(rated).0.takes as usize].push(choice(own, rated, rater));
    }
    prices::set(own, &mut choices, rater);
    for list in &mut choices {
        list.retain(|choice| choice.ceiling > 0.0);
        list.sort_by(|a, b| b.ceiling.total_cmp(&a.ceiling));
        let mut place = 0;
        while place < list.len() {
            let is_outdone = list[..place].iter().any(|earlier| always_outdoes(earlier, &list[place]));
            if is_outdone { drop(list.remove(place)) } else { place += 1 }
        }
    }
    let on_turn = [Takes::Action, Takes::Bonus, Takes::Free].map(|takes| &choices[takes as usize][..]);
    Kind {
        threat: rater.threats[own],
        is_simple: matches!(on_turn, [[only], [], []] if only.count == 1 && is_always_welcome(only)),
        most_caught: choices.each_ref().map(|list| list.iter().map(Choice::caught).max().unwrap_or(0)),
        has_free_action: on_turn[0].iter().any(|choice| !choice.is_costly && choice.aim == Aim::Enemies),
        choices,
    }
}

fn choice(own: usize, rated: &Rated, rater: &Rater<'_>) -> Choice {
    let sample = &rater.samples[own];
    let ((action, form), hp_worth) = (sample.form(rated), rater.hp_worth[side_index(sample.fresh.side)]);
    let (aim, count) = (action.aim(), reach(action, form));
    let gain = |(target, outlook): (usize, &Option<Outlook>)| {
        let Some(outlook) = outlook else { return Gain::default() };
        let cures = form
            .steps
            .iter()
            .filter_map(|step| if let Step::End(name) = step { Some(name.clone()) } else { None });
        // Damage to one's own side is a loss, and dropping an enemy saves a round of its blows.
        let (scale, drop_worth) =
            if aim == Aim::Enemies { (1.0, rater.threats[target] * hp_worth) } else { (-hp_worth, 0.0) };
        Gain {
            harm: HarmTable::new(&outlook.damage, scale, drop_worth),
            healing: if aim == Aim::Enemies { 0.0 } else { outlook.mean_healing as f32 },
            temp_hp: if aim == Aim::Enemies { 0.0 } else { outlook.mean_temp_hp as f32 },
            revives: form.steps.iter().any(|step| matches!(step, Step::Status(Fate::Revived))),
            cures: cures.collect(),
            effects: rater.lingering(own, target, &outlook.riders),
        }
    };
    let gains: Vec<_> = rated.outlooks.iter().enumerate().map(gain).collect();
    let on_another = rated
        .outlooks
        .iter()
        .enumerate()
        .find_map(|(target, outlook)| outlook.as_ref().filter(|_| target != own));
    let own_effects =
        on_another.map_or(Vec::new(), |outlook| rater.lingering(own, own, &outlook.own_effects));
    let gives_action = form.has(|step| matches!(step, Step::ExtraAction));
    let ceiling = |horizon: f32, is_anyone_down: bool| {
        let lingering = |effects: &[Lingering]| {
            effects.iter().map(|effect| effect.worth(horizon + 0.5).max(0.0)).sum::<f32>()
        };
        let most = |(gain, threat): (&Gain, &f32)| {
            let rescues = (is_anyone_down && (gain.healing > 0.0 || gain.revives)) || !gain.cures.is_empty();
            let rescue = if rescues { super::weighing::RESCUE_ROUNDS * threat + 1.0 } else { 0.0 };
            gain.harm.most() + (gain.healing + gain.temp_hp) * hp_worth + rescue + lingering(&gain.effects)
        };
        let best_target = gains.iter().zip(&rater.threats).map(most).fold(0.0, f32::max);
        best_target * count as f32
            + lingering(&own_effects)
            + if gives_action { rater.threats[own] } else { 0.0 }
    };
    let is_costly = sample.fresh.is_costly(action, form);
    let store = |cost: &Cost| Some((sample.fresh.stats.resource_named(&cost.resource)?, cost.amount));
    let stores: Vec<_> = form.costs.iter().filter(|cost| cost.amount > 0).filter_map(store).collect();
    Choice {
        action: rated.action,
        form: rated.form,
        is_granted: sample.is_granted(rated),
        is_action: action.takes == Takes::Action,
        has_other_limits: sample.is_granted(rated)
            || stores.len() < form.costs.len()
            || action.is_limited_beside_costs(form),
        stores,
        aim,
        count,
        repeats: action.each && aim == Aim::Enemies,
        uses_slot: action.kind == ActionKind::Spell && is_costly,
        concentrates: form.concentrates && !sample.is_granted(rated),
        gives_action,
        is_costly,
        price: 0.0,
        scarce_price: 0.0,
        ceiling: ceiling(LONGEST_HORIZON, true),
        nearer_ceilings: HORIZONS.map(|horizon| ceiling(horizon, false)),
        gains,
        own_effects,
    }
}

/// It can always be used, and nothing that it does is to its user's loss.
fn is_always_welcome(choice: &Choice) -> bool {
    choice.aim == Aim::Enemies
        && !choice.has_other_limits
        && !choice.concentrates
        && choice.stores.is_empty()
        && choice.own_effects.is_empty()
        && choice.gains.iter().flat_map(|gain| &gain.effects).all(|effect| effect.per_round >= 0.0)
}

/// It can always be used, and only deals damage.
fn is_plain(choice: &Choice) -> bool {
    is_always_welcome(choice) && choice.gains.iter().all(|gain| gain.effects.is_empty())
}

fn always_outdoes(better: &Choice, other: &Choice) -> bool {
    let mut gains = better.gains.iter().zip(&other.gains);
    is_plain(better)
        && is_plain(other)
        && other.count == 1
        && gains.all(|(better, other)| better.harm.is_never_below(&other.harm))
}
