use rollwright_dice::{Expression, FaceList, Term, Throw};

use crate::rulesets::d6;

fn breakdown<'a>(throw: Throw<'a, impl Iterator<Item = Term<'a>> + Clone>, faces: &[i64]) -> String {
    let mut list = FaceList::new(faces);
    let roll = throw.roll(&mut list).unwrap();
    list.finish().unwrap();
    assert_eq!(throw.land(&mut FaceList::new(faces)).unwrap().total, roll.total);
    roll.breakdown
}

fn dice(text: &str) -> Expression {
    text.parse().unwrap()
}

#[test]
fn advantage_and_disadvantage_cancel_even_when_one_is_written() {
    assert_eq!(breakdown(dice("1d20").throw().disadvantage(true), &[9, 4]), "(4, dropped 9) = 4");
    assert_eq!(breakdown(dice("1d20").throw().advantage(true).disadvantage(true), &[9]), "9 = 9");
    assert_eq!(breakdown(dice("1d20 adv").throw().disadvantage(true), &[9]), "9 = 9");
    assert_eq!(breakdown(dice("3d20kh1").throw().advantage(true), &[9, 4, 5]), "(9, dropped 4, 5) = 9");
}

#[test]
fn a_critical_repeats_each_term_with_its_own_keep_and_not_what_is_added() {
    let (damage, hex) = (dice("2d6kh1+3"), dice("-1d4"));
    let throw = damage.throw().critical(true).plus([Term::Dice(&hex, "Hex"), Term::Number(-1, "")]);
    assert_eq!(breakdown(throw, &[6, 5, 1, 2, 4]), "(6, dropped 5) + (2, dropped 1) + 3 - 4[Hex] - 1 = 6");
}

#[test]
fn a_die_code_joins_a_pool_which_keeps_one_die() {
    let term = |text| Expression::parse_term(text, &d6(1, true)).unwrap();
    let (pool, wound, flat) = (term("2D+1"), term("-3D-2"), term("5"));
    assert_eq!(
        breakdown(pool.throw().plus([Term::Dice(&wound, "Wound")]), &[4]),
        "4 + 1 - 2[Wound] [Wound: -3D-2] = 3"
    );
    assert_eq!(breakdown(flat.throw().plus([Term::Dice(&pool, "")]), &[4, 2]), "5 + (4 + 2 + 1) = 12");
    assert_eq!((flat.constant(), pool.constant()), (Some(5), None));
}
