//! `cosweep replay`, from a server and from a file.

use std::fs;

use cosweep::remote::Link;

use crate::support::{Server, User};

const LOST: &str = "B1W1B\nB1X1B\nB111B\nBBBBB\nlost: 18 of 19";

/// Game 1 in `den` is lost, and game 2 waits.
pub fn lose_a_game(server: &Server, user: &User, flags: &str) {
    let join = format!("join {} --create --board den.txt {flags}", server.den());
    user.output(&join, "reveal 3 0\nflag 0 2\nchord 0 1\nnew\n");
}

#[test]
fn a_rooms_link_and_a_replays_address_both_give_the_last_board() {
    let (server, user) = (Server::start(), User::new());
    lose_a_game(&server, &user, "");
    let replays = format!("http://{}/api/rooms/den/replays", server.address);
    for source in [server.den(), format!("{replays}/1")] {
        assert!(user.output(&format!("replay --plain {source}"), "").starts_with(LOST), "{source}");
    }
    user.run(&format!("replay {replays}/2"), "").failed(1, "only ended games have one");
}

#[test]
fn a_short_link_gives_the_last_ended_game_past_abandoned_ones() {
    let (server, user) = (Server::start(), User::new());
    lose_a_game(&server, &user, "");
    user.output(&format!("join {}", server.den()), "reveal 3 0\nnew\nnew\n");
    assert!(user.output(&format!("replay {}/den", server.address), "").starts_with(LOST));
}

#[test]
fn only_a_locked_rooms_players_get_its_replays() {
    let (server, player) = (Server::start(), User::new());
    lose_a_game(&server, &player, "--password sesame");
    for source in [server.den(), format!("http://{}/api/rooms/den/replays/1", server.address)] {
        assert!(player.output(&format!("replay {source}"), "").starts_with(LOST));
        User::new().run(&format!("replay {source}"), "").failed(1, "its players");
    }
}

#[tokio::test]
async fn a_saved_file_reads_as_an_editor_leaves_it_but_not_cut_off() {
    let (server, user) = (Server::start(), User::new());
    lose_a_game(&server, &user, "");
    let link: Link = server.den().parse().unwrap();
    let replay = link.server.replay(&link.room.unwrap(), 1, None).await.unwrap();
    let json = serde_json::to_string_pretty(&replay).unwrap();

    fs::write(user.file("game.json"), format!("\u{feff}{}", json.replace('\n', "\r\n"))).unwrap();
    assert!(user.output("replay game.json", "").starts_with(LOST));
    assert!(user.output("replay -", &json).starts_with(LOST));
    user.run("replay -", &json[..json.len() / 2]).failed(1, "this replay is cut off");
    user.run("replay -", &json.replace("B111B", "B1?1B")).failed(1, "at row 2, column 0");
    user.run("replay absent.json", "").failed(1, "absent.json");
}
