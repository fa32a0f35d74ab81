//! `cosweep replay`: an ended game, from a file or a server.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail};
use cosweep::{
    protocol::{ErrorCode, Replay, Role},
    remote::{Link, Session, read_replay},
};

use super::{local_game::Plan, play, runtime::block_on, user::UserArgs};
use crate::{
    frontend::{DisplayArgs, Frontend},
    plain,
    seats::{self, Seat},
    tui,
};

#[derive(clap::Args)]
#[command(mut_arg("plain", |plain| plain.help("Print the last board, and exit")))]
pub struct Args {
    /// A replay's file or address, or a room's link for its last ended game
    #[arg(value_name = "FILE_OR_URL")]
    source: String,
    #[command(flatten)]
    display: DisplayArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        block_on(async {
            let replay = load(&self.source).await?;
            let mut frontend = Frontend::open(self.display, out)?;
            let played = replay.settings;
            let again = match &mut frontend {
                Frontend::Screen(screen) => tui::replay::run(screen, replay).await,
                Frontend::Lines(console) => return Ok(plain::print_replay(console.out, &replay)?),
            };
            if let Some(settings) = again {
                let user = UserArgs { display: self.display, ..UserArgs::default() };
                play::play(&mut frontend, Plan::retry(user, settings, played)).await?;
            }
            Ok(())
        })
    }
}

/// The replay in a file, at an address, or of a room's last ended game.
pub(super) async fn load(source: &str) -> Result<Replay> {
    match link(source)? {
        Some(link) => fetch(link).await,
        None => read(source).with_context(|| format!("cannot read a replay from {source}")),
    }
}

/// `HOST/ROOM` is a link, unless a folder has the name of that host.
fn link(source: &str) -> Result<Option<Link>> {
    if source.contains("://") {
        return Ok(Some(source.parse()?));
    }
    let is_path = source.split_once('/').is_none_or(|(start, _)| Path::new(start).exists());
    Ok(source.parse().ok().filter(|_| !is_path && !source.starts_with('/')))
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
    let link = server.link_to(&room);
    let token = seats::tokens(&link).chain(seats::tokens(&seats::watching(&link))).next();
    if let Some(game) = game {
        return Ok(server.replay(&room, game, token.as_deref()).await?);
    }
    let mut join = UserArgs::default().join();
    (join.role, join.token) = (Some(Role::Spectator), seats::tokens(&link).next());
    // One that is not in use, or whoever is watching with it would be put out.
    let spectator = Seat::take(&seats::watching(&link), None);
    join.watch_token = spectator.iter().find_map(Seat::token);
    let session = match Session::join(server.clone(), room.clone(), join).await {
        Err(error) if error.code() == Some(ErrorCode::WrongPassword) => {
            bail!("{room} is locked, and its replays are for its players; join it once first")
        }
        joined => joined?,
    };
    let state = session.mirror().state();
    let last = state.status.has_ended().then_some(state.game).or(state.previous_game);
    session.leave().await;
    let game = last.with_context(|| format!("no game has ended in {room} yet"))?;
    Ok(server.replay(&room, game, token.as_deref()).await?)
}
