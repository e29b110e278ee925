use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::rules::concentration::OwedCheck;
use super::sheets::SeenSheet;
use super::{Effects, Sight, Subject, Taken};
use crate::campaign::Setup;
use crate::ids::{CharacterId, CombatantId, SeatId};
use crate::keyword::Keyword;
use crate::modifiers::Modifiers;
use crate::stats::StatBlock;

/// Names a combatant inside its encounter, more cheaply than its id does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub(crate) u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Party,
    Foe,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Up,
    Defeated,
    Down,
    Dying,
    Stable,
    Dead,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Guard {
    #[default]
    None,
    Dodge,
    Parry,
    Block,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DeathSaves {
    pub successes: u8,
    pub failures: u8,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Combatant {
    pub key: Key,
    pub id: CombatantId,
    pub name: Arc<str>,
    /// The name without its number or letter, if it is one of several copies.
    pub copy_of: Option<Arc<str>>,
    pub side: Side,
    pub seen_sheet: Option<Arc<SeenSheet>>,
    pub stats: Arc<StatBlock>,
    pub hidden: bool,
    pub revealed: bool,

    /// Counted down from the maximum, or from 0 when there is none.
    pub hp: i64,
    pub temp_hp: i64,
    pub status: Status,
    pub death_saves: DeathSaves,
    /// Since its turn last began.
    pub made_death_save: bool,
    /// It came into a running fight that goes by initiative.
    pub joined_late: bool,

    pub stance: Keyword,
    pub changed_stance: bool,
    pub guard: Guard,
    pub reaction_used: bool,
    /// What parrying moves from attack to defense.
    pub defense_shift: Option<Arc<Modifiers>>,
    /// The one foe that it counts against.
    pub parry_against: Option<Key>,
    /// In a game with wound levels: from 1, and 0 is unhurt.
    pub wound_level: usize,
    /// For a level whose penalty passes.
    pub wound_rounds_left: u32,
    /// Past the first, this round.
    pub extra_actions: usize,
    /// A guard's total, which stands in for its defense.
    pub standing_defense: Option<i64>,
    pub effects: Effects,
    pub(crate) owed_checks: Vec<OwedCheck>,
    /// Uses spent of each of the stat block's abilities.
    pub spent: Vec<u32>,
    pub legendary_spent: u32,
    /// Of each of the stat block's resources.
    pub resources_spent: Vec<u32>,
    pub taken: Taken,
    /// The answers that it gives by itself, beside its guard.
    pub orders: Vec<Keyword>,
    /// Of the traits that are switched by hand.
    pub traits_on: Vec<Keyword>,
}

impl Combatant {
    pub(crate) fn new(key: Key, id: CombatantId, name: &str, stats: Arc<StatBlock>, setup: &Setup) -> Self {
        Self {
            key,
            id,
            name: name.into(),
            copy_of: None,
            side: Side::Foe,
            seen_sheet: None,
            hidden: false,
            revealed: false,
            hp: stats.max_hp().unwrap_or(0),
            temp_hp: 0,
            status: Status::Up,
            death_saves: DeathSaves::default(),
            made_death_save: false,
            joined_late: false,
            stance: setup.stances.default_stance().id.clone(),
            changed_stance: false,
            guard: Guard::None,
            reaction_used: false,
            defense_shift: None,
            parry_against: None,
            wound_level: 0,
            wound_rounds_left: 0,
            extra_actions: 0,
            standing_defense: None,
            effects: Effects::default(),
            owed_checks: Vec::new(),
            spent: vec![0; stats.abilities().len()],
            legendary_spent: 0,
            resources_spent: vec![0; stats.resources.len()],
            taken: Taken::empty(),
            orders: Vec::new(),
            traits_on: Vec::new(),
            stats,
        }
    }

    pub fn character_id(&self) -> Option<&CharacterId> {
        self.seen_sheet.as_ref().map(|sheet| &sheet.character)
    }

    /// The player who acts for it.
    pub fn player(&self) -> Option<&SeatId> {
        self.seen_sheet.as_ref()?.player.as_ref()
    }

    /// Whether it is a player's, and that player can be asked for its rolls.
    pub(crate) fn answers_for_itself(&self) -> bool {
        self.player().is_some() && !self.hidden
    }

    /// Hit points, if it has a maximum.
    pub fn hit_points(&self) -> Option<i64> {
        self.stats.max_hp().filter(|_| !self.has_wound_levels()).map(|_| self.hp)
    }

    #[inline]
    pub fn is_skipped(&self) -> bool {
        matches!(self.status, Status::Defeated | Status::Dead)
    }

    pub fn sight(&self) -> Sight {
        match self.side {
            _ if self.hidden => Sight::Hidden,
            Side::Foe if !self.revealed => Sight::Veiled,
            _ => Sight::Open,
        }
    }

    pub(crate) fn subject(&self) -> Subject {
        Subject { id: self.id.clone(), name: self.name.clone(), sight: self.sight() }
    }

    pub(crate) fn has_guard(&self, guard: Guard) -> bool {
        guard == Guard::None || self.stats.answers.iter().any(|answer| answer.guard == Some(guard))
    }
}
