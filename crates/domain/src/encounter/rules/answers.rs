//! Answers to a roll. The same code gives one that was ordered beforehand and one that was chosen afterwards,
//! and notes as offers those that nobody gave.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Fight;
use super::answer_worth::{Worth, boost, worth_against_a_hit, worth_on_a_miss};
use super::attack::{Strike, Verdict};
use super::deed::{Deed, Done, Mark};
use super::save::Saved;
use crate::Refusal;
use crate::actions::{Action, Amendment, AttackKind, Form, Step, Takes, Touches, Trigger};
use crate::encounter::script::{Fork, Offer, Path};
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{AttackOutcome, Combatant, Event, Guard, Sight};

/// A moment at which someone may answer.
struct Occasion<'a> {
    trigger: Trigger,
    owner: usize,
    deed: &'a Deed<'a>,
    path: Path,
    /// The part of the action that an answer is told with. `None` if it is a part of its own.
    part: Option<Path>,
    attack: Option<AttackKind>,
    /// Whose roll or number is answered.
    other: Option<usize>,
    /// The GM has said how it ends, so an answer that was chosen earlier has to earn its place again.
    is_ruled: bool,
    given: SmallVec<[Arc<Action>; 2]>,
}

/// An answer that has been paid for.
#[derive(Clone)]
pub(crate) struct Given {
    pub action: Arc<Action>,
    form: usize,
    pub path: Path,
}

impl Given {
    #[inline]
    pub fn form(&self) -> &Form {
        &self.action.forms[self.form]
    }
}

impl PartialEq for Given {
    fn eq(&self, other: &Self) -> bool {
        (&self.action.keyword, self.form) == (&other.action.keyword, other.form)
    }
}

impl Combatant {
    /// Rules out, at little cost, most of the moments at which it has nothing to say.
    #[inline(always)]
    pub(super) fn may_answer<S: Stage>(&self, trigger: Trigger) -> bool {
        let has_guard = if S::IS_PLAYED { !self.stats.answers.is_empty() } else { self.guard != Guard::None };
        self.stats.answers_without_guards[trigger as usize]
            || (trigger == Trigger::Hit && has_guard && !self.reaction_used)
            || self.effects.touch().contains(Touches::GRANTS)
    }

    fn answers_to(&self, occasion: &Occasion<'_>) -> impl Iterator<Item = &Arc<Action>> + Clone + use<'_> {
        let (trigger, attack) = (occasion.trigger, occasion.attack);
        let is_own_roll = matches!(trigger, Trigger::Hits | Trigger::Fails);
        self.stats.answers.iter().chain(self.granted_actions()).filter(move |action| {
            action.when == Some(trigger)
                && action.only.is_none_or(|only| {
                    if is_own_roll { only.covers_own(attack) } else { only.covers(attack) }
                })
                && if action.takes == Takes::Free { !self.is_skipped() } else { self.can_act() }
        })
    }
}

impl<'a> Occasion<'a> {
    fn new(trigger: Trigger, owner: usize, deed: &'a Deed<'a>, path: Path) -> Self {
        let path = path.on(Fork::Answer, 4 * owner + trigger as usize);
        Self {
            trigger,
            owner,
            deed,
            path,
            part: None,
            attack: None,
            other: deed.user,
            is_ruled: false,
            given: SmallVec::new(),
        }
    }
}

impl<S: Stage> Fight<'_, S> {
    /// A miss by the attacker, then a hit by its target, then what is left of the hit by the attacker.
    #[inline(never)]
    pub(super) fn answer_blow(&mut self, strike: &Strike<'_>, verdict: &mut Verdict) -> Result<(), Refusal> {
        let deed = &Deed { blow: strike.deed.blow.or(Some(strike.path)), ..strike.deed.clone() };
        let attack = Some(strike.plan(&self.encounter.combatants, self.setup).kind());
        let occasion = |trigger, owner, other| Occasion {
            part: Some(strike.path),
            attack,
            other: Some(other),
            is_ruled: strike.ruling.outcome.is_some(),
            ..Occasion::new(trigger, owner, deed, strike.sequel())
        };
        let mut missed = occasion(Trigger::Fails, strike.attacker, strike.target);
        while verdict.outcome == AttackOutcome::Miss
            && !missed.is_ruled
            && let Some(given) = self.next_answer(&mut missed, |fight, _, form| {
                worth_on_a_miss(&strike.plan(&fight.encounter.combatants, fight.setup), verdict, form)
            })
        {
            let succeeds = self.amend_failure(&missed, &given, Some(&mut verdict.landing.total))?;
            let plan = strike.plan(&self.encounter.combatants, self.setup);
            verdict.settle(if succeeds { plan.hit() } else { plan.judge(verdict.landing) });
            missed.is_ruled = succeeds;
        }
        let mut was_hit = occasion(Trigger::Hit, strike.target, strike.attacker);
        let is_final = was_hit.is_ruled || missed.is_ruled;
        while verdict.outcome.rolls_damage()
            && let Some(given) = self.next_answer(&mut was_hit, |fight, action, form| {
                let is_barred = action.guard.is_some() && (strike.ruling.outcome.is_some() || deed.depth > 0);
                let plan = strike.plan(&fight.encounter.combatants, fight.setup);
                if is_barred { Worth::Void } else { worth_against_a_hit(&plan, verdict, form, is_final) }
            })
        {
            self.amend_hit(&was_hit, &given, verdict)?;
            let plan = strike.plan(&self.encounter.combatants, self.setup);
            match plan.judge(verdict.landing) {
                _ if is_final || !verdict.outcome.rolls_damage() => {}
                AttackOutcome::Miss => verdict.settle(AttackOutcome::Miss),
                // A higher defense can take the margin that made it critical.
                AttackOutcome::Hit if verdict.outcome == AttackOutcome::Critical => {
                    verdict.settle(AttackOutcome::Hit)
                }
                _ => {}
            }
        }
        let mut has_hit = occasion(Trigger::Hits, strike.attacker, strike.target);
        while verdict.outcome.rolls_damage()
            && let Some(given) = self.next_answer(&mut has_hit, |_, _, _| Worth::Something)
        {
            verdict.joined.push(given);
        }
        Ok(())
    }

    /// `dc_is_secret` from players.
    #[inline(never)]
    pub(super) fn answer_failed_save(
        &mut self,
        deed: &Deed<'_>,
        saver: usize,
        (dc, dc_is_secret): (i64, bool),
        saved: &mut Saved,
        path: Path,
    ) -> Result<(), Refusal> {
        let mut failed = Occasion { part: Some(path), ..Occasion::new(Trigger::Fails, saver, deed, path) };
        let is_secret = dc_is_secret && self.encounter.combatants[saver].sight() == Sight::Open;
        while !saved.success
            && let Some(given) =
                self.next_answer(&mut failed, |_, _, form| match (boost(form), saved.total) {
                    (None, _) => Worth::Something,
                    (Some(most), Some(total)) => Worth::of(total + most >= dc, is_secret),
                    (Some(_), None) => Worth::Void,
                })
        {
            let succeeds = self.amend_failure(&failed, &given, saved.total.as_mut())?;
            saved.success = succeeds || saved.total.is_some_and(|total| total >= dc);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn answer_damage(
        &mut self,
        deed: &Deed<'_>,
        hurt: usize,
        attack: Option<AttackKind>,
        path: Path,
    ) -> Result<(), Refusal> {
        let Some(dealer) = deed.user.filter(|dealer| *dealer != hurt) else { return Ok(()) };
        let mut damaged = Occasion { attack, ..Occasion::new(Trigger::Damaged, hurt, deed, path) };
        while !self.encounter.combatants[dealer].is_skipped()
            && let Some(given) = self.next_answer(&mut damaged, |_, _, _| Worth::Something)
        {
            let (answer, mark) = (deed.answered_by(hurt, &given.action), Mark::new(dealer, 0, given.path));
            self.run(&answer, &Done::default(), &given.form().steps, &[mark], given.path)?;
        }
        Ok(())
    }

    /// Pays for the next answer that is given here. When there is none, it notes what could have been.
    #[inline(always)]
    fn next_answer(
        &mut self,
        occasion: &mut Occasion<'_>,
        worth: impl Fn(&Self, &Action, &Form) -> Worth,
    ) -> Option<Given> {
        let owner = &self.encounter.combatants[occasion.owner];
        let may_answer = occasion.deed.can_be_answered() && owner.may_answer::<S>(occasion.trigger);
        if may_answer { self.find_answer(occasion, worth) } else { None }
    }

    fn find_answer(
        &mut self,
        occasion: &mut Occasion<'_>,
        worth: impl Fn(&Self, &Action, &Form) -> Worth,
    ) -> Option<Given> {
        let owner = &self.encounter.combatants[occasion.owner];
        let open = owner
            .answers_to(occasion)
            .filter(|action| occasion.given.iter().all(|given| given.keyword != action.keyword));
        let rated = |action: &Action, form: Option<usize>, least: Worth| {
            form.filter(|form| worth(self, action, &action.forms[*form]) >= least)
        };
        let unprompted = open.clone().find_map(|action| {
            let form = if owner.has_ordered(action) {
                owner.affordable_form(action, None)
            } else {
                self.stage.volunteers(self.encounter, owner, action)
            };
            Some((action, rated(action, form, Worth::Something)?, false))
        });
        let chosen = || {
            let mut chosen =
                self.stage.script()?.answers.iter().filter(|chosen| chosen.occasion == occasion.path);
            chosen.find_map(|chosen| {
                let action = open.clone().find(|action| action.name == chosen.action)?;
                let least = if occasion.is_ruled { Worth::Something } else { Worth::SecretlyNothing };
                Some((action, rated(action, owner.affordable_form(action, chosen.level), least)?, true))
            })
        };
        let Some((action, form, was_chosen)) = unprompted.or_else(chosen) else {
            if self.stage.script().is_some() {
                let is_unseen =
                    |other: usize| self.encounter.combatants[other].hidden && owner.sight() == Sight::Open;
                let offers = open.filter(|action| {
                    let worthwhile =
                        rated(action, owner.affordable_form(action, None), Worth::SecretlyNothing);
                    worthwhile.is_some() && !(action.strikes_back() && occasion.other.is_some_and(is_unseen))
                });
                let (key, path, blow) = (owner.key, occasion.path, occasion.deed.blow);
                let offers: Vec<_> = offers
                    .map(|action| Offer { owner: key, action: action.name.clone(), occasion: path, blow })
                    .collect();
                self.stage.findings()?.offers.extend(offers);
            }
            return None;
        };
        let path = if S::IS_PLAYED {
            occasion.path.named(&action.name)
        } else {
            occasion.path.on(Fork::Answer, occasion.given.len())
        };
        let given = Given { action: action.clone(), form, path };
        drop(open);
        occasion.given.push(given.action.clone());
        self.stage.enter(occasion.part.unwrap_or(path));
        // A standing guard shows in the attack's own outcome.
        if was_chosen || given.action.guard.is_none() {
            let (action, level) = (&given.action, given.action.unusual_level(given.form()));
            self.tell(occasion.owner, |who, _| Event::Answered {
                who,
                action: action.name.clone(),
                level,
                path,
            });
        }
        self.pay(occasion.owner, &given.action, given.form());
        self.commit_to(occasion.owner, &given.action, given.form());
        Some(given)
    }

    /// Runs an answer's steps on its owner, and gives its amendments to `amend`.
    fn run_answer(
        &mut self,
        occasion: &Occasion<'_>,
        given: &Given,
        mut amend: impl FnMut(&mut Self, &Deed<'_>, &Amendment, Path) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (deed, done) = (occasion.deed.answered_by(occasion.owner, &given.action), Done::default());
        let own = [Mark::new(occasion.owner, 0, occasion.part.unwrap_or(given.path))];
        given.form().steps.iter().enumerate().try_for_each(|(place, step)| match step {
            Step::Amend(amendment) => amend(self, &deed, amendment, given.path.on(Fork::Step, place)),
            step => self.step(&deed, &done, step, &own, given.path.on(Fork::Step, place)),
        })
    }

    /// Whether it succeeds outright.
    fn amend_failure(
        &mut self,
        occasion: &Occasion<'_>,
        given: &Given,
        mut total: Option<&mut i64>,
    ) -> Result<bool, Refusal> {
        let mut succeeds = false;
        self.run_answer(occasion, given, |fight, deed, amendment, path| {
            match (amendment, total.as_deref_mut()) {
                (Amendment::Add { amount, .. }, Some(total)) => {
                    *total += fight.roll_amount(deed, amount, "Bonus", path)?
                }
                _ => succeeds |= matches!(amendment, Amendment::Succeed),
            }
            Ok(())
        })?;
        Ok(succeeds)
    }

    fn amend_hit(
        &mut self,
        occasion: &Occasion<'_>,
        given: &Given,
        verdict: &mut Verdict,
    ) -> Result<(), Refusal> {
        self.run_answer(occasion, given, |fight, deed, amendment, path| {
            match amendment {
                Amendment::Halve => verdict.lessening.halvings += 1,
                Amendment::Reduce(amount) => {
                    verdict.lessening.less += fight.roll_amount(deed, amount, "Reduction", path)?
                }
                Amendment::Block { shield } => {
                    (verdict.outcome, verdict.lessening.shield) = (AttackOutcome::Blocked, Some(*shield))
                }
                Amendment::Avoid { label, roll, margin, outcome } => {
                    let owner = &fight.encounter.combatants[occasion.owner];
                    let (throw, purpose) =
                        (owner.guard_roll(roll, &fight.setup.game), Purpose::of(owner, label, "").at(path));
                    if fight.stage.throw(throw, purpose)?.total >= verdict.landing.total + margin {
                        verdict.settle(*outcome);
                    }
                }
                Amendment::Add { .. } | Amendment::Succeed => {}
            }
            Ok(())
        })
    }

    /// Once the damage is known, there may be none to lessen, or nobody left to hit harder.
    pub(super) fn withdraw_idle_offers(&mut self, strike: &Strike<'_>, damage: i64) {
        let (all, deed) = (&self.encounter.combatants, strike.deed);
        let path = |trigger, owner| Occasion::new(trigger, owner, deed, strike.sequel()).path;
        let (was_hit, has_hit) = (path(Trigger::Hit, strike.target), path(Trigger::Hits, strike.attacker));
        let only_lessens = |name: &str| {
            let lessens = |step: &Step| {
                matches!(step, Step::Amend(Amendment::Halve | Amendment::Reduce(_) | Amendment::Block { .. }))
            };
            all[strike.target]
                .action_named(name)
                .is_ok_and(|action| action.forms[0].steps.iter().all(lessens))
        };
        let is_idle = |offer: &Offer| {
            (offer.occasion == was_hit && damage == 0 && only_lessens(&offer.action))
                || (offer.occasion == has_hit && all[strike.target].is_skipped())
        };
        self.stage
            .findings()
            .into_iter()
            .for_each(|findings| findings.offers.retain(|offer| !is_idle(offer)));
    }
}

impl Action {
    /// Whether it targets the one whom it answers.
    fn strikes_back(&self) -> bool {
        self.when == Some(Trigger::Damaged) || self.guard == Some(Guard::Parry)
    }
}
