//! Format 2, as postcard encoded it. It is released: no field may change its type or its place.
//!
//! Postcard knows no names. Where a type here is serialised, its names are those of format 3.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::{board::stored::Layout, game::Action};

pub type PlayerId = u64;
pub type Millis = u64;
pub type TokenHash = [u8; 32];
pub type Pos = (u32, u32);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Size {
    pub rows: u32,
    pub cols: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Coop,
    Versus,
    Flags,
    Race,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Waiting,
    Playing,
    Won,
    Lost,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SitOut {
    Chosen,
    MissedTurns,
    Benched,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BotLevel {
    Easy,
    Normal,
    Hard,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Rules {
    pub mode: Mode,
    pub size: Size,
    pub mines: u64,
    pub lives: Option<u8>,
    pub freeze_s: u8,
    pub no_guess: bool,
    pub seed: Option<u64>,
    #[serde(skip_serializing)]
    pub layout: Option<Vec<Pos>>,
    pub opening: Option<Opening>,
    pub countdown_s: u8,
    pub overtime_s: u16,
    pub show_boards: bool,
    pub hold: bool,
    pub own_lives: bool,
    pub daily: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Opening {
    row: u32,
    col: u32,
}

#[derive(Default, Deserialize)]
pub struct Seat {
    pub id: PlayerId,
    pub name: String,
    pub token: TokenHash,
    pub bot: Option<BotLevel>,
    pub address: Option<IpAddr>,
    pub departure: Option<Departure>,
    pub ready: bool,
    pub sit_out: Option<SitOut>,
    pub profile: Option<TokenHash>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Departure {
    pub number: u64,
    pub at: Millis,
}

#[derive(Deserialize)]
pub struct Removal {
    pub id: PlayerId,
    pub name: String,
    pub token: TokenHash,
    pub address: Option<IpAddr>,
    pub until: Option<Millis>,
}

#[derive(Deserialize)]
pub struct Sanction {
    pub id: PlayerId,
    pub muted: bool,
    pub name: Option<String>,
}

#[derive(Default, Deserialize)]
pub struct Roster {
    pub password: Option<String>,
    pub unlisted: bool,
    pub secret: [u8; 32],
    pub owner: Option<TokenHash>,
    pub seats: Vec<Seat>,
    pub reserved_id: PlayerId,
    pub bans: Vec<(IpAddr, Millis)>,
    pub removals: Vec<Removal>,
    pub muted: Vec<PlayerId>,
    pub sanctions: Vec<Sanction>,
    pub private_to: Option<TokenHash>,
}

#[derive(Serialize, Deserialize)]
pub struct ChatLine {
    pub line: u64,
    pub by: PlayerId,
    pub name: String,
    pub text: String,
    pub aside: bool,
    pub address: Option<IpAddr>,
}

#[derive(Default, Deserialize)]
pub struct Standings {
    /// Each player's points, wins and rounds.
    pub rows: Vec<(PlayerId, [u32; 3])>,
    pub coop_won: u32,
    pub coop_lost: u32,
    pub podium: bool,
}

/// All of a room but the play of its current game.
#[derive(Default, Deserialize)]
pub struct Header {
    pub roster: Roster,
    pub chat: Vec<ChatLine>,
    pub standings: Standings,
    pub seq: u64,
    pub number: u64,
    pub previous_game: Option<u64>,
    pub rules: Rules,
    pub index_in_series: u64,
}

#[derive(Deserialize)]
pub enum Entry<H, S> {
    Begin(H),
    Seat(S),
    Unseat(PlayerId),
    Ban { address: IpAddr, until: Millis },
    Deal(Layout),
    Start { at: Millis, turn: Option<PlayerId> },
    Move { by: PlayerId, action: Action, pos: Pos, at: Millis, turn: Option<PlayerId> },
    Pass { at: Millis, turn: Option<PlayerId> },
    Hint(PlayerId),
    Bench(PlayerId),
    Depart { id: PlayerId, address: Option<IpAddr>, at: Millis },
    Remove(Removal),
    ReserveIds(PlayerId),
    Chat(ChatLine),
    Countdown { until: Millis },
    End { at: Millis },
    Pause { at: Millis, is_automatic: bool },
    Resume { at: Millis },
    Ready { id: PlayerId, on: bool },
    SitOut { id: PlayerId, why: Option<SitOut> },
    Mute { id: PlayerId, on: bool },
    UndoRemoval(PlayerId),
    Owner(PlayerId),
    Password(Option<String>),
    ResetStandings,
    Podium,
    Sanction(Sanction),
    RemoveChat(PlayerId),
    Profile { id: PlayerId, profile: TokenHash },
    Day(u32),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Listing {
    pub unlisted: bool,
    pub mode: Mode,
    pub size: Size,
    pub status: Status,
    pub locked: bool,
    pub no_guess: bool,
}

/// Says whose the next piece of a row of the intake is.
#[derive(Deserialize)]
pub struct Label<'a> {
    pub room: &'a str,
    pub game: u64,
    _deals: bool,
    pub length: usize,
}

#[derive(Serialize, Deserialize)]
pub struct GameResult {
    game: u64,
    mode: Mode,
    size: Size,
    mines: u64,
    no_guess: bool,
    players: u32,
    won: bool,
    abandoned: bool,
    ms: u64,
    three_bv: Option<u64>,
    clicks: u64,
    mines_hit: u64,
    ranked: bool,
    best: bool,
    day: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    played: u64,
    won: u64,
    best_ms: Option<u64>,
    best_three_bv_per_s: Option<f64>,
    ms: u64,
    three_bv: u64,
    clicks: u64,
    streak: u64,
    best_streak: u64,
}
