//! Multiplayer Minesweeper over WebSockets.
//!
//! | to | start at |
//! | --- | --- |
//! | write a bot or a client | [`remote::Session`], with the messages in [`protocol`] |
//! | seat a bot that is ready made | [`bot::Bot`] |
//! | run a server in your own program | [`server::Server`] |
//! | click, measure or read a board | [`board::click`], [`board::largest_plus`], [`board::BoardFile`] |
//! | deal a board, with no guess if you like | [`game::Settings`] |
//! | know each cell's chance of a mine | [`solver::Position`] |
//! | judge the moves of an ended game | [`review::review`] |
//!
//! What this documentation leaves out is public only for cosweep's own programs, and may change
//! in any release.

#![forbid(unsafe_code)]

pub mod board;
pub mod bot;
pub mod game;
#[doc(hidden)]
pub mod lesson;
#[cfg(feature = "manuals")]
#[doc(hidden)]
pub mod manuals;
pub mod protocol;
pub mod remote;
pub mod review;
mod room;
pub mod server;
mod shares;
pub mod solver;
mod store;
