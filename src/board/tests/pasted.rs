//! Boards as people paste them, from pages, programs and other games.

use super::{files::read, *};
use crate::board::{BoardFile, MineList};

const BOARD: &str = "EEM\nEEE\n";

fn mines(text: &str) -> MineList {
    BoardFile::parse(text.as_bytes()).unwrap().into_mines()
}

#[test]
fn what_surrounds_a_grid_is_no_part_of_it() {
    for text in [
        r#"Input: board = [["E","E","M"],["E","E","E"]], click = [1,0]"#,
        "Example 1:\n\nInput: board = [\"EEM\",\"EEE\"], click = [1,0]\nOutput: [\"B1M\",\"B1E\"]",
        "board =\n[[\"E\",\"E\",\"M\"],[\"E\",\"E\",\"E\"]]\nclick =\n[1,0]\n",
        "[[\"E\",\"E\",\"M\"],[\"E\",\"E\",\"E\"]]\n[1,0]\n",
        "{{'E','E','M'},{'E','E','E'}}",
        r#"{"EEM", "EEE"}"#,
        "char[][] board = new char[][]{\n  {'E','E','M'}, \n  {'E','E','E'}\n};\nint[] click = {1, 0};",
        "vector<vector<char>> board = {{'E','E','M'},{'E','E','E'}};",
        "```text\nEEM\nEEE\n```",
        "`[\"EEM\", \"EEE\"]`",
        "2 3\n..*\n...",
        "```\n2x3\r\n..*\r\n...\r\n```",
        "2.0 3.0\n..*\n...",
        "#*****\n..*\n...",
        "2,3,\nE,E,M\nE,E,E",
    ] {
        assert_eq!(read(text), BOARD, "{text:?}");
    }
}

#[test]
fn a_row_of_two_numbers_is_neither_a_size_nor_a_click() {
    assert_eq!(read("1 1\nE M\nE E"), "11\nEM\nEE\n");
    assert_eq!(read("[E,M]\n[1,1]"), "EM\n11\n");
    assert_eq!(read("[[E,M],[1,1]]"), "EM\n11\n");
    assert_eq!(read("[[E,M],[E,E]]\n[1,1]"), "EM\nEE\n");
    assert_eq!(read("2 2\n.*\n.."), "EM\nEE\n");
}

#[test]
fn a_whole_number_may_have_a_decimal_point() {
    assert_eq!(read(r#"{"rows":2.0,"cols":3.0,"mines":[[0.0,2.0]]}"#), BOARD);
    assert_eq!(read("0.0,1.0,*\n0.0 1.0 ."), "B1M\nB1E\n");
}

#[test]
fn a_mine_list_reads_as_leetcode_gives_it() {
    for text in [
        "n = 3, mines = [[0,2]]",
        "Input: N = 3, mines = [[0, 2]]\nOutput: 2\nExplanation: n = 4",
        "n =\n3\nmines =\n[[0,2]]",
        "3\n[[0,2]]",
        r#"{"n": 3, "mines": [[0, 2]], "note": "board = mine"}"#,
        "int n = 3; int[][] mines = new int[][]{{0, 2}};",
        "rows = 3\ncols = 3\nmines = [(0, 2)]",
        "```json\n{\"n\": 3, \"mines\": [[0, 2]]}\n```",
    ] {
        assert_eq!(read(text), "EEM\nEEE\nEEE\n", "{text:?}");
    }
}

#[test]
fn a_mine_list_keeps_its_opening() {
    let json = r#"{"rows":2,"cols":3,"mines":[[0,2]],"opening":[1,0]}"#;
    assert_eq!(mines(json).opening(), Some(Pos::new(1, 0)));
    assert_eq!(serde_json::to_string(&mines(json)).unwrap(), json);
}

#[test]
fn a_game_id_of_tathams_gives_the_width_first_and_its_click_as_the_opening() {
    for text in [
        "3x2:0,1,u20",
        "Game ID: 3x2:0,1,u20",
        "3x2n1a:0,1,20\n",
        "https://example.org/puzzles/js/mines.html#3x2:0,1,u20",
        "<https://example.org/play?mines%3A3x2%3A0%2C1%2Cu20>",
    ] {
        assert_eq!(read(text), BOARD, "{text:?}");
        assert_eq!(mines(text).opening(), Some(Pos::new(1, 0)));
    }
    assert_eq!(mines("3x2:u20").opening(), None);
}

#[test]
fn a_masked_game_id_is_unmasked() {
    // Over 40 bytes, so that each half takes two hashes, and with bits of padding.
    let id = "19x19:18,0,mf8e6ce099c66865dd2505ebd877c15c1bf5a634f56e1ea3707ff85719263\
              89dfda696baa6c57fdd14f22a38fa78";
    let diagonal: Vec<_> = (0..19).map(|at| Pos::new(at, at)).collect();
    assert_eq!(mines(id).positions(), diagonal);
}

#[test]
fn a_rawvf_file_gives_its_board() {
    let header = "RawVF_Version: Rev5\r\nPlayer: A. Sweeper\r\nWidth: 3\r\nHeight: 2\r\nMines: 1";
    assert_eq!(read(format!("{header}\r\nBoard:\r\n00*\r\n000\r\nEvents:\r\n0.00 start")), BOARD);
    for header in [
        "Width: 3\nHeight: 2",
        "Description:\nRawVF_Version: Rev7\nHeight: 2\nWidth: 3\nMines: 1",
        "Player: board = Output\rwidth: 3\rHEIGHT:2",
        "```\nProgram: Minesweeper Arbiter\n\nWidth: 3\nHeight: 2",
    ] {
        assert_eq!(read(format!("{header}\nBoard:\n00*\n000\nEvents:\n```")), BOARD, "{header}");
    }
}

#[test]
fn what_cannot_be_read_is_named_for_what_it_is() {
    let faults: &[(&[u8], &str)] = &[
        (b"[[4,2]]", "a mine list needs its size"),
        (b"[[10, 9], [0, 0]]", "a mine list needs its size"),
        (b"mines = [[0,0]]", "a mine list needs its size"),
        (b"n = 5, mines = [[4,2]", "the value of mines is cut off"),
        (br#"{"n":2.5,"mines":[]}"#, "2.5 is not a whole number"),
        (br#"{"n":2,"mines":[[1,1]],"opening":[1,1]}"#, "the opening at row 1, column 1 is a mine"),
        (br#"{"n":2,"mines":[],"opening":[2,0]}"#, "the opening at row 2, column 0 is off"),
        (b"3 2\n..*\n...", "line 1 gives 3 rows and 2 columns, but the grid below it has 2 and 3"),
        (b"2 3\n..*\n..", "line 3: row 1 has a length of 2"),
        (b"2 2\nM M\nE E", "line 1 could be the size or a row"),
        (b"```\nEE?\n```", "line 2, column 3"),
        (b"..*\n#..\n...", "line 2, column 1: '#' is not a cell"),
        (b"9x9n10#123456", "random seed"),
        (b"9x9:r10,u,8cb2", "random seed"),
        (b"9x9:4,4,m00b7", "ends in 21 hex digits, and this one in 4"),
        (b"3x2:3,0,u20", "the first click at row 0, column 3 is off"),
        (b"RawVF_Version: Rev5\nWidth: 2\nHeight: 2\nBoard:\n0*\nEvents:", "line 6: row 1"),
        (b"RawVF_Version: Rev5\nWidth: 2\nHeight: 1\nBoard:\n0*\n00", "past its Height"),
        (b"RawVF_Version: Rev5\nWidth: 2\nHeight: 1\nMines: 2\nBoard:\n0*", "says Mines: 2"),
        (b"Width: 2\nHeight: 1\nMin", "needs the line \"Board:\""),
        (b"*rmv\0\x01\0\0\x10\0", "Viennasweeper (.rmv)"),
        (b"\x11\x4dMinesweeper Clone\0", "Minesweeper Clone (.mvf)"),
        (b"4\x07\x01\x09\x02\x03\x01\x02\x03\x04[0|1.1.2020", "Minesweeper Arbiter (.avf)"),
        (b"\x03\xe0\0\x08\x08\0\x0a\x10\0\0\0\x05\0\x10\0Sweeper 3\0", "(.evf)"),
    ];
    for (bytes, expected) in faults {
        assert!(read(bytes).contains(expected), "{expected:?} is not in {:?}", read(bytes));
    }
}

#[test]
fn a_whole_mbf_is_never_taken_for_a_replay() {
    let list = MineList::new(Size::new(0x4d, 0x11), vec![Pos::new(1, 2)]).unwrap();
    assert_eq!(BoardFile::parse(&list.to_mbf().unwrap()).unwrap().into_mines(), list);
}
