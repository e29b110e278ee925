//! Runs an action's tree of steps. Each list of steps is run on a set of targets, so that a save rolls for all
//! of them before its damage is rolled once.

use smallvec::SmallVec;

use super::Fight;
use super::deed::{Deed, Done, Mark, Marks, Share};
use super::hit_points::Harm;
use super::plan::{Part, Parts, Plan, by_type};
use crate::Refusal;
use crate::actions::{Action, DamagePart, Form, Step, Trigger};
use crate::encounter::script::{Fork, Path};
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{Event, Status, Taken};
use crate::keyword::Keyword;
use crate::modifiers::Amount;

/// Those who took damage, and can answer it once the list of steps is over.
type Hurt = SmallVec<[usize; 8]>;

impl<S: Stage> Fight<'_, S> {
    /// For a form that its user can afford, unless the deed is free.
    #[inline]
    pub fn perform(
        &mut self,
        deed: &Deed<'_>,
        action: &Action,
        form: &Form,
        targets: &[usize],
    ) -> Result<(), Refusal> {
        let (root, done) = (Path::default(), Done::default());
        if let Some(user) = deed.user {
            if !deed.is_free {
                self.pay(user, action, form);
            }
            self.commit_to(user, action, form);
        }
        let mark = |(slot, index): (usize, &usize)| Mark::new(*index, slot, root.on(Fork::Target, slot));
        match (&form.steps[..], targets) {
            ([Step::Blows(blows), notes @ ..], _) => {
                self.blows(deed, blows, targets, root.on(Fork::Step, 0))?;
                if notes.is_empty() {
                    Ok(())
                } else {
                    self.run(deed, &done, notes, &[], root.on(Fork::Branch, 0))
                }
            }
            (steps, [_, _, ..]) if action.each => {
                targets.iter().enumerate().map(mark).try_for_each(|mut mark| {
                    if self.encounter.combatants[mark.index].status != Status::Up
                        && let Some(user) = deed.user
                        && self.encounter.combatants[user].side != self.encounter.combatants[mark.index].side
                    {
                        mark.index = self.stage.another_target(self.encounter, user).unwrap_or(mark.index);
                    }
                    self.run(deed, &done, steps, &[mark], root.on(Fork::Blow, mark.slot))
                })
            }
            ([Step::Attack(attack)], [one]) => {
                self.attack(deed, &done, attack, *one, root.on(Fork::Step, 0).on(Fork::Target, 0))
            }
            (steps, [one]) => self.run(deed, &done, steps, &[mark((0, one))], root),
            (steps, _) => {
                let mut marks = Marks::new();
                targets.iter().enumerate().for_each(|target| marks.push(mark(target)));
                self.run(deed, &done, steps, &marks, root)
            }
        }
    }

    pub(super) fn run(
        &mut self,
        deed: &Deed<'_>,
        done: &Done,
        steps: &[Step],
        marks: &[Mark],
        path: Path,
    ) -> Result<(), Refusal> {
        let mut hurt = Hurt::new();
        for (place, step) in steps.iter().enumerate() {
            let path = path.on(Fork::Step, place);
            match step {
                Step::Damage(parts) => self.damage(deed, parts, marks, path, &mut hurt)?,
                _ if marks.iter().all(|mark| !mark.damage_only) => {
                    self.step(deed, done, step, marks, path)?
                }
                _ => {
                    let rest: Marks = marks.iter().filter(|mark| !mark.damage_only).copied().collect();
                    if !rest.is_empty() {
                        self.step(deed, done, step, &rest, path)?;
                    }
                }
            }
        }
        // A blow is answered as a whole.
        if hurt.is_empty() || deed.blow.is_some() {
            return Ok(());
        }
        hurt.retain(|index| self.encounter.combatants[*index].may_answer::<S>(Trigger::Damaged));
        hurt.iter().try_for_each(|index| self.answer_damage(deed, *index, None, path))
    }

    pub fn step(
        &mut self,
        deed: &Deed<'_>,
        done: &Done,
        step: &Step,
        marks: &[Mark],
        path: Path,
    ) -> Result<(), Refusal> {
        let own_path = |mark: &Mark| path.on(Fork::Target, mark.slot);
        let part = marks.first().map_or(path, |mark| mark.part);
        match step {
            Step::Attack(attack) => {
                marks
                    .iter()
                    .try_for_each(|mark| self.attack(deed, done, attack, mark.index, own_path(mark)))?;
            }
            Step::Save(save) => self.save(deed, done, save, marks, path)?,
            Step::Damage(parts) => self.damage(deed, parts, marks, path, &mut Hurt::new())?,
            Step::Heal(amount) if !marks.is_empty() => {
                let amount = self.roll_amount(deed, amount, "Healing", path)?;
                self.each(marks, |fight, mark| fight.heal(mark.index, amount, None));
            }
            Step::HealLevel => self.each(marks, |fight, mark| fight.heal_a_level(mark.index)),
            Step::TempHp(amount) if !marks.is_empty() => {
                let amount = self.roll_amount(deed, amount, "Temporary hit points", path)?;
                self.each(marks, |fight, mark| fight.set_temp_hp(mark.index, amount));
            }
            Step::Effect(definition) => {
                for mark in marks {
                    self.stage.enter(mark.part);
                    self.afflict(deed, definition, mark.index, own_path(mark))?;
                }
            }
            Step::End(name) => self.each(marks, |fight, mark| fight.lift(mark.index, name)),
            Step::Status(fate) => self.each(marks, |fight, mark| fight.meet_fate(mark.index, *fate)),
            Step::ExtraAction => {
                self.each(marks, |fight, mark| fight.combatant(mark.index).taken -= Taken::ACTION)
            }
            Step::OnSelf { bit, steps } => {
                if let Some(user) = deed.user.filter(|_| done.replace(done.get() | bit) & bit == 0) {
                    let own = Mark::new(user, 0, path);
                    self.run(deed, done, steps, &[own], path)?;
                }
            }
            Step::Note(text) => {
                self.stage.enter(part);
                deed.user
                    .into_iter()
                    .for_each(|user| self.tell(user, |who, _| Event::Note { who, text: text.clone() }));
            }
            Step::HpAtMost { limit, then, otherwise } => {
                let is_within = |mark: &Mark| {
                    self.encounter.combatants[mark.index].hit_points().is_some_and(|hp| hp <= *limit)
                };
                let whole = marks.iter().map(|mark| Mark::new(mark.index, mark.slot, mark.part));
                let (within, above): (Marks, Marks) = whole.partition(is_within);
                self.run_branches(deed, done, [(then, &within), (otherwise, &above)], path)?;
            }
            // A multiattack is a whole action, and an amendment is read by whoever asked for the answer.
            Step::Blows(_) | Step::Amend(_) | Step::Heal(_) | Step::TempHp(_) => {}
        }
        Ok(())
    }

    #[inline]
    pub(super) fn run_branches(
        &mut self,
        deed: &Deed<'_>,
        done: &Done,
        branches: [(&[Step], &[Mark]); 2],
        path: Path,
    ) -> Result<(), Refusal> {
        for (place, (steps, marks)) in branches.iter().enumerate().filter(|(_, (_, marks))| !marks.is_empty())
        {
            self.run(deed, done, steps, marks, path.on(Fork::Branch, place))?;
        }
        Ok(())
    }

    fn each(&mut self, marks: &[Mark], mut apply: impl FnMut(&mut Self, &Mark)) {
        for mark in marks {
            self.stage.enter(mark.part);
            apply(self, mark);
        }
    }

    /// Never below 0.
    pub(super) fn roll_amount(
        &mut self,
        deed: &Deed<'_>,
        amount: &Amount,
        label: &'static str,
        path: Path,
    ) -> Result<i64, Refusal> {
        let by = deed.user.map(|user| &self.encounter.combatants[user]);
        Ok(match amount {
            Amount::Number(number) => *number,
            Amount::Dice(dice, _) => {
                self.stage.total(dice, Purpose { by, label, detail: "", path: Some(path) })?
            }
        }
        .max(0))
    }

    /// Damage that is no attack's own, rolled once for all.
    fn damage(
        &mut self,
        deed: &Deed<'_>,
        written: &[DamagePart],
        marks: &[Mark],
        path: Path,
        hurt: &mut Hurt,
    ) -> Result<(), Refusal> {
        if marks.is_empty() {
            return Ok(());
        }
        let mut parts = Parts::new();
        Part::add_all(written, deed.first_type, &mut parts);
        let (parts, all) = (&parts[..], &self.encounter.combatants);
        let mut amounts = SmallVec::<[i64; 4]>::new();
        for (place, part) in parts.iter().enumerate() {
            let (by, detail) =
                (deed.user.map(|user| &all[user]), part.damage_type.map_or("", Keyword::as_str));
            let purpose = Purpose { by, label: "Damage", detail, path: Some(path.on(Fork::Part, place)) };
            amounts.push(self.stage.total(part.roll, purpose)?.max(0));
        }
        if deed.user.is_none() || !matches!(marks, [Mark { share: Share::Whole, .. }]) {
            self.stage.enter(path);
            self.stage.emit(|| Event::DamageRolled {
                total: amounts.iter().sum(),
                is_secret: marks.iter().all(|mark| all[mark.index].hidden),
            });
        }
        let mut drained = 0;
        for mark in marks {
            self.stage.enter(mark.part);
            let target = &self.encounter.combatants[mark.index];
            let mut dealt = by_type(parts, &amounts, |damage_type, rolled| {
                self.stage.damage_taken(target, mark.share.of(rolled), damage_type)
            });
            if let Some(soak) = target.soak_against_any_damage().filter(|_| mark.share != Share::Nothing) {
                let purpose = Purpose::of(target, "Soak", "").at(path.on(Fork::Soak, mark.slot));
                dealt.total = Plan::after_soak(dealt.total, self.stage.total(soak, purpose)?);
            }
            self.harm(mark.index, Harm::of(dealt.total))?;
            drained += dealt.drained;
            if dealt.total > 0 && !hurt.contains(&mark.index) {
                hurt.push(mark.index);
            }
        }
        deed.user.filter(|_| drained > 0).into_iter().for_each(|user| self.heal(user, drained, None));
        Ok(())
    }
}
