//! `cosweep join`, `watch` and `race`: a room on someone's server.

use std::io::{self, Write};

use anyhow::{Result, bail};
use cosweep::{
    game::Settings,
    protocol::{Join, Role, RoomName},
    remote::{Endpoint, Link},
};

use super::{
    lobby::{self, Destination},
    runtime::block_on,
    usage::WrongUsage,
    user::{self, UserArgs},
    way_back,
};
use crate::{
    args::SettingsArgs,
    frontend::Frontend,
    profiles,
    seats::{self, Seat},
    tui::room::{Exit, RoomOptions},
};

/// As many as the protocol allows.
const MOST_OTHER_TOKENS: usize = 16;

#[derive(clap::Args)]
pub struct WatchArgs {
    /// The room's link, HOST[:PORT]/ROOM, or a server to pick a room from
    link: Link,
    #[command(flatten)]
    user: UserArgs,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    visit: WatchArgs,
    /// Make the room, with the settings below, where it does not exist
    #[arg(long)]
    create: bool,
    /// Keep the new room out of the server's list
    #[arg(long, requires = "create")]
    unlisted: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

#[derive(clap::Args)]
pub struct RaceArgs {
    /// The server, as HOST[:PORT] or any link to it
    server: Link,
    #[command(flatten)]
    user: UserArgs,
}

impl RaceArgs {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let Self { server: Link { server, .. }, user } = self;
        block_on(async {
            let frontend = &mut Frontend::open(user.display, out)?;
            go_to(frontend, &server, Destination::PublicRace, &user, user.join()).await
        })
    }
}

impl WatchArgs {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        block_on(async {
            watch(&mut Frontend::open(self.user.display, out)?, self.link, &self.user).await
        })
    }
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let WatchArgs { link, user } = self.visit;
        if self.settings.any() && !self.create {
            bail!(WrongUsage("settings are for a new room; add --create, or leave them out"));
        }
        if self.create && link.room.is_none() {
            bail!(WrongUsage("--create needs a link that names the room, as in HOST/ROOM"));
        }
        let create = self.create.then(|| self.settings.settings()).transpose()?;
        let create = create.map(|settings| (settings, self.unlisted));
        block_on(async { play(&mut Frontend::open(user.display, out)?, link, &user, create).await })
    }
}

pub async fn watch(frontend: &mut Frontend<'_>, link: Link, user: &UserArgs) -> Result<()> {
    let mut join = user.join();
    join.role = Some(Role::Spectator);
    visit(frontend, link, user, join).await
}

/// `create` holds a new room's settings, and whether it is unlisted.
pub async fn play(
    frontend: &mut Frontend<'_>,
    link: Link,
    user: &UserArgs,
    create: Option<(Settings, bool)>,
) -> Result<()> {
    let mut join = user.join();
    (join.create, join.unlisted) = create.unzip();
    visit(frontend, link, user, join).await
}

async fn visit(frontend: &mut Frontend<'_>, link: Link, user: &UserArgs, join: Join) -> Result<()> {
    match lobby::choose(frontend, &link, join.role == Some(Role::Spectator)).await? {
        Some(destination) => go_to(frontend, &link.server, destination, user, join).await,
        None => Ok(()),
    }
}

/// Goes to `destination`, and from a public race on to the next for as long as the user wants.
async fn go_to(
    frontend: &mut Frontend<'_>,
    server: &Endpoint,
    mut destination: Destination,
    user: &UserArgs,
    mut join: Join,
) -> Result<()> {
    loop {
        let room = match destination {
            Destination::Room(room) => room,
            Destination::Watch(room) => {
                join.role = Some(Role::Spectator);
                room
            }
            // The name comes first, or the race could start while it is typed.
            Destination::PublicRace if !user.ask_name(frontend, &mut join).await => return Ok(()),
            Destination::PublicRace => {
                match frontend.wait_for(&format!("Asking {server}…"), server.next_race()).await {
                    Some(room) => room?,
                    None => return Ok(()),
                }
            }
        };
        let place = (server, &room);
        join.profile = profiles::secret(&server.to_string()).ok();
        (destination, join) = match stay(frontend, place, user, &mut join).await {
            Ok(Some(Exit { wants_next_race: true, .. })) => (Destination::PublicRace, user.join()),
            Ok(_) => return Ok(()),
            Err(error) => {
                let token = join.token.as_deref().or(join.watch_token.as_deref());
                if !way_back::after_removal(frontend, place, token, error).await? {
                    return Ok(());
                }
                (Destination::Room(room), join)
            }
        };
    }
}

/// Enters the room and plays there. `join` is left with the tokens that lead back.
async fn stay(
    frontend: &mut Frontend<'_>,
    place @ (server, room): (&Endpoint, &RoomName),
    user: &UserArgs,
    join: &mut Join,
) -> Result<Option<Exit>> {
    let address = server.link_to(room);
    let seat = recall(&address, user, join);
    let was_here = join.token.is_some() || join.watch_token.is_some();
    join.returning = (was_here && join.create.is_none()).then_some(true);
    if !was_here && user.name.is_none() && frontend.has_person() {
        let has_seat = match join.role {
            Some(Role::Spectator) => Some(false),
            _ => way_back::pick_open_seat(frontend, place, join).await?,
        };
        let Some(has_seat) = has_seat else { return Ok(None) };
        if !has_seat && !user.ask_name(frontend, join).await {
            return Ok(None);
        }
    }
    let Some(mut session) = user::enter(frontend, server, room, join).await? else {
        return Ok(None);
    };

    // A disk that cannot be written to costs the way back to the seat, and not the game.
    let mut seat = seat.and_then(|seat| seat.remember(&join.name, &session, None));
    let notice =
        seat.as_ref().err().map(|cause| format!("this seat cannot be remembered: {cause}"));
    let is_newcomer = session.token() != join.token.as_deref();
    let was_there =
        join.create.is_some() && is_newcomer && session.mirror().state().players.len() > 1;
    let notice = notice.or(was_there
        .then(|| format!("the room {room} exists already, with its own settings and password")));
    let last_place = seat.iter().find_map(|seat| seat.last_place(&session));
    let options = RoomOptions {
        link: Some(address.clone()),
        notice,
        last_place,
        leads_to_next_race: true,
        ..RoomOptions::default()
    };
    let outcome = frontend.run_room(&mut session, options).await;
    let exit = outcome.as_ref().ok().copied().flatten();
    if join.role == Some(Role::Spectator) && session.token().is_some() {
        // The spectator has taken a seat, which is where `join` is to lead.
        seat = Seat::take(&address, Some(&join.name));
    }
    if let Ok(held) = seat {
        // A reconnect brings a new token where the room had given the seat away.
        seat = held.remember(&join.name, &session, exit.map(|exit| exit.cursor));
    }
    if let Some(token) = session.token() {
        (join.role, join.token) = (None, Some(token.to_owned()));
    } else {
        join.watch_token = session.credential().map(str::to_owned);
    }
    session.leave().await;
    drop(seat);
    outcome
}

/// Gives `join` the tokens that this machine has for the room at `link`.
fn recall(link: &str, user: &UserArgs, join: &mut Join) -> io::Result<Seat> {
    let is_spectator = join.role == Some(Role::Spectator);
    let watching = seats::watching(link);
    let known = seats::tokens(link).chain(seats::tokens(&watching));
    join.other_tokens = known.take(MOST_OTHER_TOKENS).collect();
    let seat = Seat::take(if is_spectator { &watching } else { link }, user.name.as_deref())?;
    if is_spectator {
        // A seat's token opens a locked room for its holder, and leaves the seat alone.
        (join.token, join.watch_token) = (seats::tokens(link).next(), seat.token());
    } else {
        join.token = seat.token();
    }
    Ok(seat)
}
