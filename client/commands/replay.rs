//! `cosweep replay`: an ended game, from a file or a server.

use std::{
    fs,
    io::{self, Read, Write},
};

use anyhow::{Context, Result, anyhow, ensure};
use cosweep::{
    board::{Rect, Size},
    protocol::{MAX_VIEW_SIDE, Replay, Role},
    remote::{Link, Mirror, Session, read_replay},
};

use super::{block_on, guest::GuestArgs};
use crate::{front::Front, plain, seats, tui};

/// What is printed of a board that is too large for one view.
const WINDOW: Size = Size::new(64, 64);

#[derive(clap::Args)]
pub struct Args {
    /// A replay's file or address, or a room's link for its last ended game
    #[arg(value_name = "FILE_OR_URL")]
    source: String,
    /// Print the last board, and exit
    #[arg(long)]
    plain: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        block_on(async {
            let replay = match self.source.contains("://") {
                true => fetch(self.source.parse()?).await?,
                false => read(&self.source)
                    .with_context(|| format!("cannot read a replay from {}", self.source))?,
            };
            match Front::open(self.plain, out)? {
                Front::Screen(mut screen) => tui::replay::run(&mut screen, replay).await,
                Front::Lines(out) => print_last_board(out, &replay)?,
            }
            Ok(())
        })
    }
}

fn read(path: &str) -> Result<Replay> {
    let mut bytes = Vec::new();
    match path {
        "-" => io::stdin().read_to_end(&mut bytes)?,
        _ => {
            let advice = |cause| anyhow!("{cause}; give a file, or a link that begins with http");
            fs::File::open(path).map_err(advice)?.read_to_end(&mut bytes)?
        }
    };
    Ok(read_replay(&bytes)?)
}

/// A seat that this user once had opens a locked room's replays.
async fn fetch(Link { server, room, game, .. }: Link) -> Result<Replay> {
    let room =
        room.context("the link names no room; a replay is at /api/rooms/ROOM/replays/GAME")?;
    let token = seats::any_token(&server.link_to(&room));
    let game = match game {
        Some(game) => game,
        None => {
            let mut join = GuestArgs::default().join();
            (join.role, join.token) = (Some(Role::Spectator), token.clone());
            let session = Session::join(server.clone(), room.clone(), join).await?;
            let state = session.mirror().state();
            let last = state.game.saturating_sub((!state.status.has_ended()).into());
            session.leave().await;
            ensure!(last > 0, "no game has ended in {room} yet");
            last
        }
    };
    Ok(server.replay(&room, game, token.as_deref()).await?)
}

fn print_last_board(out: &mut dyn Write, replay: &Replay) -> io::Result<()> {
    let size = Mirror::before(replay, Rect::default()).state().settings.size();
    let view = if size.rows.max(size.cols) <= MAX_VIEW_SIDE {
        size.rect()
    } else {
        let end = tui::replay::first_place(replay.steps.iter().rev());
        size.window(end.unwrap_or(size.centre()), WINDOW)
    };
    let mut mirror = Mirror::before(replay, view);
    mirror.replay_to(replay, replay.steps.len());
    plain::print_board(out, &mirror)?;
    writeln!(out, "{}", plain::ending(&mirror, &replay.summary))
}
