//! A room's seats.
//!
//! A seat that must make way, or whose player is removed, is vacated and not deleted: nobody sees
//! it, and its token takes it back.

use serde::{Deserialize, Serialize};

use super::{
    people::Identity,
    table::{Row, Table},
    token::TokenHash,
};
use crate::{
    game::{Millis, Payer, PlayerId, is_default},
    protocol::{BotLevel, SitOut},
    store::{Part, StoreError},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Seat {
    pub id: PlayerId,
    pub name: Box<str>,
    pub token: TokenHash,
    /// The token of someone who took the seat back without the first.
    #[serde(skip_serializing_if = "is_default")]
    pub second_token: Option<Box<TokenHash>>,
    #[serde(skip_serializing_if = "is_default")]
    pub profile: Option<TokenHash>,
    #[serde(skip_serializing_if = "is_default")]
    pub bot: Option<BotLevel>,
    /// As of the latest arrival. A bot's is that of whoever added it.
    pub address: Payer,
    #[serde(skip_serializing_if = "is_default")]
    pub departure: Option<Departure>,
    #[serde(skip_serializing_if = "is_default")]
    pub ready: bool,
    /// The bench is not here, since it is the person's.
    #[serde(skip_serializing_if = "is_default")]
    pub sit_out: Option<SitOut>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_vacated: bool,
    /// Whether a newcomer with its name may take it.
    #[serde(skip_serializing_if = "is_default")]
    pub is_open: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Departure {
    /// Orders those of one millisecond too.
    number: u64,
    pub at: Millis,
}

impl Row for Seat {
    const KIND: &str = "seat";

    fn id(&self) -> u64 {
        self.id.0
    }
}

impl Seat {
    pub fn identity(&self) -> Identity {
        Identity { id: self.id, profile: self.profile }
    }
}

#[derive(Default)]
pub(crate) struct Seats {
    pub(super) table: Table<Seat>,
    /// Those that are not vacated, in order.
    listed: Vec<PlayerId>,
}

impl Seats {
    pub(super) fn load(parts: &[Part]) -> Result<Self, StoreError> {
        let table = Table::<Seat>::load(parts)?;
        Ok(Self {
            listed: table.iter().filter(|seat| !seat.is_vacated).map(|seat| seat.id).collect(),
            table,
        })
    }

    pub fn len(&self) -> usize {
        self.listed.len()
    }

    /// Those that are not vacated, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.listed.iter().filter_map(|id| self.table.get(id.0))
    }

    pub fn vacated(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.table.iter().filter(|seat| seat.is_vacated)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Seat> {
        self.get_any(id).filter(|seat| !seat.is_vacated)
    }

    /// Vacated or not.
    pub fn get_any(&self, id: PlayerId) -> Option<&Seat> {
        self.table.get(id.0)
    }

    /// Vacated or not.
    pub fn with_token(&self, token: &str) -> Option<&Seat> {
        let token = TokenHash::of(token);
        self.table
            .iter()
            .find(|seat| seat.token == token || seat.second_token.as_deref() == Some(&token))
    }

    pub fn is_bot(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(|seat| seat.bot.is_some())
    }

    /// Changes a seat in what neither its game nor the list of seats depends on.
    pub fn update(&mut self, id: PlayerId, change: impl FnOnce(&mut Seat)) {
        if let Some(seat) = self.table.get_mut(id.0) {
            change(seat);
        }
    }

    pub fn update_where(&mut self, applies: impl Fn(&Seat) -> bool, change: impl FnMut(&mut Seat)) {
        self.table.update_where(applies, change);
    }

    pub fn note_departure(&mut self, id: PlayerId, at: Millis) {
        let latest = self.iter().filter_map(|seat| seat.departure).max();
        let number = latest.map_or(0, |latest| latest.number + 1);
        self.update(id, |seat| seat.departure = Some(Departure { number, at }));
    }

    pub(super) fn add(&mut self, seat: Seat) {
        let id = seat.id;
        self.table.insert(seat);
        self.set_vacated(id, false);
    }

    pub(super) fn set_vacated(&mut self, id: PlayerId, on: bool) {
        self.update(id, |seat| (seat.is_vacated, seat.ready) = (on, false));
        self.listed.retain(|&other| other != id);
        if !on {
            // A spectator who takes a seat keeps an older id.
            self.listed.insert(self.listed.partition_point(|&other| other < id), id);
        }
    }
}
