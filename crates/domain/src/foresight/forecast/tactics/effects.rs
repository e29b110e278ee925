//! What an effect is worth: the difference that it makes to the odds of its bearer's blows, and of those against it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::samples::{Sample, reach};
use super::{LONGEST_HORIZON, side_index};
use crate::actions::{Action, Aim, EffectDefinition, Once, Quirks, Takes};
use crate::campaign::Setup;
use crate::encounter::{Combatant, Edge, Effect, Key};
use crate::foresight::outlook::{ShouldStop, fail_chance, mean_of, outlook};
use crate::keyword::Keyword;

/// The share of its time that a spell is expected to be kept up.
const CONCENTRATION_HOLDS: f32 = 0.85;
/// An answer that is granted is taken to be worth this share of its bearer's round.
const GRANTED_ANSWER: f32 = 0.25;

/// An effect that an action may leave.
#[derive(Clone)]
pub(in crate::foresight::forecast) struct Lingering {
    pub keyword: Keyword,
    /// With its chance, to the side that lays it.
    pub per_round: f32,
    pub rounds: f32,
    pub stacks: bool,
}

impl Lingering {
    #[inline]
    pub fn worth(&self, rounds_left: f32) -> f32 {
        self.per_round * self.rounds.min(rounds_left)
    }
}

pub(super) struct Rater<'a> {
    pub samples: &'a [Sample],
    pub threats: Vec<f32>,
    pub hp_worth: [f32; 2],
    /// Each side's head count, and the damage that it deals in a round.
    counts: [usize; 2],
    dealt: [f32; 2],
    stand_ins: &'a [usize],
    setup: &'a Setup,
    should_stop: ShouldStop<'a>,
    known: RefCell<HashMap<Laid, (f32, f32)>>,
}

/// The kinds of an effect's source and of its bearer, and what is written on it.
type Laid = (usize, usize, String);

impl<'a> Rater<'a> {
    pub fn new(
        samples: &'a [Sample],
        kind_of: &[usize],
        stand_ins: &'a [usize],
        setup: &'a Setup,
        should_stop: ShouldStop<'a>,
    ) -> Self {
        let side = |kind: usize| side_index(samples[kind].fresh.side);
        let counts = [0, 1].map(|wanted| kind_of.iter().filter(|kind| side(**kind) == wanted).count());
        let threats: Vec<_> =
            (0..samples.len()).map(|kind| samples[kind].threat(counts[1 - side(kind)])).collect();
        let dealt = [0, 1].map(|wanted| {
            kind_of.iter().filter(|kind| side(**kind) == wanted).map(|kind| threats[*kind]).sum::<f32>()
        });
        let ratio = (dealt[0].max(0.01) / dealt[1].max(0.01)).clamp(0.2, 5.0);
        Self {
            samples,
            threats,
            hp_worth: [ratio, 1.0 / ratio],
            counts,
            dealt,
            stand_ins,
            setup,
            should_stop,
            known: RefCell::default(),
        }
    }

    fn side(&self, kind: usize) -> usize {
        side_index(self.samples[kind].fresh.side)
    }

    pub fn enemies_of(&self, kind: usize) -> usize {
        self.counts[1 - self.side(kind)]
    }

    pub fn lingering(
        &self,
        source: usize,
        bearer: usize,
        laid: &[(Arc<EffectDefinition>, f64)],
    ) -> Vec<Lingering> {
        let rated = |(effect, chance): &(Arc<EffectDefinition>, f64)| {
            let bearer = if bearer == source { bearer } else { self.stand_ins[bearer] };
            let key = (source, bearer, serde_json::to_string(&effect.written).unwrap_or_default());
            let mut known = self.known.borrow_mut();
            let (per_round, rounds) = *known
                .entry(key)
                .or_insert_with(|| (self.per_round(source, bearer, effect), self.rounds(bearer, effect)));
            Lingering {
                keyword: effect.keyword.clone(),
                per_round: per_round * *chance as f32,
                rounds,
                stacks: effect.stacks,
            }
        };
        laid.iter().map(rated).filter(|effect| effect.per_round.abs() > 1e-3).collect()
    }

    /// That of the kind's usual action, with these two as they are.
    fn usual_damage(&self, kind: usize, user: &Combatant, target: &Combatant) -> f32 {
        let (sample, enemies) = (&self.samples[kind], self.enemies_of(kind));
        let usual =
            sample.best(Takes::Action, false, enemies).or_else(|| sample.best(Takes::Action, true, enemies));
        let odds = usual.and_then(|(rated, _)| {
            outlook(user, target, sample.form(rated), None, self.setup, self.should_stop).ok()
        });
        odds.map_or(0.0, |odds| odds.mean_damage as f32)
    }

    /// To its source's side.
    fn per_round(&self, source: usize, bearer: usize, definition: &Arc<EffectDefinition>) -> f32 {
        let (side, plain) = (self.side(bearer), &self.samples[bearer].fresh);
        let mut marked = plain.clone();
        marked.effects.push(Effect::new(
            "rated".into(),
            definition.clone(),
            plain.key,
            Some(Key(source as u32)),
        ));
        let enemies = (0..self.samples.len()).filter(|kind| self.side(*kind) != side);
        let Some(enemy) = enemies.max_by(|a, b| self.threats[*a].total_cmp(&self.threats[*b])) else {
            return 0.0;
        };
        let (opponent, growth) =
            (
                &self.samples[enemy].fresh,
                |before: f32, after: f32| if before > 0.0 { after / before - 1.0 } else { 0.0 },
            );
        let blows = match definition.influence.quirks.intersects(Quirks::INCAPACITATES | Quirks::HOLDS_BACK) {
            true => -1.0,
            false => growth(
                self.usual_damage(bearer, plain, opponent),
                self.usual_damage(bearer, &marked, opponent),
            ),
        };
        let is_mark = !definition.mark_damage.is_empty() && self.side(source) != side;
        let (striker, share) = match is_mark {
            true => (source, self.threats[source]),
            false => (enemy, self.dealt[1 - side] / self.counts[side] as f32),
        };
        let against = |target| self.usual_damage(striker, &self.samples[striker].fresh, target);
        let each_turn = definition.each_turn.as_ref().map_or(0.0, |each| {
            let mean = mean_of(&each.amount).unwrap_or(0.0) as f32;
            if each.heals {
                -mean
            } else {
                mean * marked.damage_taken(2, each.damage_type.as_ref()) as f32 / 2.0
            }
        });
        let wounds = share * growth(against(plain), against(&marked)) + each_turn;
        let grants =
            definition.grants.iter().map(|action| self.granted(bearer, opponent, action)).fold(0.0, f32::max);
        let to_bearer = self.threats[bearer] * blows - wounds * self.hp_worth[side];
        if self.side(source) == side { to_bearer + grants } else { -to_bearer * self.hp_worth[1 - side] }
    }

    /// What it adds to its bearer's round.
    fn granted(&self, bearer: usize, opponent: &Combatant, action: &Action) -> f32 {
        let (sample, form, enemies) = (&self.samples[bearer], &action.forms[0], self.enemies_of(bearer));
        if action.when.is_some() {
            return GRANTED_ANSWER * self.threats[bearer];
        }
        let odds = outlook(&sample.fresh, opponent, (action, form), None, self.setup, self.should_stop).ok();
        let damage =
            odds.filter(|_| action.aim() == Aim::Enemies).map_or(0.0, |odds| odds.mean_damage as f32);
        damage * reach(action, form).min(enemies) as f32 - sample.damage(action.takes, false, enemies)
    }

    fn rounds(&self, bearer: usize, definition: &EffectDefinition) -> f32 {
        let until_saved = definition.save_ends.as_ref().map(|ends| {
            let saver = &self.samples[bearer].fresh;
            let fails =
                fail_chance(saver, &ends.save, ends.dc, self.setup, self.should_stop).unwrap_or(0.5) as f32;
            (if ends.edge == Edge::End { 1.0 } else { fails }) / (1.0 - fails).max(0.01)
        });
        let ends = [
            definition.lasts.map(|lasts| lasts.turns.unwrap_or(1).max(1) as f32),
            definition.once.map(|once| if once == Once::Damaged { 1.5 } else { 1.0 }),
            definition.ends_by_moving().then_some(0.0),
            until_saved,
        ];
        ends.into_iter().flatten().fold(LONGEST_HORIZON, f32::min)
            * if definition.concentration { CONCENTRATION_HOLDS } else { 1.0 }
    }
}
