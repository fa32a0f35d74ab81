//! The flags of every command that enters a room, and the way in.

use anyhow::{Result, bail};
use cosweep::{
    protocol::{ErrorCode, Join, RoomList, RoomName},
    remote::{Endpoint, Link, Session},
};

use crate::{
    describe,
    frontend::{DisplayArgs, Frontend, parse_name},
};

#[derive(Clone, Default, clap::Args)]
pub struct UserArgs {
    /// What the others see you as [default: your login name]
    #[arg(long, value_parser = parse_name)]
    pub name: Option<String>,
    /// The room's password; a room that this command makes gets it
    #[arg(long)]
    pub password: Option<String>,
    #[command(flatten)]
    pub display: DisplayArgs,
}

impl UserArgs {
    pub fn join(&self) -> Join {
        let login = || parse_name(&whoami::username().ok()?).ok();
        let mut join = Join::default();
        join.name = self.name.clone().or_else(login).unwrap_or_else(|| "player".to_owned());
        join.password.clone_from(&self.password);
        join
    }
}

/// The room that `link` names, or else the one that the user picks from its server's list.
pub async fn find_room(frontend: &mut Frontend<'_>, link: &Link) -> Result<Option<RoomName>> {
    let Link { server, room: None, .. } = link else { return Ok(link.room.clone()) };
    let Some(list) = frontend.wait_for(&format!("Asking {server}…"), server.rooms()).await else {
        return Ok(None);
    };
    let RoomList { rooms, no_new_rooms, .. } = list?;
    if rooms.is_empty() && no_new_rooms {
        bail!("{server} lists no rooms, and takes no new ones; ask for a room's link");
    } else if rooms.is_empty() {
        bail!("{server} lists no rooms; ask for a room's link, or join {server}/r/ROOM --create");
    }
    let offers: Vec<_> =
        rooms.iter().map(|room| (room.name.clone(), describe::room(room))).collect();
    let chosen = frontend.choose("Which room?", &offers).await?;
    Ok(chosen.map(|index| rooms[index].name.parse()).transpose()?)
}

/// Joins `room`, and asks a person for the password that it wants. `join` keeps the right one.
pub async fn enter(
    frontend: &mut Frontend<'_>,
    server: &Endpoint,
    room: &RoomName,
    join: &mut Join,
) -> Result<Option<Session>> {
    loop {
        let joining = Session::join(server.clone(), room.clone(), join.clone());
        let error = match frontend.wait_for(&format!("Connecting to {server}…"), joining).await {
            Some(Err(error)) => error,
            joined => return Ok(joined.transpose()?),
        };
        let question = match (error.code(), &join.password) {
            (Some(ErrorCode::WrongPassword), None) if frontend.has_person() => {
                format!("The room {room} is locked.")
            }
            (Some(ErrorCode::WrongPassword), _) if frontend.has_person() => {
                "That password is wrong. Try again.".to_owned()
            }
            (Some(ErrorCode::WrongPassword), None) => {
                bail!("the room {room} is locked; give its password with --password")
            }
            (Some(ErrorCode::NoSuchRoom), _) => {
                bail!("{server} has no room {room}; check the link, or make it with join --create")
            }
            _ => return Err(error.into()),
        };
        let Some(password) = frontend.password(&question).await? else { return Ok(None) };
        join.password = Some(password);
    }
}
