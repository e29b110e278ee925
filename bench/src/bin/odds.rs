//! Computing odds, against Icepool; and the time and memory of the hardest expressions.

use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::Instant;

use rollwright_bench::{Verdict, duration, peak_memory, time};
use rollwright_dice::{Expression, Odds, Options, Ruleset};

const CASES: [&str; 5] = ["100d6", "20d20kh10", "50d10kh25", "10d10!", "d100!+50"];
const HARDEST: [&str; 16] = [
    "1000d1000000",
    "1000d1000",
    "2d1000000",
    "2d1000000kh1",
    "1000d100kh500",
    "1000d6dl1",
    "1000d1000kh3",
    "1000d6!kh10",
    "100d6ro1!pdl1",
    "1000d100!>=2",
    "1d1000000!>=2",
    "d1400/d1400",
    "d1400*d1400+d6",
    "500d1000ro1+500d999ro1",
    "{d50,d51,d52,d53,d54,d55,d56,d57,d58,d59,d60,d61,d62,d63,d64,d65,d66,d67}kh9",
    "max(d1000000/7,max(d1000000/3,max(d1000000/11,d1000000/13)))",
];

fn odds(text: &str) -> Odds {
    let mut options = Options::default();
    if text.starts_with("d100!") {
        (options.ruleset, options.auto_retry) = (Ruleset::Rolemaster, Some(true));
    }
    Expression::parse(text, &options).unwrap().odds().unwrap()
}

/// How many explosions in a row we follow, read off the highest total of one die.
fn depth(case: &str) -> i64 {
    let highest = |text| odds(text).totals().last().unwrap().0;
    match case {
        "10d10!" => highest("1d10!") / 10,
        "d100!+50" => highest("d100!") / 100,
        _ => 0,
    }
}

/// Seconds, and the mean. Each run is a new process, so that Icepool's caches are cold.
fn icepool(python: &str, case: &str) -> (f64, f64) {
    let run = || {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/icepool_odds.py");
        let output = Command::new(python).args([script, case, &depth(case).to_string()]).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        let (seconds, mean) = said.trim().split_once(' ').expect("Icepool failed");
        (seconds.parse().unwrap(), mean.parse().unwrap())
    };
    (0..3).map(|_| run()).min_by(|a: &(f64, f64), b| a.0.total_cmp(&b.0)).unwrap()
}

fn main() -> ExitCode {
    let python = std::env::args().nth(1).expect("the path of a Python that has icepool");
    let mut verdict = Verdict::default();
    println!("Parse and compute the whole distribution (target: 100 times as fast)");
    for case in CASES {
        let (theirs, mean) = icepool(&python, case);
        assert!((odds(case).mean() - mean).abs() < 1e-6, "{case}: the two sides computed different things");
        verdict.race(case, time(|| odds(black_box(case))), ("icepool", theirs), 100.0);
    }
    println!("The hardest expressions found (target: under a second and 256 MiB)");
    for text in HARDEST {
        let start = Instant::now();
        let answer = text.parse::<Expression>().unwrap().odds().map_or("refused", |_| "answered");
        let seconds = start.elapsed().as_secs_f64();
        verdict.report(format!("{text:<28.28} {answer:<9} {:>9}", duration(seconds)), seconds < 1.0);
    }
    verdict.report(format!("peak memory {:.0} MiB", peak_memory()), peak_memory() < 256.0);
    verdict.exit_code()
}
