//! A room's state, and how what it has to say gets out.
//!
//! Nothing is sent as it is said. Frames are staged, and `release` lets them go once the moves
//! behind them are stored, so that each socket gets one write for a whole batch.

use std::{collections::VecDeque, mem, net::IpAddr, ops::Range};

use bytes::Bytes;

use super::{
    Closing,
    budget::Lease,
    crowd::Crowd,
    link::{Tether, frame, put_frame},
    spares,
    table::Table,
    turns::TurnClock,
};
use crate::{
    board::{Board, Changes, Pos, Rect},
    game::{Millis, PlayerId, Rules},
    protocol::{Chat, RoomName, ServerMessage},
    store::Listing,
};

#[derive(Clone, Copy)]
pub(crate) struct RoomLimits {
    pub players: usize,
    pub spectators: usize,
    /// How far a huge board may grow beyond what it starts with.
    pub board_growth_bytes: usize,
}

/// Names one connection's stay. A seat that is taken back gets a new one, which mutes the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket {
    pub id: PlayerId,
    pub(super) serial: u32,
}

/// What the list of rooms shows of one that is loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Headline {
    pub listing: Listing,
    pub players: u32,
    pub spectators: u32,
}

/// A connected player.
pub(super) struct Player {
    pub ticket: Ticket,
    pub link: Tether,
    pub address: Option<IpAddr>,
    pub view: Rect,
    pub cursor: Option<Pos>,
    pub cursor_moved: bool,
    /// A move was made outside the view, and no `progress` has told of it.
    pub missed_moves: bool,
    /// This player's parts of the room's `frames`.
    pub staged: Vec<Range<usize>>,
}

impl Player {
    pub fn stage(&mut self, frames: Range<usize>) {
        match self.staged.last_mut() {
            Some(last) if last.end == frames.start => last.end = frames.end,
            _ => self.staged.push(frames),
        }
    }
}

/// Someone in the room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    /// An index into `Room::players`.
    Player(usize),
    Spectator(PlayerId),
}

pub(super) struct Room {
    pub name: RoomName,
    pub limits: RoomLimits,
    pub table: Table,
    /// In order of seating.
    pub players: Vec<Player>,
    /// Seats that have emptied since the room was loaded, earliest first, and whose they were.
    pub departures: Vec<(PlayerId, Option<IpAddr>)>,
    pub crowd: Crowd,
    pub chat: VecDeque<Chat>,
    pub turn_clock: TurnClock,
    pub presence: Pace,
    pub last_serial: u32,
    /// The frames that are staged for players.
    pub frames: Vec<u8>,
    /// Those to be sent away, each with its last frame.
    pub farewells: Vec<(Tether, Bytes)>,
    /// Scratch for the move in hand.
    pub changes: Changes,
    pub lease: Lease,
}

/// Spaces out a kind of merged message. The first after a quiet spell goes at once.
#[derive(Default)]
pub(super) struct Pace {
    pub wanted: bool,
    pub not_before: Millis,
}

impl Pace {
    pub fn due(&self) -> Option<Millis> {
        self.wanted.then_some(self.not_before)
    }
}

/// What a board under these rules is charged from the start, so that its game can be played out.
pub(super) fn memory_reserved(rules: &Rules) -> usize {
    Board::memory_needed(rules.size, rules.mines)
}

impl Room {
    pub fn new(name: RoomName, limits: RoomLimits, table: Table, lease: Lease) -> Self {
        Self {
            name,
            limits,
            table,
            players: Vec::new(),
            departures: Vec::new(),
            crowd: Crowd::default(),
            chat: VecDeque::new(),
            turn_clock: TurnClock::default(),
            presence: Pace::default(),
            last_serial: 0,
            frames: Vec::new(),
            farewells: Vec::new(),
            changes: Changes::default(),
            lease,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.crowd.is_empty()
    }

    pub fn headline(&self) -> Option<Headline> {
        let (players, spectators) = (self.players.len() as u32, self.crowd.len() as u32);
        self.table.listing().map(|listing| Headline { listing, players, spectators })
    }

    pub fn member(&self, ticket: Ticket) -> Option<Member> {
        match self.player_index(ticket.id) {
            Some(index) => (self.players[index].ticket == ticket).then_some(Member::Player(index)),
            None => self.crowd.get(ticket.id).map(|_| Member::Spectator(ticket.id)),
        }
    }

    pub fn player_index(&self, id: PlayerId) -> Option<usize> {
        find_player(&self.players, id).ok()
    }

    /// Stages a frame for players, to be addressed with `Player::stage`.
    pub fn put(&mut self, message: &ServerMessage) -> Range<usize> {
        spares::equip(&mut self.frames);
        let start = self.frames.len();
        put_frame(&mut self.frames, message);
        start..self.frames.len()
    }

    pub fn tell(&mut self, member: Member, message: &ServerMessage) {
        match member {
            Member::Player(index) => {
                let frames = self.put(message);
                self.players[index].stage(frames);
            }
            Member::Spectator(id) => self.crowd.stage(id, frame(message)),
        }
    }

    /// Tells everyone but `except`. Spectators hear with their next round.
    pub fn announce(&mut self, message: &ServerMessage, except: Option<PlayerId>) {
        let frames = self.put(message);
        for player in self.players.iter_mut().filter(|player| Some(player.ticket.id) != except) {
            player.stage(frames.clone());
        }
        self.crowd.notify(&self.frames[frames]);
    }

    /// Lets go of all that is staged. Players get it now; spectators as the crowd is served.
    pub fn release(&mut self) {
        let frames = mem::take(&mut self.frames);
        for player in &mut self.players {
            match &player.staged[..] {
                [] => continue,
                [whole] => player.link.send(&frames[whole.clone()]),
                parts => {
                    let parts: Vec<_> = parts.iter().map(|part| &frames[part.clone()]).collect();
                    player.link.send(&parts.concat());
                }
            }
            player.staged.clear();
        }
        spares::give_back(frames);
        self.crowd.release();
        for (link, farewell) in self.farewells.drain(..) {
            link.close(&farewell, Closing::Normal);
        }
    }

    /// Charges the budget for what the board has come to, and for `extra` bytes beside it.
    pub fn settle_lease(&mut self, extra: usize) {
        let game = &self.table.game;
        self.lease.resize(game.memory_bytes().max(memory_reserved(&game.rules)) + extra);
    }

    /// Tells the spectators what they have yet to hear, and sends everyone away.
    pub fn close(&mut self, why: Closing, now: Millis) {
        self.catch_crowd_up(now);
        self.release();
        self.players.iter().for_each(|player| player.link.close(&[], why));
        self.crowd.spectators().for_each(|spectator| spectator.link.close(&[], why));
    }
}

/// Where `id` is among `players`, or where it would go.
pub(super) fn find_player(players: &[Player], id: PlayerId) -> Result<usize, usize> {
    players.binary_search_by_key(&id, |player| player.ticket.id)
}
