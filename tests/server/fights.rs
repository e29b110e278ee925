use serde_json::json;

use crate::client::at;
use crate::server::{Server, Table};

#[test]
fn everyone_carries_on_after_a_kill() {
    let mut server = Server::start();
    let table = server.table("dnd5e");
    let ann = table.player("Ann");
    table.command(
        json!({"type": "addCombatant", "id": "ada", "characterId": table.character(&ann, "Ada")["id"]}),
    );
    table.command(json!({"type": "start"}));
    let change = |stance| {
        ann.send(
            "POST",
            &format!("{}/commands", table.fight),
            json!({"type": "setStance", "combatantId": "ada", "stance": stance}),
        )
    };
    let (view, log) = (change("aggressive").ok()["encounter"].clone(), table.log(&ann));
    server.kill_and_restart();
    assert_eq!((ann.get(&table.fight), table.log(&ann)), (view, log));
    assert_eq!(change("defensive").refusal(), (409, "stanceAlreadyChanged"));
    let output = server.output();
    for (level, words) in
        [("INFO", "stances loaded"), ("INFO", "stance changed"), ("WARN", "stanceAlreadyChanged")]
    {
        assert!(output.lines().any(|line| line.contains(level) && line.contains(words)), "{output}");
    }
}

#[test]
fn hit_points_are_one_number_on_the_sheet_and_in_the_fight() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let ann = table.player("Ann");
    let ada = table.character(&ann, "Ada");
    let sheet = at("characters", &ada);
    table.command(json!({"type": "addCombatant", "id": "ada", "characterId": ada["id"]}));
    table.command(json!({"type": "start"}));
    table.command(json!({"type": "damage", "combatantIds": ["ada"], "amount": 6}));
    assert_eq!(ann.get(&sheet)["hp"], 14);
    assert_eq!(ann.send("PATCH", &sheet, json!({"hp": 0, "stats": {"defense": 18}})).ok()["hp"], 0);
    let combatant = &ann.get(&table.fight)["combatants"][0];
    assert_eq!(json!([combatant["hp"], combatant["defense"], combatant["status"]]), json!([0, 18, "dying"]));
}

#[test]
fn one_fight_runs_at_a_time_and_a_stale_command_is_refused() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let other = Table {
        fight: at("encounters", &table.gm.post(&table.url("encounters"), json!({"name": "Later"}))),
        ..table.clone()
    };
    [&table, &other]
        .iter()
        .for_each(|table| drop(table.command(json!({"type": "addCombatant", "name": "Rat"}))));
    let commands = format!("{}/commands", other.fight);
    table.command(json!({"type": "start"}));
    assert_eq!(table.gm.send("POST", &commands, json!({"type": "start"})).refusal(), (409, "alreadyRunning"));
    table.command(json!({"type": "end"}));
    assert_eq!(
        table.gm.send("POST", &commands, json!({"type": "start", "expectedVersion": 1})).refusal(),
        (409, "staleVersion")
    );
    other.command(json!({"type": "start", "expectedVersion": 2}));
}

#[test]
fn each_sample_table_can_roll_every_skill_and_attack() {
    let server = Server::start();
    for ruleset in ["dnd5e", "rolemaster", "d6"] {
        let table = Table::new(server.register(ruleset), json!({"ruleset": ruleset, "content": "sample"}));
        let sheet = table.gm.get(&at("characters", &table.gm.get(&table.url("characters"))["characters"][0]));
        for skill in sheet["skills"].as_array().unwrap() {
            table.gm.post(&format!("{}/roll", at("skills", skill)), json!({"visibility": "public"}));
        }
        let fight = &table.command(json!({"type": "start", "rollInitiative": true}))["encounter"];
        for who in fight["combatants"].as_array().unwrap() {
            let attack = &fight["statBlocks"][who["statBlockId"].as_str().unwrap()]["attacks"][0]["name"];
            table.command(json!({"type": "attack", "attackerId": who["id"], "targetId": fight["activeId"], "attack": attack}));
        }
        assert!(table.log(&table.gm).len() > 10, "{ruleset}");
    }
}
