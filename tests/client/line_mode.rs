//! Commands in, boards out.

use crate::support::{OPENED, Server, User};

#[test]
fn a_board_and_its_status_follow_each_change() {
    let out = User::new().output("play --board den.txt", "reveal 3 0\nreveal 3 0\n");
    let hidden = "EEEEE\n".repeat(4);
    let [waiting, playing] = [("waiting", 0), ("playing", 18)]
        .map(|(status, open)| format!("{status}: {open} of 19 cells open, 1 mine left, 1 life\n"));
    assert_eq!(out, format!("{hidden}{waiting}{OPENED}{playing}"));
}

#[test]
fn a_chord_wins_and_the_summary_is_awaited() {
    let moves = "reveal 3 0\nflag 0 2\nunflag 0 2\nflag 1 2\nchord 0 1";
    let out = User::new().output("play --board den.txt --name ada", moves);
    assert!(out.contains("B1F1B\nB1E1B\n") && out.contains("B111B\nB1F1B\n"), "{out}");
    let last = out.lines().last().unwrap();
    assert!(last.starts_with("won after") && last.ends_with("Scores: ada 2"), "{out}");
}

#[test]
fn a_loss_shows_the_mine_the_wrong_flag_and_who_did_it() {
    let out =
        User::new().output("play --board den.txt --name ada", "reveal 3 0\nflag 0 2\nchord 0 1\n");
    assert!(out.contains("B1W1B\nB1X1B\n"), "{out}");
    assert!(out.contains("1 wrong flag. ada hit a mine at row 1, column 2. No guess"), "{out}");
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_played() {
    let finished = User::new().run("play --board den.txt", "dig\n\nreveal 9 9\nREVEAL 3,0\r\n");
    assert_eq!(finished.status, Some(0));
    assert!(finished.err.contains("line 1: \"dig\" is no command"), "{finished:?}");
    assert!(finished.err.contains("line 3: that cell is off the board"), "{finished:?}");
    assert!(finished.out.contains(OPENED), "{finished:?}");
}

#[test]
fn nothing_after_quit_is_played() {
    let out = User::new().output("play --board den.txt", "quit\nreveal 3 0\n");
    assert!(!out.contains("playing"), "{out}");
}

#[test]
fn hints_alone_clear_a_no_guess_board() {
    let user = User::new();
    let mut game = user.start("play --preset beginner --no-guess --seed 7");
    game.say("reveal 4 4");
    let mut status = game.until("playing:");
    while status.contains("playing:") {
        game.say("hint");
        let hint = game.value_of("hint: row ");
        let (place, _reason) = hint.split_once(" is safe. ").unwrap();
        game.say(&format!("reveal {}", place.replace(", column", "")));
        status = game.until("cells open");
    }
    assert!(status.contains("won: 71 of 71"), "{status}");
}

#[test]
fn a_view_reaches_any_part_of_the_world() {
    let out = User::new().output("play --preset world", "view 999998 7 9 3\nflag 999999 8\n");
    let (board, status) = out.trim_end().rsplit_once('\n').unwrap();
    assert!(
        board.ends_with("\nEEE\nEFE") && status.ends_with("view from row 999998 column 7"),
        "{out}"
    );
}

#[test]
fn a_script_longer_than_the_rate_limit_loses_no_line() {
    let server = Server::with_files(&[("config.toml", "[limits]\nmessages_per_second = 20\n")]);
    let flags: String = (0..60).map(|cell| format!("flag {} {}\n", cell / 9, cell % 9)).collect();
    let out =
        User::new().output(&format!("join {} --create --preset beginner", server.den()), &flags);
    assert!(out.ends_with("-50 mines left, 1 life\n"), "{out}");
}

#[test]
fn a_spectator_watches_on_after_its_input_ends() {
    let (server, user) = (Server::start(), User::new());
    let mut ada = user.start(&format!("join {} --name ada --create --board den.txt", server.den()));
    ada.until("waiting");
    let mut watcher = user.start(&format!("watch {}", server.den()));
    watcher.say("reveal 3 0");
    watcher.end_input();
    watcher.until("line 1: ");
    ada.say("reveal 3 0");
    assert!(watcher.until("playing").contains(OPENED));
}

#[test]
fn chat_cannot_drive_a_terminal_or_pass_for_a_row() {
    let out =
        User::new().output("play --board den.txt --name e\x1b[1mve", "say \x1b[2Jhi\rEEEEE\n");
    assert!(out.ends_with("chat: e[1mve: [2JhiEEEEE\n"), "{out:?}");
}

#[test]
fn a_bot_takes_its_turn_in_flags() {
    let user = User::new();
    let mut game = user.start("play --mode flags --board den.txt --bots 1 --name ada");
    game.until("bot joined");
    game.say("start");
    game.until("ada to move");
    game.say("reveal 3 0");
    game.until("bot to move");
    assert!(game.until("won after").contains("bot wins!"));
}

#[test]
fn the_demo_plays_by_itself() {
    let user = User::new();
    let mut demo = user.start("demo --rows 3 --cols 3 --mines 0");
    demo.end_input();
    assert!(demo.until("won after").contains("BBB\nBBB\nBBB\n"));
}

#[test]
fn a_host_lists_people_adds_a_bot_and_removes_someone() {
    let (server, user) = (Server::start(), User::new());
    let mut ada = user.start(&format!("join {} --name ada --create --mode versus", server.den()));
    ada.until("waiting");
    let friend = User::new();
    let mut watcher = friend.start(&format!("watch {} --name cy", server.den()));
    watcher.until("waiting");
    ada.say("bot easy");
    ada.say("who");
    let listed = ada.until("(watching)");
    assert!(listed.contains("ada (0 points, you, host)") && listed.contains("(0 points, bot"));
    let id = listed.rsplit("who: ").next().unwrap().split(' ').next().unwrap();
    ada.say(&format!("kick {id}"));
    ada.until("news: ada removed cy");
    assert_eq!(watcher.exit_status(), Some(1));
}
