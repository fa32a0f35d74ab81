use std::{
    fs::{self, File},
    io, process,
};

use tempfile::tempdir;

use super::*;

#[test]
fn every_tool_names_the_file_and_the_place_of_a_fault() {
    let folder = tempdir().unwrap();
    let faults: [(&str, &[u8], &str); 5] = [
        ("ragged.txt", b"EEE\nEEE\nEE\n", "line 3: row 2 has a length of 2, but row 0 has 3"),
        ("stray.csv", b"E,E\r\nE,?\r\n", "line 2, column 3: '?' is not a cell"),
        ("off.json", br#"{"n":3,"mines":[[7,1]]}"#, "the mine at row 7, column 1 is off the board"),
        ("cut.mbf", &[9, 9, 0, 2, 1, 1], "the .mbf is cut off at byte 6 of 8"),
        ("empty.txt", b"", "there is no board in it"),
    ];
    for (name, bytes, fault) in faults {
        fs::write(folder.path().join(name), bytes).unwrap();
        let expected = format!("cosweep: cannot read a board from {name}: {fault}");
        for tool in ["click {} 0 0", "plus {}", "stats {}", "convert {} out.txt", "new --board {}"]
        {
            refused(board(&tool.replace("{}", name)).current_dir(&folder), 1, &expected);
        }
    }
    refused(board("stats absent.txt").current_dir(&folder), 1, "a board from absent.txt: ");
    refused(board("stats -").write_stdin("?"), 1, "a board from standard input: line 1");
}

#[test]
fn a_file_is_refused_for_its_size_only_past_64_mib() {
    let folder = tempdir().unwrap();
    let file = File::create(folder.path().join("large.mbf")).unwrap();
    for (bytes, expected) in [(64 << 20, "has 67108864 bytes"), ((64 << 20) + 1, "limit of 64 MiB")]
    {
        file.set_len(bytes).unwrap();
        refused(board("stats large.mbf").current_dir(&folder), 1, expected);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    refused(&mut board("click - 1"), 2, "<COL>");
    refused(&mut board("click - one 1"), 2, "'one'");
    refused(&mut board("stats - --jsn"), 2, "--json");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.json"), r#"{"n":300,"mines":[]}"#).unwrap();
    let endless = ["new --count 1000000000000", "new --count 1000000000000 --json"];
    let others = ["click a.json 0 0", "click a.json 0 0 --json", "plus a.json", "stats a.json"];
    for arguments in endless.into_iter().chain(others) {
        let (_, closed_pipe) = io::pipe().unwrap();
        let mut command = process::Command::new(COSWEEP);
        command.arg("board").args(arguments.split(' ')).current_dir(&folder).stdout(closed_pipe);
        assert_cmd::assert::Assert::new(command.output().unwrap()).success().stderr("");
    }
}
