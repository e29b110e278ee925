//! Whether an answer would change a roll, and so is worth giving or offering.

use rollwright_dice::Landing;
use smallvec::SmallVec;

use super::attack::Verdict;
use super::plan::Plan;
use crate::actions::{Amendment, Form, Step};
use crate::encounter::Sight;

/// What an answer would change.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Worth {
    /// It can't be given at all.
    Void,
    Nothing,
    /// Nothing, but only someone who knows a secret number can tell.
    SecretlyNothing,
    Something,
}

impl Worth {
    pub fn of(changes: bool, is_secret: bool) -> Self {
        match (changes, is_secret) {
            (true, _) => Self::Something,
            (_, true) => Self::SecretlyNothing,
            _ => Self::Nothing,
        }
    }
}

/// The most that it adds to a roll, if adding is all that it does to it.
pub(super) fn boost(form: &Form) -> Option<i64> {
    let mut sum = None;
    for step in &form.steps {
        match step {
            Step::Amend(Amendment::Succeed) => return None,
            Step::Amend(Amendment::Add { most, .. }) => *sum.get_or_insert(0) += most,
            _ => {}
        }
    }
    sum
}

pub(super) fn worth_on_a_miss(plan: &Plan<'_>, verdict: &Verdict, form: &Form) -> Worth {
    let Some(most) = boost(form) else { return Worth::Something };
    let hits_with =
        |more: i64| plan.judge(Landing { total: verdict.landing.total + more, ..verdict.landing }).lands();
    let is_secret = plan.attacker.sight() == Sight::Open && plan.target.sight() != Sight::Open;
    // Everyone can see that nothing mends a natural 1.
    Worth::of(hits_with(most), is_secret && hits_with(i64::MAX / 2))
}

/// `is_final` if no defense can turn the hit any more.
pub(super) fn worth_against_a_hit(plan: &Plan<'_>, verdict: &Verdict, form: &Form, is_final: bool) -> Worth {
    let parts = || plan.parts(plan.look_up(verdict.landing), &[]);
    let (mut gain, mut changes, mut is_judged) = (0, false, false);
    let mut steps = SmallVec::<[&Step; 4]>::new();
    form.steps.iter().for_each(|step| steps.push(step));
    while let Some(step) = steps.pop() {
        is_judged |= !matches!(step, Step::Note(_));
        changes |= match step {
            Step::Note(_) => false,
            Step::OnSelf { steps: own, .. } => {
                steps.extend(own);
                false
            }
            Step::Amend(Amendment::Avoid { .. }) => {
                !verdict.critical && plan.target.standing_defense.is_none()
            }
            Step::Amend(Amendment::Block { .. }) => true,
            Step::Amend(_) => !parts().is_empty(),
            Step::Effect(ward)
                if ward.modifiers.defense > 0 || !ward.influence.resistances.listed.is_empty() =>
            {
                let is_new = ward.stacks
                    || plan.target.effects.iter().all(|old| old.definition.keyword != ward.keyword);
                gain += if is_new { i64::from(ward.modifiers.defense) } else { 0 };
                is_new && parts().iter().any(|part| ward.influence.resistances.cover(part.damage_type))
            }
            _ => true,
        };
    }
    let against_more = Landing { total: verdict.landing.total - gain, ..verdict.landing };
    let turns_it = || {
        plan.judge(against_more) != plan.judge(verdict.landing)
            || plan.look_up(against_more) != plan.look_up(verdict.landing)
    };
    Worth::of(changes || !is_judged || (gain > 0 && !is_final && turns_it()), false)
}
