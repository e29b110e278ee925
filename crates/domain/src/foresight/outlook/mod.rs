//! An action's tree of steps, computed and not rolled, for one target. It follows every way that the action can
//! go as a branch, and leaves each decision on a branch to the rules themselves.

mod chances;
mod criticals;
mod damage;
mod explorer;

use std::collections::BTreeMap;
use std::sync::Arc;

use chances::{Chances, chances, combined, mean, scaled, tidied, too_complex, weight};
pub(super) use chances::{ShouldStop, check_time};
use explorer::{Explorer, NEW_EFFECT, explore};

use crate::Refusal;
use crate::actions::{Action, Attack, EffectDefinition, Fate, Form, SaveStep, Step};
use crate::campaign::Setup;
use crate::encounter::bearing::SaveKind;
use crate::encounter::rules::Fight;
use crate::encounter::rules::attack::{Strike, Verdict};
use crate::encounter::rules::deed::{Deed, Done, Mark, Share};
use crate::encounter::rules::plan::{Part, Parts};
use crate::encounter::script::{BlowRuling, Path};
use crate::encounter::{AttackOutcome, Combatant, Encounter, Side, Status};
use crate::game::Mechanic;
use crate::keyword::Keyword;
use crate::modifiers::Amount;
use crate::roll::Mode;

const MOST_BRANCHES: usize = 256;

#[derive(Debug, Clone, Default)]
pub(super) struct Outlook {
    /// Of its first attack, unless a save comes before it.
    pub hit_chance: Option<f64>,
    /// Of its first save, unless an attack comes before it.
    pub fail_chance: Option<f64>,
    /// Of that same attack.
    pub fumble_chance: f64,
    pub to_judge_chance: f64,
    pub severities: BTreeMap<char, f64>,
    /// Each amount with its chance.
    pub damage: Vec<(i64, f64)>,
    pub mean_damage: f64,
    /// With wound levels, the two above count levels, and this is the damage that got past soak.
    pub mean_past_soak: f64,
    pub drop_chance: f64,
    pub mean_healing: f64,
    pub mean_temp_hp: f64,
    /// The effects that the target is left with, and their chances.
    pub riders: Vec<(Arc<EffectDefinition>, f64)>,
    /// The same for the user, if that is someone else.
    pub own_effects: Vec<(Arc<EffectDefinition>, f64)>,
}

/// One way for the action to have gone so far.
#[derive(Clone)]
struct Branch {
    /// The user and the target. The damage is kept apart, and doesn't come off their hit points.
    duel: Encounter,
    /// It adds up to the branch's chance.
    dealt: Chances,
    done: u64,
}

type Branches = Vec<Branch>;

struct Reader<'a> {
    setup: &'a Setup,
    should_stop: ShouldStop<'a>,
    user: usize,
    target: usize,
    /// The damage that drops the target, if it stands.
    to_drop: Option<i64>,
    outlook: Outlook,
}

/// For an action that runs afresh for each target, it is that of one run.
pub(super) fn outlook(
    user: &Combatant,
    target: &Combatant,
    (action, form): (&Action, &Form),
    mode: Option<Mode>,
    setup: &Setup,
    should_stop: ShouldStop<'_>,
) -> Result<Outlook, Refusal> {
    let duel = Encounter::between(user, target);
    let place = |combatant: &Combatant| duel.index_of_key(combatant.key).unwrap_or_default();
    let has_health = target.hit_points().is_some() || target.has_wound_levels();
    let to_drop = (has_health && target.health().0 > 0).then(|| target.endurance());
    let mut reader = Reader {
        setup,
        should_stop,
        user: place(user),
        target: place(target),
        to_drop,
        outlook: Outlook::default(),
    };
    let (deed, mut start) =
        (Deed { mode, ..Deed::of(reader.user, action) }, Branch { duel, dealt: vec![(0, 1.0)], done: 0 });
    reader.apply(&mut start, |fight| {
        fight.pay(reader.user, action, form);
        fight.commit_to(reader.user, action, form);
        Ok(())
    })?;
    let ends = reader.steps(&deed, &form.steps, vec![start], reader.target)?;
    Ok(reader.finish(&ends))
}

pub(super) fn fail_chance(
    saver: &Combatant,
    save: &Keyword,
    dc: i64,
    setup: &Setup,
    should_stop: ShouldStop<'_>,
) -> Result<f64, Refusal> {
    let kind = SaveKind::plain(save);
    let rule =
        |fight: &mut Fight<'_, Explorer>| fight.make_save(&Deed::by(None), 0, kind, dc, Path::default());
    let endings = explore(&Encounter::between(saver, saver), setup, &[], should_stop, rule, bool::eq)?;
    Ok(endings.iter().filter(|ending| !ending.result).map(|ending| ending.chance).sum())
}

impl Outlook {
    pub fn of_damage(amount: i64) -> Self {
        Self { damage: vec![(amount, 1.0)], mean_damage: amount as f64, ..Self::default() }
    }
}

impl Encounter {
    fn between(user: &Combatant, target: &Combatant) -> Self {
        let mut duel = Self::named("duel".into(), String::new());
        duel.combatants = vec![user.clone(), target.clone()];
        duel.combatants.sort_by_key(|combatant| combatant.key);
        duel.combatants.dedup_by_key(|combatant| combatant.key);
        duel
    }
}

impl Branch {
    /// Those whose damage so far passes the test, and the others.
    fn split(all: Branches, test: impl Fn(i64) -> bool) -> (Branches, Branches) {
        let (mut passing, mut others) = (Vec::new(), Vec::new());
        for mut branch in all {
            let (yes, no): (Chances, Chances) = branch.dealt.drain(..).partition(|(dealt, _)| test(*dealt));
            match (yes.is_empty(), no.is_empty()) {
                (true, _) => others.push(Self { dealt: no, ..branch }),
                (_, true) => passing.push(Self { dealt: yes, ..branch }),
                _ => {
                    passing.push(Self { dealt: yes, ..branch.clone() });
                    others.push(Self { dealt: no, ..branch });
                }
            }
        }
        (passing, others)
    }

    fn fork(&self, combatants: Option<Vec<Combatant>>, chance: f64) -> Self {
        let mut fork = Self { dealt: scaled(&self.dealt, chance), duel: self.duel.clone(), done: self.done };
        combatants.into_iter().for_each(|combatants| fork.duel.combatants = combatants);
        fork
    }
}

fn merged(all: Branches) -> Result<Branches, Refusal> {
    let mut distinct = Branches::new();
    for branch in all {
        match distinct
            .iter_mut()
            .find(|known| known.done == branch.done && known.duel.combatants == branch.duel.combatants)
        {
            Some(known) => known.dealt = tidied([std::mem::take(&mut known.dealt), branch.dealt].concat()),
            None => distinct.push(branch),
        }
    }
    if distinct.len() > MOST_BRANCHES { Err(too_complex().into()) } else { Ok(distinct) }
}

impl Reader<'_> {
    /// For a rule that rolls nothing.
    fn apply(
        &self,
        branch: &mut Branch,
        rule: impl FnOnce(&mut Fight<'_, Explorer>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        rule(&mut Fight { encounter: &mut branch.duel, setup: self.setup, stage: &mut Explorer::default() })
    }

    /// With wound levels, a branch counts the levels that the target has gone down.
    fn deal(&mut self, branch: &mut Branch, damage: &Chances) -> Result<(), Refusal> {
        let (game, target) = (&self.setup.game, &branch.duel.combatants[self.target]);
        let (has_levels, level) = (target.has_wound_levels(), target.wound_level);
        let after = |so_far: i64, more: i64| match has_levels {
            true => game.level_after(level + so_far as usize, more).saturating_sub(level) as i64,
            false => so_far + more,
        };
        self.outlook.mean_past_soak += mean(damage) * weight(&branch.dealt);
        branch.dealt = combined(self.should_stop, &branch.dealt, damage, after)?;
        Ok(())
    }

    /// Those on which the target has dropped, and the others.
    fn by_drop(&self, all: Branches) -> (Branches, Branches) {
        Branch::split(all, |dealt| self.to_drop.is_some_and(|needed| dealt >= needed))
    }

    fn steps(
        &mut self,
        deed: &Deed<'_>,
        steps: &[Step],
        all: Branches,
        on: usize,
    ) -> Result<Branches, Refusal> {
        steps.iter().try_fold(all, |all, step| self.step(deed, step, all, on, Share::Whole))
    }

    fn step(
        &mut self,
        deed: &Deed<'_>,
        step: &Step,
        mut all: Branches,
        on: usize,
        share: Share,
    ) -> Result<Branches, Refusal> {
        check_time(self.should_stop)?;
        let (is_on_target, mut after) = (on == self.target, Branches::new());
        match step {
            Step::Attack(attack) if is_on_target => {
                for branch in all {
                    after.extend(self.attack(deed, attack, &branch)?);
                }
            }
            Step::Blows(blows) => {
                for attack in blows {
                    let (dropped, standing) = self.by_drop(all);
                    let is_ready =
                        |branch: &Branch| branch.duel.combatants[self.user].can_use(attack.ability);
                    let (ready, spent): (Branches, Branches) = standing.into_iter().partition(is_ready);
                    let ready = ready.into_iter().map(|branch| Branch { done: 0, ..branch }).collect();
                    after.extend(dropped);
                    all = self.step(deed, &Step::Attack(attack.clone()), ready, on, share)?;
                    all.extend(spent);
                }
                after.extend(all);
            }
            Step::Save(save) => {
                for branch in all {
                    after.extend(self.save(deed, save, &branch, on)?);
                }
            }
            Step::Damage(parts) if is_on_target => {
                let parts: Parts<'_> = parts.iter().map(|part| Part::after(part, deed.first_type)).collect();
                for mut branch in all {
                    let dealt =
                        damage::of_step(&branch.duel.combatants[on], &parts, share, self.should_stop)?;
                    self.deal(&mut branch, &dealt)?;
                    after.push(branch);
                }
            }
            Step::Heal(_) | Step::HealLevel | Step::TempHp(_) if is_on_target => {
                let reached = all.iter().map(|branch| weight(&branch.dealt)).sum::<f64>();
                match step {
                    Step::Heal(amount) => self.outlook.mean_healing += mean_of(amount)? * reached,
                    Step::HealLevel => self.outlook.mean_healing += reached,
                    Step::TempHp(amount) if !self.setup.game.has(Mechanic::WoundLevels) => {
                        self.outlook.mean_temp_hp += mean_of(amount)? * reached
                    }
                    _ => {}
                }
                after = all;
            }
            Step::Effect(_) | Step::End(_) => {
                let is_foe = all.first().is_some_and(|branch| branch.duel.combatants[on].side == Side::Foe);
                (after, all) = if is_on_target && is_foe { self.by_drop(all) } else { (after, all) };
                for mut branch in all {
                    let mark = [Mark::new(on, 0, Path::default())];
                    self.apply(&mut branch, |fight| {
                        fight.step(deed, &Done::default(), step, &mark, Path::default())
                    })?;
                    after.push(branch);
                }
            }
            Step::OnSelf { bit, steps } => {
                let (done, mut due): (Branches, Branches) =
                    all.into_iter().partition(|branch| branch.done & bit != 0);
                due.iter_mut().for_each(|branch| branch.done |= bit);
                after = [done, self.steps(deed, steps, due, self.user)?].concat();
            }
            Step::HpAtMost { limit, then, otherwise } => {
                let now = all.first().map(|branch| &branch.duel.combatants[on]);
                let (hp, temp_hp) = now.map_or((None, 0), |now| (now.hit_points(), now.temp_hp));
                let lost = |dealt: i64| if is_on_target { (dealt - temp_hp).max(0) } else { 0 };
                let (within, above) =
                    Branch::split(all, |dealt| hp.is_some_and(|hp| hp - lost(dealt) <= *limit));
                after =
                    [self.steps(deed, then, within, on)?, self.steps(deed, otherwise, above, on)?].concat();
            }
            Step::Status(Fate::Dead) if is_on_target => {
                let all_amounts = all.iter_mut().flat_map(|branch| &mut branch.dealt);
                all_amounts.for_each(|(dealt, _)| *dealt = self.to_drop.unwrap_or(0).max(*dealt));
                after = all;
            }
            _ => after = all,
        }
        merged(after)
    }

    fn attack(&mut self, deed: &Deed<'_>, attack: &Attack, branch: &Branch) -> Result<Branches, Refusal> {
        let (path, ruling) = (Path::default(), BlowRuling::default());
        let strike = &Strike { attacker: self.user, target: self.target, attack, deed, path, ruling };
        let alike = |a: &Verdict, b: &Verdict| {
            (a.outcome, a.critical, a.lessening, a.lookup, &a.joined)
                == (b.outcome, b.critical, b.lessening, b.lookup, &b.joined)
        };
        let faces = strike.plan(&branch.duel.combatants, self.setup).telling_faces();
        let endings = explore(
            &branch.duel,
            self.setup,
            &faces,
            self.should_stop,
            |fight| {
                let mut verdict = Verdict::unrolled();
                fight.decide_blow(strike, &mut verdict).map(|()| verdict)
            },
            alike,
        )?;
        let hits = endings.iter().filter(|ending| ending.result.outcome.rolls_damage());
        if self.outlook.fail_chance.or(self.outlook.hit_chance).is_none() {
            self.outlook.hit_chance = Some(hits.map(|ending| ending.chance).sum());
            endings.iter().for_each(|ending| {
                self.outlook.count_result(&ending.result, ending.chance, attack, self.setup)
            });
        }
        let first_type = attack.damage.first().and_then(|first| first.damage_type.as_ref());
        let (sequel, mut after) = (Deed { blow: Some(path), first_type, ..deed.clone() }, Branches::new());
        for ending in endings {
            let (verdict, mut fork) = (ending.result, branch.fork(ending.combatants, ending.chance));
            if verdict.outcome.rolls_damage() {
                let dealt = damage::of_blow(
                    &strike.plan(&fork.duel.combatants, self.setup),
                    &verdict,
                    self.should_stop,
                )?;
                self.deal(&mut fork, &dealt)?;
            }
            self.apply(&mut fork, |fight| {
                fight.spend_for_blow(strike);
                fight.use_up_for(strike);
                Ok(())
            })?;
            let is_up = fork.duel.combatants[self.target].status == Status::Up;
            let all = self.after_critical(verdict.critical_of(attack, self.setup), fork)?;
            after.extend(match verdict.outcome {
                outcome if outcome.rolls_damage() && is_up => self.ride(&sequel, attack, &verdict, all)?,
                outcome if outcome.rolls_damage() || outcome == AttackOutcome::ToJudge => all,
                _ => self.steps(&sequel, &attack.miss, all, self.target)?,
            });
        }
        Ok(after)
    }

    /// A hit's steps after its damage, each on the branches where the target still stands.
    fn ride(
        &mut self,
        deed: &Deed<'_>,
        attack: &Attack,
        verdict: &Verdict,
        mut all: Branches,
    ) -> Result<Branches, Refusal> {
        let joined = verdict.joined.iter().map(|given| (given.action.magic, &given.form().steps));
        let mut after = Branches::new();
        for (magic, steps) in [(deed.magic, &attack.riders)].into_iter().chain(joined) {
            for step in steps.iter().filter(|step| !matches!(step, Step::Damage(_))) {
                let (dropped, standing) = self.by_drop(all);
                after.extend(dropped);
                all =
                    self.step(&Deed { magic, ..deed.clone() }, step, standing, self.target, Share::Whole)?;
            }
        }
        Ok([after, all].concat())
    }

    fn save(
        &mut self,
        deed: &Deed<'_>,
        save: &SaveStep,
        branch: &Branch,
        on: usize,
    ) -> Result<Branches, Refusal> {
        let dc = save.dc_for(&branch.duel.combatants[on], &self.setup.game)?;
        let rule =
            |fight: &mut Fight<'_, Explorer>| fight.make_save(deed, on, save.kind(deed), dc, Path::default());
        let endings = explore(&branch.duel, self.setup, &[], self.should_stop, rule, bool::eq)?;
        if self.outlook.hit_chance.is_none() && on == self.target {
            let failures = endings.iter().filter(|ending| !ending.result);
            self.outlook.fail_chance.get_or_insert(failures.map(|ending| ending.chance).sum());
        }
        let mut after = Branches::new();
        for ending in endings {
            let (success, fork) = (ending.result, branch.fork(ending.combatants, ending.chance));
            let (share, mut all) = (save.share(&fork.duel.combatants[on], success), vec![fork]);
            for step in save.fail.iter().filter(|step| !success || matches!(step, Step::Damage(_))) {
                all = self.step(deed, step, all, on, share.unwrap_or(Share::Nothing))?;
            }
            after.extend(if success { self.steps(deed, &save.pass, all, on)? } else { all });
        }
        Ok(after)
    }

    fn finish(mut self, ends: &[Branch]) -> Outlook {
        for branch in ends {
            let chance = weight(&branch.dealt);
            let drops =
                branch.dealt.iter().filter(|(dealt, _)| self.to_drop.is_some_and(|needed| *dealt >= needed));
            self.outlook.drop_chance += drops.map(|(_, chance)| chance).sum::<f64>();
            self.outlook.mean_damage += mean(&branch.dealt);
            self.outlook.damage.extend(&branch.dealt);
            for (index, bearer) in branch.duel.combatants.iter().enumerate() {
                let list = if index == self.target {
                    &mut self.outlook.riders
                } else {
                    &mut self.outlook.own_effects
                };
                let mut laid: Vec<_> =
                    bearer.effects.iter().filter(|effect| effect.id.as_str() == NEW_EFFECT).collect();
                laid.dedup_by_key(|effect| &effect.definition.keyword);
                for new in laid.into_iter().map(|effect| &effect.definition) {
                    match list.iter_mut().find(|(known, _)| known.keyword == new.keyword) {
                        Some((_, sum)) => *sum += chance,
                        None => list.push((new.clone(), chance)),
                    }
                }
            }
        }
        Outlook { damage: tidied(std::mem::take(&mut self.outlook.damage)), ..self.outlook }
    }
}

/// Of an amount that is never below 0.
pub(super) fn mean_of(amount: &Amount) -> Result<f64, Refusal> {
    Ok(match amount {
        Amount::Number(number) => (*number).max(0) as f64,
        Amount::Dice(dice, _) => {
            chances(&dice.odds()?).iter().map(|(amount, chance)| (*amount).max(0) as f64 * chance).sum()
        }
    })
}
