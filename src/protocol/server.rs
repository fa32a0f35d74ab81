//! What a server sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Boards, CoopRecord, Edge, GameSettings, Map, Notice, OwnedRun, Player, Point, Proof, Race,
    Racer, RacerBoard, Refusal, Removed, Run, SpectatorList, Standing, Standings, Summary,
};
use crate::{
    board::{Pos, Rect},
    game::{PlayerId, Status},
};

/// One message from the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// The answer to `join`. A `state` follows.
    Welcome(Welcome),
    /// Replaces all that the client knew.
    State(Box<State>),
    /// What a move changed in the client's view.
    Diff(Diff),
    /// What hidden cells that are provably safe will show once opened. A `state` voids it all.
    Ahead {
        /// Those that are new, inside the client's view.
        cells: Vec<Run>,
    },
    /// Done; for a move, legal but nothing changed.
    Ack {
        /// The `id` of the message that this answers.
        id: Option<i64>,
    },
    /// A message was refused.
    Error(Refusal),
    /// A player is new, or has changed.
    Player(Player),
    /// A seat is gone.
    Left {
        /// Whose seat it was.
        id: PlayerId,
    },
    /// The number of spectators has changed.
    Spectators {
        /// How many are watching.
        count: u32,
    },
    /// Cursors have moved.
    Cursors {
        /// `[player, row, col]` for each that moved.
        at: Vec<(PlayerId, u32, u32)>,
    },
    /// Moves were made outside the client's view.
    Progress(Progress),
    /// Someone said something.
    Chat(Chat),
    /// The answer to `hint`.
    Hint(Hint),
    /// The answer to `why`, from what was open before the move.
    Why(Hint),
    /// Someone else took a hint.
    Hinted {
        /// Who took it.
        by: PlayerId,
    },
    /// How the game ended.
    Summary(Box<Summary>),
    /// The answer to `list_spectators`.
    SpectatorList(SpectatorList),
    /// The host has removed someone.
    Removed(Removed),
    /// A game was given up while it was playing. The next game's `state` follows.
    Abandoned(Abandoned),
    /// The turn's clock has changed without a move.
    Turn(Turn),
    /// A racer has got on, hit a mine or finished.
    Race(Race),
    /// The racers' boards have changed.
    Boards(Boards),
    /// The standings have changed.
    Standings(Standings),
    /// A player marks a cell.
    Point(Point),
    /// The server's admin has removed someone's lines of chat. Stop showing them.
    ChatRemoved {
        /// Whose lines.
        by: PlayerId,
    },
    /// Something was done to this person.
    Notice(Notice),
    /// The answer to `map`.
    Map(Map),
    /// The answer to `edge`.
    Edge(Edge),
    /// A type from a later version of the server, to be ignored.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The client is in the room.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Welcome {
    /// The protocol's version.
    pub protocol: u32,
    /// The room's name, in lower case.
    pub room: String,
    /// The client's own id.
    pub you: PlayerId,
    /// Takes this seat back in a later `join`. Null for a spectator.
    pub token: Option<String>,
    /// Makes a spectator known in a later `join`. Null for a player.
    pub watch_token: Option<String>,
}

/// Leaves out the tokens, so that no log line can hold one.
impl std::fmt::Debug for Welcome {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Welcome to {} as {}", self.room, self.you)
    }
}

/// The room as one client sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct State {
    /// Rises by one with every change to the game, and never goes back.
    pub seq: u64,
    /// The game's number, from 1.
    pub game: u64,
    /// The game's settings.
    pub settings: GameSettings,
    /// How far the game has come.
    pub status: Status,
    /// Lives left; null where they are unlimited.
    pub lives: Option<u8>,
    /// Open safe cells on the whole board.
    pub revealed: u64,
    /// Flags on the whole board.
    pub flags: u64,
    /// Mines that have gone off on the whole board.
    #[serde(default)]
    pub exploded: u64,
    /// The seats, oldest first.
    pub players: Vec<Player>,
    /// How many are watching.
    pub spectators: u32,
    /// The window that `board` shows.
    pub view: Rect,
    /// One string for each row of the view.
    pub board: Vec<String>,
    /// Time on the game's clock.
    pub elapsed_ms: u64,
    /// Flags mode: whose turn it is.
    pub turn: Option<PlayerId>,
    /// Flags mode: the time until the turn passes by itself.
    pub turn_ms: Option<u64>,
    /// `[player, milliseconds left]` for each who is sitting out.
    #[serde(default)]
    pub frozen: Vec<(PlayerId, u64)>,
    /// Versus and flags: who owns which cells of the view.
    #[serde(default)]
    pub owners: Vec<OwnedRun>,
    /// `[player, row, col]` of the latest mines that went off, oldest first.
    #[serde(default)]
    pub hits: Vec<(PlayerId, u32, u32)>,
    /// `[player, row, col]`: where each connected player last pointed or moved.
    #[serde(default)]
    pub cursors: Vec<(PlayerId, u32, u32)>,
    /// Where the latest move was made: on a huge board, a good place to start.
    pub last_move: Option<Pos>,
    /// The latest lines of chat, oldest first.
    #[serde(default)]
    pub chat: Vec<Chat>,
    /// The number of the latest earlier game that was played to its end, and so has a replay.
    pub previous_game: Option<u64>,
    /// Whether the room has a password.
    #[serde(default)]
    pub locked: bool,
    /// Whether the game waits for the host's `start`.
    #[serde(default)]
    pub needs_start: bool,
    /// After `start`: the time until play begins, with another `state`.
    pub countdown_ms: Option<u64>,
    /// Whether every clock stands still. Clients hide the board meanwhile.
    #[serde(default)]
    pub paused: bool,
    /// One row for each person, best first.
    #[serde(default)]
    pub standings: Vec<Standing>,
    /// The room's coop games.
    #[serde(default)]
    pub coop: CoopRecord,
    /// Whether the host has ended the evening.
    #[serde(default)]
    pub podium: bool,
    /// In a race that has begun: how each racer stands.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub racers: Vec<Racer>,
    /// In a race, after the first finish: the time that the rest have left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overtime_ms: Option<u64>,
    /// Whether the server's configuration declares the room. Nobody is its host, and a contest
    /// starts once most players are ready.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub permanent: bool,
    /// Whether the room is a public race. It has no host and no next game: `GET /api/race` names
    /// the room of the next race.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public_race: bool,
    /// Whether the board is larger than a view, and `map` and `edge` are answered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_map: bool,
    /// Whether the game counts for its player's record, or would if it began now.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ranked: bool,
    /// In a room with no host: the time until the contest starts, ready or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_in_ms: Option<u64>,
    /// In a race, for those who may see them: every racer's board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<RacerBoard>,
}

/// What one move changed, or for a spectator several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Diff {
    /// The `seq` after the move.
    pub seq: u64,
    /// Who moved. Null in a merged diff, and where a turn passed by itself.
    pub by: Option<PlayerId>,
    /// The `id` of the move: the client's own only where `by` is the client.
    pub id: Option<i64>,
    /// The cells that changed, clipped to the client's view.
    pub cells: Vec<Run>,
    /// How far the game has come.
    pub status: Status,
    /// Lives left; null where they are unlimited.
    pub lives: Option<u8>,
    /// Open safe cells on the whole board.
    pub revealed: u64,
    /// Flags on the whole board.
    pub flags: u64,
    /// Mines that have gone off on the whole board; left out while there are none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub exploded: u64,
    /// The mover's total.
    pub score: Option<i64>,
    /// In a merged diff: `[player, score]` for every seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<(PlayerId, i64)>,
    /// Flags mode: whose turn it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<PlayerId>,
    /// Flags mode: the time until the turn passes by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_ms: Option<u64>,
    /// `[player, milliseconds left]` for each who now sits out; others' freezes still hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<(PlayerId, u64)>,
    /// Versus and flags: cells that now have an owner.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<OwnedRun>,
    /// `[player, row, col]` of the mines that went off. A merged diff may repeat one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hits: Vec<(PlayerId, u32, u32)>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The totals after moves outside the client's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Progress {
    /// The `seq` after those moves.
    pub seq: u64,
    /// How far the game has come.
    pub status: Status,
    /// Lives left; null where they are unlimited.
    pub lives: Option<u8>,
    /// Open safe cells on the whole board.
    pub revealed: u64,
    /// Flags on the whole board.
    pub flags: u64,
    /// Mines that have gone off on the whole board.
    #[serde(default)]
    pub exploded: u64,
    /// `[player, score]` for every seat.
    pub scores: Vec<(PlayerId, i64)>,
}

/// A game was given up while it was playing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Abandoned {
    /// Its number.
    pub game: u64,
    /// Who gave it up.
    pub by: PlayerId,
}

/// The turn's clock, after someone has come or gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it is.
    pub turn: PlayerId,
    /// The time until it passes by itself; null while the clock stands still.
    pub turn_ms: Option<u64>,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Chat {
    /// The line's number in the room, from 1.
    pub line: u64,
    /// The player or spectator who said it; 0 for an announcement of the server.
    pub by: PlayerId,
    /// Their name.
    pub name: String,
    /// What they said.
    pub text: String,
    /// Said during a contest by someone who was not playing, and kept from those who were.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
}

impl Chat {
    /// The `by` of an announcement.
    pub const SERVER: PlayerId = PlayerId(0);
    /// Its `name`, which no visitor gets.
    pub(crate) const SERVER_NAME: &str = "[server]";
}

/// A cell to reveal, or a mine that went off, with what the open cells alone say of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    /// The `id` of the request.
    pub id: Option<i64>,
    /// The cell's row; on a huge board it may lie outside the view.
    pub row: u32,
    /// The cell's column.
    pub col: u32,
    /// 0 for a cell proved safe, else the least chance of a mine. In `why`, that of the move.
    pub risk: f64,
    /// False where `risk` is an estimate.
    pub exact: bool,
    /// Why the cell is safe, or a mine. Null for a guess, for a first reveal, and where it takes
    /// hundreds of numbers.
    pub proof: Option<Proof>,
    /// The reason, in one short line.
    pub because: String,
}
