//! What a room holds of what all rooms share, and who is charged for each part of it.

use std::mem;

use super::config::RoomConfig;
use crate::{
    game::{Payer, PlayerId},
    protocol::{BotLevel, ErrorCode, Refusal},
    room::durable::{DurableState, memory_reserved},
    shares::{Holdings, Reservation},
};

pub(super) struct Costs {
    /// These two are charged to whoever came into the room when it was empty, or began its latest
    /// game since. A permanent room's are the server's own.
    place: Reservation,
    board: Reservation,
    /// Seats, people, chat, a huge board's ground and a journal in memory, each charged to whoever caused it.
    rest: Holdings,
    ground_bytes: usize,
    journal_bytes: usize,
    /// Those that run, each charged to whoever added it.
    bots: Vec<(PlayerId, Reservation)>,
    /// Who pays for what timers do: whoever last began a game, or asked for one.
    pub starter: Payer,
}

/// A seat for the server to play.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct BotSeat {
    pub id: PlayerId,
    pub level: BotLevel,
    /// Takes the seat in a `join`.
    pub token: String,
}

fn out_of_memory() -> Refusal {
    let message = "the server has no memory left for a board of this size; try a smaller one";
    Refusal::new(ErrorCode::ServerFull, message)
}

impl Costs {
    /// Where the server has a place and the memory for `state`.
    pub fn new(config: &RoomConfig, state: &DurableState, payer: Payer) -> Result<Self, Refusal> {
        let holder = payer.filter(|_| !state.roster.is_permanent);
        let [mut place, mut board] =
            [&config.places, &config.memory].map(|budget| Reservation::empty(budget, holder));
        if !place.try_resize(1) {
            return Err(Refusal::new(
                ErrorCode::ServerFull,
                "the server is at its limit of rooms; try again later",
            ));
        } else if !board.try_resize(memory_reserved(&state.game().rules)) {
            return Err(out_of_memory());
        }
        let rest = Holdings::new(&config.memory);
        let mut costs = Self {
            place,
            board,
            rest,
            ground_bytes: 0,
            journal_bytes: 0,
            bots: Vec::new(),
            starter: payer,
        };
        costs.recount(state);
        Ok(costs)
    }

    pub fn payer(&self) -> Payer {
        self.board.payer()
    }

    pub fn memory_bytes(&self) -> usize {
        self.board.amount() + self.rest.total()
    }

    /// How much more than now a board of `bytes` would take.
    pub fn more_for(&self, bytes: usize) -> Option<usize> {
        bytes.checked_sub(self.board.amount())
    }

    /// Makes `payer` the one who holds the room, with `bytes` for its board, or as many as it has.
    pub fn hand_to(
        &mut self,
        state: &DurableState,
        payer: Payer,
        bytes: Option<usize>,
    ) -> Result<(), Refusal> {
        let holder = payer.filter(|_| !state.roster.is_permanent);
        if !self.board.try_resize_for(holder, bytes.unwrap_or(self.board.amount())) {
            return Err(out_of_memory());
        }
        self.place.transfer_to(holder);
        self.starter = payer;
        Ok(())
    }

    /// Charges all that has changed in `state` to `payer`.
    #[inline]
    pub fn settle(&mut self, state: &mut DurableState, payer: Payer) {
        state.settle(payer, &mut |payer, bytes| self.rest.add(payer, bytes));
    }

    pub fn add_ground(&mut self, payer: Payer, bytes: isize) {
        self.ground_bytes = self.ground_bytes.saturating_add_signed(bytes);
        self.rest.add(payer, bytes);
    }

    /// For a state that is not the one that was counted: loaded, begun afresh, or cleared.
    pub fn recount(&mut self, state: &DurableState) {
        self.rest.clear();
        self.ground_bytes = 0;
        self.rest.add(self.payer(), self.journal_bytes as isize);
        state.charge_all(&mut |payer, bytes| self.rest.add(payer, bytes));
        let holders = state.game().sides[0].ground.iter().flat_map(|ground| ground.holders());
        holders.for_each(|(payer, bytes)| self.add_ground(payer, bytes as isize));
    }

    /// Charges what the board has come to, and a journal's growth to `writer`, who caused it.
    /// The cells that are known ahead count as part of the board.
    pub fn count(
        &mut self,
        state: &DurableState,
        ahead_bytes: usize,
        journal_bytes: usize,
        writer: Payer,
    ) {
        let game = state.game();
        let board = game.memory_bytes().saturating_sub(self.ground_bytes);
        self.board.resize(board.max(memory_reserved(&game.rules)) + ahead_bytes);
        match journal_bytes.checked_sub(mem::replace(&mut self.journal_bytes, journal_bytes)) {
            Some(0) => {}
            Some(growth) => self.rest.add(writer, growth as isize),
            None => self.recount(state),
        }
    }

    /// The bots that may run now: none in an empty room, and none past the server's limit.
    pub fn bots_to_run(
        &mut self,
        config: &RoomConfig,
        state: &DurableState,
        is_empty: bool,
    ) -> Vec<BotSeat> {
        let seats = &state.roster.seats;
        self.bots.retain(|&(id, _)| seats.is_bot(id) && !is_empty);
        let mut running = Vec::new();
        for (seat, level) in
            seats.iter().filter_map(|seat| Some((seat, seat.bot?))).filter(|_| !is_empty)
        {
            if !self.bots.iter().any(|&(id, _)| id == seat.id) {
                let mut share = Reservation::empty(&config.bots, seat.address);
                if !share.try_resize(1) {
                    continue;
                }
                self.bots.push((seat.id, share));
            }
            running.push(BotSeat { id: seat.id, level, token: state.roster.signed_token(seat.id) });
        }
        running
    }
}
