//! The command line.

use std::time::Duration;

use clap::{Parser, ValueEnum, value_parser};

/// Plays verified games against servers of this protocol, and prints a table of their cost.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench load --")]
pub struct Options {
    /// What to measure [default: all]
    #[arg(value_delimiter = ',')]
    pub workloads: Vec<Workload>,
    /// The built-in servers to measure; with no value, none
    #[arg(long, num_args = 0..=1, value_delimiter = ',')]
    #[arg(default_value = "memory,stored,bun,bun-merge")]
    pub servers: Vec<BuiltIn>,
    /// Another server to measure
    ///
    /// COMMAND is one shell command that becomes the server's one process. It must print
    /// `listening on http://127.0.0.1:PORT`, and allow 10,000 connections, 2,500 new rooms and any
    /// rate of messages from one address. A server that stores rooms is told where by "$DATA_DIR";
    /// "$CONFIG" is a cosweep configuration with those limits raised.
    #[arg(long, value_name = "NAME=COMMAND")]
    pub other: Vec<String>,
    /// Runs of each workload on each server
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    pub runs: u32,
    /// Seconds to measure in each run, after half as many to warm up
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u64).range(1..=60))]
    seconds: u64,
    /// Divide rooms, crowds, rates and moves by this: a quick check, with figures of no worth
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100))]
    pub shrink: u32,
    /// The core for the server
    #[arg(long, value_name = "CORE", default_value_t = 0)]
    pub server_core: usize,
    /// The core for the load generator
    #[arg(long, value_name = "CORE", default_value_t = 1)]
    pub generator_core: usize,
    /// Passed by cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    pub fn window(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Workload {
    /// 200 rooms of 4 players, each with 4 moves in flight
    Saturate,
    /// 1,000 rooms of 4 players, 5,000 moves a second
    Rooms,
    /// `rooms`, against the same with every player asking for `ahead`
    Ahead,
    /// 8 players and 2,000 spectators in one room, 200 moves a second
    Crowd,
    /// The memory of 2,500 rooms of 4 players
    Idle,
    /// Ten times the rooms, the spectators, and the moves already played
    Scaling,
    /// 200 players in one world against 200 worlds; loading a world of a million moves
    World,
    /// One race of 64 against 64 rooms of one player; for at most 4 seconds
    Race,
    /// A race of 16 with 2,000 spectators who see every board, and with none; for at most 8 seconds
    Watched,
    /// 100 rooms, 2,000 moves a second, while one address takes all that the default limits allow;
    /// four times as long
    Neighbours,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum BuiltIn {
    /// cosweep-server --in-memory
    Memory,
    /// cosweep-server, storing every move
    Stored,
    /// One node on PostgreSQL; needs `--features postgres`, and Debian's postgresql
    Postgres,
    /// Two nodes, counted together, one of which relays every socket to the other
    Relay,
    /// The peer in benches/bun
    Bun,
    /// The peer, merging spectators' diffs every 50 ms; runs only where there are spectators
    BunMerge,
}
