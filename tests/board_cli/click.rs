use serde_json::json;

use super::*;

#[test]
fn every_format_gives_the_same_board_after_a_click() {
    let files: [&[u8]; 6] = [
        EXAMPLE.as_bytes(),
        b"# a comment\r\n.....\r\n..*..\r\n.....\r\n.....",
        b"\xef\xbb\xbfe,e,e,e,e\r\ne,e,m,e,e\r\ne,e,e,e,e\r\ne,e,e,e,e\r\n,,,,\r\n",
        br#"["EEEEE", "EEMEE", "EEEEE", "EEEEE"]"#,
        br#"{"rows":4,"cols":5,"mines":[[1,2]]}"#,
        &[5, 4, 0, 1, 2, 1],
    ];
    for file in files {
        assert_eq!(printed(board("click - 3 0").write_stdin(file)), EXAMPLE_CLICKED);
    }
}

#[test]
fn a_clicked_mine_goes_off_and_an_open_cell_stays_as_it_is() {
    let after = |click| printed(board(click).write_stdin(EXAMPLE_CLICKED));
    assert_eq!(after("click - 1 2"), "B1E1B\nB1X1B\nB111B\nBBBBB\n");
    assert_eq!(after("click - 0 0"), EXAMPLE_CLICKED);
}

#[test]
fn json_is_arrays_of_one_character_strings() {
    let after = printed_json(board("click - 0 0 --json").write_stdin("EEM\nEEE"));
    assert_eq!(after, json!([["B", "1", "M"], ["B", "1", "E"]]));
}

#[test]
fn a_click_off_the_board_is_named_with_the_range() {
    let range = "is off the board of 4 x 5: rows go from 0 to 3 and columns from 0 to 4";
    for (row, col) in [(4, 0), (0, 5), (-1, 0), (0, 1i64 << 32)] {
        let expected = format!("the click at row {row}, column {col} {range}");
        refused(board(&format!("click - {row} {col}")).write_stdin(EXAMPLE), 1, &expected);
    }
}
