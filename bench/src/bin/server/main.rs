//! The server under load, against a bare socket.io room server; and with a long log.

mod load;

use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use load::{Figures, Protocol};
use rollwright_bench::server::{Http, Process, percentile, scratch_folder};
use rollwright_bench::{Verdict, duration};

const ROLL: &str = r#"{"expression": "1d20+5", "visibility": "public"}"#;

async fn measure(name: &str, protocol: Protocol, servers: &[Process]) -> Figures {
    let figures = tokio::task::LocalSet::new().run_until(load::measure(protocol, servers)).await;
    let Figures { kib_each, cpu_each, rolls_a_second, p99, faults } = figures;
    println!(
        "  {name:<26}{kib_each:>6.1} KiB{:>11}{rolls_a_second:>9.0}{:>10}{faults:>8}",
        duration(cpu_each),
        duration(p99)
    );
    figures
}

/// The p99 of writing a page and syncing it, one a millisecond, since that is the percentile it is added to.
fn disk_sync(folder: &Path) -> f64 {
    let mut file = std::fs::File::create(folder.join("probe")).unwrap();
    let sample = |_| {
        std::thread::sleep(Duration::from_millis(1));
        let start = Instant::now();
        file.write_all(&[1; 4096]).and_then(|()| file.sync_all()).unwrap();
        start.elapsed().as_secs_f64()
    };
    percentile((0..1000).map(sample).collect(), 99)
}

/// The median seconds for the newest page and for one roll, with a short log and with a long one.
async fn log_lengths(folder: &Path) -> [[f64; 2]; 2] {
    let mut sides = Vec::new();
    for count in ["1000", "1000000"] {
        let database = folder.join(count).to_str().unwrap().to_owned();
        let server = Process::rollwright(&database);
        let mut http = Http::to(&server.address).await;
        let [token, campaign, _] = http.new_campaign().await;
        http.send(&token, &format!("{campaign}/rolls"), ROLL).await;
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/fill_log.py");
        assert!(Command::new("python3").args([script, &database, count]).status().unwrap().success());
        sides.push((server, http, token, campaign, [Vec::new(), Vec::new()]));
    }
    for _ in 0..200 {
        for (_, http, token, campaign, [pages, rolls]) in &mut sides {
            pages.push(http.timed(token, &format!("{campaign}/log"), "").await);
            rolls.push(http.timed(token, &format!("{campaign}/rolls"), ROLL).await);
        }
    }
    [0, 1].map(|side| sides[side].4.clone().map(|samples| percentile(samples, 50)))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let (folder, mut verdict) = (scratch_folder(), Verdict::default());
    println!("1,000 tables of 5 connections    memory   CPU/roll  rolls/s       p99  faults");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/baseline/server.js");
    let node =
        measure("socket.io, storing nothing", Protocol::SocketIo, &[Process::start("node", &[script])]).await;
    let database = folder.path().join("table.db");
    let ours = measure(
        "Rollwright on SQLite",
        Protocol::Rollwright,
        &[Process::rollwright(database.to_str().unwrap())],
    )
    .await;
    let mut faults = ours.faults;
    if let Ok(cluster) = std::env::var("ROLLWRIGHT_TEST_POSTGRES") {
        for (name, count) in [("one server on PostgreSQL", 1), ("two servers on PostgreSQL", 2)] {
            let servers: Vec<_> =
                (0..count).map(|_| Process::rollwright(&format!("{cluster}/postgres"))).collect();
            faults += measure(name, Protocol::Rollwright, &servers).await.faults;
        }
    }
    let (memory, cpu, sync) =
        (ours.kib_each / node.kib_each, ours.cpu_each / node.cpu_each, disk_sync(folder.path()));
    println!("Targets");
    verdict.report(
        format!("memory for each connection: {memory:.2} of the baseline's (at most 0.33)"),
        memory <= 1.0 / 3.0,
    );
    verdict.report(format!("CPU for each roll: {cpu:.2} of the baseline's (at most 1)"), cpu <= 1.0);
    verdict.report(format!("lost, repeated or reordered: {faults} (none)"), faults == 0);
    let allowed = 3.0 * node.p99 + 2.0 * sync;
    verdict.report(
        format!(
            "p99: {} (at most {}, with syncs of {})",
            duration(ours.p99),
            duration(allowed),
            duration(sync)
        ),
        ours.p99 <= allowed,
    );
    let [short, long] = log_lengths(folder.path()).await;
    for (what, (short, long)) in ["newest log page", "one roll"].into_iter().zip(short.into_iter().zip(long))
    {
        let line = format!(
            "{what}: {} with 1,000 entries, {} with 1,000,000 (at most 2 times)",
            duration(short),
            duration(long)
        );
        verdict.report(line, long <= 2.0 * short);
    }
    verdict.exit_code()
}
