//! Writing a `diff`. It is most of what a server sends, so it goes from the board to the frame
//! with no `protocol::Diff` in between. The room's tests hold the two to the same bytes.

use serde::Serialize;

use super::{
    link::put_frame_with,
    messages::{latest_hits, owners},
    state::Room,
};
use crate::{
    board::{Changes, Rect},
    game::{Millis, PlayerId, Status},
};

/// The move that a diff tells of.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub by: PlayerId,
    pub id: Option<i64>,
}

/// One move, or without a `mover` whatever `changes` has gathered.
#[derive(Clone, Copy)]
pub(super) struct Happening<'a> {
    pub changes: &'a Changes,
    pub mover: Option<Mover>,
    pub new_hits: u64,
    pub now: Millis,
}

impl Room {
    /// Appends the frame that tells those with `view` of `happening`.
    pub(super) fn put_diff(&self, frames: &mut Vec<u8>, happening: Happening, view: Rect) {
        let Happening { changes, mover, new_hits, now } = happening;
        let (game, by) = (&self.table.game, mover.map(|mover| mover.by));
        put_frame_with(frames, |json| {
            put(json, r#"{"type":"diff","seq":"#, self.table.seq);
            put(json, r#","by":"#, by);
            put(json, r#","id":"#, mover.and_then(|mover| mover.id));
            json.extend(br#","cells":["#);
            game.board.runs(changes, view, |pos, cells| {
                put(json, "[", pos.row);
                put(json, ",", pos.col);
                // No cell's character needs an escape.
                json.extend(br#",""#);
                json.extend_from_slice(cells);
                json.extend(br#""],"#);
            });
            json.pop_if(|last| *last == b',');
            json.extend_from_slice(match game.status() {
                Status::Waiting => br#"],"status":"waiting""#,
                Status::Playing => br#"],"status":"playing""#,
                Status::Won => br#"],"status":"won""#,
                Status::Lost => br#"],"status":"lost""#,
            });
            put(json, r#","lives":"#, game.standing.lives);
            put(json, r#","revealed":"#, game.board.revealed());
            put(json, r#","flags":"#, game.board.flags());
            put_some(json, r#","exploded":"#, Some(game.board.exploded()).filter(|&n| n > 0));
            put(json, r#","score":"#, by.and_then(|by| game.tally(by)).map(|tally| tally.score));
            if mover.is_none() {
                put_list(json, r#","scores":"#, &self.scores());
            }
            put_some(json, r#","turn":"#, game.standing.turn);
            put_some(json, r#","turn_ms":"#, self.turn_clock.remaining_ms(now));
            put_list(json, r#","frozen":"#, &self.frozen(by, now));
            put_list(json, r#","owners":"#, &owners(game, Some(changes), view));
            if new_hits > 0 {
                put_list(json, r#","hits":"#, &latest_hits(game, new_hits));
            }
            json.push(b'}');
        });
    }
}

fn put(json: &mut Vec<u8>, prefix: &str, value: impl Serialize) {
    json.extend_from_slice(prefix.as_bytes());
    serde_json::to_writer(json, &value).expect("numbers, names and lists serialise");
}

fn put_some(json: &mut Vec<u8>, prefix: &str, value: Option<impl Serialize>) {
    if let Some(value) = value {
        put(json, prefix, value);
    }
}

fn put_list(json: &mut Vec<u8>, prefix: &str, list: &[impl Serialize]) {
    put_some(json, prefix, Some(list).filter(|list| !list.is_empty()));
}
