//! Counts allocations while rolling for totals. It is apart from the timings, which counting would distort.

use std::alloc::System;
use std::hint::black_box;
use std::process::ExitCode;

use rollwright_bench::Verdict;
use rollwright_dice::{Expression, Random};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static COUNTED: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() -> ExitCode {
    let (mut verdict, mut generator) = (Verdict::default(), fastrand::Rng::with_seed(1));
    let mut dice = Random::new(|| generator.u64(..));
    println!("Allocations in 100,000 totals, after the first (target: none)");
    for text in ["1d20+5", "2d20kh1+7", "4d6kh3", "8d6", "10d10!", "100d6", "9d6kh4", "{1d8!,1d6!}kh1"] {
        let expression: Expression = text.parse().unwrap();
        expression.total(&mut dice).unwrap();
        let region = Region::new(COUNTED);
        black_box((0..100_000).map(|_| expression.total(&mut dice).unwrap()).sum::<i64>());
        let count = region.change().allocations + region.change().reallocations;
        verdict.report(format!("{text:<20} {count}"), count == 0);
    }
    verdict.exit_code()
}
