//! `cosweep`: the terminal client, the bot and the board toolbox.

mod args;
mod commands;
mod describe;
mod feed;
mod frontend;
#[cfg_attr(not(feature = "ssh"), path = "gateway/absent.rs")]
mod gateway;
mod learner;
mod local;
mod own_name;
mod plain;
mod profiles;
mod seats;
mod signals;
mod tui;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;
use cosweep::game::SettingsError;

/// The status that clap also exits with.
const WRONG_USAGE: u8 = 2;

fn main() -> ExitCode {
    #[cfg(feature = "manuals")]
    if let Some(status) = cosweep::manuals::write_if_asked::<commands::Cli>() {
        return status;
    }
    match commands::Cli::parse().run(&mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed too, the status is all that can be told.
            let _ = writeln!(io::stderr(), "cosweep: {error:#}");
            let misused = error.is::<SettingsError>() || error.is::<commands::WrongUsage>();
            if misused { WRONG_USAGE.into() } else { ExitCode::FAILURE }
        }
    }
}

/// Whether the output went to a pipe that was closed early, as `head` does.
fn reader_has_left(error: &anyhow::Error) -> bool {
    let from_io = error.downcast_ref().map(io::Error::kind);
    let from_json = || error.downcast_ref().and_then(serde_json::Error::io_error_kind);
    from_io.or_else(from_json) == Some(io::ErrorKind::BrokenPipe)
}
