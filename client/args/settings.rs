//! A game's settings, as flags.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, FromArgMatches};
use cosweep::{game::Settings, protocol::printable};

use super::board_file;

/// The protocol's settings. Whatever is left out has the protocol's default.
#[derive(Clone, Default, PartialEq, Args)]
#[command(next_help_heading = "Settings")]
pub struct SettingsArgs {
    #[command(flatten)]
    settings: Settings,
    /// Play exactly the mines of this board file, from its opening if it has one
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
}

impl SettingsArgs {
    /// The settings that were asked for, once it is clear that such a game can be played.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = self.settings.clone();
        if let Some(path) = &self.board {
            let board = board_file::read_mines(path)?;
            settings.rows.get_or_insert(board.size().rows.into());
            settings.cols.get_or_insert(board.size().cols.into());
            settings.layout =
                Some(board.positions().iter().map(|pos| (pos.row, pos.col)).collect());
            settings.opening = board.opening().map(|pos| (pos.row, pos.col));
        }
        settings.resolve()?;
        Ok(settings)
    }

    /// The settings among the `words` of a line. It may come from a visitor, so no file is read.
    pub fn from_line(words: &str) -> Result<Settings> {
        let command = clap::Command::new("new").no_binary_name(true).disable_help_flag(true);
        let matches = Self::augment_args(command).try_get_matches_from(words.split_whitespace());
        let args =
            matches.and_then(|matches| Self::from_arg_matches(&matches)).map_err(|error| {
                let cause =
                    error.to_string().lines().next().unwrap_or_default().replacen("error: ", "", 1);
                anyhow!(
                    "{:.200}; write: new, or new with settings such as --mode race",
                    printable(&cause)
                )
            })?;
        ensure!(args.board.is_none(), "new takes no --board; give that on the command line");
        args.settings()
    }

    /// Whether any setting was given.
    pub fn any(&self) -> bool {
        *self != Self::default()
    }
}
