//! Turns a sample's odds into its kind's choices, and drops those that could never be the best.

use super::effects::Rater;
use super::samples::{Rated, reach};
use super::{Choice, Gain, HORIZONS, HarmTable, Kind, LONGEST_HORIZON, Lingering, prices, side_index};
use crate::actions::{ActionKind, Aim, Cost, Fate, Step, Takes};
use crate::foresight::forecast::weighing::RESCUE_ROUNDS;
use crate::foresight::outlook::Outlook;

pub(super) fn kind(own: usize, rater: &Rater<'_>) -> Kind {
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
            let rescue = if rescues { RESCUE_ROUNDS * threat + 1.0 } else { 0.0 };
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
