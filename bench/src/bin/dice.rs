//! Rolling, against the tyche crate.

use std::hint::black_box;
use std::process::ExitCode;

use rollwright_bench::{Verdict, time_both};
use rollwright_dice::{Expression, Random};
use tyche::dice::roller::FastRand;
use tyche::expr::Describe;

/// As we write each, and as tyche does.
const CASES: [(&str, &str); 6] = [
    ("1d20+5", "1d20+5"),
    ("2d20kh1+7", "2d20kh1+7"),
    ("4d6kh3", "4d6kh3"),
    ("8d6", "8d6"),
    ("10d10!", "10d10x"),
    ("100d6", "100d6"),
];

fn main() -> ExitCode {
    let (mut verdict, mut generator, mut peer) =
        (Verdict::default(), fastrand::Rng::with_seed(1), FastRand::with_seed(1));
    let mut dice = Random::new(|| generator.u64(..));

    println!("Parse, roll and write the breakdown (target: 2 times as fast)");
    for (text, peer_text) in CASES {
        let (ours, theirs) = time_both(
            || black_box(text).parse::<Expression>().unwrap().roll(&mut dice).unwrap(),
            || {
                let expression: tyche::Expr = black_box(peer_text).parse().unwrap();
                let rolled = expression.eval(&mut peer).unwrap();
                (rolled.calc().unwrap(), rolled.describe(None))
            },
        );
        verdict.race(text, ours, ("tyche", theirs), 2.0);
    }

    println!("Roll a parsed expression for its total (target: 2 times as fast)");
    for (text, peer_text) in CASES {
        let (expression, peer_expression): (Expression, tyche::Expr) =
            (text.parse().unwrap(), peer_text.parse().unwrap());
        let (ours, theirs) = time_both(
            || black_box(&expression).total(&mut dice).unwrap(),
            || black_box(&peer_expression).eval(&mut peer).unwrap().calc().unwrap(),
        );
        verdict.race(text, ours, ("tyche", theirs), 2.0);
    }
    verdict.exit_code()
}
