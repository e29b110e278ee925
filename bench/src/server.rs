//! Starting a server on loopback, watching what it uses, and talking to it cheaply.

use std::io::BufRead;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

pub struct Process {
    child: Child,
    pub address: String,
}

impl Process {
    /// The program must print its address on its first line.
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        let mut command = Command::new(program);
        let mut child =
            command.args(arguments).env("ROLLWRIGHT_LOG", "error").stdout(Stdio::piped()).spawn().unwrap();
        let greeting = std::io::BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: greeting.split_once("http://").unwrap().1.to_owned() }
    }

    pub fn rollwright(database: &str) -> Self {
        let binary = std::env::var("ROLLWRIGHT_BINARY").expect("ROLLWRIGHT_BINARY");
        Self::start(&binary, &["--listen", "127.0.0.1:0", "--database", database, "--no-rate-limit"])
    }

    fn fact(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
    }

    pub fn resident_kib(&self) -> f64 {
        let status = self.fact("status");
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .unwrap()
            .trim()
            .trim_end_matches(" kB")
            .parse()
            .unwrap()
    }

    /// User and system time, of all its threads.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.fact("stat");
        let ticks = stat
            .rsplit_once(") ")
            .unwrap()
            .1
            .split(' ')
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap());
        ticks.sum::<f64>() / 100.0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// One connection that is kept alive.
pub struct Http(BufReader<TcpStream>);

pub async fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

impl Http {
    pub async fn to(address: &str) -> Self {
        Self(BufReader::new(connect(address).await))
    }

    /// A `GET` if there is no body.
    pub async fn send(&mut self, token: &str, path: &str, body: &str) -> Vec<u8> {
        let (method, length) = (if body.is_empty() { "GET" } else { "POST" }, body.len());
        let head = format!(
            "{method} {path} HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer {token}\r\ncontent-length: {length}"
        );
        self.0.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await.unwrap();
        let (mut line, mut length) = (String::new(), 0);
        self.0.read_line(&mut line).await.unwrap();
        assert!(line.contains(" 200 "), "{path}: {line}");
        while line != "\r\n" {
            line.clear();
            assert!(self.0.read_line(&mut line).await.unwrap() > 0);
            length =
                line.strip_prefix("content-length: ").map_or(length, |value| value.trim().parse().unwrap());
        }
        let mut reply = vec![0; length];
        self.0.read_exact(&mut reply).await.unwrap();
        reply
    }

    pub async fn post(&mut self, token: &str, path: &str, body: Value) -> Value {
        serde_json::from_slice(&self.send(token, path, &body.to_string()).await).unwrap()
    }

    /// The GM's token, the campaign's path and its invite code.
    pub async fn new_campaign(&mut self) -> [String; 3] {
        let token = text(&self.post("", "/api/auth/guest", json!({})).await["token"]);
        let created = self.post(&token, "/api/campaigns", json!({"name": "Bench", "ruleset": "dnd5e"})).await;
        [token, format!("/api/campaigns/{}", text(&created["id"])), text(&created["inviteCode"])]
    }

    /// Seconds for one request.
    pub async fn timed(&mut self, token: &str, path: &str, body: &str) -> f64 {
        let start = Instant::now();
        self.send(token, path, body).await;
        start.elapsed().as_secs_f64()
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

pub fn percentile(mut samples: Vec<f64>, percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}

/// On the project's own disk, since the system's temporary folder may be in memory.
pub fn scratch_folder() -> tempfile::TempDir {
    tempfile::tempdir_in(concat!(env!("CARGO_MANIFEST_DIR"), "/target")).unwrap()
}
