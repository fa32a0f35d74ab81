//! A stand-in for a quick tunnel of `cloudflared`, which stays on loopback.
//!
//! It logs what the real one does, and passes requests on as Cloudflare does. The address that it
//! logs leads nowhere: friends come in at `http://127.0.0.1:PORT`. To try it by hand:
//!
//! ```sh
//! cargo build --example cloudflared
//! PATH=$PWD/target/debug/examples:$PATH STAND_IN_PORT=8080 cargo run -- host den --tunnel
//! ```
//!
//! - `STAND_IN_PORT` is its port, by default a free one.
//! - In the folder `STAND_IN_DIR` it writes the file `port`, and holds a lock on `running`. It
//!   ends when that folder goes. Where that file is there already, its address is a second one.
//! - With `STAND_IN_OFFLINE` set it fails as the real one does without a network.
//! - A request's `Stand-In-Address` header is the address that it seems to come from.
//! - A request for `/stand-in/exit` ends it. After one for `/stand-in/forget` it goes on trying
//!   to connect, as the real one does once Cloudflare has forgotten its tunnel.
//!
//! Tests build it with `rustc` alone, so it uses only the standard library.

use std::{
    env, fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    path::PathBuf,
    process, thread,
    time::Duration,
};

const URL: &str = "https://quiet-harbour-lantern-orchard.trycloudflare.com";
const SECOND_URL: &str = "https://second-meadow-copper-window.trycloudflare.com";

fn log(level: &str, message: &str) {
    eprintln!("2026-01-02T03:04:05Z {level} {message}");
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().collect();
    assert_eq!(arguments[1], "tunnel");
    assert!(arguments.windows(2).any(|pair| pair == ["--protocol", "http2"]));
    let origin = arguments.iter().skip_while(|argument| *argument != "--url").nth(1);
    let origin = origin.and_then(|url| url.strip_prefix("http://")).expect("--url http://ADDR");

    log("INF", "These tunnels have terms of use (https://www.cloudflare.com/website-terms/)");
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...");
    if env::var_os("STAND_IN_OFFLINE").is_some() {
        let request = "Post \"https://api.trycloudflare.com/tunnel\"";
        eprintln!("failed to request quick Tunnel: {request}: dial tcp: no such host");
        process::exit(1);
    }
    let port = env::var("STAND_IN_PORT").unwrap_or("0".into());
    let listener = TcpListener::bind(format!("127.0.0.1:{port}"))?;
    let mut url = URL;
    if let Some(folder) = env::var_os("STAND_IN_DIR").map(PathBuf::from) {
        if folder.join("port").exists() {
            url = SECOND_URL;
        }
        fs::write(folder.join("port"), listener.local_addr()?.port().to_string())?;
        let running = fs::File::create(folder.join("running"))?;
        running.lock()?;
        thread::spawn(move || {
            let _locked = running;
            while folder.join("port").exists() {
                thread::sleep(Duration::from_millis(200));
            }
            process::exit(0);
        });
    }
    let border = format!("+{}+", "-".repeat(64));
    let row = |text: &str| format!("|  {text:60}  |");
    for line in [&border, &row("Your quick Tunnel has been created!"), &row(url), &border] {
        log("INF", line);
    }
    log("INF", "Registered tunnel connection connIndex=0 location=lhr01 protocol=http2");

    thread::scope(|scope| {
        for friend in listener.incoming().flatten() {
            scope.spawn(move || pass_on(&friend, origin));
        }
    });
    Ok(())
}

/// Passes on one request, and after an upgrade all that follows it.
fn pass_on(mut friend: &TcpStream, origin: &str) -> io::Result<()> {
    let mut from_friend = BufReader::new(friend);
    let lines = from_friend.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let asks_for = |path| head.first().is_some_and(|line| line.split(' ').nth(1) == Some(path));
    if asks_for("/stand-in/forget") {
        log("INF", "Lost connection with the edge connIndex=0");
        let error = "error=\"Unauthorized: Tunnel not found\"";
        log("ERR", &format!("Register tunnel error from server side {error} connIndex=0"));
        log("INF", "Retrying connection in up to 2s connIndex=0");
        return Ok(());
    } else if asks_for("/stand-in/exit") {
        log("ERR", "no more connections active and exiting");
        process::exit(1);
    }
    let mut server = &TcpStream::connect(origin)?;
    friend.set_nodelay(true).and(server.set_nodelay(true))?;
    server.write_all(forwarded(&head).as_bytes())?;
    thread::scope(|scope| {
        scope.spawn(move || {
            io::copy(&mut from_friend, &mut server).and(server.shutdown(Shutdown::Write))
        });
        io::copy(&mut server, &mut friend).and(friend.shutdown(Shutdown::Both))
    })
}

/// Cloudflare keeps `Host`, and puts the friend's address after any that the friend has claimed.
fn forwarded(head: &[String]) -> String {
    let value = |line: &str, name: &str| {
        let (key, value) = line.split_once(": ")?;
        key.eq_ignore_ascii_case(name).then(|| value.to_owned())
    };
    let header = |name| head.iter().find_map(|line| value(line, name));
    let address = header("stand-in-address").unwrap_or("203.0.113.1".into());
    let claimed = header("x-forwarded-for").map(|claimed| claimed + ",").unwrap_or_default();
    let connection = if header("upgrade").is_some() { "Upgrade" } else { "close" };
    let is_kept =
        |line: &&String| value(line, "connection").or(value(line, "x-forwarded-for")).is_none();
    let kept: String = head.iter().filter(is_kept).flat_map(|line| [line, "\r\n"]).collect();
    format!(
        "{kept}Connection: {connection}\r\nCf-Connecting-Ip: {address}\r\n\
         X-Forwarded-For: {claimed}{address}\r\nX-Forwarded-Proto: https\r\n\r\n"
    )
}
