use std::process::Command;

use serde_json::Value;

use crate::server::BINARY;

/// The exit status, standard output and standard error.
pub fn run(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(BINARY).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn expressions_modifiers_and_faces_may_start_with_a_minus() {
    assert_eq!(run(&["roll", "-1d4", "--faces", "3"]).1, "-3 = -3\n");
    assert_eq!(run(&["roll", "2dF", "--faces", "-1,1"]).1, "-1 + 1 = 0\n");
    let (_, line, _) =
        run(&["roll", "d100!+50", "--ruleset", "rolemaster", "--modifier", "-15", "--faces", "60"]);
    assert_eq!(line, "60+50-15=95  (Near success)\n");
}

#[test]
fn a_seed_repeats_its_rolls_a_line_each() {
    let seeded = |seed| run(&["roll", "1d1000000", "--seed", seed, "--times", "3", "--json"]).1;
    assert!(seeded("1") == seeded("1") && seeded("1") != seeded("2"));
    let rolls: Vec<Value> = seeded("1").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rolls.len() == 3 && rolls.iter().all(|roll| roll["total"] == roll["dice"][0]["face"]));
}

#[test]
fn bad_input_points_at_its_place_and_prints_no_result() {
    let message = "error: No face of a d6 would explode here.\n  2d6x10\n     ^^^\nhint: To multiply, write `2d6*10`.\n";
    assert_eq!(run(&["roll", "2d6x10"]), (2, String::new(), message.into()));
    let (status, output, _) = run(&["roll", "1d6", "--times", "2", "--faces", "4,9"]);
    assert_eq!((status, output.as_str()), (2, ""));
}

#[test]
fn every_command_has_examples_in_its_help_and_those_of_dice_work() {
    for command in ["", "serve", "roll", "odds", "backup", "recover", "completions"] {
        let (_, help, _) = run(&command.split_whitespace().chain(["--help"]).collect::<Vec<_>>());
        let (_, examples) = help.split_once("Examples:\n").expect(command);
        assert!(examples.lines().all(|line| line.starts_with(&format!("  rollwright {command}"))), "{help}");
        for example in examples.lines().filter(|_| matches!(command, "roll" | "odds")) {
            let quoted = example.split(['"', '\'']).enumerate();
            let words =
                quoted.flat_map(
                    |(place, part)| {
                        if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                    },
                );
            assert_eq!(run(&words.skip(1).collect::<Vec<_>>()).0, 0, "{example}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (status, script, _) = run(&["completions", shell]);
        assert!(status == 0 && script.contains("recover") && script.contains("fumble-range"), "{shell}");
    }
}
