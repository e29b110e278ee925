//! The first byte picks a ruleset and its options, and the rest is the text.

#![no_main]

use rollwright_dice::{Expression, FaceList, Options, Random, Ruleset};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, text)) = input.split_first() else { return };
    let (text, options) = (String::from_utf8_lossy(text), options(choice));
    match Expression::parse(&text, &options) {
        Ok(expression) => check(&expression, &options, choice),
        Err(error) => assert!(error.span().is_some_and(|span| span.end <= text.chars().count()), "{error:?}"),
    }
});

fn options(choice: u8) -> Options {
    let mut options =
        Options::new([Ruleset::Dnd5e, Ruleset::Rolemaster, Ruleset::D6][usize::from(choice % 3)]);
    match options.ruleset {
        Ruleset::Rolemaster => {
            (options.auto_retry, options.situational) = (Some(choice & 8 > 0), (choice / 16).into())
        }
        Ruleset::D6 => options.wild_dice = Some((choice / 64).into()),
        _ => {}
    }
    options
}

fn check(expression: &Expression, options: &Options, choice: u8) {
    let printed = expression.to_string();
    if printed.chars().count() <= 500 {
        assert_eq!(Expression::parse(&printed, options).as_ref(), Ok(expression), "{printed}");
    }
    let throw = expression.throw().advantage(choice & 16 > 0).critical(choice & 32 > 0);
    let mut generator = fastrand::Rng::with_seed(choice.into());
    let Ok(roll) = throw.roll(&mut Random::new(|| generator.u64(..))) else { return };
    let faces: Vec<i64> = roll.dice.iter().map(|die| die.face.into()).collect();
    assert_eq!(throw.land(&mut FaceList::new(&faces)).map(|landing| landing.total), Ok(roll.total));
    // Odds can take most of a second, so only small rolls get them.
    if faces.len() < 8
        && roll.dice.iter().all(|die| die.die.sides() <= 20)
        && let Ok(odds) = throw.odds()
    {
        assert!((odds.chance(|_| true) - 1.0).abs() < 1e-9 && odds.omitted() < 1e-12, "{printed}");
        assert!(
            odds.totals().iter().any(|(total, _)| *total == roll.total),
            "{printed} can't be {}",
            roll.total
        );
    }
}
