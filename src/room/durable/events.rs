//! All that a game's journal holds beside moves and mines. It is stored as JSON, under these names.

use serde::{Deserialize, Serialize};

use crate::{
    board::{Pos, TileId},
    game::{Day, Millis, Pause, Payer, PlayerId, Rules, is_default},
    protocol::Summary,
    store::{
        StoreError,
        format::{self, from_json, to_json},
    },
};

/// What a game begins from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub number: u64,
    pub seq: u64,
    /// The latest earlier game that was played to its end.
    pub previous_game: Option<u64>,
    /// Counts the rematches since the rules were chosen.
    pub index_in_series: u64,
    pub rules: Rules,
    pub players: Vec<Entrant>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub id: PlayerId,
    pub name: Box<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sitting_out: bool,
    /// Only where the board may grow.
    #[serde(skip_serializing_if = "is_default")]
    pub payer: Payer,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Seat(Entrant),
    Unseat(PlayerId),
    /// A seat that was vacated is gone for good.
    Forget(PlayerId),
    SitOut {
        id: PlayerId,
        on: bool,
    },
    Rename {
        id: PlayerId,
        name: Box<str>,
    },
    Payer {
        id: PlayerId,
        payer: Payer,
    },
    Bench(PlayerId),
    Countdown(Millis),
    /// Whose turn comes next depends on who is connected, so these two record it.
    Start {
        at: Millis,
        turn: Option<PlayerId>,
    },
    Pass {
        at: Millis,
        turn: Option<PlayerId>,
    },
    Pause(Pause),
    Resume(Millis),
    Hint(PlayerId),
    /// Ground that was taken back.
    Clear(Vec<TileId>),
    /// The game is on this day's board.
    Day(Day),
    /// That board was shown, which spends an attempt at it.
    Attempt(Millis),
    /// The game began, and counts for this player's record.
    Ranked(PlayerId),
    Unranked(Spoiler),
    End(Millis),
    /// Stored, so that a game's result is worked out once.
    Summary(Box<Summary>),
}

/// Why a game that began ranked sets no record.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Spoiler {
    Hint,
    Pause,
    Company,
    Absence,
    Restart,
}

impl Header {
    /// The layout goes beside the JSON, where it is compact.
    pub fn encode<T>(mut self, write: impl FnOnce(format::Header) -> T) -> T {
        let layout = self
            .rules
            .layout
            .take()
            .map(|mines| mines.iter().map(|pos| (pos.row, pos.col)).collect());
        write(format::Header { json: &to_json(&self), layout })
    }

    pub fn decode(stored: format::Header) -> Result<Self, StoreError> {
        let mut header: Self = from_json(stored.json)?;
        header.rules.layout = stored
            .layout
            .map(|mines| mines.into_iter().map(|(row, col)| Pos::new(row, col)).collect());
        Ok(header)
    }
}
