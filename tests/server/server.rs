//! A real server on a free loopback port, with a database of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::client::Client;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rollwright");
pub const PASSWORD: &str = "seven silver spoons";

pub struct Server {
    pub folder: TempDir,
    pub database: String,
    pub address: String,
    pub process: Child,
    flags: Vec<String>,
}

impl Server {
    pub fn start() -> Self {
        Self::with_flags(&["--no-rate-limit"])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let database = crate::postgres::new_database(&folder);
        Self::on(folder, database, flags)
    }

    /// For what is about the file, whichever database the other tests use.
    pub fn on_sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        let database = folder.path().join("table.db").to_str().unwrap().to_owned();
        Self::on(folder, database, &["--no-rate-limit"])
    }

    pub fn on(folder: TempDir, database: String, flags: &[&str]) -> Self {
        let flags: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
        let (process, address) = spawn(&folder, &database, "127.0.0.1:0", &flags);
        Self { folder, database, address, process, flags }
    }

    pub fn kill(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }

    pub fn kill_and_restart(&mut self) {
        self.kill();
        (self.process, self.address) = spawn(&self.folder, &self.database, &self.address, &self.flags);
    }

    /// Gives the copy's path.
    pub fn back_up(&self, name: &str) -> String {
        let copy = self.folder.path().join(name).to_str().unwrap().to_owned();
        assert!(
            Command::new(BINARY)
                .args(["backup", &copy, "--database", &self.database])
                .output()
                .unwrap()
                .status
                .success()
        );
        copy
    }

    pub fn output(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("server.log")).unwrap()
    }

    pub fn visitor(&self) -> Client {
        Client::new(&self.address)
    }

    pub fn register(&self, username: &str) -> Client {
        self.visitor().sign_in("/api/auth/register", json!({"username": username, "password": PASSWORD}))
    }

    pub fn table(&self, ruleset: &str) -> Table {
        Table::new(
            self.visitor().sign_in("/api/auth/guest", json!({})),
            json!({"ruleset": ruleset, "content": "fight"}),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(folder: &TempDir, database: &str, listen: &str, flags: &[String]) -> (Child, String) {
    let log = folder.path().join("server.log");
    let mut command = Command::new(BINARY);
    command.args(["--listen", listen, "--database", database]).args(flags).stdout(Stdio::piped());
    let mut process =
        command.stderr(File::options().create(true).append(true).open(&log).unwrap()).spawn().unwrap();
    let greeting = BufReader::new(process.stdout.take().unwrap())
        .lines()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    match greeting.split_once("http://") {
        Some((_, address)) => (process, address.to_owned()),
        None => panic!("the server ended with {:?}: {:?}", process.wait(), std::fs::read_to_string(log)),
    }
}

/// A campaign with one encounter.
#[derive(Clone)]
pub struct Table {
    pub gm: Client,
    pub path: String,
    pub invite: String,
    pub fight: String,
}

impl Table {
    pub fn new(gm: Client, mut fields: serde_json::Value) -> Self {
        fields["name"] = json!("The Fen");
        let created = gm.post("/api/campaigns", fields);
        let path = crate::client::at("campaigns", &created);
        let fight = format!("/api/encounters/{}", gm.get(&path)["currentEncounterId"].as_str().unwrap());
        Self { gm, path, invite: format!("/api/invites/{}", created["inviteCode"].as_str().unwrap()), fight }
    }

    pub fn url(&self, rest: &str) -> String {
        format!("{}/{rest}", self.path)
    }

    pub fn player(&self, name: &str) -> Client {
        self.gm.anonymous().sign_in(&format!("{}/join", self.invite), json!({"name": name}))
    }

    pub fn seat_of(&self, member: &Client) -> serde_json::Value {
        member.get(&self.path)["me"].clone()
    }

    /// 20 hit points and defense 12.
    pub fn character(&self, owner: &Client, name: &str) -> serde_json::Value {
        owner.post(&self.url("characters"), json!({"name": name, "stats": {"maxHp": 20, "defense": 12}}))
    }

    /// The path of a skill on a new character.
    pub fn skill(&self, owner: &Client, skill: serde_json::Value) -> String {
        let character = crate::client::at("characters", &self.character(owner, "Ada"));
        crate::client::at("skills", &owner.post(&format!("{character}/skills"), skill))
    }

    pub fn roll(&self, by: &Client, visibility: &str) -> serde_json::Value {
        by.post(&self.url("rolls"), json!({"expression": "1d1000000", "visibility": visibility}))
    }

    pub fn command(&self, command: serde_json::Value) -> serde_json::Value {
        self.gm.post(&format!("{}/commands", self.fight), command)
    }

    /// The code of a refusal by the rules.
    pub fn refusal(&self, command: serde_json::Value) -> String {
        let reply = self.gm.send("POST", &format!("{}/commands", self.fight), command);
        assert_eq!(reply.status, 409, "{reply:?}");
        reply.refusal().1.to_owned()
    }

    /// Newest first.
    pub fn log(&self, reader: &Client) -> Vec<serde_json::Value> {
        let mut entries: Vec<serde_json::Value> = Vec::new();
        loop {
            let before = entries.last().map_or(String::new(), |oldest| format!("&before={}", oldest["seq"]));
            match reader.get(&self.url(&format!("log?limit=200{before}")))["entries"].as_array().unwrap() {
                page if page.is_empty() => return entries,
                page => entries.extend(page.clone()),
            }
        }
    }
}
