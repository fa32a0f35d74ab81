//! Sharing out the ground of a huge board, which takes memory wherever it is touched.

use super::config::RoomConfig;
use crate::{
    board::TileId,
    game::{Game, Payer},
    protocol::{ErrorCode, Refusal},
    room::durable::memory_reserved,
    shares::is_within_share,
};

/// Everyone is sent a new `state` when ground is taken back, so it is taken this many tiles at a time.
const TILES_TAKEN_BACK: usize = 64;

/// Whether `payer` may touch new ground of this board as it is.
pub(super) fn has_share(config: &RoomConfig, game: &Game, payer: Payer) -> bool {
    let Some(grown) = game.memory_bytes().checked_sub(memory_reserved(&game.rules)) else {
        return true;
    };
    let free = config.board_growth_bytes.saturating_sub(grown);
    free > 0 && is_within_share(payer, held_by(game, payer) as u64, free as u64)
}

pub(super) fn held_by(game: &Game, payer: Payer) -> usize {
    game.sides[0].ground.as_ref().map_or(0, |ground| ground.held_by(payer))
}

/// The tiles that must be taken back before `payer` touches new ground. They are the largest
/// holder's, where it has over twice as much, and only those in which nobody else has played.
pub(super) fn tiles_to_clear(
    config: &RoomConfig,
    game: &Game,
    payer: Payer,
) -> Result<Vec<TileId>, Refusal> {
    let board_full = |whose| {
        Refusal::new(
            ErrorCode::BoardFull,
            format!("{whose} has no memory for new ground; play on where there is some"),
        )
    };
    if has_share(config, game, payer) {
        let is_reserved = game.memory_bytes() < memory_reserved(&game.rules);
        let has_memory = is_reserved || config.memory.has_room_for(payer, 1);
        return if has_memory { Ok(Vec::new()) } else { Err(board_full("the server")) };
    }
    let from_largest = game.sides[0].ground.as_ref().and_then(|ground| {
        let (largest, bytes) = ground.holders().max_by_key(|&(_, bytes)| bytes)?;
        (bytes > 2 * ground.held_by(payer)).then(|| ground.own_tiles(largest, TILES_TAKEN_BACK))
    });
    from_largest.filter(|tiles| !tiles.is_empty()).ok_or_else(|| board_full("this room"))
}
