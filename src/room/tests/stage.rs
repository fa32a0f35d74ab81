//! Drives a room as its actor does, and keeps its journal.

use std::{net::IpAddr, sync::Arc, time::Duration};

use serde_json::Value;

use super::guest::Guest;
use crate::{
    game::{Millis, Settings},
    protocol::Role,
    room::{
        Applicant, Declined, MemoryBudget, RoomLimits, Ticket, budget::Lease, state::Room,
        table::Table,
    },
    store::{Opening, Roster, Stored},
};

pub struct Stage {
    pub room: Room,
    pub now: Millis,
    journal: Vec<u8>,
}

pub struct Visitor {
    pub ticket: Ticket,
    pub guest: Arc<Guest>,
}

impl Stage {
    pub fn new(settings: Value) -> Self {
        let rules = serde_json::from_value::<Settings>(settings).unwrap().resolve().unwrap();
        let opening =
            Opening { roster: Roster::default(), seq: 0, number: 1, rules, index_in_series: 0 };
        let limits = RoomLimits { players: 4, spectators: 3, board_growth_bytes: 16 << 10 };
        let lease = Lease::empty(&MemoryBudget::new(usize::MAX));
        let room = Room::new("den".parse().unwrap(), limits, Table::open(opening), lease);
        Self { room, now: Millis(1_000_000), journal: Vec::new() }
    }

    pub fn join(
        &mut self,
        role: Role,
        token: Option<String>,
        address: Option<IpAddr>,
    ) -> Result<Visitor, Declined> {
        self.settle();
        let guest = Arc::new(Guest::default());
        let link = guest.clone();
        let applicant = Applicant { name: "ada".into(), role, token, proven: None, address, link };
        let ticket = self.room.admit(applicant, self.now)?;
        self.settle();
        Ok(Visitor { ticket, guest })
    }

    pub fn seat(&mut self) -> Visitor {
        self.join(Role::Player, None, None).ok().unwrap()
    }

    /// Moves stay in the open batch; any other message gets a batch to itself.
    pub fn send(&mut self, ticket: Ticket, message: Value) {
        let message: crate::protocol::ClientMessage = serde_json::from_value(message).unwrap();
        let is_alone = !message.request.is_move();
        if is_alone {
            self.settle();
        }
        self.room.handle(ticket, message, self.now);
        if self.room.table.owes_summary() {
            self.room.conclude(self.now);
        }
        if is_alone {
            self.settle();
        }
    }

    pub fn settle(&mut self) {
        let batch = self.room.table.take_unstored();
        if batch.opens {
            self.journal.clear();
        }
        self.journal.extend(batch.entries);
        self.room.release();
        while self.room.crowd.serve_a_few() {}
    }

    /// Lets time pass, and wakes the room only when it has asked to be.
    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        self.settle();
        while let Some(deadline) = self.room.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            self.room.tick(self.now);
            self.settle();
        }
        self.now = end;
    }

    /// The table that a restart would load.
    pub fn stored(&self) -> Table {
        Table::restore(Stored { checkpoint: None, entries: self.journal.clone() }).unwrap()
    }
}
