//! The command line: one module for each subcommand.

mod board;
mod bot;
mod settings;

use std::io::Write;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

/// Minesweeper with friends, in the terminal and the browser.
///
/// With no command, it opens a menu.
#[derive(Parser)]
#[command(name = "cosweep", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Seat a bot in a room
    Bot(bot::Args),
    /// Make, click, measure, solve and convert board files
    Board(board::Args),
}

impl Cli {
    /// Commands print to `out`, since `println!` panics on a closed pipe.
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let Some(command) = self.command else {
            return Ok(write!(out, "{}", Self::command().render_help())?);
        };
        match command {
            Command::Bot(args) => block_on(args.run(out)),
            Command::Board(args) => args.run(out),
        }
    }
}

/// Runs a command that needs sockets or timers.
fn block_on(command: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start the async runtime")?;
    let outcome = runtime.block_on(command);
    // A read of standard input cannot be cancelled, and must not keep the process alive.
    runtime.shutdown_background();
    outcome
}
