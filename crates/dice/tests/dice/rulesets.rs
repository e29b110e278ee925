use rollwright_dice::{ErrorKind, Expression, Flag, Options, Outcome, Ruleset};

use crate::{kept, roll, roll_with, try_roll};

pub fn rolemaster(situational: i64, retry: bool) -> Options {
    let mut options = Options::new(Ruleset::Rolemaster);
    (options.situational, options.auto_retry) = (situational, Some(retry));
    options
}

pub fn d6(wild_dice: i64, fumble: bool) -> Options {
    let mut options = Options::new(Ruleset::D6);
    (options.wild_dice, options.allow_fumble) = (Some(wild_dice), Some(fumble));
    options
}

#[test]
fn a_kept_natural_is_flagged_in_5e_alone() {
    assert_eq!(roll("1d20+1", &[20]).flags, [Flag::Natural20]);
    assert_eq!(roll("2d20kl1", &[20, 1]).flags, [Flag::Natural1]);
    assert_eq!(roll("2d20", &[20, 20]).flags, []);
    assert_eq!(roll_with("1d20", &d6(1, true), &[20]).flags, []);
}

#[test]
fn open_ended_breakdowns() {
    for (text, situational, faces, breakdown) in [
        ("d100!+30", 0, &[95][..], "95+30=125"),
        ("d100!+30", -5, &[96, 100, 3], "96+100+3+30-5=224"),
        ("1d%!-10", 0, &[6], "6-10=-4"),
        ("d100!+30", 10, &[2, 96, 4], "(02) -96 -4 +30 +10 = -58"),
        ("d100!*2", 0, &[97, 1], "(97+1)*2=196"),
        ("2d10+8", 7, &[10, 1], "10+1+8+7=26"),
    ] {
        assert_eq!(roll_with(text, &rolemaster(situational, false), faces).breakdown, breakdown);
    }
    assert_eq!(roll_with("d100!", &rolemaster(0, false), &[66]).flags, [Flag::Unmodified(66)]);
    assert_eq!(roll_with("d100+1", &rolemaster(0, true), &[80]).outcome, None);
    assert_eq!(Expression::parse("2d100!", &rolemaster(0, false)).unwrap().notes().len(), 1);
}

#[test]
fn the_retry_band_counts_both_modifiers_and_the_second_attempt_is_final() {
    for (faces, total) in
        [(&[45][..], 75), (&[46, 50], 85), (&[60, 10], 45), (&[61, 10], 50), (&[80, 50], 90), (&[81], 111)]
    {
        assert_eq!(roll_with("d100!+20", &rolemaster(10, true), faces).total, total, "{faces:?}");
    }
    let retried = roll_with("d100!+20", &rolemaster(10, true), &[70, 3, 40]);
    assert_eq!(retried.breakdown, "70+20+10=100; retry(+10): (03) -40 +20 +10 = -7; final=3");
    assert_eq!(retried.summary(), "70 | open-ended | retry +10");
    assert_eq!(
        retried.dice[2].title(),
        "Roll 40, step 2, retry attempt 2, Rolemaster open-ended low, subtracted"
    );
}

#[test]
fn outcomes_change_at_their_edges() {
    for last in [-26, 4, 75, 90, 110, 175] {
        assert!(
            Outcome::of(last - 1) == Outcome::of(last) && Outcome::of(last) < Outcome::of(last + 1),
            "{last}"
        );
    }
}

#[test]
fn wild_dice() {
    assert_eq!(roll_with("3D+1", &d6(1, true), &[6, 6, 1, 2, 3]).breakdown, "6 + 6 + 1 + 2 + 3 + 1 = 19");
    assert_eq!(roll_with("5d -2D+1[aim] >= 9 shot", &d6(0, true), &[6, 1, 1]).success, Some(true));
    assert_eq!(roll_with("2D", &d6(1, false), &[1, 4]).total, 5);
    let fumbled = roll_with("5D", &d6(2, true), &[1, 1, 4, 2, 6]);
    assert_eq!((fumbled.total, kept(&fumbled)), (2, vec![false, false, false, true, false]));
    assert_eq!((fumbled.summary().as_str(), &fumbled.flags[..]), ("2 | wild 1", &[Flag::WildFumble][..]));
    assert_eq!(roll_with("2D+2", &d6(2, true), &[1, 1]).total, 2);
}

#[test]
fn a_die_code_stands_alone() {
    for text in ["2D-2D", "2D*2", "(2D)", "2D+1d6", "3Dkh1", "2D!", "2D+0.5", "2D aim 1D"] {
        assert!(Expression::parse(text, &d6(0, true)).is_err(), "{text}");
    }
    assert!(Expression::parse("2d6", &d6(1, true)).unwrap().notes()[0].contains("no wild die"));
    assert_eq!(Expression::parse("2d6!", &d6(1, true)).unwrap().notes().len(), 1);
    assert!(Expression::parse("1d6!", &d6(1, true)).unwrap().notes().is_empty());
}

#[test]
fn options_are_refused_out_of_range_and_in_other_rulesets() {
    let moved = |mut options: Options, ruleset| {
        options.ruleset = ruleset;
        options
    };
    let mut wide_fumble = rolemaster(0, false);
    wide_fumble.fumble_range = Some(96);
    let elsewhere = [moved(rolemaster(0, true), Ruleset::D6), moved(d6(1, true), Ruleset::Dnd5e)];
    for options in [rolemaster(-1001, false), wide_fumble, d6(-1, true), d6(3, true)].iter().chain(&elsewhere)
    {
        assert_eq!(try_roll("2D", options, &[]).unwrap_err().kind(), ErrorKind::Options, "{options:?}");
    }
}
