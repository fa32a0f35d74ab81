//! Multiplayer Minesweeper over WebSockets.

pub mod board;
pub mod game;
pub mod protocol;
pub mod remote;
pub mod solver;
