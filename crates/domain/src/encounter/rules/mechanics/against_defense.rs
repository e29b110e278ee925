//! An attack that hits when it meets the defense.

use rollwright_dice::Landing;

use crate::actions::Quirks;
use crate::encounter::AttackOutcome;
use crate::encounter::rules::plan::Plan;

impl Plan<'_> {
    #[inline(always)]
    pub(in crate::encounter::rules) fn judge_by_defense(&self, landing: Landing) -> AttackOutcome {
        let rule = &self.setup.game.file.attack_rule;
        match (self.defense(), landing.natural) {
            (None, _) => AttackOutcome::ToJudge,
            (_, face @ Some(_)) if face == rule.natural_hit => AttackOutcome::Critical,
            (_, face @ Some(_)) if face == rule.natural_miss => AttackOutcome::Miss,
            (Some(defense), _) if landing.total < defense => AttackOutcome::Miss,
            (Some(defense), _)
                if rule.critical_margin.is_some_and(|margin| landing.total >= defense + margin) =>
            {
                AttackOutcome::Critical
            }
            _ => self.hit(),
        }
    }

    /// What an attack that meets the defense is.
    #[inline]
    pub fn hit(&self) -> AttackOutcome {
        let is_critical = !self.attack.ranged && self.target.has_quirk(Quirks::MELEE_HITS_ARE_CRITICAL);
        if is_critical { AttackOutcome::Critical } else { AttackOutcome::Hit }
    }
}
