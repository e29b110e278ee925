//! The ways that an action can have gone, each with its chance.

use super::chances::{Chances, scaled, tidied, too_complex};
use crate::Refusal;
use crate::encounter::{Combatant, Encounter};

const MOST_BRANCHES: usize = 256;

/// One way for the action to have gone so far.
#[derive(Clone)]
pub(super) struct Branch {
    /// The user and the target. The damage is kept apart, and doesn't come off their hit points.
    pub duel: Encounter,
    /// It adds up to the branch's chance.
    pub dealt: Chances,
    pub done: u64,
}

pub(super) type Branches = Vec<Branch>;

impl Branch {
    /// Those whose damage so far passes the test, and the others.
    pub fn split(all: Branches, test: impl Fn(i64) -> bool) -> (Branches, Branches) {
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

    pub fn fork(&self, combatants: Option<Vec<Combatant>>, chance: f64) -> Self {
        let mut fork = Self { dealt: scaled(&self.dealt, chance), duel: self.duel.clone(), done: self.done };
        combatants.into_iter().for_each(|combatants| fork.duel.combatants = combatants);
        fork
    }
}

pub(super) fn merged(all: Branches) -> Result<Branches, Refusal> {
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
