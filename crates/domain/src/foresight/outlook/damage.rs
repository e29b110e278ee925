//! The odds of a blow's damage, and of damage that is no attack's own.

use std::collections::BTreeMap;

use super::chances::{Chances, ShouldStop, chances, check_time, combined, tidied};
use crate::Invalid;
use crate::encounter::Combatant;
use crate::encounter::rules::attack::Verdict;
use crate::encounter::rules::deed::Share;
use crate::encounter::rules::plan::{Lessening, Part, Plan, type_groups};
use crate::encounter::sources::Terms;

pub(super) fn of_blow(
    plan: &Plan<'_>,
    verdict: &Verdict,
    should_stop: ShouldStop<'_>,
) -> Result<Chances, Invalid> {
    let (parts, mut amounts) = (plan.parts(verdict.lookup, &verdict.joined), Vec::new());
    let mut terms = Terms::new();
    let modifiers = plan.damage_modifiers(&parts, &mut terms);
    for (place, part) in parts.iter().enumerate() {
        check_time(should_stop)?;
        let throw = part.roll.throw().critical(verdict.critical).plus(modifiers.added_to(place));
        let mut rolled = chances(&throw.odds()?);
        for (dice, _) in modifiers.late().filter(|_| place == 0) {
            rolled = combined(should_stop, &rolled, &chances(&dice.odds()?), |a, b| a + b)?;
        }
        rolled
            .iter_mut()
            .for_each(|(amount, _)| *amount = Plan::after_block(place, *amount, verdict.lessening.shield));
        if let Some(soak) = plan.target.stats.soak.as_ref().filter(|_| place == 0) {
            rolled = combined(should_stop, &rolled, &chances(&soak.odds()?), Plan::after_soak)?;
        }
        amounts.push(rolled);
    }
    taken(plan.target, &parts, &amounts, Share::Whole, verdict.lessening, should_stop)
}

pub(super) fn of_step(
    target: &Combatant,
    parts: &[Part<'_>],
    share: Share,
    should_stop: ShouldStop<'_>,
) -> Result<Chances, Invalid> {
    let rolled = |part: &Part<'_>| -> Result<Chances, Invalid> {
        check_time(should_stop)?;
        Ok(chances(&part.roll.odds()?).into_iter().map(|(amount, chance)| (amount.max(0), chance)).collect())
    };
    let amounts: Vec<_> = parts.iter().map(rolled).collect::<Result<_, _>>()?;
    let taken = taken(target, parts, &amounts, share, Lessening::default(), should_stop)?;
    match target.soak_against_any_damage() {
        Some(soak) => combined(should_stop, &taken, &chances(&soak.odds()?), Plan::after_soak),
        None => Ok(taken),
    }
}

fn taken(
    target: &Combatant,
    parts: &[Part<'_>],
    amounts: &[Chances],
    share: Share,
    lessening: Lessening,
    should_stop: ShouldStop<'_>,
) -> Result<Chances, Invalid> {
    // The sums so far, by how much of a reduction is still to come off.
    let mut sums = BTreeMap::from([(lessening.less, vec![(0, 1.0)])]);
    for (damage_type, mut places) in type_groups(parts) {
        let of_type = places.try_fold(vec![(0, 1.0)], |sum, place| {
            combined(should_stop, &sum, &amounts[place], |a, b| a + b)
        })?;
        for (less, so_far) in std::mem::take(&mut sums) {
            let mut by_rest = BTreeMap::<i64, Chances>::new();
            for (amount, chance) in &of_type {
                let mut lessening = Lessening { less, ..lessening };
                let taken = target.damage_taken(lessening.absorb(share.of(*amount)), damage_type);
                by_rest.entry(lessening.less).or_default().push((taken, *chance));
            }
            for (rest, taken) in by_rest {
                sums.entry(rest).or_default().extend(combined(should_stop, &so_far, &taken, |a, b| a + b)?);
            }
        }
    }
    Ok(tidied(sums.into_values().flatten().map(|(total, chance)| (lessening.halve(total), chance)).collect()))
}
