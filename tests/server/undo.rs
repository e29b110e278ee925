use serde_json::{Value, json};

use crate::client::at;
use crate::server::{Server, Table};

const NAMES: [&str; 4] = ["Ada", "Goblin", "Ogre", "Lurker"];
const KINDS: [&str; 22] = [
    "advanceTurn",
    "advanceTurn",
    "advanceTurn",
    "attack",
    "attack",
    "overrule",
    "overrule",
    "save",
    "damage",
    "heal",
    "setTempHp",
    "setStance",
    "setGuard",
    "addEffect",
    "addEffect",
    "endConcentration",
    "deathSave",
    "moveCombatant",
    "rollInitiative",
    "removeCombatant",
    "editCombatant",
    "start",
];

/// Every command gets every field, and takes those that it knows.
pub fn random_command(random: &mut fastrand::Rng) -> Value {
    let [who, other] = [(); 2].map(|()| random.choice(NAMES).unwrap());
    let mut command = json!({
        "type": random.choice(KINDS), "combatantId": who, "combatantIds": [who, other], "attackerId": who,
        "targetId": other, "attack": "Axe", "amount": random.u8(..15), "position": random.u8(..3), "guard": "parry",
        "stance": random.choice(["aggressive", "defensive"]), "save": "dex", "dc": 12, "sourceId": other,
        "concentration": random.bool(), "until": {"combatantId": other, "edge": "end", "turns": 1},
        "modifiers": {"defense": 1}, "outcome": random.choice(["miss", "critical"]), "stats": {"soak": "1"},
    });
    if command["type"] == "addEffect" {
        command["name"] = json!(random.choice(["Prone", "Stunned", "Hexed"]));
    }
    command
}

/// Ada is a player's, the Ogre's numbers stand out, and the Lurker is hidden. Gives the path of Ada's sheet.
pub fn lay_ambush(table: &Table, player: &crate::client::Client) -> String {
    let stats = |max_hp: i64, defense: i64| {
        let axe = json!({"name": "Axe", "roll": "1d20+6", "damage": [{"roll": "1d8"}]});
        json!({"maxHp": max_hp, "defense": defense, "attacks": [axe], "guards": {"parry": "1d20+4"}})
    };
    let sheet = player.post(&table.url("characters"), json!({"name": "Ada", "stats": stats(20, 12)}));
    table.command(json!({"type": "addCombatant", "id": "Ada", "characterId": sheet["id"]}));
    for (name, stats) in
        [("Goblin", stats(9, 9)), ("Ogre", stats(8_675_309, 4_242_424)), ("Lurker", stats(25, 9))]
    {
        table.command(json!({"type": "addCombatant", "id": name, "name": name, "stats": stats, "hidden": name == "Lurker"}));
    }
    at("characters", &sheet)
}

#[test]
fn any_commands_can_be_undone_and_redone_exactly_and_players_learn_no_secret_from_it() {
    let server = Server::start();
    for seed in 0..8 {
        let (table, mut random) = (server.table("dnd5e"), fastrand::Rng::with_seed(seed));
        let ann = table.player("Ann");
        let mut listener = ann.listen(&table.url("live")).unwrap();
        let (sheet, commands) = (lay_ambush(&table, &ann), format!("{}/commands", table.fight));
        let state = || {
            let mut view = table.gm.get(&table.fight);
            view.as_object_mut()
                .unwrap()
                .retain(|field, _| !matches!(field.as_str(), "version" | "redoLabel"));
            (view, table.gm.get(&sheet)["hp"].take())
        };
        let (mut states, mut heard) = (vec![state()], Vec::new());
        for turn in 0..50 {
            let command = if turn == 3 { json!({"type": "start"}) } else { random_command(&mut random) };
            if turn < 3 && command["type"] == "removeCombatant" {
                continue;
            }
            let version = table.gm.get(&table.fight)["version"].take();
            if turn > 3 && random.u8(..4) == 0 {
                heard.push(ann.send("POST", &commands, command).body);
            } else {
                table.gm.send("POST", &commands, command);
            }
            states.extend((table.gm.get(&table.fight)["version"] != version).then(state));
        }
        assert!(states.len() > 15, "seed {seed}");
        for (kind, expected) in
            states.iter().rev().skip(1).map(|s| ("undo", s)).chain(states[1..].iter().map(|s| ("redo", s)))
        {
            table.command(json!({"type": kind}));
            assert_eq!(&state(), expected, "seed {seed}, {kind}");
        }
        let last = table.roll(&table.gm, "public");
        heard.extend(
            listener.until(|message| message["entry"]["id"] == last["id"]).into_iter().chain(table.log(&ann)),
        );
        let heard = json!(heard).to_string();
        assert!(heard.contains("Ada") && heard.contains("Ogre"), "seed {seed}");
        for secret in ["Lurker", ":86753", ":86752", "424242"] {
            assert_eq!(heard.find(secret).map(|at| &heard[at - 200..at + 20]), None, "seed {seed}");
        }
    }
}

#[test]
fn a_hundred_steps_are_kept_and_the_log_names_what_was_undone() {
    let server = Server::start();
    let table = server.table("dnd5e");
    table.command(json!({"type": "addCombatant", "id": "fog", "name": "Fog"}));
    (0..101)
        .for_each(|_| drop(table.command(json!({"type": "damage", "combatantIds": ["fog"], "amount": 1}))));
    assert_eq!(table.command(json!({"type": "undo"}))["encounter"]["redoLabel"], "Fog takes 1 damage.");
    let log = table.log(&table.gm);
    assert_eq!(log[0]["entryIds"], json!([log[1]["id"]]));
    (0..99).for_each(|_| drop(table.command(json!({"type": "undo"}))));
    assert_eq!(table.gm.get(&table.fight)["combatants"][0]["damageTaken"], 1);
    assert_eq!(table.refusal(json!({"type": "undo"})), "nothingToUndo");
}

#[test]
fn undo_and_redo_never_make_a_second_fight_run() {
    let server = Server::start();
    let first = server.table("dnd5e");
    first.command(json!({"type": "addCombatant", "name": "Rat"}));
    let second = Table {
        fight: at("encounters", &first.gm.post(&format!("{}/copy", first.fight), json!({"name": "Again"}))),
        ..first.clone()
    };
    ["start", "undo"].iter().for_each(|kind| drop(second.command(json!({"type": kind}))));
    first.command(json!({"type": "start"}));
    assert_eq!(second.refusal(json!({"type": "redo"})), "alreadyRunning");
    first.command(json!({"type": "end"}));
    second.command(json!({"type": "redo"}));
    assert_eq!(
        (first.refusal(json!({"type": "undo"})).as_str(), first.gm.get(&first.fight).get("undoLabel")),
        ("nothingToUndo", None)
    );
}

#[test]
fn undo_gives_a_sheet_back_what_the_step_took_and_leaves_newer_figures_alone() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let ada = table.character(&table.gm, "Ada");
    let (sheet, undo) = (at("characters", &ada), json!({"type": "undo"}));
    table.command(json!({"type": "addCombatant", "name": "Rat"}));
    table.command(json!({"type": "start"}));
    table.command(json!({"type": "addCombatant", "characterId": ada["id"], "stats": {"maxHp": 5}}));
    assert_eq!(table.gm.get(&sheet)["hp"], 5);
    table.command(undo.clone());
    assert_eq!(table.gm.get(&sheet)["hp"], 20);

    table.command(undo.clone());
    table.command(json!({"type": "addCombatant", "id": "ada", "characterId": ada["id"]}));
    table.command(json!({"type": "damage", "combatantIds": ["ada"], "amount": 1}));
    assert_eq!(table.gm.send("PATCH", &sheet, json!({"hp": 9})).status, 200);
    table.command(undo);
    assert_eq!(table.gm.get(&sheet)["hp"], 9);
}

#[test]
fn a_sheet_edited_after_the_fight_gets_its_edit_back_when_the_end_is_redone() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let sheet = lay_ambush(&table, &table.player("Ann"));
    table.command(json!({"type": "start"}));
    table.command(json!({"type": "damage", "combatantIds": ["Ada"], "amount": 15}));
    table.command(json!({"type": "end"}));
    table.gm.send("PATCH", &sheet, json!({"hp": 18})).ok();
    let hit_points = ["undo", "redo", "undo", "redo"].map(|kind| {
        table.command(json!({"type": kind}));
        table.gm.get(&sheet)["hp"].take()
    });
    assert_eq!(hit_points, [5, 18, 5, 18]);
}

#[test]
fn a_batch_is_one_step_that_is_not_named_after_its_first_change() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let add = |name: &str| json!({"type": "addCombatant", "name": name});
    let added = table.command(json!({"type": "batch", "commands": [add("Fog"), add("Mist")]}));
    assert_eq!(added["encounter"]["undoLabel"], "The combatants are changed.");
    assert_eq!(table.command(json!({"type": "undo"}))["encounter"]["combatants"], json!([]));
}
