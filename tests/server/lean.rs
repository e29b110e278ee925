//! `lean=true`, and stat blocks that are stored once.

use serde_json::{Value, json};

use crate::client::{Client, at};
use crate::server::{Server, Table};

fn beast(name: &str) -> Value {
    let prose = json!([{"section": "Traits", "name": "Lore", "text": format!("The tale of {name}.")}]);
    json!({"type": "addCombatant", "id": name, "name": name, "stats": {"maxHp": 30, "defense": 10, "prose": prose}})
}

fn lean_view(reader: &Client, table: &Table) -> Value {
    let mut view = reader.get(&table.fight);
    view.as_object_mut().unwrap().remove("statBlocks");
    view
}

/// As the manual says to.
fn follow(shown: &Value, message: &Value) -> Value {
    let mut view = message["encounter"].clone();
    if message["type"] == "encounterChanged" {
        let rows = [&view, shown].map(|view| view["combatants"].as_array().unwrap().clone()).concat();
        let same_order =
            || shown["combatants"].as_array().unwrap().iter().map(|row| row["id"].clone()).collect();
        let order: Vec<Value> = message["order"].as_array().cloned().unwrap_or_else(same_order);
        view["combatants"] =
            order.iter().map(|id| rows.iter().find(|row| row["id"] == *id).cloned()).collect();
    }
    view
}

#[test]
fn lean_messages_add_up_to_each_audiences_view_and_a_turn_sends_no_combatant() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let ann = table.player("Ann");
    ["asp", "boar", "crow"].iter().for_each(|name| drop(table.command(beast(name))));
    let mut readers =
        [&table.gm, &ann].map(|by| (by, by.listen(&table.url("live?lean=true")).unwrap(), json!(null)));
    for (command, rows_sent) in [
        (json!({"type": "start"}), [3, 3]),
        (json!({"type": "advanceTurn"}), [0, 0]),
        (json!({"type": "damage", "combatantIds": ["asp"], "amount": 4}), [1, 1]),
        (json!({"type": "damage", "combatantIds": ["asp"], "amount": 1}), [1, 0]),
        (json!({"type": "setHidden", "combatantId": "crow", "hidden": true}), [1, 0]),
        (beast("doe"), [1, 1]),
        (json!({"type": "removeCombatant", "combatantId": "asp"}), [0, 0]),
        (json!({"type": "undo"}), [1, 1]),
    ] {
        let reply = table.gm.post(&format!("{}/commands?lean=true", table.fight), command.clone());
        assert_eq!(reply["encounter"], lean_view(&table.gm, &table));
        for ((by, listener, shown), rows_sent) in readers.iter_mut().zip(rows_sent) {
            let message = listener.until(|message| message.get("encounter").is_some()).pop().unwrap();
            *shown = follow(shown, &message);
            assert_eq!(*shown, lean_view(by, &table), "{command}");
            assert_eq!(message["encounter"]["combatants"].as_array().unwrap().len(), rows_sent, "{command}");
        }
    }
}

#[test]
fn a_stat_block_is_given_by_id_only_to_those_who_may_see_it() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let ann = table.player("Ann");
    ["asp", "boar"].iter().for_each(|name| drop(table.command(beast(name))));
    table.command(json!({"type": "start"}));
    let view =
        table.command(json!({"type": "setRevealed", "combatantId": "asp", "revealed": true}))["encounter"]
            .take();
    let [asp, boar] = [0, 1].map(|row| view["combatants"][row]["statBlockId"].as_str().unwrap());
    let given = |to: &Client, ids: String| {
        to.get(&format!("{}/stat-blocks?ids={ids}", table.fight))["statBlocks"].take()
    };
    assert_eq!(given(&table.gm, format!("{asp},{boar}")), view["statBlocks"]);
    assert_eq!(given(&table.gm, boar.into()), json!({boar: view["statBlocks"][boar]}));
    assert_eq!(given(&ann, format!("{asp},{boar}")), json!({asp: view["statBlocks"][asp]}));
}

#[test]
fn a_repeated_command_gets_the_stat_blocks_of_its_first_reply_though_they_have_left_the_fight() {
    let mut server = Server::start();
    let table = server.table("dnd5e");
    let add = || {
        table
            .gm
            .with_header("idempotency-key", "tap")
            .post(&format!("{}/commands", table.fight), beast("asp"))
    };
    let first = add();
    table.command(json!({"type": "removeCombatant", "combatantId": "asp"}));
    server.kill_and_restart();
    assert_eq!((add(), first["encounter"]["statBlocks"].as_object().unwrap().len()), (first, 1));
}

#[test]
fn a_stat_block_is_written_once_however_many_states_have_it_and_goes_with_the_last() {
    let server = Server::on_sqlite();
    let table = server.table("dnd5e");
    let sheet =
        table.gm.post(&table.url("characters"), json!({"name": "Asp", "stats": beast("asp")["stats"]}));
    table.command(beast("asp"));
    let copy = table.gm.post(&format!("{}/copy", table.fight), json!({"name": "Again"}));
    table.command(json!({"type": "start"}));
    for key in ["one", "two", "three"] {
        table
            .gm
            .with_header("idempotency-key", key)
            .post(&format!("{}/commands", table.fight), json!({"type": "advanceTurn"}));
    }
    let times_in = |bytes: &[u8]| String::from_utf8_lossy(bytes).matches("The tale of asp.").count();
    let times_stored = |name: &str| {
        let backup = server.back_up(name);
        times_in(&std::fs::read(backup).unwrap())
    };
    assert_eq!(
        (times_stored("played.db"), times_in(table.gm.get(&table.url("export")).to_string().as_bytes())),
        (1, 1)
    );
    table.gm.delete(&table.fight);
    table.gm.delete(&at("encounters", &copy));
    assert_eq!(times_stored("one-left.db"), 1);
    table.gm.send("PATCH", &at("characters", &sheet), json!({"stats": {"prose": null}})).ok();
    assert_eq!(times_stored("none-left.db"), 0);
}

fn crowd_with_keyed_turns(server: &Server, turns: usize) -> (Table, Vec<Value>) {
    let table = server.table("dnd5e");
    table.command(json!({"type": "addCombatant", "name": "Émigré", "count": 40}));
    table.command(json!({"type": "start"}));
    let replies = (0..turns).map(|number| keyed_turn(&table, number)).collect();
    (table, replies)
}

fn keyed_turn(table: &Table, number: usize) -> Value {
    let gm = table.gm.with_header("idempotency-key", &format!("turn {number}"));
    gm.post(&format!("{}/commands?lean=true", table.fight), json!({"type": "advanceTurn"}))
}

#[test]
fn a_long_reply_is_repeated_whole() {
    let server = Server::start();
    let (table, replies) = crowd_with_keyed_turns(&server, 2);
    assert!(replies[0].to_string().len() > 10_000);
    assert_eq!(keyed_turn(&table, 0), replies[0]);
}

#[test]
fn long_replies_are_kept_in_a_fraction_of_their_size() {
    let server = Server::on_sqlite();
    let (table, replies) = crowd_with_keyed_turns(&server, 101);
    let size = |name: &str| std::fs::metadata(server.back_up(name)).unwrap().len() as usize;
    let before = size("before.db");
    (101..151).for_each(|number| drop(keyed_turn(&table, number)));
    let for_each = (size("after.db") - before) / 50;
    assert!(for_each < replies[0].to_string().len() / 3, "{for_each}");
}
