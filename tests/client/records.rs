//! `cosweep stats`, `profile` and `daily`, and the review on the screen.

use serde_json::Value;

use crate::{
    replays::lose_a_game,
    support::{Finished, Server, User},
};

fn stats(user: &User, server: &str) -> Value {
    serde_json::from_str(&user.output(&format!("stats {server} --json"), "")).unwrap()
}

#[test]
fn the_games_of_play_are_recorded_on_this_machine() {
    let user = User::new();
    assert!(user.output("stats", "").starts_with("No games yet"));
    user.output("play --name ada --preset expert", "reveal 8 15\nnew\n");
    let text = user.output("stats", "");
    assert!(
        text.contains("The records of ada") && text.contains("coop, expert: abandoned"),
        "{text}"
    );
    assert_eq!(stats(&user, "")["records"][4]["played"], 1);
    user.run("stats --best expert", "").failed(1, "no best game yet");
}

#[test]
fn a_code_carries_a_profile_to_another_machine_which_can_end_it() {
    let (server, home, away) = (Server::start(), User::new(), User::new());
    let address = &server.address;
    home.run(&format!("profile {address}"), "").failed(1, "play there first");
    lose_a_game(&server, &home, "");
    let code = home.output(&format!("profile {address}"), "");
    away.run(&format!("profile {}", &code[..code.len() - 2]), "").failed(1, "cut short");
    assert!(away.output(&format!("profile {}", code.trim()), "").starts_with("You are "));
    assert_eq!(stats(&away, address)["games"], stats(&home, address)["games"]);
    assert_eq!(stats(&away, address)["games"][0]["won"], false);
    away.output(&format!("profile {address} --forget"), "");
    assert!(home.output(&format!("stats {address}"), "").starts_with("No games yet"));
}

#[test]
fn a_daily_attempt_goes_on_where_it_was_left() {
    let user = User::new();
    let mut card = user.command("daily --preset expert");
    card.env("TZ", "<-08>8");
    let card = Finished::of(card, "").err;
    assert!(
        card.starts_with("This machine's board of ") && card.contains("ranked attempt"),
        "{card}"
    );
    assert!(cfg!(windows) || card.contains(" 16:00, your time"), "{card}");
    let last_board = |input| {
        let printed = user.output("daily --preset expert", input);
        let rows = printed.lines().rev().filter(|line| !line.contains(':'));
        rows.take(16).collect::<String>()
    };
    let left = last_board(
        "start
",
    );
    assert!(left.contains('B'), "{left}");
    assert_eq!(last_board(""), left);
    assert!(user.output("daily --ranking", "").contains("expert: begun"));
    user.run("daily --preset expert", "new\n").failed(0, ": practice.");
    user.run("daily --ranking --date soon", "").failed(1, "400");
}

#[cfg(unix)]
#[test]
fn the_review_shows_a_blunder_with_its_proof_and_deals_the_board_again() {
    let user = User::new();
    let mut ada = user.open("play --name ada --board den.txt");
    ada.wait_for("q quit").press("jhh ").wait_for("94%").press("kkll ");
    ada.wait_for("v review").press("v").wait_for("Next, ada: A blunder");
    ada.wait_for("Row 1, column 2 is a mine, by the lit numbers")
        .press("k")
        .wait_for("column 2 is safe");
    ada.press("n").wait_for("3BV 1 of 2").press("t").wait_for("Last game").wait_for("94%");
}

#[cfg(unix)]
#[test]
fn the_review_shows_a_chord_with_its_wrong_flag() {
    let (server, user) = (Server::start(), User::new());
    lose_a_game(&server, &user, "");
    let mut review = user.open(&format!("replay {}", server.den()));
    review.wait_for("v review").press("v").wait_for("a chord on flags").wait_for("[1]│(W)│");
}
