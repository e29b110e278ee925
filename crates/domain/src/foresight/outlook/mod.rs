//! An action's tree of steps, computed and not rolled, for one target. It follows every way that the action can
//! go as a branch, and leaves each decision on a branch to the rules themselves.

mod branch;
mod chances;
mod criticals;
mod damage;
mod explorer;
mod rolls;

use std::collections::BTreeMap;
use std::sync::Arc;

use branch::{Branch, Branches, merged};
use chances::{Chances, chances, combined, mean, tidied, weight};
pub(super) use chances::{ShouldStop, check_time};
use explorer::{Explorer, NEW_EFFECT, explore};

use crate::Refusal;
use crate::actions::{Action, EffectDefinition, Fate, Form, Step};
use crate::campaign::Setup;
use crate::encounter::bearing::SaveKind;
use crate::encounter::rules::Fight;
use crate::encounter::rules::deed::{Deed, Done, Mark, Share};
use crate::encounter::rules::plan::{Part, Parts};
use crate::encounter::script::Path;
use crate::encounter::{Combatant, Encounter, Side};
use crate::game::Mechanic;
use crate::keyword::Keyword;
use crate::modifiers::Amount;
use crate::roll::Mode;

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
