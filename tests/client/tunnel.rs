//! `host --tunnel` and `--public-url`, against a stand-in for `cloudflared` on loopback.

use std::{
    env, fs,
    io::{Read, Write},
    net::TcpStream,
    path::PathBuf,
    process::Command,
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message, WebSocket, client};

use crate::support::{Finished, OPENED, Running, TEST_TIMEOUT, User};

const HOST: &str = "host den --tunnel --name ada --board den.txt";
const LINK: &str = "https://quiet-harbour-lantern-orchard.trycloudflare.com/r/den";
const SECOND_LINK: &str = "https://second-meadow-copper-window.trycloudflare.com/r/den";

/// The folder that holds the stand-in.
static STAND_IN: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("stand-in");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand_in/cloudflared.rs");
    // Other processes may be running it, so it is built apart and moved into place.
    fs::create_dir_all(&folder).unwrap();
    let apart = tempfile::tempdir_in(&folder).unwrap();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2024", source, "--out-dir"]).arg(apart.path());
    assert!(rustc.status().unwrap().success());
    let program = format!("cloudflared{}", env::consts::EXE_SUFFIX);
    fs::rename(apart.path().join(&program), folder.join(program)).unwrap();
    folder
});

/// No real `cloudflared` is on this command's path.
fn with_stand_in(user: &User, args: &str) -> Command {
    let mut command = user.command(args);
    command.env("TERM", "xterm-256color").env("LC_ALL", "C.UTF-8");
    command.env("PATH", &*STAND_IN).env("STAND_IN_DIR", user.file(""));
    command
}

/// Where friends come in, once the host has its link.
fn tunnel_address(host: &User) -> String {
    format!("127.0.0.1:{}", fs::read_to_string(host.file("port")).unwrap())
}

fn tunnel_runs(host: &User) -> bool {
    fs::File::open(host.file("running")).unwrap().try_lock().is_err()
}

fn start_hosting(user: &User) -> (Running, String) {
    let mut host = Running::start(with_stand_in(user, HOST));
    assert_eq!(host.value_of("invite: "), LINK);
    (host, tunnel_address(user))
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    stream
}

fn get(address: &str, path: &str) -> String {
    let (mut stream, mut reply) = (connect(address), Vec::new());
    write!(stream, "GET {path} HTTP/1.0\r\nHost: {address}\r\n\r\n").unwrap();
    // A stand-in that exits may reset the connection.
    let _ = stream.read_to_end(&mut reply);
    String::from_utf8_lossy(&reply).into()
}

/// Sends a `join` to the room `den`, and gives the first answer.
fn join(address: &str, headers: &[(&str, &str)], join: Value) -> (WebSocket<TcpStream>, Value) {
    let request = ClientRequestBuilder::new(format!("ws://{address}/ws/den").parse().unwrap());
    let request = headers.iter().fold(request, |request, &(k, v)| request.with_header(k, v));
    let (mut socket, _) = client(request, connect(address)).unwrap();
    socket.send(Message::text(join.to_string())).unwrap();
    let answer = serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
    (socket, answer)
}

#[test]
fn a_friend_wins_through_the_tunnel_and_is_told_of_its_end() {
    let user = User::new();
    let (mut ada, tunnel) = start_hosting(&user);
    let friend = User::new();
    let mut bob = friend.start(&format!("join http://{tunnel}/r/den --name bob"));
    bob.until("waiting");
    ada.say("reveal 3 0");
    bob.until("playing");
    bob.say("reveal 0 2");
    ada.until("won after");
    drop(bob);

    let (mut cy, _) = join(&tunnel, &[], json!({"type": "join", "name": "cy"}));
    assert!(tunnel_runs(&user));
    ada.end_input();
    let close = loop {
        if let Message::Close(frame) = cy.read().unwrap() {
            break frame.unwrap();
        }
    };
    assert_eq!((u16::from(close.code), &*close.reason), (1001, "the host closed the room"));
    assert_eq!(ada.exit_status(), Some(0));
    assert!(!tunnel_runs(&user));
}

#[test]
fn the_tunnel_leads_to_the_hosted_room_alone() {
    let user = User::new();
    user.output("host earlier --bind 127.0.0.1:0", "reveal 0 0\n");
    let (_ada, tunnel) = start_hosting(&user);
    let friend = User::new();
    let rooms = friend.output(&format!("rooms http://{tunnel}"), "");
    assert!(rooms.contains("den") && !rooms.contains("earlier"), "{rooms}");
    for (room, cause) in [("earlier", "no room earlier"), ("new --create", "one room")] {
        friend.run(&format!("join http://{tunnel}/r/{room}"), "").failed(1, cause);
    }
    assert!(get(&tunnel, "/r/den").starts_with("HTTP/1.0 200"));
    assert!(get(&tunnel, "/metrics").starts_with("HTTP/1.0 404"));
}

#[test]
fn wrong_passwords_count_by_the_address_that_the_tunnel_gives() {
    let user = User::new();
    let mut ada = Running::start(with_stand_in(&user, &format!("{HOST} --password sesame")));
    ada.until("invite: ");
    let tunnel = tunnel_address(&user);
    let try_from = |address: &str, claimed: &str, password: &str| {
        let headers = [("stand-in-address", address), ("x-forwarded-for", claimed)];
        join(&tunnel, &headers, json!({"type": "join", "name": "bob", "password": password})).1
    };
    let guess = |last| try_from("203.0.113.7", &format!("198.51.100.{last}"), "barley");
    assert!((0..100).any(|last| guess(last)["code"] == "rate_limited"));
    assert_eq!(try_from("203.0.113.8", "203.0.113.7", "sesame")["type"], "welcome");
}

#[test]
fn without_a_tunnel_the_host_is_told_what_to_do_and_plays_on() {
    let user = User::new();
    for (variable, value, advice) in [
        ("PATH", user.file("nowhere"), "is not installed, or not on the PATH; get it from"),
        ("STAND_IN_OFFLINE", "1".into(), "no such host); check that this machine is online"),
    ] {
        let mut command = with_stand_in(&user, &format!("{HOST} --in-memory"));
        command.env(variable, value);
        let host = Finished::of(command, "reveal 3 0\n");
        host.failed(0, advice);
        assert!(host.out.starts_with("invite: http://127.0.0.1:"), "{host:?}");
        assert!(host.out.contains(OPENED), "{host:?}");
    }
}

#[test]
fn a_dead_tunnel_is_reported_and_replaced_while_the_game_goes_on() {
    for (death, cause) in [
        ("exit", "has stopped (no more connections active and exiting)"),
        ("forget", "Unauthorized: Tunnel not found"),
    ] {
        let user = User::new();
        let (mut ada, first) = start_hosting(&user);
        get(&first, &format!("/stand-in/{death}"));
        assert!(ada.until("Friends elsewhere cannot join").contains(cause));
        ada.until("The link has changed");
        assert_eq!(ada.value_of("invite: "), SECOND_LINK);

        let second = tunnel_address(&user);
        let invitation = get(&second, "/api/rooms/den/invitation?via=http://127.0.0.1/");
        assert!(invitation.contains(SECOND_LINK), "{invitation}");
        let page = [("origin", SECOND_LINK.trim_end_matches("/r/den"))];
        let (_bob, answer) = join(&second, &page, json!({"type": "join", "name": "bob"}));
        assert_eq!(answer["type"], "welcome");
        ada.say("reveal 3 0");
        ada.until("playing");
    }
}

#[test]
fn the_tunnel_ends_with_a_host_that_is_killed() {
    let user = User::new();
    let (ada, _) = start_hosting(&user);
    assert!(tunnel_runs(&user));
    drop(ada);
    let deadline = Instant::now() + TEST_TIMEOUT;
    while tunnel_runs(&user) {
        assert!(Instant::now() < deadline, "the tunnel runs on");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_claimed_address_is_believed_behind_https_and_not_behind_http() {
    for (scheme, is_believed) in [("https", true), ("http", false)] {
        let user = User::new();
        let mut ada = user.start(&format!(
            "host den --bind 127.0.0.1:0 --public-url {scheme}://example.org --password sesame"
        ));
        let note = ada.value_of("Point your tunnel at ");
        let (address, _) = note.split_once(". ").unwrap();
        let is_limited = (0..40).any(|last| {
            let guess = json!({"type": "join", "name": "eve", "password": "barley"});
            let claim = [("x-forwarded-for", &*format!("198.51.100.{last}"))];
            join(address, &claim, guess).1["code"] == "rate_limited"
        });
        assert_eq!(is_limited, !is_believed, "{scheme}");
    }
}

#[test]
fn a_public_url_is_the_link_and_its_server_has_one_room() {
    let user = User::new();
    let mut ada = user.start("host den --bind 127.0.0.1:0 --public-url https://example.org/sweep/");
    assert_eq!(ada.value_of("invite: "), "https://example.org/sweep/r/den");
    let note = ada.value_of("Point your tunnel at ");
    let (address, _) = note.split_once(". ").unwrap();
    let page = [("origin", "https://example.org")];
    assert_eq!(join(address, &page, json!({"type": "join", "name": "bob"})).1["type"], "welcome");
    assert!(get(address, "/metrics").starts_with("HTTP/1.0 404"));

    user.run("host --public-url example.org", "").failed(2, "such as \"https://example.org\"");
    user.run("host --public-url https://example.org --tunnel", "").failed(2, "cannot be used with");
}

#[cfg(unix)]
mod unix {
    use rustix::process::Signal;

    use super::*;
    use crate::support::Terminal;

    #[test]
    fn a_signal_ends_the_tunnel_on_the_screen_and_in_line_mode() {
        for flag in ["", "--plain"] {
            let user = User::new();
            let mut ada = Terminal::running(with_stand_in(&user, &format!("{HOST} {flag}")));
            ada.wait_for(LINK).signal(Signal::TERM);
            assert_eq!(ada.exit_status(), Some(0));
            assert!(!tunnel_runs(&user));
        }
    }

    #[test]
    fn the_menu_opens_a_tunnel_and_the_screen_shows_its_new_link() {
        let user = User::new();
        let mut ada = Terminal::running(with_stand_in(&user, "--name ada"));
        ada.wait_for("Host a game").press("2").wait_for("Anywhere").press("j\r");
        ada.wait_for("3 lives").press("\r");
        ada.wait_for("q menu").press("c").wait_for("▄▄▄▄▄").wait_for("esc back");
        // A link that is cut in two cannot be copied, nor a code that scrolls scanned.
        let screen = ada.screen().contents();
        let room = screen.split(".com/r/").last().unwrap().split_whitespace().next().unwrap();
        assert!(room.len() == 7 && !screen.contains("↑↓ more"), "{screen}");
        get(&tunnel_address(&user), "/stand-in/forget");
        let link = SECOND_LINK.replace("den", room);
        ada.wait_for(&link).wait_for("▄▄▄▄▄").press("t").wait_for("The link has changed");
        ada.wait_for(&link);
    }

    #[test]
    fn the_screen_says_why_there_is_no_tunnel() {
        let user = User::new();
        let mut command = with_stand_in(&user, HOST);
        command.env("STAND_IN_OFFLINE", "1");
        let mut ada = Terminal::running(command);
        ada.wait_for("cloudflared gave no address").press("t").wait_for("press c for why");
    }

    #[test]
    fn a_host_takes_more_friends_than_its_shell_allows_files() {
        let user = User::new();
        let host = user.command("host den --bind 127.0.0.1:0 --in-memory");
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -Sn 64 && exec \"$0\" \"$@\""]);
        shell.arg(host.get_program()).args(host.get_args());
        let mut ada = Running::start(shell);
        let link = ada.value_of("invite: http://");
        let watch = json!({"type": "join", "name": "eve", "role": "spectator"});
        let friends: Vec<_> =
            (0..80).map(|_| join(link.trim_end_matches("/r/den"), &[], watch.clone())).collect();
        assert!(friends.iter().all(|(_, answer)| answer["type"] == "welcome"));
    }
}
