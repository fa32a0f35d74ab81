//! `cosweep join` and `cosweep watch`: a room on someone's server.

use std::io::Write;

use anyhow::{Result, bail};
use cosweep::{
    game::Settings,
    protocol::{Join, Role},
    remote::Link,
};

use super::{
    WrongUsage, block_on,
    guest::{self, GuestArgs},
    settings::SettingsArgs,
};
use crate::{companions::Companions, front::Front, local::History, seats::Seat, tui::room::Venue};

#[derive(clap::Args)]
pub struct WatchArgs {
    /// The room's link, HOST[:PORT]/ROOM, or a server to pick a room from
    link: Link,
    #[command(flatten)]
    guest: GuestArgs,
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

impl WatchArgs {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        block_on(async {
            watch(&mut Front::open(self.guest.plain, out)?, self.link, &self.guest).await
        })?;
        Ok(())
    }
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let WatchArgs { link, guest } = self.visit;
        if self.settings.any() && !self.create {
            bail!(WrongUsage("settings are for a new room; add --create, or leave them out"));
        }
        if self.create && link.room.is_none() {
            bail!(WrongUsage("--create needs a link that names the room, as in HOST/ROOM"));
        }
        let create = self.create.then(|| self.settings.settings()).transpose()?;
        let create = create.map(|settings| (settings, self.unlisted));
        block_on(async { play(&mut Front::open(guest.plain, out)?, link, &guest, create).await })?;
        Ok(())
    }
}

/// Whether the user got as far as the room.
pub async fn watch(front: &mut Front<'_>, link: Link, guest: &GuestArgs) -> Result<bool> {
    let mut join = guest.join();
    join.role = Some(Role::Spectator);
    visit(front, link, guest, join).await
}

/// As [`watch`]. `create` holds a new room's settings, and whether it is unlisted.
pub async fn play(
    front: &mut Front<'_>,
    link: Link,
    guest: &GuestArgs,
    create: Option<(Settings, bool)>,
) -> Result<bool> {
    let mut join = guest.join();
    (join.create, join.unlisted) = create.unzip();
    visit(front, link, guest, join).await
}

async fn visit(
    front: &mut Front<'_>,
    link: Link,
    guest: &GuestArgs,
    mut join: Join,
) -> Result<bool> {
    let Some(room) = guest::find_room(front, &link).await? else { return Ok(false) };
    let address = link.server.link_to(&room);
    let seat = join.role.is_none().then(|| Seat::take(&address, guest.name.as_deref()));
    join.token = seat.as_ref().and_then(|seat| seat.as_ref().ok()?.token());
    let Some(mut session) = guest::enter(front, &link.server, &room, &mut join).await? else {
        return Ok(false);
    };

    // A disk that cannot be written to costs the way back to the seat, and not the game.
    let mut seat = seat.map(|seat| seat?.remember(&join.name, &session, None)).transpose();
    let notice =
        seat.as_ref().err().map(|cause| format!("this seat cannot be remembered: {cause}"));
    let last_place = seat.iter().flatten().find_map(|seat| seat.last_place(&session));
    let venue = Venue { link: Some(address), notice, last_place, ..Venue::default() };
    let mut bots = Companions::beside(&session, join.password.clone(), History::default());
    let outcome = front.attend(&mut session, venue, &mut bots).await;
    if let Ok(Some(held)) = seat {
        // A reconnect brings a new token where the room had given the seat away.
        seat =
            held.remember(&join.name, &session, outcome.as_ref().ok().copied().flatten()).map(Some);
    }
    session.leave().await;
    drop(seat);
    outcome.map(|_| true)
}
