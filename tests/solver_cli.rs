//! `cosweep board solve` and `cosweep board winrate`, as a script runs them.

#![cfg(test)]

use assert_cmd::{Command, assert::Assert};
use serde_json::{Value, json};

fn board(args: &str, input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cosweep"));
    command.arg("board").args(args.split(' ')).write_stdin(input).assert()
}

fn text(args: &str, input: &str) -> String {
    String::from_utf8(board(args, input).success().get_output().stdout.clone()).unwrap()
}

fn json(args: &str, input: &str) -> Value {
    serde_json::from_str(&text(&format!("{args} --json"), input)).unwrap()
}

fn assert_fails(args: &str, input: &str, status: i32, cause: &str) {
    let failure = board(args, input).code(status).stdout("");
    let message = String::from_utf8_lossy(&failure.get_output().stderr);
    assert!(message.contains(cause), "{message}");
}

#[test]
fn solve_gives_each_hidden_cell_its_chance_with_the_total_counted() {
    let risks = |mines| json(&format!("solve - --mines {mines}"), "E1EEE\n");
    assert_eq!(risks(1), json!({"risk": [[0.5, null, 0.5, 0.0, 0.0]], "exact": true}));
    assert_eq!(risks(2)["risk"], json!([[0.5, null, 0.5, 0.5, 0.5]]));
    assert_eq!(risks(3)["risk"], json!([[0.5, null, 0.5, 1.0, 1.0]]));
}

#[test]
fn solve_counts_the_files_mines_but_does_not_peek_at_them() {
    assert_eq!(json("solve -", "M1FEX")["risk"], json!([[0.5, null, 0.5, 0.0, null]]));
}

#[test]
fn solve_prints_a_table_and_what_to_do() {
    assert_eq!(
        text("solve - --mines 2", "1E1EE\n"),
        "    1  mine     1  safe  mine\n\n1 cell is certainly safe.\n"
    );
    assert!(
        text("solve - --mines 1", "E1E").ends_with("best guess is row 0, column 0, at 50.0%.\n")
    );
    assert!(text("solve -", "1M").ends_with("Every safe cell is open.\n"));
}

#[test]
fn solve_reads_a_position_as_people_save_it() {
    let clean = json("solve - --mines 1", "E1\nE1\n");
    assert_eq!(json("solve - --mines 1", "\u{feff}e,1\r\n.,1\r\n\r\n"), clean);
}

#[test]
fn solve_names_what_makes_a_position_impossible() {
    assert_fails("solve - --mines 2", "BBE\nBB4\n", 1, "row 1, column 2");
    assert_fails("solve - --mines 2", "E1E", 1, "check --mines 2");
    assert_fails("solve - --mines 18446744073709551615", "E1E", 1, "check --mines");
    assert_fails("solve -", "E1E", 1, "give the total with --mines");
    assert_fails("solve - --mines -1", "E1E", 2, "--mines");
}

#[test]
fn solve_says_when_its_answer_is_an_estimate() {
    let lattice = format!("{}E\n{}E\n", "EE".repeat(50), "E3".repeat(50)).repeat(50);
    let answer = board("solve - --mines 3400 --json", &lattice).success();
    let output = answer.get_output();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["exact"], false);
    assert!(String::from_utf8_lossy(&output.stderr).contains("estimated"));
}

#[test]
fn winrate_repeats_with_a_seed_and_wins_most_beginner_games() {
    let result = json("winrate --preset beginner --games 200 --seed 1", "");
    assert_eq!(result["games"], 200);
    assert!((185..200).contains(&result["wins"].as_u64().unwrap()), "{result}");
    assert_eq!(json("winrate --preset beginner --games 200 --seed 1", ""), result);
}

#[test]
fn winrate_wins_every_no_guess_board_and_gives_its_interval() {
    assert_eq!(
        text("winrate --preset expert --no-guess --games 20", ""),
        "won 20 of 20: 100.00% (95% interval 83.89% to 100.00%)\n"
    );
}

#[test]
fn winrate_refuses_what_it_cannot_measure() {
    assert_fails("winrate --games 0", "", 2, "--games");
    assert_fails("winrate --mode flags", "", 1, "only coop");
    assert_fails("winrate --preset world", "", 1, "at most 65536 cells");
    assert_fails("winrate --rows 9 --cols 9 --mines 75 --no-guess", "", 1, "guess");
}
