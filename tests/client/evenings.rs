//! Races, standings and the host's commands, in line mode and on the screen.

use crate::support::{OPENED, Proxy, Running, Server, User};

const RACE: &str = "--create --mode race --board den.txt --countdown-s 0";

/// A line-mode client that is in the room.
fn enter(user: &User, args: &str) -> Running {
    let mut client = user.start(args);
    client.until("cells open");
    client
}

#[test]
fn a_race_with_a_pause_and_a_crash_ends_in_the_same_standings_for_all() {
    let (server, user) = (Server::start(), User::new());
    let proxy = Proxy::to(&server.address);
    let link = format!("http://{}/r/den", proxy.address);
    let mut ada = enter(&user, &format!("join {link} --name ada {RACE} --overtime-s 600"));
    let (friend, watcher) = (User::new(), User::new());
    let mut bob = enter(&friend, &format!("join {link} --name bob"));
    let mut cy = enter(&watcher, &format!("watch {link} --name cy"));
    bob.say("ready");
    ada.until("news: bob is ready");
    ada.say("start\nreveal 3 0\npause");
    assert!(ada.until("paused").contains(OPENED));
    let heard = bob.until("paused");
    assert!(!heard.contains("B1") && heard.lines().rev().nth(1) != Some("EEEEE"), "{heard}");
    bob.say("reveal 3 0\nfollow 1");
    bob.until("line 2: ");
    bob.until("no racer whose board you may see");

    proxy.switch_to(None);
    let server = server.crash_and_restart();
    proxy.switch_to(Some(&server.address));
    for client in [&mut ada, &mut bob, &mut cy] {
        client.until("reconnected");
    }
    ada.say("resume\nreveal 0 2\nsay psst\nfollow 2");
    ada.until("board: bob");
    cy.until("chat: ada: (aside) psst");
    bob.say("reveal 3 0");
    assert!(ada.until("18 of 19").contains(&format!("board: bob\n{OPENED}")));
    bob.say("reveal 0 2");
    assert!(!bob.until("19 of 19").contains("psst"));
    for client in [&mut ada, &mut bob, &mut cy] {
        client.until("standings: 1 ada (1 point, 1 win, 1 round)");
    }

    cy.say("games\nreplay 1");
    assert!(cy.value_of("game: 1 race, 4 x 5, ").ends_with("ada wins!"));
    assert!(cy.until("replay: won after").contains("replay: board: bob\nreplay: B111B\n"));
    ada.say("podium\nreset");
    bob.until("podium: 2 bob (0 points, 0 wins, 1 round)");
    bob.until("news: the standings were reset");
}

#[test]
fn a_script_waits_out_the_countdown_of_a_held_game_and_changes_the_mode() {
    let script = "reveal 3 0\nstart\nreveal 1 2\nnew --mode race --preset beginner\n";
    let flags = "play --name ada --board den.txt --hold --countdown-s 1 --own-lives --lives 2";
    let played = User::new().run(flags, script);
    assert!(played.err.starts_with("line 1: ") && played.err.lines().count() == 1, "{played:?}");
    for part in ["play begins in ", "ada has 1 life", "0 of 71 cells open, 10 mines left, no-guess"]
    {
        assert!(played.out.contains(part), "{part}: {played:?}");
    }
}

#[test]
fn a_solo_game_is_paused_while_its_player_is_away() {
    let (server, user) = (Server::start(), User::new());
    let join = format!("join {}", server.den());
    user.output(&format!("{join} --create --board den.txt"), "reveal 3 0\n");
    let mut watcher = user.start(&format!("watch {}", server.den()));
    watcher.until("paused");
    let back = user.output(&join, "");
    assert!(back.starts_with(OPENED) && !back.contains("paused"), "{back}");
}

#[test]
fn a_spectator_who_took_a_seat_has_it_after_a_drop_and_on_joining_again() {
    let (server, ada, cy) = (Server::start(), User::new(), User::new());
    let proxy = Proxy::to(&server.address);
    let link = format!("http://{}/r/den", proxy.address);
    ada.output(&format!("join {} --name ada --create --board den.txt", server.den()), "");
    let mut watcher = enter(&cy, &format!("watch {link} --name cy"));
    watcher.say("play\nflag 0 0");
    watcher.until("FEEEE");
    proxy.switch_to(None);
    let server = server.crash_and_restart();
    proxy.switch_to(Some(&server.address));
    watcher.until("reconnected");
    watcher.say("flag 0 1\nquit");
    watcher.until("FFEEE");
    assert_eq!(watcher.exit_status(), Some(0));
    let people = cy.output(&format!("join {link}"), "who\n");
    assert!(people.contains("who: 2 cy (0 points, you"), "{people}");
}

#[test]
fn the_host_mutes_benches_undoes_a_removal_locks_the_room_and_hands_it_over() {
    let (server, ada, bob) = (Server::start(), User::new(), User::new());
    let join = format!("join {} --name bob", server.den());
    let mut host = enter(&ada, &format!("join {} --name ada --create", server.den()));
    let mut guest = enter(&bob, &join);
    guest.say("point 1 2");
    host.until("news: bob points at row 1, column 2");
    host.say("mute 2\nbench 2\nwho");
    host.until("who: 2 bob (0 points, benched, muted)");
    guest.until("news: ada has muted you");
    guest.until("news: ada has benched you");
    host.say("kick 2\nwho");
    host.until("who: 2 bob (removed");
    guest.until("cosweep: the host removed you");
    assert_eq!(guest.exit_status(), Some(1));
    host.say("unkick 2\npassword open sesame");
    host.until("news: the room now has a password");
    User::new().run(&join, "").failed(1, "locked");
    host.say("unlock");
    host.until("news: the room now has no password");
    let mut guest = enter(&bob, &join);
    host.say("host 2");
    guest.until("news: bob now owns the room");
}

#[test]
fn a_saved_no_guess_board_is_played_from_its_opening() {
    let user = User::new();
    let board = user.output("board new --preset beginner --no-guess --json --seed 1", "");
    std::fs::write(user.file("a.json"), board).unwrap();
    let first = user.output("play --board a.json", "");
    assert!(first.contains('B') && !first.contains(": 0 of 71"), "{first}");
}

#[cfg(unix)]
#[test]
fn a_race_on_the_screen_leads_to_its_replay_and_the_podium() {
    let (server, user) = (Server::start(), User::new());
    let mut ada = user.open(&format!("join {} --name ada {RACE} --overtime-s 600", server.den()));
    ada.wait_for("Press s to start");
    let friend = User::new();
    let mut bob = enter(&friend, &format!("join {} --name bob", server.den()));
    bob.say("ready");
    ada.wait_for("Everyone is ready").press("s").wait_for("Ranking").press("j ").wait_for("94%");
    ada.press("mp").wait_for("Paused. Press s").press("s").wait_for("space reveal");
    ada.press("kkk ").wait_for("You finished in").press("\t").wait_for("bob's board");
    bob.say("reveal 3 0\nreveal 0 2");
    ada.wait_for("You won!").wait_for("Standings:  ada 1  bob 0");
    ada.press("mg").wait_for("race, 4 x 5").press("\r").wait_for("Replay of game 1");
    ada.wait_for("ada's board").press("\t").wait_for("bob's board");
    ada.press("qmd").wait_for("The evening's podium");
}
