//! How a game's journal is encoded.
//!
//! Moves and mines are most of what is stored, so they go through postcard, which is compact and
//! knows fields by their order alone: the types here may gain variants at the end, and nothing
//! else. All that will grow is JSON inside them, where a new field with a default needs no more.

pub(super) mod checksum;

use std::mem;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::error::StoreError;
use crate::{board::stored::Layout, game::Action};

/// The version of the database.
pub(super) const FORMAT: i32 = 3;

/// One thing that happened. A game's journal starts with `Begin`, and needs nothing before it.
#[derive(Serialize, Deserialize)]
pub(crate) enum Entry<'a> {
    Move(Move),
    Begin(#[serde(borrow)] Header<'a>),
    /// The mines of all sides, or of each.
    Deal(Vec<Layout>),
    /// JSON.
    Event(&'a [u8]),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Move {
    pub by: u64,
    pub action: Action,
    pub pos: (u32, u32),
    pub at: u64,
    /// Whose turn comes next, which depends on who is connected.
    pub turn: Option<u64>,
    /// The mover's clicks so far that changed nothing, which are not stored one by one.
    pub idle_clicks: u64,
}

/// What a game begins from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header<'a> {
    pub json: &'a [u8],
    /// The setting `layout`, which would be long as JSON.
    pub layout: Option<Vec<(u32, u32)>>,
}

pub(crate) fn encode(value: &impl Serialize, buffer: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, buffer).expect("stored types have lengths known in advance")
}

/// Decodes values that stand end to end. Ends after the first error.
pub(crate) fn decode_all<'a, T: Deserialize<'a>>(
    mut bytes: &'a [u8],
) -> impl Iterator<Item = Result<T, StoreError>> {
    std::iter::from_fn(move || {
        let unread = mem::take(&mut bytes);
        (!unread.is_empty()).then(|| {
            let value;
            (value, bytes) = postcard::take_from_bytes(unread)?;
            Ok(value)
        })
    })
}

pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("the keys of stored maps are numbers or text")
}

pub(crate) fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, StoreError> {
    serde_json::from_slice(json).map_err(|_| StoreError::Damaged)
}
