//! Cells in a row, as messages carry them.

use crate::game::PlayerId;

/// `[row, col, cells]`: the new characters from that cell rightward.
pub type Run = (u32, u32, String);
/// `[row, col, length, player]`: cells that belong to one player, from that cell rightward.
pub type OwnedRun = (u32, u32, u32, PlayerId);
