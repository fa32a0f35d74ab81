//! The server, through real sockets and real files. These tests speak raw JSON, so that they pin
//! the wire and not the Rust types.

#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

mod admin;
mod ahead;
mod arbitrary_evenings;
mod bad_input;
mod bots;
mod clocks;
#[cfg(all(feature = "postgres", target_os = "linux"))]
mod cluster;
mod command_line;
mod contests;
mod crashes;
mod daily;
mod damage;
mod disk_share;
mod doors;
mod evenings;
mod fixture_maker;
mod formats;
mod greed;
mod hints;
mod hosted;
mod huge_boards;
mod limits;
mod migration;
#[expect(dead_code, reason = "the board's own tests use the rest")]
#[path = "../oracle/mod.rs"]
mod oracle;
mod order;
mod own_boards;
mod payers;
mod people;
mod permanent_rooms;
mod profiles;
mod public_races;
mod races;
mod replays;
mod routes;
mod rules;
mod sanctions;
mod seats;
mod secrets;
mod shares;
mod slow_readers;
mod spectators;
mod standards;
mod storage;
mod stored_party;
mod support;
mod tls;
mod worlds;
