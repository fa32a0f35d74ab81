//! The servers under test.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{
    cases::{Case, Ground, Trial},
    options::{BuiltIn, Options},
};

const COSWEEP: &str = r#""$COSWEEP" --config "$CONFIG" --bind 127.0.0.1:0"#;
const PEER: &str = r#""$PEER/node_modules/.bin/bun" "$PEER/server.js""#;
const PEER_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/bun");

/// What the built-in commands refer to. As variables, paths need no quoting for the shell.
pub const PATHS: [(&str, &str); 2] =
    [("COSWEEP", env!("CARGO_BIN_EXE_cosweep-server")), ("PEER", PEER_DIR)];

pub struct Contender {
    pub name: String,
    /// For the shell.
    pub command: String,
    pub side: Side,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Single,
    /// With a PostgreSQL of its own.
    Node,
    /// Two such nodes on one core: one has the rooms, and the other the sockets.
    Relay,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// Serves the whole protocol.
    Challenger,
    /// What ratios are taken against. Serves small boards only.
    Peer,
    /// The same, where there are spectators.
    MergingPeer,
}

impl Contender {
    pub fn can_run(&self, case: &Case) -> bool {
        match self.side {
            Side::Challenger => case.trial != Trial::Restart || self.command.contains("DATA_DIR"),
            Side::Peer => case.ground == Ground::Expert && case.greed.is_none(),
            Side::MergingPeer => case.spectators > 0 && case.ground == Ground::Expert,
        }
    }
}

pub fn chosen(options: &Options) -> Result<Vec<Contender>> {
    let built_in = options.servers.iter().map(|&server| built_in(server));
    let others = options.other.iter().map(|text| other(text));
    let all: Vec<_> = built_in.chain(others).collect::<Result<_>>()?;
    ensure!(!all.is_empty(), "there is no server to measure; name one with --servers or --other");
    for (index, Contender { name, .. }) in all.iter().enumerate() {
        ensure!(all[..index].iter().all(|seen| seen.name != *name), "two servers are named {name}");
    }
    Ok(all)
}

fn built_in(server: BuiltIn) -> Result<Contender> {
    let shape = match server {
        BuiltIn::Postgres => Shape::Node,
        BuiltIn::Relay => Shape::Relay,
        _ => Shape::Single,
    };
    let node = format!(r#"{COSWEEP} --database "$DATABASE""#);
    let (name, command, side) = match server {
        BuiltIn::Postgres => ("postgres", node, Side::Challenger),
        BuiltIn::Relay => ("relay", node, Side::Challenger),
        BuiltIn::Memory => ("memory", format!("{COSWEEP} --in-memory"), Side::Challenger),
        BuiltIn::Stored => {
            ("stored", format!(r#"{COSWEEP} --data-dir "$DATA_DIR""#), Side::Challenger)
        }
        BuiltIn::Bun => ("bun", PEER.into(), Side::Peer),
        BuiltIn::BunMerge => ("bun-merge", format!("{PEER} --merge-ms 50"), Side::MergingPeer),
    };
    ensure!(
        side == Side::Challenger || Path::new(PEER_DIR).join("node_modules/.bin/bun").exists(),
        "Bun is not installed; run `npm ci --prefix benches/bun`, or add `--servers memory,stored`"
    );
    Ok(Contender { name: name.into(), command, side, shape })
}

fn other(text: &str) -> Result<Contender> {
    let (name, command) =
        text.split_once('=').with_context(|| format!("--other takes NAME=COMMAND, not {text}"))?;
    Ok(Contender {
        name: name.into(),
        command: command.into(),
        side: Side::Challenger,
        shape: Shape::Single,
    })
}
