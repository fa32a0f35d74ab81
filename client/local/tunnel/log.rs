//! What `cloudflared`'s log says of its tunnel. Its lines are such as
//! `2026-01-02T03:04:05Z INF Registered tunnel connection connIndex=0`.

use cosweep::{protocol::printable, server::WebUrl};
use tokio::sync::mpsc;

const MAX_QUOTED_CHARS: usize = 200;
/// How the messages begin that follow a lost or failed connection. A quick tunnel has only one.
const DISCONNECTIONS: [&str; 3] =
    ["Lost connection with the edge", "Retrying connection in", "Connection terminated"];

#[derive(Debug, PartialEq)]
pub enum Event {
    /// Printed before any connection is tried.
    Address(WebUrl),
    Connected,
    Disconnected,
    /// Cloudflare does not know the tunnel: not yet, or no longer.
    Unauthorized,
}

pub struct Log {
    /// They end when the process does.
    lines: mpsc::Receiver<String>,
    last_error: Option<String>,
}

impl Log {
    pub fn new(lines: mpsc::Receiver<String>) -> Self {
        Self { lines, last_error: None }
    }

    /// Cancel safe.
    pub async fn next(&mut self) -> Option<Event> {
        loop {
            let line = self.lines.recv().await?;
            let (is_error, message) = match line.trim().splitn(3, ' ').collect::<Vec<_>>()[..] {
                [""] => continue,
                [_, "DBG" | "INF" | "WRN", message] => (false, message),
                [_, "ERR" | "FTL", message] => (true, message),
                // The error that ends the program is printed bare.
                _ => (true, line.trim()),
            };
            let event = event(message, is_error);
            if is_error {
                self.last_error = Some(printable(message).chars().take(MAX_QUOTED_CHARS).collect());
            } else if event == Some(Event::Connected) {
                self.last_error = None;
            }
            if event.is_some() {
                return event;
            }
        }
    }

    /// `what` has happened, with the last error since the last connection.
    pub fn describe(&self, what: &str, advice: &str) -> String {
        let cause = self.last_error.as_ref().map(|error| format!(" ({error})")).unwrap_or_default();
        format!("cloudflared {what}{cause}; {advice}")
    }
}

/// An error may quote the URL that a visitor asked for. That holds no space, and so none of these.
fn event(message: &str, is_error: bool) -> Option<Event> {
    // Before 2023 the words were "Connection ID registered".
    let mut words = message.split_whitespace();
    if !is_error && words.any(|word| word.eq_ignore_ascii_case("registered")) {
        Some(Event::Connected)
    } else if message.contains("Unauthorized: ") {
        Some(Event::Unauthorized)
    } else if DISCONNECTIONS.iter().any(|start| message.starts_with(start)) {
        Some(Event::Disconnected)
    } else {
        message.split([' ', '|']).find_map(tunnel_url).filter(|_| !is_error).map(Event::Address)
    }
}

fn tunnel_url(word: &str) -> Option<WebUrl> {
    let name = word.trim().strip_prefix("https://")?.strip_suffix(".trycloudflare.com")?;
    let is_label = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    word.parse().ok().filter(|_| is_label)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log(printed: &[&str]) -> Log {
        let (sender, lines) = mpsc::channel(16);
        printed.iter().for_each(|&line| sender.try_send(line.into()).unwrap());
        Log::new(lines)
    }

    #[tokio::test]
    async fn the_address_is_told_from_other_links() {
        let mut log = log(&[
            "T INF Terms: https://www.cloudflare.com/website-terms/",
            "T INF Requesting new quick Tunnel on trycloudflare.com...",
            "T ERR no answer from https://api.trycloudflare.com",
            "T INF https://example.org/a.trycloudflare.com",
            "T INF |  https://two-words.trycloudflare.com     |\r",
        ]);
        let url = "https://two-words.trycloudflare.com".parse().unwrap();
        assert_eq!(log.next().await, Some(Event::Address(url)));
    }

    #[tokio::test]
    async fn a_failed_request_is_no_news_of_the_tunnel_and_is_quoted_as_text() {
        let mut log = log(&[
            "T ERR Request failed dest=https://a.trycloudflare.com/Unauthorized:%20registered",
            "T INF Unregistered tunnel connection",
            "T ERR status=429 \x1b[2J",
            "",
        ]);
        assert_eq!(log.next().await, None);
        assert_eq!(log.describe("ended", "wait"), "cloudflared ended (status=429 [2J); wait");
    }
}
