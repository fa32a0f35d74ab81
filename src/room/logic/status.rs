//! What the list of rooms knows of one.

use crate::{
    game::{Rules, Status},
    protocol::RoomInfo,
    store::Listing,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RoomStatus {
    pub listing: Listing,
    pub players: u32,
    pub spectators: u32,
    pub permanent: bool,
}

impl RoomStatus {
    /// Of a room that is not in memory.
    pub fn stored(listing: Listing) -> Self {
        Self { listing, players: 0, spectators: 0, permanent: false }
    }

    /// Of a permanent room that has yet to be loaded.
    pub fn declared(&Rules { mode, size, options, .. }: &Rules) -> Self {
        let (status, no_guess) = (Status::Waiting, options.no_guess);
        let listing = Listing { unlisted: false, mode, size, status, locked: false, no_guess };
        Self { permanent: true, ..Self::stored(listing) }
    }

    pub fn info(self, name: String) -> RoomInfo {
        let Self { listing, players, spectators, permanent } = self;
        let Listing { mode, size, status, locked, no_guess, .. } = listing;
        let (rows, cols) = (size.rows, size.cols);
        RoomInfo {
            name,
            mode,
            rows,
            cols,
            status,
            players,
            spectators,
            locked,
            no_guess,
            permanent,
        }
    }
}
