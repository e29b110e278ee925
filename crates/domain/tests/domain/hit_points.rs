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

fn dying() -> Fight {
    let mut fight = fight(["Ogre"]).with_character("Ada", "ann").started();
    fight.hurt("Ada", 59);
    fight
}

#[test]
fn death_saves_follow_the_srd() {
    for (faces, expected) in [
        (&[10, 9, 10, 9, 10][..], json!([0, "down", "stable"])),
        (&[9, 1], json!([0, "down", "dead"])),
        (&[9, 9, 20], json!([1, "bloodied", "up"])),
    ] {
        let mut fight = dying();
        faces.iter().for_each(|face| drop(fight.tell("Ada", "deathSave", json!({"faces": [face]}))));
        assert_eq!(state(&fight, "Ada"), expected);
        assert_eq!(fight.refusal("deathSave", json!({"combatantId": "Ada"})), "notDying");
    }
}

#[test]
fn damage_at_zero_is_a_failure_and_two_from_a_melee_hit() {
    let mut fight = dying();
    fight.tell("Ada", "setStatus", json!({"status": "stable"}));
    assert_eq!(fight.attack("Ogre", "Ada", &[2, 10, 1, 1]), "15 critical 5");
    assert_eq!(fight.of("Ada")["deathSaves"], json!({"successes": 0, "failures": 2}));
    fight.hurt("Ada", 1);
    fight.run("heal", json!({"combatantIds": ["Ada"], "amount": 5}));
    assert_eq!(state(&fight, "Ada"), json!([0, "down", "dead"]));
}

#[test]
fn leftover_damage_of_the_maximum_kills_once_temporary_hit_points_are_gone() {
    for (temporary, status) in [(0, "dead"), (1, "dying")] {
        let mut fight = fight([]).with_character("Ada", "ann");
        [9, temporary]
            .iter()
            .for_each(|amount| drop(fight.tell("Ada", "setTempHp", json!({"amount": amount}))));
        fight.hurt("Ada", 60);
        assert_eq!(fight.of("Ada")["status"], status);
    }
}
