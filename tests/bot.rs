//! `cosweep bot` against a real server.

#![cfg(test)]

use std::{process::Stdio, time::Duration};

use cosweep::{
    board::Pos,
    protocol::{Request, ServerMessage, State, Summary},
    remote::{Event, Link, Session},
};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
    time::timeout,
};

/// Only a failing test waits this long.
const TEST_TIMEOUT: Duration = Duration::from_secs(120);

struct Server {
    process: Child,
    address: String,
    home: TempDir,
}

impl Server {
    async fn start() -> Self {
        Self::start_in(TempDir::new().unwrap(), "127.0.0.1:0").await
    }

    async fn start_in(home: TempDir, address: &str) -> Self {
        let mut process = Command::new(env!("CARGO_BIN_EXE_cosweep-server"))
            .args(["--bind", address, "--data-dir", "data"])
            .current_dir(&home)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let line = timeout(TEST_TIMEOUT, lines.next_line()).await.unwrap().unwrap().unwrap();
        let address = line.strip_prefix("listening on http://").unwrap().to_owned();
        Self { process, address, home }
    }

    async fn crash_and_restart(mut self) -> Self {
        self.process.kill().await.unwrap();
        Self::start_in(self.home, &self.address).await
    }

    fn link(&self) -> String {
        format!("http://{}/r/den", self.address)
    }

    fn bot(&self, args: &str) -> Child {
        Command::new(env!("CARGO_BIN_EXE_cosweep"))
            .args(["bot", &self.link()])
            .args(args.split_whitespace())
            .envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, self.home.path())))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap()
    }

    /// A person who makes the room.
    async fn host(&self, settings: Value) -> Session {
        let link: Link = self.link().parse().unwrap();
        let join = serde_json::from_value(json!({"name": "ada", "create": settings})).unwrap();
        Session::join(link.server, link.room.unwrap(), join).await.unwrap()
    }
}

/// How each game went for a bot that exits by itself: `won`, `lost` or `tied`.
async fn outcomes(bot: Child) -> Vec<String> {
    let output = timeout(TEST_TIMEOUT, bot.wait_with_output()).await.unwrap().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    let games = lines.lines().filter(|line| line.starts_with("game "));
    games.map(|line| line.split(' ').nth(2).unwrap().to_owned()).collect()
}

async fn complaint(bot: Child) -> String {
    let output = timeout(TEST_TIMEOUT, bot.wait_with_output()).await.unwrap().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

async fn until(session: &mut Session, holds: impl Fn(&State) -> bool) {
    while !holds(session.mirror().state()) {
        timeout(TEST_TIMEOUT, session.next_event()).await.unwrap().unwrap();
    }
}

async fn summary(session: &mut Session) -> Summary {
    while session.mirror().summary().is_none() {
        timeout(TEST_TIMEOUT, session.next_event()).await.unwrap().unwrap();
    }
    session.mirror().summary().unwrap().clone()
}

#[tokio::test]
async fn it_clears_no_guess_boards_flat_out_through_the_rate_limit_and_exits_after_the_last() {
    let server = Server::start().await;
    let bot = server.bot("--games 3 --delay-ms 0 --create --no-guess --seed 1");
    assert_eq!(outcomes(bot).await, ["won"; 3]);
}

#[tokio::test]
async fn two_bots_start_and_finish_contests_and_agree_on_who_won() {
    for settings in ["--mode versus --freeze-s 1 --mines 20", "--mode flags --mines 15"] {
        let server = Server::start().await;
        let args = format!("--games 2 --delay-ms 0 --create --preset beginner {settings}");
        let (one, other) = tokio::join!(outcomes(server.bot(&args)), outcomes(server.bot(&args)));
        assert_eq!((one.len(), other.len()), (2, 2));
        for (one, other) in one.iter().zip(&other) {
            assert!(matches!(
                (&**one, &**other),
                ("won", "lost") | ("lost", "won") | ("tied", "tied")
            ));
        }
    }
}

#[tokio::test]
async fn in_versus_it_waits_for_the_host_and_claims_mines() {
    let server = Server::start().await;
    let settings =
        json!({"mode": "versus", "preset": "beginner", "mines": 20, "no_guess": true, "seed": 1});
    let mut ada = server.host(settings).await;
    let bot = server.bot("--games 1 --delay-ms 0");
    until(&mut ada, |state| state.players.len() == 2).await;
    ada.send(Request::Start { date: None });
    assert_eq!(outcomes(bot).await, ["won"]);
    assert_eq!(summary(&mut ada).await.players.iter().map(|of| of.mines_hit).sum::<u64>(), 0);
    assert!(ada.mirror().state().flags > 10);
}

#[tokio::test]
async fn it_takes_off_a_wrong_flag_and_trusts_none() {
    let server = Server::start().await;
    let mut ada = server.host(json!({"rows": 1, "cols": 5, "layout": [[0, 1], [0, 4]]})).await;
    for request in [
        Request::flag(Pos::new(0, 3), true),
        Request::reveal(Pos::new(0, 0)),
        Request::reveal(Pos::new(0, 2)),
    ] {
        ada.ask(request).await.unwrap();
    }
    assert_eq!(outcomes(server.bot("--games 1 --delay-ms 0")).await, ["won"]);
}

#[tokio::test]
async fn it_finds_the_last_cells_of_a_huge_sparse_board() {
    let server = Server::start().await;
    let layout = json!([[7, 7], [9, 7], [90_000, 50], [90_002, 50]]);
    let mut ada = server.host(json!({"rows": 100_000, "cols": 100_000, "layout": layout})).await;
    ada.ask(Request::reveal(Pos::new(50_000, 50_000))).await.unwrap();
    assert_eq!(outcomes(server.bot("--games 1 --delay-ms 0")).await, ["won"]);
}

#[tokio::test]
async fn in_the_world_it_goes_to_where_the_others_play() {
    let server = Server::start().await;
    let mut ada = server.host(json!({"preset": "world", "seed": 1})).await;
    let corner = Pos::new(1000, 1000);
    let view = ada.mirror().state().settings.size().around(corner, 100);
    ada.ask(Request::view(view)).await.unwrap();
    ada.ask(Request::reveal(corner)).await.unwrap();
    let _bot = server.bot("--delay-ms 0");
    let open_in_view =
        |state: &State| state.board.concat().bytes().filter(|&cell| cell != b'E').count();
    let before = open_in_view(ada.mirror().state());
    until(&mut ada, |state| open_in_view(state) > before + 100).await;
}

#[tokio::test]
async fn it_leaves_the_cells_by_another_players_cursor_for_last() {
    let server = Server::start().await;
    let layout = json!([[0, 1], [0, 4], [0, 10], [0, 13]]);
    let mut ada = server.host(json!({"rows": 1, "cols": 15, "layout": layout})).await;
    for col in [14, 12, 0, 2] {
        ada.ask(Request::reveal(Pos::new(0, col))).await.unwrap();
    }
    let _bot = server.bot("--delay-ms 0");
    until(&mut ada, |state| state.revealed > 4).await;
    assert_eq!(ada.mirror().state().board, ["1E1EEEEEEEE11E1"]);
}

#[tokio::test]
async fn it_says_what_it_needs_to_get_in() {
    let server = Server::start().await;
    assert!(complaint(server.bot("")).await.contains("--create"));
    let owner = server.bot("--games 1 --delay-ms 0 --create --preset beginner --password sesame");
    assert_eq!(outcomes(owner).await.len(), 1);
    assert!(complaint(server.bot("")).await.contains("--password"));
    assert_eq!(outcomes(server.bot("--games 1 --delay-ms 0 --password sesame")).await.len(), 1);
    assert_eq!(server.bot("--mode flags").wait().await.unwrap().code(), Some(2));
}

#[tokio::test]
async fn at_its_own_pace_it_points_before_it_plays() {
    let server = Server::start().await;
    let mut ada = server.host(json!({"preset": "expert"})).await;
    let _bot = server.bot("");
    let mut has_pointed = false;
    while ada.mirror().state().revealed == 0 {
        let event = timeout(TEST_TIMEOUT, ada.next_event()).await.unwrap().unwrap();
        has_pointed |= matches!(event, Event::Message(ServerMessage::Cursors { .. }));
    }
    assert!(has_pointed);
}

#[tokio::test]
async fn it_finishes_its_game_after_the_server_has_crashed() {
    let server = Server::start().await;
    let mut ada = server.host(json!({"no_guess": true, "seed": 1})).await;
    let bot = server.bot("--games 1 --delay-ms 30");
    until(&mut ada, |state| state.revealed > 0).await;
    let _server = server.crash_and_restart().await;
    assert_eq!(outcomes(bot).await, ["won"]);
}

#[tokio::test]
async fn it_stops_and_says_why_when_no_board_can_be_dealt() {
    let server = Server::start().await;
    let bot = server.bot("--delay-ms 0 --create --rows 9 --cols 9 --mines 75 --no-guess");
    let complaint = complaint(bot).await;
    assert!(complaint.contains("cannot play on") && complaint.contains("guess"), "{complaint}");
}

#[tokio::test]
async fn it_stays_out_once_kicked() {
    let server = Server::start().await;
    let mut ada = server.host(json!({"mode": "flags"})).await;
    let bot = server.bot("");
    until(&mut ada, |state| state.players.len() == 2).await;
    ada.send(Request::Kick { player: ada.mirror().state().players[1].id });
    assert!(complaint(bot).await.contains("host"));
}
