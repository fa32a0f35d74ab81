//! `cosweep review`, from a server and from a file.

use serde_json::{Value, json};

use crate::{
    replays::lose_a_game,
    support::{Server, User},
};

const RELEASED_FILE: &str = include_str!("../fixtures/format-1/replay.json");

#[test]
fn a_loss_is_told_in_words_with_the_cell_that_was_safe() {
    let (server, user) = (Server::start(), User::new());
    lose_a_game(&server, &user, "");
    let text = user.output(&format!("review {}", server.den()), "");
    for words in [
        "Game 1, lost in",
        "3BV 1 of 2",
        ": 1 forced, 1 blunder; 3BV 1 in 3 clicks, 33% efficient",
        "chords row 0, column 1.\n  A blunder: a chord on flags",
        "The flag at row 0, column 2 was wrong.",
        "The nearest safe cell was row 0, column 2.",
    ] {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
fn each_address_of_a_game_gives_the_same_json() {
    let (server, user) = (Server::start(), User::new());
    lose_a_game(&server, &user, "");
    let replay = format!("http://{}/api/rooms/den/replays/1", server.address);
    for source in [server.den(), format!("{replay}/review"), replay] {
        let text = user.output(&format!("review {source} --json"), "");
        let moves = serde_json::from_str::<Value>(&text).unwrap()["moves"].take();
        let last = ["row", "col", "risk", "least_risk", "verdict"].map(|key| &moves[1][key]);
        assert_eq!(json!(last), json!([0, 1, 1.0, 0.0, "blunder"]), "{source}");
    }
}

#[test]
fn a_released_file_is_reviewed_and_a_bad_one_is_refused_with_the_cause() {
    let user = User::new();
    assert!(user.output("review -", RELEASED_FILE).contains("A blunder"));
    for (old, new, cause) in [
        (r#""mines":[[1,2]]"#, r#""mines":[[9,9]]"#, "the mine [9,9] is off the board"),
        (r#""mode":"coop""#, r#""mode":"flags""#, "a game of flags has no review"),
        (r#""rows":4"#, r#""rows":4000000000"#, "up to 256 x 256"),
        (r#""steps""#, r#""stops""#, "this replay is damaged: missing field `steps`"),
    ] {
        user.run("review -", &RELEASED_FILE.replace(old, new)).failed(1, cause);
    }
}

#[test]
fn a_file_that_is_not_our_replay_is_named_for_what_it_is() {
    let user = User::new();
    let files: [(&[u8], &str); 8] = [
        (b"4\x07\x01\x09\x02\x03\x01\x02\x03\x04[0|1.1.2020", "of Minesweeper Arbiter (.avf)"),
        (b"Width: 2\nHeight: 1\nBoard:\n0*\nEvents:", "--board FILE` plays the board in it"),
        (br#"{"n":2,"mines":[[1,1]]}"#, "--board FILE` plays the board in it"),
        (b"<!doctype html>", "not a cosweep replay; cosweep reads only its own"),
        (b"\x89PNG\r\n\x1a\n\0\xff", "not a cosweep replay; cosweep reads only its own"),
        (br#"{"name":"ada"}"#, "not a cosweep replay; cosweep reads only its own"),
        (&RELEASED_FILE.as_bytes()[..RELEASED_FILE.len() - 9], "this replay is cut off"),
        (b"\n", "it is empty"),
    ];
    for (bytes, cause) in files {
        std::fs::write(user.file("game"), bytes).unwrap();
        user.run("review game", "").failed(1, cause);
        user.run("replay game", "").failed(1, cause);
    }
}
