use serde_json::{Value, json};

use crate::table::{Fight, fight};

pub fn state(fight: &Fight, who: &str) -> Value {
    let seen = fight.of(who);
    json!([seen["hp"], seen["health"], seen["status"]])
}

#[test]
fn health_follows_hit_points_between_zero_and_the_maximum() {
    let mut fight = fight(["Ogre"]);
    for (amount, expected) in [
        (0, json!([30, "healthy", "up"])),
        (14, json!([16, "hurt", "up"])),
        (1, json!([15, "bloodied", "up"])),
        (99, json!([0, "down", "defeated"])),
    ] {
        fight.hurt("Ogre", amount);
        assert_eq!(state(&fight, "Ogre"), expected);
    }
    fight.run("heal", json!({"combatantIds": ["Ogre", "Ogre"], "amount": 20}));
    assert_eq!(state(&fight, "Ogre"), json!([20, "hurt", "up"]));
    fight.tell("Ogre", "setHp", json!({"hp": 99}));
    assert_eq!(state(&fight, "Ogre"), json!([30, "healthy", "up"]));
    assert_eq!(fight.refusal("damage", json!({"combatantIds": ["Ogre"], "amount": -1})), "outOfRange");
    assert_eq!(fight.refusal("damage", json!({"combatantIds": [], "amount": 1})), "invalidInput");
}

#[test]
fn immunity_then_resistance_then_vulnerability() {
    let mut fight = fight([]).with(
        "Imp",
        json!({"resistances": ["Fire"], "vulnerabilities": ["fire", "acid"], "immunities": ["acid"]}),
    );
    for damage_type in ["FIRE", "acid"] {
        fight.run("damage", json!({"combatantIds": ["Imp"], "amount": 5, "damageType": damage_type}));
    }
    assert_eq!(fight.of("Imp")["hp"], 26);
}

#[test]
fn without_a_maximum_damage_is_counted_until_one_is_given() {
    let mut fight = fight([]).joined_by("Fog", json!({"stats": {}})).started();
    fight.hurt("Fog", 12);
    assert_eq!(
        (state(&fight, "Fog"), &fight.of("Fog")["damageTaken"]),
        (json!([null, "hurt", "up"]), &json!(12))
    );
    assert_eq!(fight.refusal("setHp", json!({"combatantId": "Fog", "hp": 1})), "noMaximum");
    for (max, hp) in [(20, 8), (40, 8), (5, 5)] {
        fight.tell("Fog", "editCombatant", json!({"stats": {"maxHp": max}}));
        assert_eq!(fight.of("Fog")["hp"], hp);
    }
}

#[test]
fn a_side_decides_what_zero_means() {
    let mut fight = fight(["Ada"]);
    fight.hurt("Ada", 30);
    fight.tell("Ada", "editCombatant", json!({"side": "party", "name": "Ada the Bold"}));
    assert_eq!((state(&fight, "Ada"), fight.order()), (json!([0, "down", "dying"]), vec!["Ada the Bold"]));
}
