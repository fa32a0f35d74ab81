//! Telling of moves: a `diff` for a view that they touch, and `progress` for the others.

use serde::Serialize;

use super::output::WriteJson;
use crate::{
    board::{Changes, Rect},
    game::{Game, Millis, PlayerId, PlayerStats, Side, Status},
    protocol::{Progress, ServerMessage},
    room::{
        cells::{latest_hits, owners},
        durable::DurableState,
    },
};

/// The move that a diff tells of.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub by: PlayerId,
    pub id: Option<i64>,
}

/// What recipients knew of the game before a diff.
#[derive(Clone, Copy, Default)]
pub(super) struct Before {
    status: Status,
    exploded: u64,
}

impl Before {
    pub fn of(game: &Game, side: u8) -> Self {
        Self { status: game.status(), exploded: game.sides[usize::from(side)].board.exploded() }
    }
}

/// One move, or without a `mover` whatever `changes` has gathered.
#[derive(Clone, Copy)]
pub(super) struct Update<'a> {
    pub state: &'a DurableState,
    /// The side that has changed.
    pub side: u8,
    pub changes: &'a Changes,
    pub before: Before,
    pub mover: Option<Mover>,
    pub turn_ms: Option<u64>,
    pub now: Millis,
}

impl Update<'_> {
    fn side(&self) -> &Side {
        &self.state.game().sides[usize::from(self.side)]
    }

    /// Whether those with `view` need a diff. The status and the turn concern everyone.
    pub fn concerns(&self, view: Rect) -> bool {
        let game = self.state.game();
        game.status() != self.before.status
            || game.state.turn.is_some()
            || view.size() == game.rules.size
            || self.side().board.touches(self.changes, view)
    }
}

/// It is most of what a server sends, so it goes from the board to JSON with no `protocol::Diff`
/// in between. The room's tests hold the two to the same bytes.
pub(super) struct Diff<'a>(pub &'a Update<'a>, pub Rect);

impl WriteJson for Diff<'_> {
    fn write_json(&self, json: &mut Vec<u8>) {
        let Self(&Update { state, side, changes, before, mover, turn_ms, now }, view) = *self;
        let (game, by) = (state.game(), mover.map(|mover| mover.by));
        let seen = self.0.side();
        put(json, r#"{"type":"diff","seq":"#, state.log.seq(Some(side)));
        put(json, r#","by":"#, by);
        put(json, r#","id":"#, mover.and_then(|mover| mover.id));
        json.extend(br#","cells":["#);
        seen.board.runs(changes, view, |pos, cells| {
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
        put(json, r#","lives":"#, seen.state.lives);
        put(json, r#","revealed":"#, seen.board.revealed());
        put(json, r#","flags":"#, seen.board.flags());
        put_some(json, r#","exploded":"#, Some(seen.board.exploded()).filter(|&n| n > 0));
        put(json, r#","score":"#, by.and_then(|by| game.player(by)).map(|player| player.score));
        if mover.is_none() {
            put_list(json, r#","scores":"#, &scores(game));
        }
        put_some(json, r#","turn":"#, game.state.turn);
        put_some(json, r#","turn_ms":"#, turn_ms);
        put_list(
            json,
            r#","frozen":"#,
            &frozen(game, |player| by.is_none_or(|by| by == player.id), now),
        );
        put_list(json, r#","owners":"#, &owners(seen, Some(changes), view));
        let new_hits = seen.board.exploded().saturating_sub(before.exploded);
        if new_hits > 0 {
            put_list(json, r#","hits":"#, &latest_hits(seen, new_hits));
        }
        json.push(b'}');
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

/// Only a board that is larger than a view needs it, and such a game has one side.
pub(super) fn progress(state: &DurableState) -> ServerMessage {
    let (game, side) = (state.game(), &state.game().sides[0]);
    ServerMessage::Progress(Progress {
        seq: state.log.seq(Some(0)),
        status: game.status(),
        lives: side.state.lives,
        revealed: side.board.revealed(),
        flags: side.board.flags(),
        exploded: side.board.exploded(),
        scores: scores(game),
    })
}

fn scores(game: &Game) -> Vec<(PlayerId, i64)> {
    game.state.players.iter().map(|player| (player.id, player.score)).collect()
}

pub(super) fn frozen(
    game: &Game,
    is_shown: impl Fn(&PlayerStats) -> bool,
    now: Millis,
) -> Vec<(PlayerId, u64)> {
    if game.rules.options.freeze_s == 0 {
        return Vec::new();
    }
    let now = game.state.clock.read(now);
    (game.state.players.iter())
        .filter(|player| player.frozen_until > now && is_shown(player))
        .map(|player| (player.id, player.frozen_until.since(now)))
        .collect()
}
