//! Rolls an attack's plan, and applies the result.

use std::sync::Arc;

use rollwright_dice::Landing;
use smallvec::SmallVec;

use super::Fight;
use super::answers::Given;
use super::deed::{Deed, Done, Mark};
use super::hit_points::Harm;
use super::mechanics::against_tables::Lookup;
use super::plan::{Dealt, Lessening, Part, Parts, Plan, by_type};
use crate::Refusal;
use crate::actions::{Attack, AttackKind, Once, Step, Trigger};
use crate::campaign::Setup;
use crate::encounter::commands::RuledDamage;
use crate::encounter::script::{BlowFinding, BlowRuling, Fork, Path, Relief};
use crate::encounter::sources::Terms;
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{AttackOutcome, AttackReport, Combatant, DamageNote, Event, Status};
use crate::keyword::Keyword;
use crate::stats::Reminder;

/// Who strikes whom with what, by index.
#[derive(Clone, Copy)]
pub(crate) struct Strike<'a> {
    pub attacker: usize,
    pub target: usize,
    pub attack: &'a Attack,
    pub deed: &'a Deed<'a>,
    pub path: Path,
    pub ruling: BlowRuling,
}

/// An attack that has been rolled and answered, before its damage.
#[derive(Clone)]
pub(crate) struct Verdict {
    pub landing: Landing,
    pub outcome: AttackOutcome,
    pub critical: bool,
    pub lessening: Lessening,
    /// Where it hit, if a table says so.
    pub lookup: Option<Lookup>,
    /// The attacker's own answers, whose steps join the hit.
    pub joined: SmallVec<[Given; 2]>,
}

impl Verdict {
    #[inline]
    pub fn settle(&mut self, outcome: AttackOutcome) {
        (self.outcome, self.critical) = (outcome, outcome == AttackOutcome::Critical);
    }

    #[inline]
    pub fn unrolled() -> Self {
        Self {
            landing: Landing { total: 0, natural: None },
            outcome: AttackOutcome::ToJudge,
            critical: false,
            lessening: Lessening::default(),
            lookup: None,
            joined: SmallVec::new(),
        }
    }
}

impl<'a> Strike<'a> {
    #[inline]
    pub fn sequel(&self) -> Path {
        self.path.on(Fork::Sequel, self.ruling.fresh)
    }

    #[inline]
    pub fn plan(&self, all: &'a [Combatant], setup: &'a Setup) -> Plan<'a> {
        let Self { attack, deed, .. } = *self;
        Plan { attacker: &all[self.attacker], target: &all[self.target], attack, deed, setup }
    }
}

impl<S: Stage> Fight<'_, S> {
    /// With one target, it takes every blow. It stops if its user drops, and spares a target who has.
    #[inline]
    pub(super) fn blows(
        &mut self,
        deed: &Deed<'_>,
        blows: &[Arc<Attack>],
        targets: &[usize],
        path: Path,
    ) -> Result<(), Refusal> {
        let (Some(user), Some(&last)) = (deed.user, targets.last()) else { return Ok(()) };
        let is_up = |fight: &Self, index: usize| fight.encounter.combatants[index].status == Status::Up;
        let mut was_up = SmallVec::<[bool; 8]>::new();
        targets.iter().for_each(|index| was_up.push(is_up(self, *index)));
        let (user_was_up, mut stand_in) = (is_up(self, user), last);
        for (place, attack) in blows.iter().enumerate() {
            let slot = place.min(targets.len() - 1);
            let mut target = if place < targets.len() { targets[place] } else { stand_in };
            if was_up[slot] && !is_up(self, target) {
                let Some(next) = self.stage.another_target(self.encounter, user) else { continue };
                (target, stand_in) = (next, next);
            }
            let is_ready = deed.is_free || self.encounter.combatants[user].can_use(attack.ability);
            if is_ready && is_up(self, user) == user_was_up {
                self.attack(deed, &Done::default(), attack, target, path.on(Fork::Blow, place))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn attack(
        &mut self,
        deed: &Deed<'_>,
        done: &Done,
        attack: &Attack,
        target: usize,
        path: Path,
    ) -> Result<(), Refusal> {
        let Some(attacker) = deed.user else { return Ok(()) };
        self.stage.enter(path);
        let ruling =
            self.stage.script().and_then(|script| script.blows.get(&path).copied()).unwrap_or_default();
        let strike = &Strike { attacker, target, attack, deed, path, ruling };
        self.spend_for_blow(strike);
        let verdict = &mut Verdict::unrolled();
        self.decide_blow(strike, verdict)?;
        let damage = self.land(strike, verdict)?;
        if verdict.lookup.is_some() {
            self.roll_critical(strike, verdict)?;
        }
        let sequel = if verdict.outcome.rolls_damage() { &attack.riders } else { &attack.miss };
        if !sequel.is_empty() || !verdict.joined.is_empty() {
            self.follow_through(strike, done, verdict)?;
        }
        if verdict.outcome == AttackOutcome::Parried && ruling.settled.is_none() {
            self.riposte(strike)?;
        }
        if damage > 0 && self.encounter.combatants[target].may_answer::<S>(Trigger::Damaged) {
            let kind = AttackKind { ranged: attack.ranged, magic: deed.magic };
            self.answer_damage(
                &Deed { blow: deed.blow.or(Some(path)), ..deed.clone() },
                target,
                Some(kind),
                strike.sequel(),
            )?;
        }
        Ok(())
    }

    #[inline]
    pub fn spend_for_blow(&mut self, strike: &Strike<'_>) {
        let is_owed = |own: &usize| !strike.deed.is_free && strike.deed.paid_ability != Some(*own);
        if let Some(ability) = strike.attack.ability.filter(is_owed) {
            self.spend(strike.attacker, ability, false);
        }
    }

    /// The attack roll, and every answer to it.
    #[inline(always)]
    pub fn decide_blow(&mut self, strike: &Strike<'_>, verdict: &mut Verdict) -> Result<(), Refusal> {
        let plan = strike.plan(&self.encounter.combatants, self.setup);
        let purpose = Purpose::of(plan.attacker, "Attack", &plan.attack.name).at(strike.path);
        verdict.landing = self.stage.throw(plan.attack_roll(&mut Terms::new()), purpose)?;
        let outcome = match strike.ruling.outcome {
            Some(ruled) => ruled,
            None => plan.judge(verdict.landing),
        };
        verdict.settle(outcome);
        verdict.critical = strike.ruling.settled.map_or(verdict.critical, |settled| settled.critical);
        let may_be_answered = match outcome {
            AttackOutcome::Miss => plan.attacker.may_answer::<S>(Trigger::Fails),
            _ => plan.target.may_answer::<S>(Trigger::Hit) || plan.attacker.may_answer::<S>(Trigger::Hits),
        };
        if may_be_answered && strike.ruling.settled.is_none() {
            self.answer_blow(strike, verdict)?;
        }
        if strike.attack.table.is_some() && verdict.outcome.rolls_damage() {
            self.find_cell(strike, verdict);
        }
        Ok(())
    }

    /// Rolls the damage, tells of the attack and deals the damage, which it gives.
    #[inline(always)]
    fn land(&mut self, strike: &Strike<'_>, verdict: &Verdict) -> Result<i64, Refusal> {
        let plan = strike.plan(&self.encounter.combatants, self.setup);
        let rolls_damage = verdict.outcome.rolls_damage() && strike.ruling.settled.is_none();
        let mut parts = Parts::new();
        let mut amounts = SmallVec::<[i64; 4]>::new();
        if rolls_damage || S::IS_PLAYED {
            plan.add_parts(verdict.lookup, &verdict.joined, &mut parts);
        }
        let mut dealt =
            Dealt { total: strike.ruling.settled.map_or(0, |settled| settled.damage), drained: 0 };
        if rolls_damage {
            roll_damage(self.stage, &plan, &parts, verdict, strike.sequel(), &mut amounts)?;
            dealt = taken(&parts, &amounts, verdict.lessening, |damage_type, amount| {
                self.stage.damage_taken(plan.target, amount, damage_type)
            });
        }
        let damage = match strike.ruling.damage.filter(|_| verdict.outcome.can_deal_damage()) {
            Some(RuledDamage::Amount(amount)) => amount,
            Some(RuledDamage::Share(share)) => share.of(dealt.total),
            None => dealt.total,
        };
        self.stage.enter(strike.path);
        self.stage.emit(|| Event::AttackResolved(Box::new(report(&plan, &parts, verdict, damage))));
        if let Some(findings) = self.stage.findings().filter(|_| strike.deed.depth == 0) {
            findings.blows.push(BlowFinding {
                path: strike.path,
                target: plan.target.key,
                attack: plan.attack.name.clone(),
                outcome: verdict.outcome,
                damage,
                reliefs: reliefs(plan.target, &parts, &amounts, verdict.lessening),
                critical: None,
            });
        }
        let harm =
            Harm { critical: verdict.critical, attacker: Some(plan.attacker.sight()), ..Harm::of(damage) };
        drop(parts);
        self.combatant(strike.target).reaction_used |=
            strike.ruling.settled.is_some_and(|settled| settled.guarded);
        if damage > 0 {
            self.harm(strike.target, harm)?;
        }
        if dealt.drained.min(damage) > 0 {
            self.heal(strike.attacker, dealt.drained.min(damage), None);
        }
        self.use_up_for(strike);
        if S::IS_PLAYED && verdict.outcome.rolls_damage() {
            self.withdraw_idle_offers(strike, dealt.total);
        }
        Ok(damage)
    }

    /// Ends what was good for one attack.
    #[inline]
    pub fn use_up_for(&mut self, strike: &Strike<'_>) {
        let kind = || Some(AttackKind { ranged: strike.attack.ranged, magic: strike.deed.magic });
        self.use_up(strike.attacker, Once::Attack, |only| only.covers_own(kind()));
        self.use_up(strike.target, Once::Attacked, |_| true);
    }

    /// The steps after its damage. Those of a hit stop once the target is down.
    #[inline(never)]
    fn follow_through(&mut self, strike: &Strike<'_>, done: &Done, verdict: &Verdict) -> Result<(), Refusal> {
        let (attack, sequel, mark) =
            (strike.attack, strike.sequel(), [Mark::new(strike.target, 0, strike.path)]);
        let first_type = attack.damage.first().and_then(|first| first.damage_type.as_ref());
        let blow = strike.deed.blow.or(Some(strike.path));
        let deed = Deed { blow, first_type, bonus: None, extra_damage: &[], ..strike.deed.clone() };
        if !verdict.outcome.rolls_damage() {
            let misses = !matches!(verdict.outcome, AttackOutcome::ToJudge);
            return self.run(
                &deed,
                done,
                if misses { &attack.miss } else { &[] },
                &mark,
                sequel.on(Fork::Branch, 1),
            );
        }
        let mut ride = |deed: &Deed<'_>, done: &Done, steps: &[Step], path: Path| {
            for (place, step) in steps.iter().enumerate().filter(|(_, step)| !matches!(step, Step::Damage(_)))
            {
                if self.encounter.combatants[strike.target].status == Status::Up {
                    self.step(deed, done, step, &mark, path.on(Fork::Step, place))?;
                }
            }
            Ok::<_, Refusal>(())
        };
        ride(&deed, done, &attack.riders, sequel.on(Fork::Branch, 0))?;
        verdict.joined.iter().try_for_each(|given| {
            ride(
                &Deed { magic: given.action.magic, ..deed.clone() },
                &Done::default(),
                &given.form().steps,
                given.path,
            )
        })
    }

    #[inline(never)]
    fn riposte(&mut self, parried: &Strike<'_>) -> Result<(), Refusal> {
        let defender = &self.encounter.combatants[parried.target];
        let in_reach =
            defender.stats.attacks.iter().find(|attack| !attack.ranged && defender.can_use(attack.ability));
        let Some(attack) = in_reach.cloned() else { return Ok(()) };
        let deed = Deed {
            depth: parried.deed.depth + 1,
            blow: Some(parried.path),
            ..Deed::by(Some(parried.target))
        };
        self.attack(&deed, &Done::default(), &attack, parried.attacker, parried.sequel().on(Fork::Blow, 0))
    }
}

/// Leaves in `amounts` each part of the damage, before resistances.
#[inline(always)]
fn roll_damage<'a>(
    stage: &mut impl Stage,
    plan: &Plan<'a>,
    parts: &[Part<'a>],
    verdict: &Verdict,
    path: Path,
    amounts: &mut SmallVec<[i64; 4]>,
) -> Result<(), Refusal> {
    let mut terms = Terms::new();
    let modifiers = plan.damage_modifiers(parts, &mut terms);
    for (place, part) in parts.iter().enumerate() {
        let purpose = Purpose::of(plan.attacker, "Damage", part.damage_type.map_or("", Keyword::as_str));
        let (own, added) = (part.roll.throw().critical(verdict.critical), modifiers.added_to(place));
        amounts.push(stage.throw_damage(own, added, purpose.at(path.on(Fork::Part, place)))?);
    }
    let amounts = &mut amounts[..];
    // They fall as they did when they were part of the first roll, before an answer added another.
    for (dice, source) in modifiers.late() {
        let added_to_first = path.on(Fork::Part, 0).on(Fork::Added, 0);
        amounts[0] += stage.total(dice, Purpose::of(plan.attacker, "Damage", source).at(added_to_first))?;
    }
    stage.note_damage(amounts.first().is_some_and(|first| *first < 1).then_some(DamageNote::Minimum));
    for (place, amount) in amounts.iter_mut().enumerate() {
        *amount = Plan::after_block(place, *amount, verdict.lessening.shield);
    }
    if let Some(soak) = plan.target.stats.soak.as_ref().filter(|_| !parts.is_empty()) {
        let soaked = stage.total(soak, Purpose::of(plan.target, "Soak", "").at(path.on(Fork::Soak, 0)))?;
        amounts[0] = Plan::after_soak(amounts[0], soaked);
    }
    Ok(())
}

/// What answers and then `resisted` leave of a blow.
#[inline(always)]
fn taken(
    parts: &[Part<'_>],
    amounts: &[i64],
    mut lessening: Lessening,
    mut resisted: impl FnMut(Option<&Keyword>, i64) -> i64,
) -> Dealt {
    let dealt =
        by_type(parts, amounts, |damage_type, amount| resisted(damage_type, lessening.absorb(amount)));
    Dealt { total: lessening.halve(dealt.total), drained: lessening.halve(dealt.drained) }
}

/// The target's qualified resistances to any of this damage.
fn reminders<'a>(target: &'a Combatant, parts: &'a [Part<'a>]) -> impl Iterator<Item = &'a Reminder> {
    let all = target.stats.written.reminders.iter();
    all.filter(|reminder| parts.iter().any(|part| reminder.covers(part.damage_type)))
}

pub(crate) fn reliefs(
    target: &Combatant,
    parts: &[Part<'_>],
    amounts: &[i64],
    lessening: Lessening,
) -> Vec<Relief> {
    let left = |reminder: Option<&Reminder>| {
        let resisted = |damage_type: Option<&Keyword>, amount| {
            let applied = reminder.filter(|reminder| reminder.covers(damage_type));
            target.damage_taken(applied.map_or(amount, |reminder| reminder.damage.of(amount)), damage_type)
        };
        taken(parts, amounts, lessening, resisted).total
    };
    if amounts.len() != parts.len() || left(None) == 0 {
        return Vec::new();
    }
    reminders(target, parts)
        .map(|reminder| Relief { label: reminder.text.clone(), damage: left(Some(reminder)) })
        .collect()
}

fn report(plan: &Plan<'_>, parts: &[Part<'_>], verdict: &Verdict, damage: i64) -> AttackReport {
    let net_total = plan.net_total(verdict.landing.total);
    let reminders = reminders(plan.target, parts).filter(|_| damage > 0);
    AttackReport {
        attacker: plan.attacker.subject(),
        target: plan.target.subject(),
        attack: plan.attack.name.clone(),
        total: verdict.landing.total,
        net_total,
        defense: plan.defense(),
        armor_type: net_total.and(plan.target.stats.written.armor_type),
        outcome: verdict.outcome,
        damage,
        reminders: reminders.map(|reminder| reminder.text.clone()).collect(),
        critical: verdict
            .critical_of(plan.attack, plan.setup)
            .map(|critical| (critical.severity, critical.name())),
    }
}
