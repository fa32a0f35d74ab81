use serde_json::json;

use super::*;

fn mines_of(grid: &str) -> Vec<[usize; 2]> {
    let rows = grid.lines().enumerate();
    rows.flat_map(|(row, line)| line.match_indices('M').map(move |(col, _)| [row, col])).collect()
}

#[test]
fn the_default_is_a_fresh_intermediate_board() {
    let grid = printed(&mut board("new"));
    assert_eq!(grid.replace('M', "E"), format!("{}\n", "E".repeat(16)).repeat(16));
    assert_eq!(mines_of(&grid).len(), 40);
    assert_ne!(printed(&mut board("new")), grid);
}

#[test]
fn the_first_reveal_is_clear_and_is_the_centre_unless_given() {
    let new = |more| printed(&mut board(&format!("new --rows 5 --cols 5 {more}")));
    assert_eq!(new("--mines 16"), "MMMMM\nMEEEM\nMEEEM\nMEEEM\nMMMMM\n");
    assert_eq!(new("--mines 21 --first 0,4"), "MMMEE\nMMMEE\nMMMMM\nMMMMM\nMMMMM\n");
    assert_eq!(new("--mines 24 --first 1,0"), "MMMMM\nEMMMM\nMMMMM\nMMMMM\nMMMMM\n");
}

#[test]
fn a_seed_names_the_same_series_for_ever() {
    let series = printed(&mut board("new --rows 4 --cols 8 --mines 6 --seed 7 --count 2"));
    let game = "EMMEEMEE\nMMEEEEEE\nEEEEEEEE\nEEEEEEEM\n";
    let rematch = "EEEEEEME\nMEEEEEEE\nMMEEEEEM\nMEEEEEEE\n";
    assert_eq!(series, format!("{game}\n{rematch}"));
}

#[test]
fn json_lists_the_mines_of_the_same_boards_one_to_a_line() {
    let series = "new --preset expert --seed -3 --count 3";
    let (grids, lists) = (printed(&mut board(series)), printed(board(series).arg("--json")));
    let as_list = |grid| json!({"rows": 16, "cols": 30, "mines": mines_of(grid)});
    let expected: Vec<_> = grids.split("\n\n").map(as_list).collect();
    let lists = lists.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    assert_eq!((expected.len(), lists.collect()), (3, expected));
}

#[test]
fn a_huge_board_prints_as_a_mine_list_alone() {
    let huge = "new --rows 1000000000 --cols 1000000 --mines 50";
    refused(&mut board(huge), 1, "without --json");
    let list = printed(board(huge).arg("--json"));
    let stats = printed_json(board("stats - --json").write_stdin(list));
    assert_eq!([&stats["rows"], &stats["mines"]], [1_000_000_000, 50]);
    refused(&mut board("new --preset world --json"), 1, "can be played but not printed");
}

#[test]
fn a_board_file_gives_its_size_and_mines() {
    assert_eq!(printed(board("new --board -").write_stdin(EXAMPLE_CLICKED)), EXAMPLE);
}

#[test]
fn impossible_settings_are_refused_with_what_is_allowed() {
    refused(&mut board("new --rows 3 --cols 3 --mines 9"), 2, "mines must be 0 to 8");
    refused(&mut board("new --rows 0"), 2, "rows must be 1 to 1000000000");
    refused(&mut board("new --first 3"), 2, "such as 0,5");
    refused(&mut board("new --first -1,3"), 1, "the first reveal at row -1, column 3 is off");
}

#[test]
fn no_guess_never_passes_off_an_ordinary_board() {
    // The first reveal shows a 1, and nothing tells its three neighbours apart.
    let hopeless = "new --rows 2 --cols 2 --mines 1 --no-guess";
    refused(&mut board(hopeless), 1, "no board without guesses");
}
