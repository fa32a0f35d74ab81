use serde_json::json;

use super::*;

#[test]
fn plus_prints_the_order_alone_on_the_first_line() {
    let plus = |file: &str| printed(board("plus -").write_stdin(file));
    assert_eq!(plus(r#"{"n":5,"mines":[[4,2]]}"#).lines().next(), Some("2"));
    assert_eq!(plus("MEM\nEEE\nMEM"), "2\ncentred on row 1, column 1\n");
    assert_eq!(plus("M"), "0\nevery cell is a mine\n");
}

#[test]
fn plus_takes_a_mine_list_far_too_large_for_a_grid() {
    let mines: Vec<_> = (4_995_000..5_005_000).map(|at| [at, at]).collect();
    let file = json!({"n": 10_000_000, "mines": mines}).to_string();
    // The best centre is in the last row and column before the mines, or the first after them.
    assert_eq!(printed_json(board("plus - --json").write_stdin(file))["order"], 4_995_000);
}

#[test]
fn stats_prints_a_table_or_json() {
    let file = "MEEEE\nEEEEE\nMEEEM";
    let table = "size          3 rows x 5 columns\n\
                 mines         3\n\
                 3BV           2\n\
                 openings      1\n\
                 largest plus  order 2, centred on row 1, column 1\n";
    assert_eq!(printed(board("stats -").write_stdin(file)), table);
    let plus = json!({"order": 2, "row": 1, "col": 1});
    assert_eq!(
        printed_json(board("stats - --json").write_stdin(file)),
        json!({"rows": 3, "cols": 5, "mines": 3, "three_bv": 2, "openings": 1, "largest_plus": plus})
    );
}

#[test]
fn a_flag_counts_as_safe_and_a_note_says_so() {
    let note = "cosweep: note: F counts as a safe cell; write M where it is a mine\n";
    let plus = "2\ncentred on row 1, column 1\n";
    board("plus -").write_stdin("MEM\nEFE\nMEM").assert().success().stdout(plus).stderr(note);
}
