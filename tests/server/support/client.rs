//! A client that rebuilds the board from `state` and diffs, as a real one does.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    time::{Instant, timeout_at},
};
use tokio_tungstenite::{WebSocketStream, tungstenite::Message};

use super::{TEST_TIMEOUT, with};

pub struct Client {
    pub socket: WebSocketStream<TcpStream>,
    pub you: Value,
    pub token: Value,
    /// The last `state`.
    pub state: Value,
    /// The view, with every diff since applied.
    pub board: Vec<String>,
    pub seq: u64,
    /// All that was received.
    pub log: Vec<Value>,
    close_code: Option<u16>,
    last_id: i64,
}

impl Client {
    pub fn new(socket: WebSocketStream<TcpStream>) -> Self {
        Self {
            socket,
            you: Value::Null,
            token: Value::Null,
            state: Value::Null,
            board: Vec::new(),
            seq: 0,
            log: Vec::new(),
            close_code: None,
            last_id: 0,
        }
    }

    /// Sends a `join`, and returns the `state` or the `error` that it leads to.
    pub async fn join(&mut self, fields: Value) -> Value {
        self.send(with(json!({"type": "join", "name": "ada"}), fields)).await;
        self.until(|message| message["type"] == "state" || message["type"] == "error").await
    }

    pub async fn send(&mut self, message: Value) {
        self.try_send(message).await.expect("the socket is closed");
    }

    pub async fn try_send(&mut self, message: Value) -> Option<()> {
        self.socket.send(Message::text(message.to_string())).await.ok()
    }

    /// The next message, or `None` once the socket has closed.
    pub async fn try_next(&mut self) -> Option<Value> {
        let deadline = Instant::now() + TEST_TIMEOUT;
        loop {
            let frame = timeout_at(deadline, self.socket.next()).await;
            match frame.expect("the server stayed silent")?.ok()? {
                Message::Text(text) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    self.apply(&message);
                    self.log.push(message.clone());
                    return Some(message);
                }
                Message::Close(frame) => self.close_code = frame.map(|frame| frame.code.into()),
                _ => {}
            }
        }
    }

    pub async fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        // Other messages may keep coming.
        let began = tokio::time::Instant::now();
        loop {
            assert!(began.elapsed() < TEST_TIMEOUT, "still waiting after {:?}", self.log.last());
            let Some(message) = self.try_next().await else {
                panic!("closed with {:?} after {:?}", self.close_code, self.log.last());
            };
            if wanted(&message) {
                return message;
            }
        }
    }

    pub async fn next_of(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind).await
    }

    pub async fn catch_up_to(&mut self, seq: u64) {
        while self.seq < seq {
            self.until(|_| true).await;
        }
    }

    /// Reads to the end, and returns the close code.
    pub async fn closed(&mut self) -> Option<u16> {
        while self.try_next().await.is_some() {}
        self.close_code
    }

    /// Sends `message` with an `id`, and returns its answer; `None` where the socket closes first.
    pub async fn try_ask(&mut self, message: Value) -> Option<Value> {
        self.last_id += 1;
        let message = with(message, json!({"id": self.last_id}));
        self.try_send(message).await?;
        loop {
            let message = self.try_next().await?;
            if message["id"] == self.last_id && self.is_answer(&message) {
                return Some(message);
            }
        }
    }

    pub fn is_answer(&self, message: &Value) -> bool {
        match message["type"].as_str().unwrap() {
            "diff" => message["by"] == self.you,
            kind => matches!(kind, "ack" | "error" | "hint" | "why"),
        }
    }

    pub async fn ask(&mut self, message: Value) -> Value {
        let answer = self.try_ask(message.clone()).await;
        answer.unwrap_or_else(|| {
            panic!("{message}: closed with {:?} after {:?}", self.close_code, self.log.last())
        })
    }

    /// Asks with a message that has no fields.
    pub async fn request(&mut self, kind: &str) -> Value {
        self.ask(json!({"type": kind})).await
    }

    pub async fn reveal(&mut self, row: i64, col: i64) -> Value {
        self.ask(json!({"type": "reveal", "row": row, "col": col})).await
    }

    pub async fn chord(&mut self, row: i64, col: i64) -> Value {
        self.ask(json!({"type": "chord", "row": row, "col": col})).await
    }

    pub async fn flag(&mut self, row: i64, col: i64, on: bool) -> Value {
        self.ask(json!({"type": "flag", "row": row, "col": col, "on": on})).await
    }

    pub async fn view(&mut self, row: i64, col: i64, rows: i64, cols: i64) -> Value {
        self.ask(json!({"type": "view", "row": row, "col": col, "rows": rows, "cols": cols})).await
    }

    /// A fresh `state`.
    pub async fn sync(&mut self) -> Value {
        assert_eq!(self.request("sync").await["type"], "ack");
        self.state.clone()
    }

    /// Asserts that the board built from diffs is the server's, in a room where nobody moves.
    pub async fn assert_in_step(&mut self) {
        let built = self.board.clone();
        self.sync().await;
        assert_eq!(built, self.board);
    }

    pub fn received(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.log.iter().filter(move |message| message["type"] == kind)
    }

    fn apply(&mut self, message: &Value) {
        if let Some(seq) = message["seq"].as_u64() {
            assert!(seq >= self.seq, "seq went back from {} in {message}", self.seq);
            self.seq = seq;
        }
        match message["type"].as_str().unwrap() {
            "welcome" => {
                (self.you, self.token) = (message["you"].clone(), message["token"].clone());
            }
            "state" => {
                self.board = serde_json::from_value(message["board"].clone()).unwrap();
                self.state = message.clone();
            }
            "diff" => {
                let origin = |key| self.state["view"][key].as_u64().unwrap() as usize;
                let runs: Vec<(usize, usize, String)> =
                    serde_json::from_value(message["cells"].clone()).unwrap();
                for (row, col, cells) in runs {
                    let (row, col) = (row - origin("row"), col - origin("col"));
                    self.board[row].replace_range(col..col + cells.len(), &cells);
                }
            }
            _ => {}
        }
    }
}
