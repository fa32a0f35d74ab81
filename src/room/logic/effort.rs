//! What a message will take before it is handled: a worker's time, memory, or room on the disk.

use super::{ground, moves::legal_move, room::Room};
use crate::{
    game::{Game, Millis, PlayerId, Rules, Status},
    protocol::Request,
    room::{cells::fits_one_view, durable::memory_reserved},
    shares::JobSize,
};

/// Up to here, mines are drawn in well under a millisecond.
const MAX_QUICK_DEAL_CELLS: u64 = 1 << 14;
/// Freeing a board larger than this can pass a millisecond.
const MAX_QUICK_DROP_BYTES: usize = 4 << 20;
/// Up to here, a `state` with every racer's board is made in about a millisecond.
const MAX_QUICK_STATE_CELLS: u64 = 1 << 18;
/// A huge board asks for this much at a time, so that empty rooms are not sought for each move.
const GROWTH_STEP_BYTES: usize = 64 << 10;
/// Up to an expert board's density and a few times its size, a no-guess search soon succeeds.
const EASY_SEARCH_MINE_PERCENT: u64 = 22;
const EASY_SEARCH_CELLS: u64 = 2048;
/// Matched boards with this many cells in all take some 20 ms.
const EASY_MATCHED_CELLS: u64 = 4096;

/// How long a message may take, and so where it is handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// On the async thread.
    Quick,
    /// Drawing mines, which may be refused when the server is busy.
    Deal,
    /// Likewise.
    Hint,
    /// Never refused: whether a flood is large is a secret, and a refusal would tell it.
    Slow,
}

/// What a message adds to what its address holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Growth {
    Nothing,
    /// More of a game that has begun, which an address near its share may still play out.
    More,
    /// A room, a game, a seat or a line of chat.
    New,
}

/// Of a flood, a summary or a checkpoint.
pub(crate) fn job_size(game: &Game) -> JobSize {
    JobSize::of_bytes(game.memory_bytes())
}

pub(crate) fn deal_size(game: &Game) -> JobSize {
    let (rules, cells) = (&game.rules, game.rules.size.cells());
    let matched = if rules.options.own_boards { game.state.players.len() as u64 } else { 0 };
    let is_easy = || {
        cells <= EASY_SEARCH_CELLS
            && matched * cells <= EASY_MATCHED_CELLS
            && 100 * rules.mines <= EASY_SEARCH_MINE_PERCENT * cells
    };
    if rules.options.no_guess && !is_easy() {
        JobSize::Big
    } else {
        JobSize::of_bytes(memory_reserved(rules))
    }
}

fn is_deal_slow(rules: &Rules) -> bool {
    rules.options.no_guess || rules.size.cells() > MAX_QUICK_DEAL_CELLS
}

impl Room {
    /// Whether making a `state` can pass a millisecond, as in a large race.
    pub fn is_state_slow(&self) -> bool {
        let game = self.state.game();
        game.sides.len() > 1
            && game.sides.len() as u64 * game.rules.size.cells() > MAX_QUICK_STATE_CELLS
    }

    /// Whether `run_task` can pass a millisecond.
    pub fn is_task_slow(&self) -> bool {
        let rules = &self.state.game().rules;
        is_deal_slow(rules) || rules.layout.is_some() || self.is_state_slow()
    }

    pub fn effort(&self, by: PlayerId, request: &Request, now: Millis) -> Effort {
        let game = self.state.game();
        match request {
            Request::Cursor { .. } | Request::Ping => Effort::Quick,
            Request::Reveal { .. } | Request::Chord { .. } | Request::Flag { .. }
                if (is_deal_slow(&game.rules) && !game.is_dealt())
                    || !fits_one_view(game.rules.size) =>
            {
                let takes_ground_back =
                    || !ground::has_share(&self.config, game, self.payer_for(by));
                match legal_move(game, by, request, now) {
                    Ok((the_move, side)) if side.needs_deal(the_move) => Effort::Deal,
                    Ok((the_move, side)) if side.may_be_slow(the_move) => Effort::Slow,
                    Ok((the_move, side))
                        if side.board.would_grow(the_move.pos) && takes_ground_back() =>
                    {
                        Effort::Slow
                    }
                    _ => Effort::Quick,
                }
            }
            Request::Hint if self.members.players.contains(by) => Effort::Hint,
            Request::Edge { .. } | Request::Why { .. } => Effort::Hint,
            Request::Map if !self.map.is_fresh(&self.state, now) => Effort::Slow,
            Request::Start { .. } if is_deal_slow(&game.rules) && self.host() == Some(by) => {
                Effort::Deal
            }
            Request::Start { .. } if game.rules.layout.is_some() && self.host() == Some(by) => {
                Effort::Slow
            }
            Request::NewGame { settings }
                if settings
                    .as_ref()
                    .map_or(game.rules.opening.is_some(), |new| new.opening.is_some())
                    || game.memory_bytes() > MAX_QUICK_DROP_BYTES =>
            {
                Effort::Slow
            }
            _ if self.is_state_slow() => Effort::Slow,
            _ => Effort::Quick,
        }
    }

    pub fn growth(&self, request: &Request) -> Growth {
        let game = self.state.game();
        match request {
            Request::Reveal { .. } if game.status() == Status::Waiting && !game.is_dealt() => {
                Growth::New
            }
            Request::NewGame { .. }
            | Request::Start { .. }
            | Request::Chat { .. }
            | Request::AddBot { .. } => Growth::New,
            Request::Cursor { .. }
            | Request::Point { .. }
            | Request::Ping
            | Request::Sync
            | Request::View { .. }
            | Request::Map
            | Request::Edge { .. }
            | Request::Why { .. }
            | Request::ListSpectators => Growth::Nothing,
            _ => Growth::More,
        }
    }

    /// The bytes that `request` may be refused for want of.
    pub fn memory_wanted(&self, by: PlayerId, request: &Request) -> Option<usize> {
        let game = self.state.game();
        match request {
            Request::NewGame { settings: Some(settings) } if self.host() == Some(by) => {
                self.costs.more_for(memory_reserved(&settings.resolve().ok()?))
            }
            Request::Start { .. } if self.host() == Some(by) => self.costs.more_for(
                game.sides_for(self.members.players.len()) * memory_reserved(&game.rules),
            ),
            _ if !fits_one_view(game.rules.size) && request.is_move() => {
                (!self.config.memory.has_room_for(self.payer_for(by), 1))
                    .then_some(GROWTH_STEP_BYTES)
            }
            _ => None,
        }
    }
}
