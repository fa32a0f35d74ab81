//! Making a room on the local server, or coming back to a stored one.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use cosweep::{
    game::{Settings, Status},
    protocol::{ErrorCode, GameSettings, Join, Request, Role, RoomName, ServerMessage, State},
    remote::Session,
};

use super::{LocalServer, history::KnownRoom};
use crate::{describe, seats::digest};

/// As many as a person cares to choose from.
const MOST_OFFERED: usize = 5;
/// Each room is loaded to be looked at, and a start must stay quick.
const MOST_SEARCHED: usize = 20;

/// The game that the user asked for; each part that is `None` may be anything.
#[derive(Default)]
pub struct GameFilter {
    pub room: Option<RoomName>,
    pub settings: Option<Settings>,
    /// Whether games that the user has turned down before count too.
    pub even_declined: bool,
    /// Whether a room where friends have seats counts too, with no game in play.
    pub with_evenings: bool,
}

/// A stored game or evening that can go on.
pub struct Unfinished {
    pub room: RoomName,
    pub is_playing: bool,
    pub offer: String,
    pub progress: String,
}

impl LocalServer {
    /// The latest games in mid-play, and evenings, that fit `filter`.
    pub async fn unfinished(&self, filter: &GameFilter, join: &Join) -> Result<Vec<Unfinished>> {
        let mut games = Vec::new();
        let may_fit = |known: &KnownRoom| {
            let has_name = filter.room.as_ref().is_none_or(|room| room.as_str() == known.room);
            has_name && !known.finished && (filter.even_declined || !known.declined)
        };
        for known in self.history.rooms()?.into_iter().filter(may_fit).take(MOST_SEARCHED) {
            if games.len() == MOST_OFFERED {
                break;
            }
            let room: RoomName = known.room.parse()?;
            let mut join = join.clone();
            // A look from the side, which wakes no clock and uses up no notice for the player.
            (join.role, join.profile) = (Some(Role::Spectator), None);
            join.token.clone_from(&known.token);
            let session = match Session::join(self.endpoint(), room.clone(), join).await {
                Err(error) if error.code() == Some(ErrorCode::NoSuchRoom) => None,
                joined => Some(joined?),
            };
            let state = session.as_ref().map(|session| session.mirror().state());
            let is_playing = state.is_some_and(|state| state.status == Status::Playing);
            match &session {
                Some(session) if is_playing => {
                    games.extend(has_settings(session, &known, filter).then(|| describe(session)));
                }
                Some(session) if !friends(session.mirror().state()).is_empty() => {
                    games.extend(filter.with_evenings.then(|| describe(session)));
                }
                _ => self.history.update(&room, |known| known.finished = true)?,
            }
            if let Some(session) = session {
                session.leave().await;
            }
        }
        Ok(games)
    }

    /// Takes the owner's seat in `room`, which is made if need be, as `join` says. With `fresh` settings a stored
    /// room gets a new game; without, it goes on as it was, or with a rematch.
    pub async fn enter(
        &self,
        room: &RoomName,
        mut join: Join,
        fresh: Option<Settings>,
    ) -> Result<Session> {
        let token = self.history.room(room)?.token;
        join.token.clone_from(&token);
        join.create = fresh.clone().or(join.create);
        let mut session = Session::join(self.endpoint(), room.clone(), join).await?;
        let state = session.mirror().state();
        let was_stored = token.as_deref() == session.token() || state.players.len() > 1;
        if was_stored && (fresh.is_some() || state.status.has_ended()) {
            let request = Request::NewGame { settings: fresh.clone().map(Box::new) };
            if let Some(ServerMessage::Error(refusal)) = session.ask(request).await? {
                bail!("cannot start a new game in {room}: {refusal}");
            }
        }
        self.history.update(room, |known| {
            known.token = session.token().map(str::to_owned);
            (known.finished, known.declined) = (false, false);
            if let Some(settings) = &fresh {
                known.custom = custom_digest(settings);
            }
        })?;
        Ok(session)
    }

    /// Where `link` is not the one that friends had, lets them take their seats back by name.
    pub async fn invite_again(&self, session: &mut Session, link: &str) -> Result<()> {
        let has_moved = self.history.room(session.room())?.link.as_deref() != Some(link);
        if has_moved && !friends(session.mirror().state()).is_empty() {
            session.send(Request::ReopenSeats);
        }
        self.history.update(session.room(), |known| known.link = Some(link.to_owned()))
    }

    /// A stored room keeps its password until that is changed in the room. Nobody must believe otherwise,
    /// so this refuses another, and has a notice for a host who gave none.
    pub async fn check_password(&self, room: &RoomName, join: &Join) -> Result<Option<String>> {
        let refusal = async |password: Option<&String>| {
            let mut join = join.clone();
            (join.role, join.password) = (Some(Role::Spectator), password.cloned());
            // The room knows the profile, which would stand in for the password.
            join.profile = None;
            match Session::join(self.endpoint(), room.clone(), join).await {
                Ok(session) => session.leave().await,
                Err(error) => return error.code(),
            }
            None
        };
        if let Some(password) = &join.password {
            ensure!(
                refusal(None).await.is_some()
                    && refusal(Some(password)).await != Some(ErrorCode::WrongPassword),
                "the room {room} is stored with another password, or with none; choose another name"
            );
            return Ok(None);
        }
        let is_locked = refusal(None).await == Some(ErrorCode::WrongPassword);
        Ok(is_locked.then(|| format!("{room} keeps the password that it was made with")))
    }
}

fn has_settings(session: &Session, known: &KnownRoom, filter: &GameFilter) -> bool {
    filter.settings.as_ref().is_none_or(|settings| {
        let wanted = settings.resolve().ok().map(|rules| GameSettings::from(&rules));
        let stored = session.mirror().state().settings;
        wanted == Some(stored) && (!stored.custom || custom_digest(settings) == known.custom)
    })
}

fn custom_digest(settings: &Settings) -> Option<String> {
    let mut json = serde_json::to_vec(&(settings.seed, &settings.layout)).ok()?;
    // Appended, so that the digests of games stored without one stay as they are.
    if let Some(opening) = settings.opening {
        serde_json::to_writer(&mut json, &opening).ok()?;
    }
    Some(digest(&json))
}

/// The names of the people who have seats, but for the owner.
fn friends(state: &State) -> Vec<&str> {
    let friends = state.players.iter().filter(|player| !player.bot && !player.owner);
    friends.map(|player| player.name.as_str()).collect()
}

fn describe(session: &Session) -> Unfinished {
    let (mirror, state) = (session.mirror(), session.mirror().state());
    let is_playing = state.status == Status::Playing;
    let offer = match friends(state).as_slice() {
        [] => format!("Resume {}", describe::rules(&state.settings).join(", ")),
        [friend] => format!("Go on with {friend}"),
        [one, other] => format!("Go on with {one} and {other}"),
        [one, others @ ..] => format!("Go on with {one} and {} others", others.len()),
    };
    let progress = if is_playing {
        format!("{} into game {}", describe::clock(mirror.elapsed(Instant::now())), state.game)
    } else {
        "everyone keeps their seat and points".to_owned()
    };
    Unfinished { room: session.room().clone(), is_playing, offer, progress }
}
