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
        let healing = fight["combatants"].as_array().unwrap().iter().find_map(|who| {
            let buttons = fight["statBlocks"][who["statBlockId"].as_str().unwrap()]["buttons"].as_array()?;
            Some((
                who,
                buttons.iter().find(|button| button["heals"] == true && button["costs"] != json!({}))?,
            ))
        });
        let (healer, button) = healing.expect(ruleset);
        assert!(!healer["resources"].as_array().unwrap().is_empty(), "{ruleset}: {button}");
        assert!(table.log(&table.gm).len() > 10, "{ruleset}");
    }
}

#[test]
fn wounds_and_daily_uses_carry_on_until_a_rest() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let stats = json!({"maxHp": 20, "abilities": [{"name": "Rally", "perDay": 2}]});
    let party =
        json!([table.gm.post(&table.url("characters"), json!({"name": "Ada", "stats": stats}))["id"]]);
    let id = table.command(json!({"type": "start", "characterIds": party}))["encounter"]["activeId"].take();
    table.command(json!({"type": "damage", "combatantIds": [id], "amount": 7}));
    table.command(json!({"type": "useAbility", "combatantId": id, "ability": "Rally"}));
    let rest = || table.gm.send("POST", &table.url("rest"), json!({"characterIds": party}));
    assert_eq!(rest().refusal(), (409, "inFight"));
    table.command(json!({"type": "end"}));
    let next = at("encounters", &table.gm.post(&format!("{}/copy", table.fight), json!({"name": "Next"})));
    let ada = || {
        Some(&table.gm.get(&next)["combatants"][0])
            .map(|ada| json!([ada["hp"], ada["abilities"][0]["usesLeft"]]))
    };
    assert_eq!(ada(), Some(json!([13, 1])));
    rest().ok();
    assert_eq!(ada(), Some(json!([20, 2])));
}

#[test]
fn a_requested_skill_is_rolled_once_by_its_owner_with_their_wounds_and_the_gms_visibility() {
    let server = Server::start();
    let table = server.table("d6");
    let (ann, bob) = (table.player("Ann"), table.player("Bob"));
    table.skill(&ann, json!({"name": "Search", "expression": "4D"}));
    let party = json!([
        ann.get(&table.url("characters"))["characters"][0]["id"],
        table.character(&bob, "Bram")["id"]
    ]);
    let ada = table.command(json!({"type": "start", "characterIds": party}))["encounter"]["activeId"].take();
    table.command(
        json!({"type": "addEffect", "combatantId": ada, "name": "Dazed", "modifiers": {"skill": "-3D"}}),
    );
    table.gm.send("PATCH", &table.url("settings"), json!({"physicalDice": true})).ok();
    table.gm.post(
        &table.url("requests"),
        json!({"skill": "search", "characterIds": party, "visibility": "blind"}),
    );
    let [anns, bobs] = [&ann, &bob].map(|player| player.get(&table.url("requests"))["requests"][0].take());
    assert_eq!([&anns["expression"], &bobs["expression"]], ["4D", "2D"]);
    let answer = |by: &crate::client::Client| {
        by.send(
            "POST",
            &format!("{}/roll", at("requests", &anns)),
            json!({"visibility": "public", "faces": [4]}),
        )
    };
    assert_eq!(
        (answer(&bob).status, &answer(&ann).ok()["kind"], answer(&ann).status),
        (404, &json!("blindRoll"), 404)
    );
    assert_eq!(table.log(&table.gm)[0]["total"], 4);
}

#[test]
fn a_stat_block_comes_with_its_scores_modifiers_and_can_be_sent_back_whole() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let stats = json!({"profile": {"scores": {"str": 19, "int": 3}}});
    table.command(json!({"type": "addCombatant", "id": "ogre", "name": "Ogre", "stats": stats}));
    let fight = table.gm.get(&table.fight);
    let block = &fight["statBlocks"][fight["combatants"][0]["statBlockId"].as_str().unwrap()];
    let expected =
        json!([{"name": "str", "bonus": 4, "score": 19}, {"name": "int", "bonus": -4, "score": 3}]);
    assert_eq!(block["scoreBonuses"], expected);
    table.command(json!({"type": "editCombatant", "combatantId": "ogre", "stats": block}));
    assert_eq!(table.gm.get(&table.fight)["statBlocks"], fight["statBlocks"]);
}
