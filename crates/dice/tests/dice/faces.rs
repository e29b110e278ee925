use rollwright_dice::{ErrorKind, Expression, Options, Random};

use crate::try_roll;

#[test]
fn a_wrong_list_names_the_die() {
    for (text, faces, words) in [
        ("1d20+1d4", &[3][..], "die 2, a d4"),
        ("1d6!", &[6], "d6 (extra die)"),
        ("1d20+1d4", &[3, 5], "Die 2, a d4, has no face 5"),
        ("1dF", &[2], "-1 to 1"),
        ("1d8", &[3, 3], "ends with die 1, a d8"),
        ("4", &[3], "no die is rolled"),
    ] {
        let error = try_roll(text, &Options::default(), faces).unwrap_err();
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
    let missing = try_roll("2d12", &Options::default(), &[1]).unwrap_err();
    assert!(matches!(missing.kind(), ErrorKind::MissingFace(die) if die.highest() == 12));
}

#[test]
fn a_word_that_would_favour_low_faces_is_drawn_again() {
    let mut words = [0, u64::MAX].into_iter();
    let mut dice = Random::new(|| words.next().unwrap());
    assert_eq!("1d6".parse::<Expression>().unwrap().total(&mut dice), Ok(6));
}

#[test]
fn dice_drawn_together_are_fair() {
    let mut generator = fastrand::Rng::with_seed(1);
    let mut dice = Random::new(|| generator.u64(..));
    for (count, sides) in [(50.0, 6.0), (20.0, 12.0), (30.0, 20.0), (9.0, 100.0), (3.0, 1e6)] {
        let expression: Expression = format!("{count}d{sides}").parse().unwrap();
        let (mean, variance): (f64, f64) =
            (count * (sides + 1.0) / 2.0, count * (sides * sides - 1.0) / 12.0);
        let scores: Vec<_> = (0..10_000)
            .map(|_| (expression.total(&mut dice).unwrap() as f64 - mean) / variance.sqrt())
            .collect();
        assert!((scores.iter().sum::<f64>() / 1e4).abs() < 0.04, "{expression}");
        assert!((scores.iter().map(|z| z * z).sum::<f64>() / 1e4 - 1.0).abs() < 0.06, "{expression}");
    }
}
