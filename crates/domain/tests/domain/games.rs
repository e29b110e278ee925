//! A game that its GM has changed.

use std::sync::Arc;

use rollwright_domain::Invalid;
use rollwright_domain::game::{Game, GameFile, GameId};
use rollwright_domain::stored::{self, Document, Frozen};
use serde_json::{Value, json};

use crate::table::{Fight, merged, of_type};

fn changed(base: GameId, fields: Value) -> Result<Arc<Game>, Invalid> {
    let game = base.game();
    Game::parse(serde_json::from_value(merged(json!(game.file), fields)).unwrap(), game.ruleset)
}

fn d20(fields: Value) -> Fight {
    Fight::playing(&changed(GameId::D20, fields).unwrap())
        .with_character("Ada", "ann")
        .with("Ogre", json!({}))
        .started()
}

#[test]
fn the_plain_game_has_its_own_saves_and_no_conditions() {
    let mut fight = d20(json!({}));
    fight.stance("Ada", "defensive");
    let saved = fight.run("save", json!({"combatantIds": ["Ada"], "save": "Will", "dc": 12, "faces": [10]}));
    assert_eq!(of_type(&saved, "saveResolved")[0]["success"], true);
    fight.effect("Ogre", "Poisoned", json!({}));
    assert_eq!(fight.attack("Ogre", "Ada", &[2]), "7 miss 0");
}

#[test]
fn the_attack_rule_decides_naturals_and_criticals() {
    let attacks = |rule: Value, defense: i64| {
        let fight = d20(json!({"attackRule": rule})).with("Imp", json!({"defense": defense}));
        let outcome = |face: i64| {
            let attack = |dice: usize| [vec![face], vec![1; dice]].concat();
            let fields = |dice| json!({"attackerId": "Ada", "targetId": "Imp", "attack": "Sword", "faces": attack(dice)});
            (0..3).find_map(|dice| fight.clone().attempt("gm", "attack", fields(dice)).ok()).unwrap()[0]["outcome"].take()
        };
        [1, 10, 11, 19, 20].map(outcome)
    };
    assert_eq!(attacks(json!({"criticalMargin": 10}), 6), ["hit", "hit", "critical", "critical", "critical"]);
    assert_eq!(attacks(json!({}), 30), ["miss"; 5]);
    assert_eq!(
        attacks(json!({"naturalHit": 19, "naturalMiss": 10}), 1),
        ["hit", "miss", "hit", "critical", "hit"]
    );
}

#[test]
fn odds_follow_the_attack_rule() {
    let fight = d20(json!({"attackRule": {"criticalMargin": 5}}));
    let advice = fight.advice("gm", json!({})).unwrap()["current"].take();
    let expected = 0.25 * 7.5 + 0.30 * 12.0;
    assert!((advice["meanDamage"].as_f64().unwrap() - expected).abs() < 1e-12, "{advice}");
}

#[test]
fn the_game_says_what_becomes_of_a_party_member_at_zero() {
    for (at_zero, status) in [("deathSaves", "dying"), ("down", "down"), ("dead", "dead")] {
        let mut fight = d20(json!({"atZero": at_zero}));
        fight.run("damage", json!({"combatantIds": ["Ada", "Ogre"], "amount": 30}));
        assert_eq!([&fight.of("Ada")["status"], &fight.of("Ogre")["status"]], [status, "defeated"]);
    }
}

#[test]
fn a_condition_is_known_by_name_and_may_confer_another() {
    let conditions = json!([
        {"name": "Grabbed", "conditions": ["off guard"]},
        {"name": "Off Guard", "modifiers": {"defense": -2}},
        {"name": "Frightened", "modifiers": {"attack": -1}},
    ]);
    let mut fight = d20(json!({"conditions": conditions}));
    fight.effect("Ada", "frightened", json!({}));
    fight.effect("Ogre", "Grabbed", json!({}));
    assert_eq!(fight.attack("Ada", "Ogre", &[9, 1]), "13 hit 4");
}

#[test]
fn a_game_that_cannot_be_played_is_refused_with_the_cause() {
    let circle = json!([{"name": "A", "conditions": ["B"]}, {"name": "B", "conditions": ["A"]}]);
    let level =
        |id: &str, from: i64, leaves: Value| json!({"id": id, "name": id, "from": from, "leaves": leaves});
    let levels = |levels: &[Value]| json!({"vitality": {"woundLevels": levels}});
    for (base, fields, cause) in [
        (GameId::D20, json!({"name": " "}), "The game's name"),
        (GameId::D20, json!({"saves": ["will", "Will"]}), "Two saves are named Will"),
        (GameId::D20, json!({"concentrationSave": "con"}), "isn't among the saves"),
        (GameId::D20, json!({"attackRule": {"naturalHit": 21}}), "The natural hit"),
        (GameId::D20, json!({"attackRule": {"naturalHit": 3, "naturalMiss": 3}}), "can't both hit and miss"),
        (GameId::D20, json!({"attackRule": {"criticalMargin": 0}}), "The critical margin"),
        (GameId::D20, json!({"conditions": circle}), "in a circle"),
        (GameId::D20, json!({"conditions": [{"name": "Ill", "modifiers": {"attack": "1d"}}]}), "Ill"),
        (GameId::D20, json!({"conditions": [{"name": "Big", "grants": [{"name": "Stomp"}]}]}), "can't grant"),
        (
            GameId::D20,
            json!({"attackRule": {"tables": {"fumbleRange": 2, "usualArmorType": 1}}}),
            "need an open-ended d100",
        ),
        (GameId::D6, json!({"atZero": "deathSaves"}), "need a d20"),
        (GameId::D6, json!({"attackRule": {"naturalHit": 6}}), "no natural face"),
        (GameId::D6, json!({"severalActions": {"each": "many"}}), "each action"),
        (GameId::D6, levels(&[level("hurt", 1, Value::Null)]), "Wound levels have to rise"),
        (
            GameId::D6,
            levels(&[level("hurt", 5, Value::Null), level("out", 2, json!("down"))]),
            "have to rise",
        ),
        (GameId::D6Wounds, json!({"atZero": "dead"}), "take the place of hit points"),
        (
            GameId::Rolemaster,
            json!({"vitality": {"penalties": [{"lostOver": 100, "modifier": -5}]}}),
            "percentage",
        ),
        (
            GameId::Rolemaster,
            json!({"resistance": {"base": 50, "levels": [{"worth": 1}, {"worth": 2}]}}),
            "have to rise",
        ),
    ] {
        let refusal = changed(base, fields).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn each_game_is_stored_whole() {
    for game in GameId::ALL.map(GameId::game) {
        let stored = stored::Game::from_cell(&stored::Game::freeze(&game.file).to_cell()).unwrap();
        assert_eq!(Frozen::<GameFile>::thaw(stored).unwrap(), game.file);
    }
}

#[test]
fn the_schema_has_every_part_that_it_refers_to_and_every_field_of_the_games() {
    let schema = GameFile::json_schema();
    let text = schema.to_string();
    let references: Vec<_> =
        text.split(r##""$ref":"#"##).skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(references.len() > 10);
    for reference in references {
        assert!(schema.pointer(reference).is_some(), "{reference}");
    }
    for game in GameId::ALL.map(GameId::game) {
        assert!(
            json!(game.file)
                .as_object()
                .unwrap()
                .keys()
                .all(|field| schema["properties"].get(field).is_some())
        );
    }
}

#[test]
fn a_file_needs_only_the_fields_that_its_schema_requires() {
    let (whole, required) = (json!(GameId::D20.game().file), GameFile::json_schema()["required"].take());
    let fields = required.as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let least: Value = fields.map(|name| (name, whole[name].clone())).collect();
    let game = Game::parse(serde_json::from_value(least).unwrap(), GameId::D20.game().ruleset).unwrap();
    assert_eq!((game.file.defense_label.as_str(), game.file.usual_defense), ("Defense", 10));
}
