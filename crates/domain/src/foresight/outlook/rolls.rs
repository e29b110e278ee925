//! The steps that fork a branch: an attack, and a save.

use super::branch::{Branch, Branches};
use super::explorer::{Explorer, explore};
use super::{Reader, damage};
use crate::Refusal;
use crate::actions::{Attack, SaveStep, Step};
use crate::encounter::rules::Fight;
use crate::encounter::rules::attack::{Strike, Verdict};
use crate::encounter::rules::deed::{Deed, Share};
use crate::encounter::script::{BlowRuling, Path};
use crate::encounter::{AttackOutcome, Status};

impl Reader<'_> {
    pub(super) fn attack(
        &mut self,
        deed: &Deed<'_>,
        attack: &Attack,
        branch: &Branch,
    ) -> Result<Branches, Refusal> {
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

    pub(super) fn save(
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
}
