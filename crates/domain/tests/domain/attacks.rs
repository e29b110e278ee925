use serde_json::json;

use crate::table::{fight, of_type};

#[test]
fn meeting_the_defense_hits_and_naturals_decide_alone() {
    let mut fight = fight(["Ada", "Bram"])
        .with("Wall", json!({"defense": 99}))
        .with("Barn", json!({"defense": 0}))
        .started();
    assert_eq!(fight.attack("Ada", "Bram", &[9]), "14 miss 0");
    assert_eq!(fight.attack("Ada", "Bram", &[10, 2]), "15 hit 5");
    assert_eq!(fight.attack("Ada", "Wall", &[20, 2, 7]), "25 critical 12");
    assert_eq!(fight.attack("Ada", "Barn", &[1]), "6 miss 0");
    assert_eq!(fight.attack_with("Ada", "Bram", &[20, 3], json!({"mode": "disadvantage"})), "8 miss 0");
    assert_eq!(fight.of("Bram")["hp"], 25);
}

#[test]
fn without_a_defense_the_gm_judges() {
    let mut fight = fight(["Ada"]).with("Fog", json!({"defense": null})).started();
    assert_eq!(fight.attack("Ada", "Fog", &[20]), "25 toJudge 0");
}

#[test]
fn stance_dice_come_after_every_part_and_join_the_first() {
    let flame = json!([{"name": "Sword", "roll": "1d20", "damage": [{"roll": "1d4"}, {"roll": "1d12-3", "type": "Fire"}]}]);
    let mut fight = fight([])
        .with("Ada", json!({"attacks": flame}))
        .with("Imp", json!({"resistances": ["fire"]}))
        .started();
    fight.stance("Ada", "defensive");
    assert_eq!(fight.attack("Ada", "Imp", &[18, 2, 12, 4]), "16 hit 5");
    assert_eq!(fight.attack("Ada", "Imp", &[18, 4, 1, 1]), "16 hit 3");
}

#[test]
fn a_resistance_halves_all_damage_of_its_type_at_once() {
    let mut fight = fight(["Ada"]).with("Ghoul", json!({"resistances": ["slashing"]})).started();
    let sneak = json!({"bonus": 2, "extraDamage": [{"roll": "1d6", "type": "slashing"}]});
    assert_eq!(fight.attack_with("Ada", "Ghoul", &[8, 2, 3], sneak), "15 hit 4");
}

#[test]
fn a_bad_attack_is_refused() {
    let mut fight =
        fight(["Ada"]).with("Bram", json!({"attacks": [{"name": "Sword", "roll": "3d6"}]})).started();
    for (fields, code) in [
        (json!({"attack": "Axe"}), "unknownAttack"),
        (json!({"targetId": "Nobody"}), "unknownCombatant"),
        (json!({"faces": [15]}), "facesMissing"),
        (json!({"faces": [2, 2]}), "badFace"),
        (json!({"bonus": "1d"}), "invalidExpression"),
        (json!({"attackerId": "Bram", "mode": "advantage"}), "invalidOption"),
    ] {
        let attack = json!({"attackerId": "Ada", "targetId": "Bram", "attack": "sword"});
        assert_eq!(fight.refusal("attack", crate::table::merged(attack, fields)), code);
    }
}

#[test]
fn one_damage_roll_serves_every_save() {
    let mut fight =
        fight(["Ada", "Bram"]).with("Imp", json!({"saves": {"DEX": 4}, "vulnerabilities": ["cold"]}));
    let save = json!({"combatantIds": ["Ada", "Bram", "Imp"], "save": "dex", "dc": 12, "damage": {"roll": "2d6", "type": "cold"},
        "modes": {"Ada": "advantage", "Bram": "failure"}, "faces": [2, 12, 8, 3, 4]});
    let events = fight.run("save", save.clone());
    let results: Vec<_> = of_type(&events, "saveResolved")
        .iter()
        .map(|e| json!([e.get("total").unwrap(), e["success"]]))
        .collect();
    assert_eq!(json!(results), json!([[12, true], [null, false], [12, true]]));
    assert_eq!(["Ada", "Bram", "Imp"].map(|who| fight.of(who)["hp"].clone()), [27, 23, 24]);
    fight.run("save", crate::table::merged(save, json!({"onSuccess": "none"})));
    assert_eq!(["Ada", "Bram", "Imp"].map(|who| fight.of(who)["hp"].clone()), [27, 16, 24]);
}
