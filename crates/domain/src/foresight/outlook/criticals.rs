//! The odds of a table's critical.

use std::collections::BTreeMap;

use super::branch::{Branch, Branches};
use super::chances::{Chances, chances, combined};
use super::{Outlook, Reader};
use crate::Refusal;
use crate::actions::Attack;
use crate::campaign::Setup;
use crate::encounter::AttackOutcome;
use crate::encounter::rules::attack::Verdict;
use crate::encounter::rules::mechanics::against_tables::{CRITICAL_DIE, Critical};
use crate::encounter::script::Path;
use crate::lookup::Injury;

impl Outlook {
    pub(super) fn count_result(&mut self, verdict: &Verdict, chance: f64, attack: &Attack, setup: &Setup) {
        self.fumble_chance += if verdict.outcome == AttackOutcome::Fumble { chance } else { 0.0 };
        self.to_judge_chance += if verdict.outcome == AttackOutcome::ToJudge { chance } else { 0.0 };
        if let Some(critical) = verdict.critical_of(attack, setup) {
            *self.severities.entry(critical.severity).or_default() += chance;
        }
    }
}

impl Reader<'_> {
    /// Of what a critical leaves, only stun and a lost parry change the blows that follow, so only those part branches.
    pub(super) fn after_critical(
        &self,
        critical: Option<Critical<'_>>,
        branch: Branch,
    ) -> Result<Branches, Refusal> {
        let Some(Critical { severity, table: Some(table), .. }) = critical else { return Ok(vec![branch]) };
        let (mut kinds, harmless) = (BTreeMap::<[bool; 3], Chances>::new(), Injury::default());
        for (roll, chance) in chances(&CRITICAL_DIE.odds()?) {
            let cell = table.critical_cell(severity, roll).filter(|cell| cell.fault.is_none());
            let injury = cell.and_then(|cell| cell.results.first()).unwrap_or(&harmless);
            let kind = [injury.stun > Some(0), injury.no_parry > Some(0), injury.dies_in == Some(0)];
            kinds.entry(kind).or_default().push((injury.hits.unwrap_or(0), chance));
        }
        let mut after = Branches::new();
        for ([stuns, stops_parry, kills], hits) in kinds {
            let least = self.to_drop.filter(|_| kills).unwrap_or(0);
            let dealt = combined(self.should_stop, &branch.dealt, &hits, |a, b| (a + b).max(least))?;
            let mut fork = Branch { dealt, duel: branch.duel.clone(), done: branch.done };
            let left =
                Injury { stun: stuns.then_some(1), no_parry: stops_parry.then_some(1), ..Injury::default() };
            self.apply(&mut fork, |fight| fight.injure(self.target, &left, None, None, Path::default()))?;
            after.push(fork);
        }
        Ok(after)
    }
}
