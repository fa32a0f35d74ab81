//! The command line: one module for each subcommand.

mod board;
mod bot;
mod daily;
mod demo;
mod gateway;
mod home;
mod host;
mod join;
mod learn;
mod lobby;
mod local_game;
mod menu;
mod play;
mod profile;
mod replay;
mod review;
mod rooms;
mod runtime;
mod stats;
mod usage;
mod user;
mod way_back;

use std::io::Write;

use anyhow::Result;
use clap::{Parser, Subcommand};

use runtime::block_on;
pub use usage::WrongUsage;

/// Minesweeper with friends, in the terminal and the browser.
///
/// With no command, it opens a menu.
#[derive(Parser)]
#[command(name = "cosweep", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    menu: menu::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play alone, or with bots; opens no port
    Play(local_game::GameArgs),
    /// Learn Minesweeper in a minute, on three tiny boards
    Learn(crate::frontend::DisplayArgs),
    /// Start a room on this machine, play in it, and show the link for friends
    Host(host::Args),
    /// Play in a room
    Join(join::Args),
    /// Watch a room
    Watch(join::WatchArgs),
    /// Join a server's public race, against whoever comes and bots
    Race(join::RaceArgs),
    /// Play the board of the day, or see its rankings
    Daily(daily::Args),
    /// Show your records and latest games
    Stats(stats::Args),
    /// Carry your records on a server to or from another device
    Profile(profile::Args),
    /// List a server's rooms
    Rooms(rooms::Args),
    /// Let anyone who has ssh play on a server
    Gateway(gateway::Args),
    /// Seat a bot in a room
    Bot(bot::Args),
    /// Watch bots play; opens no port
    Demo(demo::Args),
    /// Step through an ended game
    Replay(replay::Args),
    /// Judge each move of an ended game
    Review(review::Args),
    /// Make, click, measure, solve and convert board files
    Board(board::Args),
}

impl Cli {
    /// Commands print to `out`, since `println!` panics on a closed pipe.
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match self.command {
            None => menu::run(self.menu, out),
            Some(Command::Play(args)) => play::run(args, out),
            Some(Command::Learn(display)) => learn::run(display, out),
            Some(Command::Host(args)) => args.run(out),
            Some(Command::Join(args)) => args.run(out),
            Some(Command::Watch(args)) => args.run(out),
            Some(Command::Race(args)) => args.run(out),
            Some(Command::Daily(args)) => args.run(out),
            Some(Command::Stats(args)) => args.run(out),
            Some(Command::Profile(args)) => args.run(out),
            Some(Command::Rooms(args)) => args.run(out),
            Some(Command::Gateway(args)) => block_on(args.run(out)),
            Some(Command::Bot(args)) => block_on(args.run(out)),
            Some(Command::Demo(args)) => args.run(out),
            Some(Command::Replay(args)) => args.run(out),
            Some(Command::Review(args)) => args.run(out),
            Some(Command::Board(args)) => args.run(out),
        }
    }
}
