//! Whole games on the full screen, by keyboard and mouse.

use crate::support::{Proxy, Server, User};

#[test]
fn the_menu_leads_to_a_no_guess_game() {
    let user = User::new();
    let mut terminal = user.open("");
    terminal.wait_for("Play alone").press("\r").wait_for("More").press("jlj\rjl\r");
    terminal.wait_for("coop · 16 x 30 · no-guess");
}

#[test]
fn a_first_game_is_two_keys_from_the_menu_and_q_leads_back() {
    let user = User::new();
    let mut terminal = user.open_as_is("");
    terminal.wait_for("Play alone").press("\r\r").wait_for("q menu").wait_for("· ranked");
    assert_eq!(terminal.press("q").wait_for("Play alone").press("q").exit_status(), Some(0));
}

#[test]
fn a_name_is_asked_once() {
    let (server, user) = (Server::start(), User::new());
    let mut first = user.open_as_is(&format!("join {} --create", server.den()));
    first.wait_for("Your name").press("\u{200b}\u{2800}\r").wait_for("can be seen");
    first.press("\x15Zoë\r").wait_for("● Zoë");
    user.open_as_is("host --bind 127.0.0.1:0").wait_for("● Zoë");
}

#[test]
fn a_removed_player_is_offered_the_way_back_to_their_seat() {
    let (server, host, friend) = (Server::start(), User::new(), User::new());
    let mut ada = host.start(&format!("join {} --name ada --create --board den.txt", server.den()));
    ada.until("waiting");
    let mut bob = friend.open(&format!("join {} --name bob", server.den()));
    bob.wait_for("q quit").press("j ").wait_for("94%");
    ada.say("kick 2");
    bob.wait_for("The host removed you").press(" f");
    ada.say("unkick 2");
    bob.wait_for("Join again").press("y").wait_for("ada has let you back in");
    ada.say("who");
    ada.until("who: 2 bob (1 point");
}

#[test]
fn the_menu_hosts_and_joins_and_the_host_is_asked_before_quitting() {
    let (ada, bob) = (User::new(), User::new());
    let mut host = ada.open("--name ada --bind 127.0.0.1:0");
    host.wait_for("Host a game").press("2").wait_for("On your network").press("\r");
    host.wait_for("3 lives, no-guess").press("\r").wait_for("q menu").wait_for("♥ 3");
    let screen = host.screen().contents();
    let link = screen.split_whitespace().find(|word| word.starts_with("http://")).unwrap();

    let mut guest = bob.open("--name bob");
    guest.wait_for("Join a game").press("3").wait_for("Paste");
    guest.press(&format!("\x1b[200~{link}\n\x1b[201~\r")).wait_for("● ada");
    host.wait_for("bob joined").press("q").wait_for("Friends are connected").press("n");
    guest.press("tstay!\r");
    host.wait_for("bob: stay!").press("qy").wait_for("Host a game").press("q");
    assert_eq!(host.exit_status(), Some(0));
    guest.wait_for("The host closed the room");
}

#[test]
fn the_mouse_reveals_flags_and_chords() {
    let user = User::new();
    let mut terminal = user.open("play --board den.txt");
    // The cursor starts on row 2, column 2, and a large cell is 2 rows by 4 columns.
    let (row, column) = terminal.find("[■]");
    terminal.click(0, (row + 2, column)).wait_for("94%");
    terminal.click(2, (row - 2, column + 1)).wait_for("[⚑]");
    terminal.click(0, (row - 2, column - 2)).wait_for("You won");
}

#[test]
fn an_ended_game_offers_results_a_replay_and_a_rematch() {
    let user = User::new();
    let mut terminal = user.open("play --board den.txt --name ada");
    terminal.wait_for("q quit").press("k ").wait_for("ada hit a mine at row 1, column 2");
    terminal.press("e").wait_for("share").press(" r").wait_for("Replay of game 1");
    terminal.wait_for("1/1").press("s").wait_for("which cosweep replay plays");
    let screen = terminal.screen().contents();
    let file = screen.split([' ', ',']).find(|word| word.ends_with("-1.json")).unwrap();
    assert!(user.output(&format!("replay {file}"), "").starts_with("EEEEE\nEEXEE\n"));
    terminal.press("n").wait_for("Last game: ");
}

#[test]
fn an_unfinished_game_is_offered_with_its_bot() {
    let user = User::new();
    let mut terminal = user.open("play --mode flags --name ada");
    terminal.wait_for("Press b").press("b").wait_for("bot joined").press("s").wait_for("Your turn");
    drop(terminal);
    let mut terminal = user.open("play");
    terminal
        .wait_for("Resume flags, 16 x 16")
        .press("\r")
        .wait_for("bot joined")
        .wait_for("first to 26");
}

#[test]
fn a_password_is_asked_for_and_not_shown() {
    let server = Server::start();
    User::new().output(&format!("join {} --create --password sesame", server.den()), "");
    let user = User::new();
    let mut terminal = user.open(&format!("join {}", server.den()));
    terminal.wait_for("is locked").press("barley").wait_for("******").press("\r");
    terminal.wait_for("That password is wrong").press("sesame\r").wait_for("Players");
}

#[test]
fn a_kicked_player_is_told_and_stays_out() {
    let (server, user) = (Server::start(), User::new());
    let mut ada = user.open(&format!("join {} --name ada --create", server.den()));
    ada.wait_for("q quit");
    let friend = User::new();
    let mut bob = friend.start(&format!("join {} --name bob", server.den()));
    ada.wait_for("bob joined").press("p\rx").wait_for("ada removed bob");
    assert!(bob.value_of("cosweep: ").contains("host"));
    assert_eq!(bob.exit_status(), Some(1));
}

#[test]
fn in_the_world_a_spectator_follows_and_a_player_finds_their_place_again() {
    let (server, user) = (Server::start(), User::new());
    let proxy = Proxy::to(&server.address);
    let link = format!("http://{}/r/den", proxy.address);
    let mut ada = user.open(&format!("join {link} --name ada --create --preset world"));
    ada.wait_for("row 500000, column 500000");
    let mut cy = user.open(&format!("watch {link}"));
    cy.wait_for("following ada");
    ada.press("g1,000 2,000\r").wait_for("row 1000, column 2000").wait_for("[■]").press("f");
    cy.wait_for("(⚑)");

    proxy.switch_to(None);
    let server = server.crash_and_restart();
    ada.wait_for("Connection lost");
    proxy.switch_to(Some(&server.address));
    ada.wait_for("Connected again").wait_for("[⚑]");

    let join = format!("join {link} --name bob");
    let mut bob = user.open(&join);
    bob.wait_for("row 1000, column 2000").press("g7 9\r").wait_for("row 7, column 9");
    bob.wait_for("[■]").press("f").wait_for("[⚑]").press("q");
    assert_eq!(bob.exit_status(), Some(0));
    user.open(&join).wait_for("row 7, column 9");
}

#[test]
fn the_host_removes_a_silent_spectator() {
    let (server, user) = (Server::start(), User::new());
    let mut ada = user.open(&format!("join {} --name ada --create --mode versus", server.den()));
    ada.wait_for("q quit");
    let watcher = User::new();
    let mut cy = watcher.start(&format!("watch {} --name cy", server.den()));
    ada.wait_for("1 watching").press("ps").wait_for("newest first").press("\rx");
    ada.wait_for("ada removed cy");
    assert!(cy.value_of("cosweep: ").contains("removed"));
    watcher.run(&format!("watch {} --name cy", server.den()), "quit\n").failed(1, "removed");
}

#[test]
fn the_last_result_and_replay_are_there_after_a_return() {
    let user = User::new();
    let host = "host den --bind 127.0.0.1:0 --name ada";
    user.output(&format!("{host} --board den.txt"), "reveal 1 2\nnew\nreveal 3 0\nnew\n");
    let mut terminal = user.open(host);
    terminal.wait_for("q quit").press("e").wait_for("ada hit the mine at row 1, column 2");
    terminal.press(" r").wait_for("Replay of game 1");
}

#[test]
fn the_lobby_has_the_public_race_and_no_empty_room_but_ones_own() {
    let (server, ada, bob) = (Server::start(), User::new(), User::new());
    ada.output(&format!("join {}/attic --create", server.address), "");
    ada.open(&format!("join {}", server.address)).wait_for("attic");
    let mut first = bob.open(&format!("join {} --name bob", server.address));
    assert!(!first.wait_for("Race now").screen().contents().contains("attic"));
    first.press("\r").wait_for("bots make up four racers");
    let mut second = ada.open(&format!("race {} --name ada", server.address));
    second.wait_for("● bob");
}
