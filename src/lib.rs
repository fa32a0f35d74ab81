//! Multiplayer Minesweeper over WebSockets.

pub mod board;
pub mod game;
pub mod protocol;
pub mod remote;
mod room;
pub mod server;
pub mod solver;
mod store;
