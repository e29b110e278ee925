//! The longer sentences of the log. They are given only what their reader may know.

use super::EventView;
use crate::encounter::{AttackOutcome, Guard, Status};

pub(super) fn attack(attacker: &str, target: &str, shown: &EventView, is_net: bool) -> String {
    let with = shown.attack.as_ref().map_or(String::new(), |attack| format!(" with {attack}"));
    let (damage, total) = (shown.damage.unwrap_or(0), shown.total.flatten().unwrap_or(0));
    match shown.outcome {
        Some(AttackOutcome::Miss) => format!("{attacker} misses {target}{with}."),
        Some(AttackOutcome::Hit) => format!("{attacker} hits {target}{with} for {damage} damage."),
        Some(AttackOutcome::Critical) => {
            format!("{attacker} critically hits {target}{with} for {damage} damage.")
        }
        Some(AttackOutcome::Dodged) => format!("{target} dodges {attacker}'s attack{with}."),
        Some(AttackOutcome::Parried) => format!("{target} parries {attacker}'s attack{with}."),
        Some(AttackOutcome::Blocked) => {
            format!("{target} blocks {attacker}'s attack{with}, and takes {damage} damage.")
        }
        Some(AttackOutcome::Fumble) => format!("{attacker} fumbles an attack on {target}{with}."),
        Some(AttackOutcome::ToJudge) | None => {
            let armor =
                shown.armor_type.map_or(String::new(), |armor| format!(" against armor type {armor}"));
            format!("{attacker} attacks {target}{with}: {}{total}{armor}.", if is_net { "net " } else { "" })
        }
    }
}

pub(super) fn save(save: &str, dc: Option<i64>, total: Option<i64>, success: bool) -> String {
    let verb = if success { "makes" } else { "fails" };
    let dc = dc.map_or(String::new(), |dc| format!("DC {dc} "));
    let roll = total.map_or(" without a roll".into(), |total| format!(" with {total}"));
    format!(" {verb} the {dc}{save} save{roll}.")
}

pub(super) fn status(status: Status) -> &'static str {
    match status {
        Status::Up => " is back up.",
        Status::Defeated => " is defeated.",
        Status::Down => " is down.",
        Status::Dying => " is dying.",
        Status::Stable => " is stable.",
        Status::Dead => " is dead.",
    }
}

pub(super) fn guard(guard: Guard) -> &'static str {
    match guard {
        Guard::None => " stops guarding.",
        Guard::Dodge => " is ready to dodge.",
        Guard::Parry => " is ready to parry.",
        Guard::Block => " is ready to block.",
    }
}
