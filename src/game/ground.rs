//! Who has made a huge board grow, and where, so that they pay for it and it can be got back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::types::Payer;
use crate::board::{Board, Changes, Pos, TileId};

/// A flood that spans more tiles than this is a sparse board's, which takes no memory for them.
const MAX_TILES_PER_MOVE: u64 = 64;
const TILE_CELLS: u64 = 62 * 62;
/// An entry of a B-tree whose nodes are half full.
const BYTES_PER_CLAIM: usize = 2 * size_of::<(TileId, Claim)>();

/// Checkpoints know the fields by their order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ground {
    bytes: BTreeMap<Payer, usize>,
    claims: BTreeMap<TileId, Claim>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Claim {
    payer: Payer,
    moves: u32,
    /// Another address has played here too, so the tile is never taken back.
    is_shared: bool,
}

impl Ground {
    pub fn held_by(&self, payer: Payer) -> usize {
        self.bytes.get(&payer).copied().unwrap_or(0)
    }

    pub fn holders(&self) -> impl Iterator<Item = (Payer, usize)> {
        self.bytes.iter().map(|(&payer, &bytes)| (payer, bytes))
    }

    /// Up to `most` of the tiles in which `payer` alone has played, the least played first.
    pub fn own_tiles(&self, payer: Payer, most: usize) -> Vec<TileId> {
        let own = self.claims.iter().filter(|(_, claim)| claim.payer == payer && !claim.is_shared);
        let mut tiles: Vec<_> = own.map(|(&tile, claim)| (claim.moves, tile)).collect();
        tiles.sort_unstable();
        tiles.into_iter().take(most).map(|(_, tile)| tile).collect()
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.claims.len() * BYTES_PER_CLAIM
    }

    /// Notes a move at `pos`, before which the board took `bytes_before`.
    pub(super) fn note_move(
        &mut self,
        payer: Payer,
        pos: Pos,
        changes: &Changes,
        board: &Board,
        bytes_before: usize,
    ) {
        let reach =
            changes.bounds().filter(|area| area.size().cells() <= MAX_TILES_PER_MOVE * TILE_CELLS);
        let before = bytes_before + self.memory_bytes();
        for tile in board.tiles_in(reach.unwrap_or(board.size().around(pos, 0))) {
            let claim =
                self.claims.entry(tile).or_insert(Claim { payer, moves: 0, is_shared: false });
            claim.moves = claim.moves.saturating_add(1);
            claim.is_shared |= claim.payer != payer;
        }
        self.charge(payer, before, board);
    }

    pub(super) fn clear(&mut self, tile: TileId, board: &mut Board) {
        let before = board.memory_bytes() + self.memory_bytes();
        if let Some(claim) = self.claims.remove(&tile) {
            board.clear(tile);
            self.charge(claim.payer, before, board);
        }
    }

    fn charge(&mut self, payer: Payer, before: usize, board: &Board) {
        let after = board.memory_bytes() + self.memory_bytes();
        if after != before {
            match (self.held_by(payer) + after).saturating_sub(before) {
                0 => self.bytes.remove(&payer),
                bytes => self.bytes.insert(payer, bytes),
            };
        }
    }
}
