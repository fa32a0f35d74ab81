//! Format 1, as far as it differs from format 2. It is released: nothing here may change.
//!
//! Its nine kinds of entry are the first nine of format 2, with the header and the seat of this file.

use std::net::IpAddr;

use serde::Deserialize;

use super::format_2::{self, Millis, Mode, PlayerId, Pos, Size, Status, TokenHash};

#[derive(Deserialize)]
pub struct Header {
    roster: Roster,
    seq: u64,
    number: u64,
    rules: Rules,
    index_in_series: u64,
}

#[derive(Deserialize)]
struct Roster {
    password: Option<String>,
    unlisted: bool,
    owner: Option<TokenHash>,
    seats: Vec<Seat>,
    last_id: PlayerId,
    bans: Vec<(IpAddr, Millis)>,
}

#[derive(Deserialize)]
pub struct Seat {
    id: PlayerId,
    name: String,
    token: TokenHash,
}

#[derive(Deserialize)]
struct Rules {
    mode: Mode,
    size: Size,
    mines: u64,
    lives: Option<u8>,
    freeze_s: u8,
    no_guess: bool,
    seed: Option<u64>,
    layout: Option<Vec<Pos>>,
}

#[derive(Deserialize)]
pub struct Listing {
    pub mode: Mode,
    pub size: Size,
    pub status: Status,
    pub locked: bool,
    pub no_guess: bool,
}

/// A row of the intake is any number of these, end to end.
#[derive(Deserialize)]
pub struct Piece<'a> {
    pub room: &'a str,
    pub game: i64,
    _deals: bool,
    pub entries: &'a [u8],
}

impl From<Seat> for format_2::Seat {
    fn from(Seat { id, name, token }: Seat) -> Self {
        Self { id, name, token, ..Self::default() }
    }
}

impl From<Header> for format_2::Header {
    fn from(Header { roster, seq, number, rules, index_in_series }: Header) -> Self {
        let Roster { password, unlisted, owner, seats, last_id: reserved_id, bans } = roster;
        let (seats, secret) = (seats.into_iter().map(Into::into).collect(), rand::random());
        let roster = format_2::Roster {
            password,
            unlisted,
            secret,
            owner,
            seats,
            reserved_id,
            bans,
            ..Default::default()
        };
        let Rules { mode, size, mines, lives, freeze_s, no_guess, seed, layout } = rules;
        let rules = format_2::Rules {
            mode,
            size,
            mines,
            lives,
            freeze_s,
            no_guess,
            seed,
            layout,
            overtime_s: 60,
            ..Default::default()
        };
        Self { roster, seq, number, rules, index_in_series, ..Self::default() }
    }
}

impl From<Listing> for format_2::Listing {
    fn from(Listing { mode, size, status, locked, no_guess }: Listing) -> Self {
        Self { unlisted: false, mode, size, status, locked, no_guess }
    }
}
