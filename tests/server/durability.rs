use std::collections::HashMap;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cli::run;
use crate::server::{Server, Table};

/// A request with a key of its own. `reply` is `None` until it has been acknowledged.
struct Write {
    key: String,
    is_roll: bool,
    reply: Option<Value>,
}

impl Write {
    fn send(&mut self, table: &Table) -> bool {
        let (path, body) = match self.is_roll {
            true => (table.url("rolls"), json!({"expression": "1d1000000", "visibility": "public"})),
            false => (
                format!("{}/commands", table.fight),
                json!({"type": "damage", "combatantIds": ["fog"], "amount": 1}),
            ),
        };
        let reply = table.gm.with_header("idempotency-key", &self.key).try_send(
            "POST",
            &path,
            body.to_string().as_bytes(),
        );
        self.reply = reply.ok().map(|reply| reply.ok());
        self.reply.is_some()
    }
}

fn write_until_killed(table: &Table, mut random: fastrand::Rng) -> Vec<Write> {
    let mut writes = Vec::new();
    while writes.last().is_none_or(|last: &Write| last.reply.is_some()) {
        let mut write = Write { key: random.u64(..).to_string(), is_roll: random.bool(), reply: None };
        write.send(table);
        writes.push(write);
    }
    writes
}

#[test]
fn every_acknowledged_write_survives_kills_at_random_moments_and_every_retry_happens_once() {
    let kills = std::env::var("ROLLWRIGHT_TEST_KILLS").map_or(20, |kills| kills.parse().unwrap());
    let (mut server, mut random) = (Server::start(), fastrand::Rng::with_seed(9));
    let (table, mut writes) = (server.table("dnd5e"), Vec::new());
    table.command(json!({"type": "addCombatant", "id": "fog", "name": "Fog"}));
    for _ in 0..kills {
        std::thread::scope(|scope| {
            let writers: Vec<_> = (0..4)
                .map(|_| random.fork())
                .map(|random| scope.spawn(|| write_until_killed(&table, random)))
                .collect();
            std::thread::sleep(Duration::from_millis(random.u64(5..200)));
            server.kill();
            writes.extend(writers.into_iter().flat_map(|writer| writer.join().unwrap()));
        });
        server.kill_and_restart();
        assert!(writes.iter_mut().filter(|write| write.reply.is_none()).all(|write| write.send(&table)));
    }
    let (log, view) = (table.log(&table.gm), table.gm.get(&table.fight));
    let name = |entry: &Value| entry.get("version").unwrap_or(&entry["id"]).to_string();
    let logged: HashMap<_, _> = log.iter().map(|entry| (name(entry), entry)).collect();
    for reply in writes.iter().filter_map(|write| write.reply.as_ref()) {
        let entry = logged[&name(reply.get("encounter").unwrap_or(reply))];
        assert_eq!((&entry["total"], &entry["events"]), (&reply["total"], &reply["events"]));
    }
    let blows = writes.iter().filter(|write| !write.is_roll).count();
    assert_eq!(json!([log.len(), log[0]["seq"]]), json!([writes.len() + 1, writes.len() + 1]));
    assert_eq!(json!([view["combatants"][0]["damageTaken"], view["version"]]), json!([blows, blows + 2]));
    println!("{kills} kills, {} writes", writes.len());
}

#[test]
fn a_key_is_one_users_and_for_one_request() {
    let server = Server::start();
    let table = server.table("dnd5e");
    let roll = |by: &crate::client::Client, expression| {
        by.with_header("idempotency-key", "tap").send(
            "POST",
            &table.url("rolls"),
            json!({"expression": expression, "visibility": "private"}),
        )
    };
    assert_eq!(roll(&table.gm, "d0").status, 400);
    let first = roll(&table.gm, "d20").ok();
    assert_ne!(roll(&table.player("Ann"), "d20").ok()["id"], first["id"]);
    assert_eq!((roll(&table.gm, "d20").ok(), roll(&table.gm, "d4").refusal()), (first, (409, "keyReused")));
}

#[test]
fn a_backup_made_while_serving_restores() {
    let (server, folder) = (Server::on_sqlite(), TempDir::new().unwrap());
    let (table, copy) =
        (server.table("dnd5e"), folder.path().join("it's a copy.db").to_str().unwrap().to_owned());
    let roll = table.roll(&table.gm, "private");
    let back_up = |database: &str| run(&["backup", &copy, "--database", database]).0;
    assert_eq!([back_up("missing.db"), back_up(&server.database), back_up(&server.database)], [2, 0, 2]);
    let restored = Server::on(folder, copy, &[]);
    assert_eq!(
        table.log(&crate::client::Client { address: restored.address.clone(), ..table.gm.clone() }),
        [roll]
    );
}

#[cfg(unix)]
#[test]
fn a_stop_signal_closes_live_connections_and_the_database() {
    let mut server = Server::on_sqlite();
    let table = server.table("dnd5e");
    let mut listener = table.gm.listen(&table.url("live")).unwrap();
    Command::new("sh").args(["-c", &format!("kill -TERM {}", server.process.id())]).status().unwrap();
    listener.until(|_| false);
    assert!(server.process.wait().unwrap().success());
    assert!(!std::path::Path::new(&format!("{}-wal", server.database)).exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_takes_no_more_gives_a_clear_error_and_the_server_recovers_by_itself() {
    let server = Server::on_sqlite();
    let table = server.table("dnd5e");
    let limit_files_to = |bytes: &str| {
        let limited = Command::new("prlimit")
            .args([format!("--pid={}", server.process.id()), format!("--fsize={bytes}:")])
            .status();
        assert!(limited.unwrap().success());
    };
    let before = table.roll(&table.gm, "public");
    limit_files_to("1");
    let refused =
        table.gm.send("POST", &table.url("rolls"), json!({"expression": "d6", "visibility": "public"}));
    assert_eq!((refused.refusal(), table.log(&table.gm)), ((507, "diskFull"), vec![before.clone()]));
    limit_files_to("unlimited");
    assert_eq!(vec![table.roll(&table.gm, "public"), before], table.log(&table.gm));
}
