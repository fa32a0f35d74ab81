//! The admin's side of `/api/admin/`.

use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, TryStreamExt};
use http_body_util::BodyExt;
use hyper::{Method, Response, body::Incoming, header};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Endpoint, Error, decode::decode, redirect::Redirects};
use crate::game::Preset;
use crate::protocol::{
    RoomName,
    admin::{Announced, Banned, Bans, Closed, People, Rooms, Struck, Top},
    printable,
};

/// A server, as its admin sees it. A `person` is an id, or else a name.
pub struct Admin {
    server: Endpoint,
    token: String,
}

impl Admin {
    /// Nothing is sent yet.
    pub fn new(server: Endpoint, token: &str) -> Self {
        Self { server, token: token.into() }
    }

    /// Every room, unlisted and stored ones too.
    pub async fn rooms(&self) -> Result<Rooms, Error> {
        self.call("rooms", None).await
    }

    /// Who has a seat in `room`, is watching, or has said one of its latest lines.
    pub async fn who(&self, room: &RoomName) -> Result<People, Error> {
        self.call(&format!("rooms/{room}"), None).await
    }

    /// The addresses that use most of each share.
    pub async fn top(&self) -> Result<Top, Error> {
        self.call("top", None).await
    }

    /// Sends everyone away, and deletes the room with its replays.
    pub async fn close(&self, room: &RoomName, reason: Option<&str>) -> Result<Closed, Error> {
        self.call(&format!("rooms/{room}/close"), Some(json!({"reason": reason}))).await
    }

    /// Stops a person's chat and removes their lines, or lets them chat again.
    pub async fn mute(&self, room: &RoomName, person: &str, on: bool) -> Result<People, Error> {
        self.call(&format!("rooms/{room}/mute"), Some(json!({"person": person, "on": on}))).await
    }

    /// Gives a person another name, and removes their lines.
    pub async fn rename(&self, room: &RoomName, person: &str, name: &str) -> Result<People, Error> {
        let body = json!({"person": person, "name": name});
        self.call(&format!("rooms/{room}/rename"), Some(body)).await
    }

    /// Puts a line in the chat of every room in memory.
    pub async fn announce(&self, text: &str) -> Result<Announced, Error> {
        self.call("announce", Some(json!({"text": text}))).await
    }

    /// Takes the best entry with this name off a ranking: today's, or that of `date`.
    pub async fn strike(
        &self,
        preset: Preset,
        name: &str,
        date: Option<&str>,
    ) -> Result<Struck, Error> {
        self.call("strike", Some(json!({"preset": preset, "name": name, "date": date}))).await
    }

    /// The bans in force.
    pub async fn bans(&self) -> Result<Bans, Error> {
        self.call("bans", None).await
    }

    /// Keeps an address or a range off the server, for `time` or with no end.
    pub async fn ban(&self, address: &str, time: Option<Duration>) -> Result<Banned, Error> {
        let body = json!({"address": address, "seconds": time.map(|time| time.as_secs())});
        self.call("ban", Some(body)).await
    }

    /// As [`ban`](Self::ban), and deletes what those addresses have stored.
    pub async fn ban_and_purge(
        &self,
        address: &str,
        time: Option<Duration>,
    ) -> Result<Banned, Error> {
        let body =
            json!({"address": address, "seconds": time.map(|time| time.as_secs()), "purge": true});
        self.call("ban", Some(body)).await
    }

    /// Lifts a ban, and returns it.
    pub async fn unban(&self, address: &str) -> Result<Bans, Error> {
        self.call("unban", Some(json!({"address": address}))).await
    }

    /// The bytes of a consistent copy of the database. A copy that is cut short ends in an error.
    pub async fn backup(&self) -> Result<impl Stream<Item = Result<Bytes, Error>> + use<>, Error> {
        // Not timed, since the server answers once it has made the whole copy.
        let response = self.send("backup", None).await?;
        if !has_type(&response, "application/vnd.sqlite3") {
            return Err(self.not_cosweep("it sent no database"));
        }
        Ok(response.into_body().into_data_stream().map_err(Error::lost))
    }

    async fn call<T: DeserializeOwned>(&self, path: &str, body: Option<Value>) -> Result<T, Error> {
        let response = self.server.in_time(self.send(path, body)).await?;
        decode(&self.server.read_body(response).await?).map_err(|cause| self.not_cosweep(cause))
    }

    async fn send(&self, path: &str, body: Option<Value>) -> Result<Response<Incoming>, Error> {
        let path = format!("api/admin/{path}");
        let mut redirects = Redirects::new(self.server.clone(), &path);
        loop {
            let method = if body.is_some() { Method::POST } else { Method::GET };
            let response =
                redirects.server.request(method, &path, Some(&self.token), body.as_ref()).await?;
            let status = response.status();
            if status.is_success() {
                return Ok(response);
            } else if !status.is_redirection() && has_type(&response, "text/plain") {
                let reason = self.server.read_body(response).await?;
                let reason = printable(&String::from_utf8_lossy(&reason));
                let status = status.as_u16();
                return Err(Error::unexpected_answer(format!("{reason:.300} (HTTP {status})")));
            }
            redirects
                .follow(&response, "has no admin routes; check its address and its version")?;
        }
    }

    fn not_cosweep(&self, cause: impl std::fmt::Display) -> Error {
        Error::not_http(&self.server, cause)
    }
}

fn has_type(response: &Response<Incoming>, media_type: &str) -> bool {
    let given = response.headers().get(header::CONTENT_TYPE);
    given.is_some_and(|given| given.as_bytes().starts_with(media_type.as_bytes()))
}
