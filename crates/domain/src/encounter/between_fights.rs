//! Characters outside any fight go by the same rules, in an encounter that is made for the moment.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::commands::{Command, Play, UseAction};
use super::recorder::Recorder;
use super::rules::Fight;
use super::sheets::SeenSheet;
use super::{Combatant, Encounter, Executed, Key, Phase, Place, Side};
use crate::Refusal;
use crate::campaign::{Seat, Setup};
use crate::character::Character;
use crate::ids::CharacterId;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SheetAction {
    /// The action's name.
    pub action: String,
    /// Characters. Without any, an action that is meant for others is only spent.
    #[serde(default)]
    pub target_ids: Vec<CharacterId>,
    pub level: Option<i64>,
    /// Nothing is spent, as for a ritual.
    pub free: Option<bool>,
    /// Of real dice, in the order rolled.
    pub faces: Option<Vec<i64>>,
}

pub struct SheetsActed {
    pub executed: Executed,
    /// Those that changed.
    pub sheets: Vec<Character>,
}

impl Setup {
    /// A stance counts only in a fight.
    pub fn between_fights(&self) -> Self {
        let mut setup = self.clone();
        setup.settings.use_stances = false;
        setup
    }
}

impl Encounter {
    /// Each has its character's id. Those that players don't know of are hidden.
    pub(crate) fn of_sheets(characters: &[Character], setup: &Setup) -> Self {
        let mut encounter = Self::named("sheets".into(), String::new());
        for (key, character) in (0..).map(Key).zip(characters) {
            let fresh = Combatant::new(
                key,
                character.id.as_str().into(),
                &character.name,
                character.stats.clone(),
                setup,
            );
            let (seen_sheet, hidden) = (Some(SeenSheet::to(character)), character.player.is_none());
            let mut combatant = Combatant { side: Side::Party, seen_sheet, hidden, ..fresh };
            combatant.take_carryover(&character.carryover);
            encounter.combatants.push(combatant);
            encounter.order.push(Place::new(key, None));
            encounter.next_key += 1;
        }
        encounter.find_carried_sources(characters);
        encounter
    }
}

impl Character {
    /// As it would enter a fight, for its rolls and its actions.
    pub fn as_combatant(&self, setup: &Setup) -> Combatant {
        Encounter::of_sheets(std::slice::from_ref(self), setup).combatants.remove(0)
    }
}

/// `characters` are the user, who comes first, the targets, and anyone who carries an effect of the user's.
pub fn act_between_fights(
    request: &SheetAction,
    characters: &[Character],
    setup: &Setup,
    actor: &Seat,
    random: &mut dyn FnMut() -> u64,
) -> Result<SheetsActed, Refusal> {
    let setup = &setup.between_fights();
    let mut encounter = Encounter::of_sheets(characters, setup);
    (encounter.phase, encounter.round) = (Phase::Running, 1);
    let user = encounter.combatants.first().ok_or(Refusal::UnknownCombatant)?.id.clone();
    let targets = request.target_ids.iter().map(|id| id.as_str().into()).collect();
    let command =
        UseAction { free: request.free, ..UseAction::new(user, &request.action, targets, request.level) };
    let mut stage = Recorder::new(random, request.faces.as_deref(), !actor.is_gm());
    let (fight, new_id) = (Fight { encounter: &mut encounter, setup, stage: &mut stage }, &mut String::new);
    let mut play = Play { needs_targets: false, ..Play::new(fight, actor, characters, None, new_id) };
    play.run(&Command::UseAction(command), None)?;
    let (happenings, physical) = stage.finish()?;
    for bearer in &mut encounter.combatants {
        bearer.effects.change_each(|effect| effect.carried = true);
    }
    let mut sheets = encounter.changed_sheets(characters);
    for sheet in &mut sheets {
        sheet.carryover.resting = characters.iter().any(|old| old.id == sheet.id && old.carryover.resting);
    }
    let executed =
        Executed { encounter, happenings, struck: Vec::new(), notice: None, physical, shown_before: None };
    Ok(SheetsActed { executed, sheets })
}
