mod faces;
mod notation;
mod odds;
mod rulesets;
mod throws;

use rollwright_dice::{Error, Expression, FaceList, Options, Roll};

fn try_roll(text: &str, options: &Options, faces: &[i64]) -> Result<Roll, Error> {
    let expression = Expression::parse(text, options)?;
    let mut list = FaceList::new(faces);
    let roll = expression.roll(&mut list)?;
    list.finish()?;
    assert_eq!(
        expression.total(&mut FaceList::new(faces)),
        Ok(roll.total),
        "{text}: the two routes disagree"
    );
    assert_eq!(
        Expression::parse(&expression.to_string(), options),
        Ok(expression),
        "{text} doesn't read back"
    );
    Ok(roll)
}

fn roll_with(text: &str, options: &Options, faces: &[i64]) -> Roll {
    try_roll(text, options, faces).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn roll(text: &str, faces: &[i64]) -> Roll {
    roll_with(text, &Options::default(), faces)
}

fn kept(roll: &Roll) -> Vec<bool> {
    roll.dice.iter().map(|die| die.kept).collect()
}
