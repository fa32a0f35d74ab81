//! A quick tunnel: the installed `cloudflared` as a child process, started again when it dies.

mod log;
mod process;

use std::{
    io::{BufRead, BufReader, ErrorKind},
    net::SocketAddr,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use cosweep::server::WebUrl;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout, timeout_at},
};
use tokio_util::task::AbortOnDropHandle;

use log::{Event, Log};
use process::Dependent;

const ARGUMENTS: [&str; 9] = [
    "tunnel",
    // The routes in a user's own config.yml would override --url. An empty name reads no file.
    "--config",
    "",
    // An update would start a new process, which would outlive this one.
    "--no-autoupdate",
    // Over TCP. The default is UDP, and where that is blocked it takes minutes to give up on it.
    "--protocol",
    "http2",
    "--loglevel",
    "info",
    "--url",
];
const DOWNLOADS: &str = "https://github.com/cloudflare/cloudflared/releases";
/// For the address, and then for the first connection. cloudflared's own request gives up in 15 s.
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// A connection that comes back sooner is not worth telling of.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const FIRST_RESTART_DELAY: Duration = Duration::from_secs(1);
/// The delay doubles up to this, since Cloudflare refuses those who ask for tunnels too often.
const MAX_RESTART_DELAY: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Open(WebUrl),
    /// It may yet come back at the same address.
    Interrupted {
        url: WebUrl,
        cause: String,
    },
    Closed {
        cause: String,
    },
}

/// Dropping it ends the process too, but does not wait for that.
pub struct Tunnel(AbortOnDropHandle<()>);

impl Tunnel {
    /// Keeps a tunnel open to the server at `origin`, and reports what becomes of it.
    pub fn start(origin: SocketAddr, report: impl FnMut(Status) + Send + 'static) -> Self {
        Self(AbortOnDropHandle::new(tokio::spawn(keep_open(move || spawn(origin), report))))
    }

    /// Kills the process. Asked to stop, it would wait 30 s for its connections.
    pub async fn close(self) {
        self.0.abort();
        let _ = self.0.await;
    }
}

fn spawn(origin: SocketAddr) -> Result<(Dependent, Log), String> {
    let mut command = Command::new("cloudflared");
    command.args(ARGUMENTS).arg(format!("http://{origin}"));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut process = Dependent::spawn(&mut command).map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            format!("cloudflared is not installed, or not on the PATH; get it from {DOWNLOADS}")
        }
        _ => format!("cannot run cloudflared: {error}; get it anew from {DOWNLOADS}"),
    })?;
    let output = BufReader::new(process.take_stderr().expect("it was piped"));
    let (sender, lines) = mpsc::channel(1);
    thread::spawn(move || {
        let mut lines = output.split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.blocking_send(String::from_utf8_lossy(&line).into()))
    });
    Ok((process, Log::new(lines)))
}

/// Never ends. `spawn` gives a process, which ends when it is dropped, and its log.
async fn keep_open<P>(
    mut spawn: impl FnMut() -> Result<(P, Log), String>,
    mut report: impl FnMut(Status),
) {
    let mut delay = FIRST_RESTART_DELAY;
    loop {
        let started = Instant::now();
        let cause = match spawn() {
            Ok((_process, log)) => follow(log, &mut report).await,
            Err(cause) => cause,
        };
        report(Status::Closed { cause });
        if started.elapsed() > MAX_RESTART_DELAY {
            delay = FIRST_RESTART_DELAY;
        }
        sleep(delay).await;
        delay = MAX_RESTART_DELAY.min(2 * delay);
    }
}

/// Follows one process until it has ended or its tunnel is gone, and says which.
async fn follow(mut log: Log, report: &mut impl FnMut(Status)) -> String {
    const RESTART: &str = "cosweep is starting it again, for a new link";
    let address = async {
        loop {
            if let Event::Address(url) = log.next().await? {
                return Some(url);
            }
        }
    };
    let Ok(Some(url)) = timeout(START_TIMEOUT, address).await else {
        let advice = "check that this machine is online, and cosweep will try again";
        return log.describe("gave no address", advice);
    };
    // When to tell that there is no connection.
    let mut deadline = Some(Instant::now() + START_TIMEOUT);
    let (mut is_connected, mut has_connected) = (false, false);
    loop {
        let event = match deadline {
            Some(deadline) => timeout_at(deadline, log.next()).await,
            None => Ok(log.next().await),
        };
        match event {
            Ok(None) => return log.describe("has stopped", RESTART),
            Ok(Some(Event::Connected)) => {
                (is_connected, has_connected, deadline) = (true, true, None);
                report(Status::Open(url.clone()));
            }
            Ok(Some(Event::Disconnected)) if is_connected => {
                (is_connected, deadline) = (false, Some(Instant::now() + RECONNECT_TIMEOUT));
            }
            // cloudflared would try for ever. That is right only while a new tunnel is unknown.
            Ok(Some(Event::Unauthorized)) if has_connected || deadline.is_none() => {
                return log.describe("has lost its tunnel", RESTART);
            }
            Ok(Some(_)) => {}
            Err(_) if has_connected => {
                deadline = None;
                let cause = log.describe("has lost its connection", "it keeps trying");
                report(Status::Interrupted { url: url.clone(), cause });
            }
            Err(_) => {
                deadline = None;
                let advice = "it keeps trying, and needs TCP port 7844 open to the internet";
                report(Status::Closed { cause: log.describe("has not connected", advice) });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADDRESS: &str = "T INF |  https://a.trycloudflare.com  |";
    const CONNECTED: &str = "T INF Registered tunnel connection connIndex=0";
    const LOST: &str = "T INF Lost connection with the edge connIndex=0";
    const RETRYING: &str = "T INF Retrying connection in up to 2s connIndex=0";
    const UNAUTHORIZED: &str =
        "T ERR Register tunnel error error=\"Unauthorized: Tunnel not found\"";

    /// What is reported in ten minutes, and in which second, of processes that each print
    /// `script`: lines, with the seconds that pass before them. A process ends at an empty one.
    async fn reports(script: &'static [(u64, &str)]) -> Vec<String> {
        let spawn = || {
            let (sender, lines) = mpsc::channel(1);
            let process = tokio::spawn(async move {
                for &(seconds, line) in script {
                    sleep(Duration::from_secs(seconds)).await;
                    if line.is_empty() {
                        return;
                    }
                    sender.send(line.into()).await.unwrap();
                }
                std::future::pending().await
            });
            Ok((AbortOnDropHandle::new(process), Log::new(lines)))
        };
        let (start, mut reports) = (Instant::now(), Vec::new());
        let report = |status| {
            let words = match status {
                Status::Open(url) => format!("open at {url}"),
                Status::Interrupted { cause, .. } => format!("interrupted: {cause}"),
                Status::Closed { cause } => format!("closed: {cause}"),
            };
            let words = words.split([';', '(']).next().unwrap().trim().replace("cloudflared ", "");
            reports.push(format!("{} {words}", start.elapsed().as_secs()));
        };
        timeout(Duration::from_secs(600), keep_open(spawn, report)).await.unwrap_err();
        reports
    }

    fn open(second: u64) -> String {
        format!("{second} open at https://a.trycloudflare.com")
    }

    #[tokio::test(start_paused = true)]
    async fn a_late_connection_is_a_problem_until_it_comes() {
        let reports = reports(&[(1, ADDRESS), (1, RETRYING), (40, CONNECTED)]).await;
        assert_eq!(reports, ["31 closed: has not connected", &open(42)]);
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_long_loss_of_the_connection_is_told_and_the_address_is_kept() {
        let script = &[
            (0, ADDRESS),
            (0, CONNECTED),
            (10, LOST),
            (2, CONNECTED),
            (8, LOST),
            (4, RETRYING),
            (76, CONNECTED),
        ];
        let lost = "25 interrupted: has lost its connection";
        assert_eq!(reports(script).await, [&open(0), &open(12), lost, &open(100)]);
    }

    #[tokio::test(start_paused = true)]
    async fn an_unknown_tunnel_is_waited_for_while_it_is_new_and_replaced_later() {
        let forgotten = &[(0, ADDRESS), (1, UNAUTHORIZED), (1, CONNECTED), (400, UNAUTHORIZED)];
        let lost = "402 closed: has lost its tunnel";
        assert_eq!(reports(forgotten).await, [&open(2), lost, &open(405)]);

        let never_known = reports(&[(0, ADDRESS), (1, UNAUTHORIZED), (39, UNAUTHORIZED)]).await;
        assert_eq!(never_known[1], "40 closed: has lost its tunnel");
    }

    #[tokio::test(start_paused = true)]
    async fn a_process_that_keeps_failing_is_started_less_and_less_often() {
        let expected = [0, 1, 3, 7, 15, 31, 63, 123, 183];
        let expected = expected.map(|second| format!("{second} closed: gave no address"));
        assert_eq!(reports(&[(0, "")]).await[..9], expected);
        assert_eq!(reports(&[]).await[0], "30 closed: gave no address");
    }
}
