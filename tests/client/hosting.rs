//! `host` and `play`: a server inside the client, and the games that it keeps.

use crate::support::{OPENED, User};

const HOST: &str = "host --bind 127.0.0.1:0 --name ada";

#[test]
fn host_guest_and_spectator_see_one_win_and_one_loss() {
    let (host, friend) = (User::new(), User::new());
    let mut ada = host.start(&format!("{HOST} --board den.txt"));
    let link = ada.value_of("invite: ");
    let [mut bob, mut cy] =
        ["join --name bob", "watch"].map(|verb| friend.start(&format!("{verb} {link}")));
    bob.until("waiting");
    cy.until("waiting");

    ada.say("reveal 3 0");
    bob.until("playing");
    bob.say("reveal 0 2");
    for client in [&mut ada, &mut bob, &mut cy] {
        assert!(client.until("won after").contains("B111B\nB1M1B\nB111B\nBBBBB\nwon: 19 of 19"));
    }
    bob.say("new");
    bob.say("reveal 1 2");
    for client in [&mut ada, &mut bob, &mut cy] {
        let printed = client.until("lost after");
        assert!(
            printed.contains("EEXEE\n") && printed.contains("bob hit a mine at row 1"),
            "{printed}"
        );
    }
}

#[test]
fn a_room_is_listed_only_where_the_host_named_it() {
    for (room, listed) in [("den", "den  coop"), ("", "lists no rooms")] {
        let user = User::new();
        let mut host = user.start(&format!("{HOST} {room}"));
        let rooms = user.output(&format!("rooms {}", host.value_of("invite: ")), "");
        assert!(rooms.contains(listed), "{rooms}");
    }
}

#[test]
fn a_killed_host_goes_on_with_its_named_room() {
    let user = User::new();
    let mut host = user.start(&format!("{HOST} den --board den.txt"));
    host.say("reveal 3 0");
    host.until("playing");
    drop(host);
    assert!(user.output(&format!("{HOST} den"), "").contains(OPENED));
    assert!(user.output(&format!("{HOST} den --new"), "").contains("waiting"));
}

#[test]
fn a_script_gets_a_new_game_unless_it_asks_to_resume() {
    let user = User::new();
    user.run("play --resume", "").failed(1, "leave out --resume");
    user.output("play --board den.txt", "reveal 3 0\n");
    assert!(user.output("play --board den.txt", "").starts_with("EEEEE"));
    assert!(user.output("play --resume", "reveal 0 2\n").starts_with(OPENED));
    user.run("play --resume", "").failed(1, "leave out --resume");
}

#[test]
fn in_memory_nothing_is_written() {
    let user = User::new();
    user.output("play --in-memory", "reveal 0 0\n");
    assert!(!user.file("data").exists());
}

#[test]
fn two_games_run_at_once() {
    let user = User::new();
    let mut first = user.start("play");
    first.until("waiting");
    let second = user.run("play --board den.txt", "reveal 3 0\n");
    assert!(second.out.contains(OPENED) && second.err.contains("play-2"), "{second:?}");
}

#[test]
fn a_stored_room_is_never_passed_off_as_locked() {
    let user = User::new();
    user.output(&format!("{HOST} den"), "flag 0 0\n");
    user.run(&format!("{HOST} den --password sesame"), "")
        .failed(1, "another password, or with none");
}

#[test]
fn a_named_room_whose_game_has_ended_comes_back_with_a_rematch() {
    let user = User::new();
    user.output(&format!("{HOST} den --board den.txt"), "reveal 1 2\n");
    assert!(user.output(&format!("{HOST} den"), "reveal 3 0\n").contains(OPENED));
}

#[test]
fn a_host_is_told_that_a_stored_room_keeps_its_password() {
    let user = User::new();
    user.output(&format!("{HOST} den --password sesame"), "");
    user.run(&format!("{HOST} den --new"), "").failed(0, "keeps the password");
    user.run(&format!("{HOST} den --password barley"), "").failed(1, "another password");
}

/// ada hosts a race, which bob wins, and quits. Gives the room's name.
fn host_an_evening(host: &User, friend: &User) -> String {
    let race = "--mode race --board den.txt --countdown-s 0 --overtime-s 0";
    let mut ada = host.start(&format!("{HOST} {race}"));
    let link = ada.value_of("invite: ");
    let mut bob = friend.start(&format!("join {link} --name bob"));
    ada.until("bob joined");
    ada.say("start");
    bob.until("playing");
    bob.say("reveal 3 0\nreveal 0 2");
    ada.until("standings: 1 bob (1 point");
    ada.end_input();
    assert_eq!(ada.exit_status(), Some(0));
    link.rsplit('/').next().unwrap().to_owned()
}

#[test]
fn an_evening_goes_on_at_a_new_address_and_its_games_are_in_the_records() {
    let (host, friend) = (User::new(), User::new());
    let room = host_an_evening(&host, &friend);
    assert!(host.output("stats", "").contains("race, 4 x 5: lost"));

    let mut ada = host.start(&format!("{HOST} --resume"));
    let link = ada.value_of("invite: ");
    assert!(link.ends_with(&room), "{link}");
    ada.say("who");
    ada.until("who: 2 bob");
    host.run("stats", "").failed(0, "the games that it stores are left out");
    let back = friend.output(&format!("join {link} --name bob"), "who\nstandings\n");
    assert!(
        back.contains("who: 2 bob (0 points, you") && back.contains("1 bob (1 point"),
        "{back}"
    );
}

#[cfg(unix)]
#[test]
fn the_screens_offer_the_last_evening_and_the_seats_in_it() {
    let (host, friend) = (User::new(), User::new());
    host_an_evening(&host, &friend);
    let mut ada = host.open(HOST);
    let screen = ada.wait_for("Go on with bob").press("\r").wait_for("q quit").screen().contents();
    let link = screen.split_whitespace().find(|word| word.starts_with("http://")).unwrap();
    let namesake = User::new();
    std::fs::create_dir(namesake.file("data")).unwrap();
    std::fs::write(namesake.file("data/name"), "bob").unwrap();
    let mut other = namesake.open_as_is(&format!("join {link}"));
    other.wait_for("Which seat is yours?").press("j\r").wait_for("bob2");
    let mut bob = friend.open(&format!("join {link}"));
    bob.wait_for("Which seat is yours?").press("\r").wait_for("Standings");
    ada.wait_for("bob joined");
}

#[test]
fn a_hosted_game_with_no_settings_forgives_and_a_game_alone_is_classic() {
    let user = User::new();
    assert!(user.output(HOST, "").ends_with("3 lives, no-guess\n"));
    assert!(user.output(&format!("{HOST} --preset beginner"), "").ends_with("1 life\n"));
    assert!(user.output("play", "").ends_with("1 life\n"));
}

#[test]
fn a_game_that_is_resumed_is_said_to_have_lost_its_rank() {
    let user = User::new();
    user.output("play --preset expert", "reveal 8 15\n");
    let mut game = user.start("play --resume");
    game.until("news: After a break, this game sets no record");
}
