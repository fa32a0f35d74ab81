//! What a visitor does: finds a room, gives a name, and plays.

use std::{net::IpAddr, time::Duration};

use anyhow::{Context, Result, bail};
use cosweep::{
    protocol::{ErrorCode, Join, Role, RoomInfo, RoomName, printable},
    remote::{Endpoint, Session},
};
use tokio::time::timeout;

use super::{handler::Visitor, host_key::HostKey};
use crate::{
    describe,
    frontend::{Frontend, parse_name},
    tui::{Prompt, room::RoomOptions},
};

/// The variables by which a visitor answers beforehand, as a script must.
const NAME_VARIABLE: &str = "COSWEEP_NAME";
const PASSWORD_VARIABLE: &str = "COSWEEP_PASSWORD";
const DEFAULT_NAME: &str = "guest";
/// A window that is left at a question would hold its connection for ever.
const ENTERING_TIME: Duration = Duration::from_secs(600);

/// The one server that a gateway leads to.
pub struct Destination {
    /// The server, for a visitor from this address.
    pub endpoint: Box<dyn Fn(IpAddr) -> Endpoint + Send + Sync>,
    /// Where set, no other room is listed or entered.
    pub only_room: Option<RoomName>,
    /// A room's link, for a visitor to pass on.
    pub link: Box<dyn Fn(&RoomName) -> String + Send + Sync>,
    /// What visitors are told when the gateway shuts down.
    pub farewell: &'static str,
}

pub struct Visit<'a> {
    pub visitor: &'a Visitor,
    pub address: IpAddr,
    pub key: &'a HostKey,
    pub destination: &'a Destination,
}

impl Visit<'_> {
    pub async fn run(&self, frontend: &mut Frontend<'_>) -> Result<()> {
        let server = (self.destination.endpoint)(self.address);
        let entered = timeout(ENTERING_TIME, self.enter(frontend, &server)).await;
        let entered = entered.ok().context("no room was entered in ten minutes")?;
        let Some((mut session, name)) = entered? else { return Ok(()) };

        // A seat that is taken back keeps its name, and a name that is in use gets a number.
        let seated_as = session.mirror().player(session.you()).map(|player| &player.name);
        let options = RoomOptions {
            link: Some((self.destination.link)(session.room())),
            notice: seated_as
                .filter(|seat| **seat != name)
                .map(|seat| format!("you play as {seat}")),
            sandboxed: true,
            ..RoomOptions::default()
        };
        let outcome = frontend.run_room(&mut session, options).await;
        session.leave().await;
        outcome.map(drop)
    }

    /// The session and the name that was asked for, unless the visitor backs out.
    async fn enter(
        &self,
        frontend: &mut Frontend<'_>,
        server: &Endpoint,
    ) -> Result<Option<(Session, String)>> {
        let Some(room) = self.find_room(frontend, server).await? else { return Ok(None) };
        let Some(name) = self.name(frontend, &room).await? else { return Ok(None) };
        let mut join = Join::default();
        join.name.clone_from(&name);
        join.ahead = Some(true);
        join.password = self.visitor.variable(PASSWORD_VARIABLE).map(str::to_owned);
        let token = |visitor| self.key.seat_token(&server.to_string(), &room, visitor);
        join.new_token = self.visitor.key.as_ref().map(token);
        join.profile =
            self.visitor.key.as_ref().map(|key| self.key.profile(&server.to_string(), key));
        loop {
            let joining = Session::join(server.clone(), room.clone(), join.clone());
            let refusal = match frontend.wait_for("Connecting…", joining).await {
                Some(Err(error)) if error.code() == Some(ErrorCode::WrongPassword) => error,
                joined => return Ok(joined.transpose()?.map(|session| (session, name))),
            };
            if !frontend.has_person() {
                bail!("{refusal}, and give it with -o SetEnv={PASSWORD_VARIABLE}=PASSWORD");
            }
            let question = describe::sentence(&refusal.to_string());
            let Some(password) = frontend.password(&question).await? else { return Ok(None) };
            join.password = Some(password);
        }
    }

    fn allows(&self, room: &str) -> bool {
        self.destination.only_room.as_ref().is_none_or(|only| only.as_str() == room)
    }

    /// The room that the user name names, or else one from the list. Line mode only prints that.
    async fn find_room(
        &self,
        frontend: &mut Frontend<'_>,
        server: &Endpoint,
    ) -> Result<Option<RoomName>> {
        let named = self.visitor.user.parse::<RoomName>().ok();
        let named = named.filter(|room| self.allows(room.as_str()));
        let Some(list) = frontend.wait_for("Connecting…", server.rooms()).await else {
            return Ok(None);
        };
        let mut rooms: Vec<RoomInfo> = list?.rooms;
        rooms.retain(|room| self.allows(&room.name));
        if let Some(room) = named
            && (rooms.iter().any(|listed| listed.name == room.as_str())
                || self.destination.only_room.is_some()
                || exists(server, &room).await)
        {
            return Ok(Some(room));
        }

        let missing = format!("there is no room \"{:.32}\"", printable(&self.visitor.user));
        let offers: Vec<_> =
            rooms.iter().map(|room| (room.name.clone(), describe::room(room))).collect();
        if offers.is_empty() {
            bail!("{missing}, and none is listed; ask the host for the name to put before the @");
        } else if let Frontend::Lines(console) = frontend {
            offers.iter().try_for_each(|(name, about)| writeln!(console.out, "{name}  {about}"))?;
            bail!("{missing}; put a name from this list before the @");
        }
        let chosen = frontend.choose("Which room?", &offers).await?;
        Ok(chosen.map(|index| rooms[index].name.parse()).transpose()?)
    }

    async fn name(&self, frontend: &mut Frontend<'_>, room: &RoomName) -> Result<Option<String>> {
        match (self.visitor.variable(NAME_VARIABLE), frontend) {
            (Some(name), _) => parse_name(name).map(Some).context(NAME_VARIABLE),
            (None, Frontend::Lines(_)) => Ok(Some(DEFAULT_NAME.to_owned())),
            (None, Frontend::Screen(screen)) => {
                let question = format!("What should the others in {room} call you?");
                let parse = |text: &str| parse_name(text).map_err(|error| error.to_string());
                Ok(screen.ask(Prompt::new("Your name", question, parse)).await)
            }
        }
    }
}

/// Only a join tells of an unlisted room, and a spectator's takes no seat. Any other failure is
/// left for the real join to report.
async fn exists(server: &Endpoint, room: &RoomName) -> bool {
    let mut join = Join::default();
    (join.name, join.role) = (DEFAULT_NAME.to_owned(), Some(Role::Spectator));
    match Session::join(server.clone(), room.clone(), join).await {
        Ok(session) => {
            session.leave().await;
            true
        }
        Err(error) => error.code() != Some(ErrorCode::NoSuchRoom),
    }
}
