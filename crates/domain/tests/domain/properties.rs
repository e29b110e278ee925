//! What holds after any sequence of commands.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rollwright_domain::campaign::Audience;
use rollwright_domain::encounter::Phase;
use serde_json::{Value, json};

use crate::table::{Fight, fight, fighter, merged};

const NAMES: [&str; 5] = ["Ada", "Bram", "Goblin", "Ogre", "Lurker"];

#[derive(Debug, Clone)]
pub struct Move {
    pub by: &'static str,
    pub kind: &'static str,
    pub fields: Value,
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Every command gets every field, and takes those that it knows.
pub fn moves(kinds: &'static [&'static str]) -> impl Strategy<Value = Vec<Move>> {
    let name = || prop::sample::select(&NAMES[..]);
    let parts = (prop::sample::select(kinds), prop::bool::weighted(0.2), name(), name(), 0..40i64);
    let one = parts.prop_map(|(kind, by_player, who, other, number)| {
        let stance = ["balanced", "aggressive", "defensive", "crane"][number as usize % 4];
        let fields = json!({
            "combatantId": who, "combatantIds": [who, other], "attackerId": who, "targetId": other, "attack": "Sword",
            "amount": number, "hp": number, "initiative": number, "position": number % 5, "stance": stance,
            "save": "dex", "dc": number, "rollInitiative": number % 2 == 0,
        });
        let newcomer = json!({"id": who, "name": who, "stats": fighter(), "hidden": who == "Lurker"});
        let fields = if kind == "addCombatant" { newcomer } else { fields };
        Move { by: if by_player { "ann" } else { "gm" }, kind, fields }
    });
    prop::collection::vec(one, 0..40)
}

const KINDS: &[&str] = &[
    "addCombatant",
    "addCombatant",
    "removeCombatant",
    "moveCombatant",
    "setInitiative",
    "rollInitiative",
    "start",
    "advanceTurn",
    "advanceTurn",
    "advanceTurn",
    "setStance",
    "attack",
    "save",
    "damage",
    "heal",
    "setHp",
];

fn after(moves: &[Move], mut check: impl FnMut(&Fight, &Fight, bool)) -> Fight {
    let mut fight = fight(["Goblin", "Ogre"]).with_character("Ada", "ann").started();
    for Move { by, kind, fields } in moves {
        let before = fight.clone();
        let succeeded = fight.attempt(by, kind, fields.clone()).is_ok();
        check(&before, &fight, succeeded);
    }
    fight
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn adding_changes_no_turn_no_round_and_nobody_else(moves in moves(KINDS), count in 1..4) {
        let before = after(&moves, |_, _, _| {});
        let mut fight = before.clone();
        fight.run("addCombatant", merged(json!({"name": "Goblin", "count": count}), json!({"stats": fighter()})));
        let rows = |fight: &Fight| fight.view_for(&Audience::Gm)["combatants"].as_array().unwrap().clone();
        prop_assert_eq!(fight.turn(), before.turn());
        prop_assert_eq!(&rows(&fight)[..rows(&before).len()], rows(&before));
    }

    #[test]
    fn a_running_fight_has_an_active_combatant_in_its_order(moves in moves(KINDS)) {
        after(&moves, |_, fight, _| {
            let is_listed = fight.encounter.in_order().any(|(combatant, _)| combatant.id.as_str() == fight.active());
            assert_eq!(is_listed, fight.encounter.phase == Phase::Running);
        });
    }

    #[test]
    fn a_refusal_changes_nothing_and_any_change_raises_the_version(moves in moves(KINDS)) {
        after(&moves, |before, fight, succeeded| {
            let is_same = fight.encounter == before.encounter;
            assert!(is_same || (succeeded && fight.encounter.version == before.encounter.version + 1));
        });
    }
}
