//! The examples in the manual, run as written.

use serde_json::Value;

use crate::cli::run;

const DICE: &str = include_str!("../../docs/dice.md");

/// The rows of every table with these headings, without their backticks.
fn rows(headings: &str) -> Vec<Vec<&'static str>> {
    let tables = DICE.split("\n\n").filter(|block| block.starts_with(headings));
    let cells =
        |row: &'static str| row.split('|').skip(1).map(|cell| cell.trim().trim_matches('`')).collect();
    let rows: Vec<_> = tables.flat_map(|table| table.lines().skip(2)).map(cells).collect();
    assert!(!rows.is_empty(), "no table starts with {headings}");
    rows
}

fn breakdown(expression: &str, options: &str, faces: &str) -> Value {
    let mut arguments = vec!["roll", expression, "--json", "--faces", faces];
    arguments.extend(options.split_whitespace());
    let (_, output, error) = run(&arguments);
    serde_json::from_str::<Value>(&output).expect(&error)["breakdown"].take()
}

#[test]
fn rolls_come_out_as_shown() {
    for row in rows("| To | Write | Faces | Result |") {
        assert_eq!(breakdown(row[1], "", row[2]), row[3]);
    }
    for (ruleset, heading) in [("rolemaster", "| Skill |"), ("d6", "| Code |")] {
        for row in rows(heading) {
            assert_eq!(breakdown(row[0], &format!("--ruleset {ruleset} {}", row[1]), row[2]), row[3]);
        }
    }
}

#[test]
fn what_is_refused_can_be_written_as_advised() {
    for row in rows("| Refused |") {
        assert_eq!((run(&["roll", row[0]]).0, run(&["roll", row[2]]).0), (2, 0), "{row:?}");
    }
}

#[test]
fn the_chart_is_drawn_as_shown() {
    let (_, example) = DICE.split_once("$ rollwright ").unwrap();
    let (command, shown) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
    assert_eq!(run(&command.split(' ').collect::<Vec<_>>()).1, shown);
}
