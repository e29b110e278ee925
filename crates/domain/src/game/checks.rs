//! What makes a game unplayable. A stored one is held to the same, so these may loosen but never tighten.

use super::{AtZero, AttackRule, Extra, GameFile};
use crate::actions::EffectInput;
use crate::keyword::Keyword;
use crate::{Invalid, Ruleset, limits};

fn check_names<'a>(things: &str, names: impl ExactSizeIterator<Item = &'a String>) -> Result<(), Invalid> {
    limits::at_most(names.len(), limits::STAT_ENTRIES, "A game", things)?;
    let mut seen = Vec::new();
    for name in names {
        let keyword = Keyword::from(limits::name(&format!("The name of one of the {things}"), name)?);
        if seen.contains(&keyword) {
            return Err(Invalid::new(format!("Two {things} are named {}. Rename one.", name.trim())));
        }
        seen.push(keyword);
    }
    Ok(())
}

impl GameFile {
    pub(super) fn check(&self, ruleset: Ruleset) -> Result<(), Invalid> {
        limits::name("The game's name", &self.name)?;
        limits::name("The name for defense", &self.defense_label)?;
        limits::number("The usual defense", self.usual_defense)?;
        check_names("saves", self.saves.iter())?;
        check_names("damage types", self.damage_types.iter())?;
        check_names("resources", self.resources.iter())?;
        check_names("conditions", self.conditions.iter().map(|condition| &condition.name))?;
        limits::at_most(self.uses.len(), limits::STAT_ENTRIES, "A game", "things that it uses")?;
        let is_listed =
            |save: &String| self.saves.iter().any(|own| ruleset.short_name(own) == ruleset.short_name(save));
        if let Some(save) = self.concentration_save.as_ref().filter(|save| !is_listed(save)) {
            return Err(Invalid::new(format!("The concentration save, {save}, isn't among the saves.")));
        }
        if !ruleset.rules().rolls_d20
            && (self.at_zero == AtZero::DeathSaves || self.uses.contains(&Extra::Srd))
        {
            return Err(Invalid::new(
                "Death saves and the SRD need a d20, which this campaign doesn't roll.",
            ));
        }
        self.attack_rule.check(ruleset)?;
        limits::at_most(self.vitality.penalties.len(), limits::STAT_ENTRIES, "A game", "penalties")?;
        check_names("wound levels", self.vitality.wound_levels.iter().map(|level| &level.id))?;
        if !self.vitality.wound_levels.is_empty()
            && (!self.vitality.penalties.is_empty()
                || self.at_zero != AtZero::Down
                || self.attack_rule.tables.is_some())
        {
            return Err(Invalid::new(
                "Wound levels take the place of hit points, so they go with no penalties or tables, and \"down\" at 0.",
            ));
        }
        self.vitality.usual_soak.iter().try_for_each(|soak| {
            ruleset.parse(soak).map(drop).map_err(|invalid| invalid.within("The usual soak"))
        })?;
        self.points.iter().try_for_each(|points| {
            check_names("kinds of point", [&points.extra_die, &points.doubling].into_iter())
        })?;
        self.resistance.iter().try_for_each(|rule| rule.check())?;
        self.conditions.iter().try_for_each(check_condition)
    }
}

impl AttackRule {
    fn check(&self, ruleset: Ruleset) -> Result<(), Invalid> {
        let faces = [("The natural hit", self.natural_hit), ("The natural miss", self.natural_miss)];
        let highest = if ruleset.rules().rolls_d20 { 20 } else { 100 };
        for (what, face) in faces {
            face.map(|face| limits::within(what, face.into(), 1..=highest)).transpose()?;
        }
        self.critical_margin
            .map(|margin| limits::within("The critical margin", margin, 1..=limits::NUMBER))
            .transpose()?;
        let has_naturals = self.natural_hit.or(self.natural_miss).is_some();
        let fault = match self.tables {
            Some(_) if has_naturals || self.critical_margin.is_some() => {
                "Where tables decide an attack, there is no natural hit, natural miss or critical margin."
            }
            Some(_) if ruleset != Ruleset::Rolemaster => {
                "Attack tables need an open-ended d100, which this campaign doesn't roll."
            }
            Some(tables) => return tables.check(),
            None if has_naturals && self.natural_hit == self.natural_miss => {
                "One face can't both hit and miss."
            }
            None if has_naturals && ruleset.usual_roll().is_die_code() => {
                "A pool of dice has no natural face."
            }
            None => return Ok(()),
        };
        Err(Invalid::new(fault))
    }
}

/// Steps in a condition would count towards the limits of every action that lays it.
fn check_condition(condition: &EffectInput) -> Result<(), Invalid> {
    if condition.grants.is_empty() && condition.save_ends.as_ref().is_none_or(|ends| ends.fail.is_empty()) {
        return Ok(());
    }
    Err(Invalid::new("A condition can't grant actions, or have steps for a failed save.")
        .within(&condition.name))
}
