//! The flags of every command that enters a room, and the way in.

use anyhow::{Result, bail};
use cosweep::{
    protocol::{ErrorCode, Join, RoomList, RoomName},
    remote::{Endpoint, Link, Session},
};

use crate::{
    describe,
    frontend::{DisplayArgs, Frontend, parse_name},
    own_name,
    plain::remark,
    tui::{Prompt, Screen},
};

#[derive(Clone, Default, clap::Args)]
pub struct UserArgs {
    /// What the others see you as [default: the name that you gave when asked, or your login name]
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
        let mut join = Join::default();
        join.name = self.name.clone().unwrap_or_else(own_name::usual);
        join.password.clone_from(&self.password);
        join.ahead = Some(true);
        join
    }

    /// Asks someone who has never said what others are to call them. False where they back out.
    pub async fn ask_name(&self, frontend: &mut Frontend<'_>, join: &mut Join) -> bool {
        let Frontend::Screen(screen) = frontend else { return true };
        if self.name.is_some() || own_name::stored().is_some() {
            return true;
        }
        choose_name(screen).await.map(|name| join.name = name).is_some()
    }
}

/// Asks for a name, and remembers it.
pub async fn choose_name(screen: &mut Screen) -> Option<String> {
    let usual = own_name::usual();
    let question = format!("What should the others call you? Enter alone keeps {usual}.");
    let parse = move |text: &str| {
        let text = if text.is_empty() { &usual } else { text };
        parse_name(text).map_err(|error| error.to_string())
    };
    let name = screen.ask(Prompt::new("Your name", question, parse)).await?;
    // A disk that cannot be written to only brings the question back.
    let _ = own_name::store(&name);
    Some(name)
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
        if error.code() == Some(ErrorCode::OtherRoom) {
            if !accepts_other_room(frontend, room).await? {
                return Ok(None);
            }
            join.returning = None;
            continue;
        }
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

/// A person is asked, and a script is told.
async fn accepts_other_room(frontend: &mut Frontend<'_>, room: &RoomName) -> Result<bool> {
    let news = format!("The room that you were in is gone, and {room} now names another.");
    if !frontend.has_person() {
        remark(news);
        return Ok(true);
    }
    frontend.confirm("Another room", &news, "Join it as a newcomer").await
}
