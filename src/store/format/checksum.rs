//! The header around each stored batch, by which damage is noticed.
//!
//! It is three little-endian `u32`: the payload's length, the batch's index in its game, and a
//! CRC-32 of the room, the game, that index and the payload. So a batch that is missing, repeated
//! or stored under another game is noticed too.

use std::mem;

use bytes::{Buf, BufMut};

use crate::store::error::StoreError;

/// The game that some bytes belong to.
#[derive(Clone, Copy)]
pub(in crate::store) struct Place<'a> {
    pub room: &'a str,
    pub game: u64,
}

impl Place<'_> {
    /// Appends `payload` with its header.
    pub fn seal(self, index: u32, payload: &[u8], sealed: &mut Vec<u8>) {
        sealed.put_u32_le(payload.len() as u32);
        sealed.put_u32_le(index);
        sealed.put_u32_le(self.checksum(index, payload));
        sealed.extend_from_slice(payload);
    }

    pub fn sealed(self, index: u32, payload: &[u8]) -> Vec<u8> {
        let mut sealed = Vec::new();
        self.seal(index, payload, &mut sealed);
        sealed
    }

    /// Each index and payload. Ends after the first error.
    pub fn unseal(
        self,
        mut sealed: &[u8],
    ) -> impl Iterator<Item = Result<(u32, &[u8]), StoreError>> {
        std::iter::from_fn(move || {
            let mut unread = mem::take(&mut sealed);
            (!unread.is_empty()).then(|| {
                let mut field = || unread.try_get_u32_le().map_err(|_| StoreError::Damaged);
                let (length, index, checksum) = (field()?, field()?, field()?);
                let (payload, rest) = (unread.split_at_checked(length as usize))
                    .filter(|(payload, _)| self.checksum(index, payload) == checksum)
                    .ok_or(StoreError::Damaged)?;
                sealed = rest;
                Ok((index, payload))
            })
        })
    }

    pub fn unseal_one(self, sealed: &[u8]) -> Result<(u32, &[u8]), StoreError> {
        self.unseal(sealed).next().ok_or(StoreError::Damaged)?
    }

    /// The index that comes next, and the payloads in order, of batches that count from `first`.
    /// They may be stored in any order, since each payer's are kept together.
    pub fn unseal_from(self, first: u32, sealed: &[u8]) -> Result<(u32, Vec<u8>), StoreError> {
        let mut batches = self.unseal(sealed).collect::<Result<Vec<_>, _>>()?;
        batches.sort_by_key(|&(index, _)| index);
        let (mut next, mut payloads) = (first, Vec::with_capacity(sealed.len()));
        for (index, payload) in batches {
            if index != next {
                return Err(StoreError::Damaged);
            }
            next = next.wrapping_add(1);
            payloads.extend_from_slice(payload);
        }
        Ok((next, payloads))
    }

    fn checksum(self, index: u32, payload: &[u8]) -> u32 {
        let mut crc = crc32fast::Hasher::new();
        crc.update(self.room.as_bytes());
        crc.update(&self.game.to_le_bytes());
        crc.update(&index.to_le_bytes());
        crc.update(payload);
        crc.finalize()
    }
}
