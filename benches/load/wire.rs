//! The part of the protocol that the load test speaks. It shares no type with the server, so that
//! it can judge any server, and it reads no more of a message than it needs.

use anyhow::{Context, Result};
use serde::Deserialize;

/// More than the moves that a room has in flight.
const RECENT: usize = 32;

/// A row and a column.
pub type At = (usize, usize);

#[derive(Clone, Copy)]
pub enum Move {
    Reveal(At),
    Flag(At),
}

impl Move {
    pub fn encode(self, id: u64, game: u64) -> String {
        let (kind, (row, col)) = match self {
            Self::Reveal(at) => (r#""reveal""#, at),
            Self::Flag(at) => (r#""flag","on":true"#, at),
        };
        format!(r#"{{"type":{kind},"row":{row},"col":{col},"id":{id},"game":{game}}}"#)
    }
}

/// What is read of every message.
#[derive(Clone, Copy, Deserialize)]
pub struct Head {
    #[serde(rename = "type")]
    pub kind: Kind,
    #[serde(default)]
    pub seq: u64,
    #[serde(default)]
    pub game: u64,
    pub you: Option<u64>,
    pub by: Option<u64>,
    pub id: Option<u64>,
    pub status: Option<Status>,
}

/// A room's latest messages. Its clients mostly get the same bytes, and parsing those for each
/// would make the generator slower than the servers that it measures.
#[derive(Default)]
pub struct Recent([(String, Option<Head>); RECENT]);

impl Recent {
    /// `seq` is how far the client had come: those who are level get the same message next.
    pub fn parse(&mut self, seq: u64, text: &str) -> Result<Head> {
        let (known, head) = &mut self.0[seq as usize % RECENT];
        if let Some(head) = head.filter(|_| known == text) {
            return Ok(head);
        }
        let parsed = serde_json::from_str(text).with_context(|| format!("cannot read {text}"))?;
        text.clone_into(known);
        Ok(*head.insert(parsed))
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Welcome,
    State,
    Diff,
    Progress,
    Ack,
    Error,
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Playing,
    Won,
    Lost,
}

/// The board in a `state`.
#[derive(Deserialize)]
pub struct Shown<'a> {
    pub view: Corner,
    #[serde(borrow)]
    pub board: Vec<&'a str>,
}

#[derive(Deserialize)]
pub struct Corner {
    pub row: usize,
    pub col: usize,
}

/// The changes in a `boards`. Other messages have none.
#[derive(Deserialize)]
pub struct Boards<'a> {
    #[serde(borrow, default)]
    pub boards: Vec<Changed<'a>>,
}

/// The changes in a `diff`, or to the board of the racer `id`.
#[derive(Deserialize)]
pub struct Changed<'a> {
    pub id: Option<u64>,
    #[serde(borrow)]
    pub cells: Vec<(usize, usize, &'a str)>,
}
