use std::fs;

use tempfile::tempdir;

use super::*;

#[test]
fn a_board_comes_back_through_every_format() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), EXAMPLE).unwrap();
    for files in ["a.txt b.json", "b.json c.MBF", "c.MBF d.txt"] {
        assert_eq!(printed(board(&format!("convert {files}")).current_dir(&folder)), "");
    }
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("b.json"), b"{\"rows\":4,\"cols\":5,\"mines\":[[1,2]]}\n");
    assert_eq!(read("c.MBF"), [5, 4, 0, 1, 2, 1]);
    assert_eq!(read("d.txt"), EXAMPLE.as_bytes());
}

#[test]
fn only_a_grid_keeps_open_cells_and_a_note_says_so() {
    let folder = tempdir().unwrap();
    printed(board("convert - a.txt").current_dir(&folder).write_stdin(EXAMPLE_CLICKED));
    assert_eq!(fs::read_to_string(folder.path().join("a.txt")).unwrap(), EXAMPLE_CLICKED);
    let note =
        "cosweep: note: this format holds only the mines; .txt keeps open cells and flags too\n";
    board("convert a.txt b.json").current_dir(&folder).assert().success().stderr(note);
}

#[test]
fn a_board_that_does_not_fit_leaves_the_old_file_alone() {
    let folder = tempdir().unwrap();
    for (name, expected) in [("old.mbf", "at most 255 x 255"), ("old.txt", "too large for a grid")]
    {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let file = r#"{"n":100000,"mines":[]}"#;
        refused(board("convert -").arg(&path).write_stdin(file), 1, expected);
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
    }
}

#[test]
fn a_target_that_cannot_be_written_is_named() {
    let folder = tempdir().unwrap();
    refused(board("convert - out.png").current_dir(&folder), 2, ".txt, .json or .mbf");
    let mut into_nowhere = board("convert - nowhere/out.txt");
    into_nowhere.current_dir(&folder).write_stdin(EXAMPLE);
    refused(&mut into_nowhere, 1, "cannot write nowhere/out.txt");
}
