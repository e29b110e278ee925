//! The rules of a campaign's fights, as data. Each mechanic reads its own part, and none asks which game it is.

mod built_in;
mod checks;
mod file;

use std::sync::Arc;

pub use built_in::GameId;
pub use file::*;
use serde::Serialize;
use sha2::{Digest, Sha256};
use strum::VariantArray;
use utoipa::ToSchema;

use crate::actions::{EffectDefinition, EffectInput};
use crate::encounter::rules::mechanics::HurtPenalty;
pub use crate::encounter::rules::mechanics::points::{EXTRA_DIE, doubled, one_of};
use crate::keyword::Keyword;
use crate::modifiers::Modifiers;
use crate::{Invalid, Ruleset};

/// A checked [`GameFile`].
#[derive(Debug, Default)]
pub struct Game {
    pub file: GameFile,
    pub ruleset: Ruleset,
    /// Of the file, since every command asks whether its stat blocks were read under this game.
    fingerprint: [u8; 32],
    conditions: Vec<Arc<EffectDefinition>>,
    /// What a party member who isn't up has.
    pub(crate) fallen: Option<Arc<EffectDefinition>>,
    pub(crate) concentration_save: Option<Keyword>,
    pub(crate) hurt_penalties: Vec<HurtPenalty>,
    /// Of each wound level.
    pub(crate) wound_penalties: Vec<Modifiers>,
    /// For two actions, three, and so on.
    pub(crate) action_penalties: Vec<Modifiers>,
    /// Whether any of those three has one.
    pub(crate) has_penalties: bool,
}

/// Something that a game has or hasn't, for an interface to draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, VariantArray)]
#[serde(rename_all = "camelCase")]
pub enum Mechanic {
    Advantage,
    /// Attacks are looked up against an armor type.
    Tables,
    /// The GM may call an attack a miss, a hit or a critical.
    OutcomeRulings,
    /// A face or a margin makes a hit critical.
    Criticals,
    Parry,
    Injuries,
    ResistanceRolls,
    Soak,
    DeathSaves,
    Concentration,
    LegendaryActions,
    Srd,
    WoundLevels,
    SeveralActions,
    StandingGuards,
    Points,
}

impl Game {
    pub fn parse(mut file: GameFile, ruleset: Ruleset) -> Result<Arc<Self>, Invalid> {
        file.check(ruleset)?;
        file.saves
            .iter_mut()
            .chain(&mut file.concentration_save)
            .for_each(|save| *save = ruleset.short_name(save).into());
        file.damage_types.iter_mut().for_each(|name| *name = Keyword::new(name).into());
        let mut game = Self {
            ruleset,
            concentration_save: file.concentration_save.as_deref().map(Keyword::new),
            hurt_penalties: HurtPenalty::read_all(&file.vitality.penalties)?,
            wound_penalties: WoundLevel::penalties(&file.vitality.wound_levels, ruleset)?,
            action_penalties: file
                .several_actions
                .as_ref()
                .map_or(Ok(Vec::new()), |rule| rule.penalties(ruleset))?,
            ..Self::default()
        };
        game.has_penalties =
            game.hurt_penalties.len() + game.wound_penalties.len() + game.action_penalties.len() > 0;
        game.learn_conditions(file.conditions.iter().collect())?;
        let unconscious = EffectInput::named("Unconscious");
        game.fallen = game
            .condition(&Keyword::new(&unconscious.name))
            .map(|_| EffectDefinition::read(&unconscious, &game))
            .transpose()?;
        let fingerprint =
            Sha256::digest(serde_json::to_vec(&file).expect("a game has only string keys")).into();
        Ok(Arc::new(Self { file, fingerprint, ..game }))
    }

    /// Each after those that it confers.
    fn learn_conditions(&mut self, mut unread: Vec<&EffectInput>) -> Result<(), Invalid> {
        while let Some(first) = unread.first() {
            let names: Vec<_> = unread.iter().map(|other| Keyword::new(&other.name)).collect();
            let is_ready =
                |own: &&EffectInput| own.conditions.iter().all(|name| !names.contains(&Keyword::new(name)));
            let circular =
                || Invalid::new("Conditions can't confer each other in a circle.").within(&first.name);
            let next = unread.iter().position(is_ready).ok_or_else(circular)?;
            let written = unread.remove(next);
            self.conditions.push(
                EffectDefinition::read(written, self).map_err(|invalid| invalid.within(&written.name))?,
            );
        }
        Ok(())
    }

    pub fn condition(&self, name: &Keyword) -> Option<&Arc<EffectDefinition>> {
        self.conditions.iter().find(|condition| condition.keyword == *name)
    }

    pub fn damage_types(&self) -> impl Iterator<Item = &str> {
        self.file.damage_types.iter().map(String::as_str)
    }

    pub fn is(&self, other: &Self) -> bool {
        (self.ruleset, self.fingerprint) == (other.ruleset, other.fingerprint)
    }

    #[inline]
    pub fn has(&self, mechanic: Mechanic) -> bool {
        let file = &self.file;
        match mechanic {
            Mechanic::Advantage => self.ruleset.rules().rolls_d20,
            Mechanic::Tables => file.attack_rule.tables.is_some(),
            Mechanic::OutcomeRulings => file.attack_rule.tables.is_none(),
            Mechanic::Criticals => {
                file.attack_rule.natural_hit.is_some() || file.attack_rule.critical_margin.is_some()
            }
            Mechanic::Parry => file.parry.is_some(),
            Mechanic::Injuries => file.injuries.is_some(),
            Mechanic::ResistanceRolls => file.resistance.is_some(),
            Mechanic::Soak => file.uses.contains(&Extra::Soak),
            Mechanic::DeathSaves => file.at_zero == AtZero::DeathSaves,
            Mechanic::Concentration => self.concentration_save.is_some(),
            Mechanic::LegendaryActions => file.uses.contains(&Extra::LegendaryActions),
            Mechanic::WoundLevels => !file.vitality.wound_levels.is_empty(),
            Mechanic::SeveralActions => file.several_actions.is_some(),
            Mechanic::StandingGuards => file.standing_guards,
            Mechanic::Points => file.points.is_some(),
            Mechanic::Srd => file.uses.contains(&Extra::Srd),
        }
    }

    pub fn mechanics(&self) -> Vec<Mechanic> {
        Mechanic::VARIANTS.iter().copied().filter(|mechanic| self.has(*mechanic)).collect()
    }
}
