//! The server's plain HTTP routes: the list of rooms, ended games, profiles and the daily board.

use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::{Method, Request, Response, StatusCode, body::Incoming, client::conn::http1, header};
use hyper_util::rt::TokioIo;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Endpoint, Error, decode::decode, read_replay, redirect::Redirects};
use crate::protocol::{
    Daily, GameList, NextRace, Profile, Record, Replay, RoomAccess, RoomList, RoomName,
};

/// Room for a replay of a million moves, and a bound on what a hostile server can make us hold.
const MAX_BODY_BYTES: usize = 256 << 20;

impl Endpoint {
    /// The server's listed rooms, busiest first.
    #[doc(hidden)]
    pub async fn rooms(&self) -> Result<RoomList, Error> {
        let not_found = "has no list of rooms; a room's link ends in /r/ROOM";
        self.decode(&self.get("api/rooms", None, not_found).await?)
    }

    /// What stands between the holder of `token`, or anyone, and `room`.
    #[doc(hidden)]
    pub async fn access(&self, room: &RoomName, token: Option<&str>) -> Result<RoomAccess, Error> {
        let not_found = format!("has no room {room}");
        self.decode(&self.get(&format!("api/rooms/{room}"), token, &not_found).await?)
    }

    /// The room of the public race that is about to begin. A plain `join` enters it.
    pub async fn next_race(&self) -> Result<RoomName, Error> {
        let answer = self.get("api/race", None, "has no public race").await?;
        let NextRace { room } = self.decode(&answer)?;
        room.parse().map_err(|_| Error::malformed(format!("{self} named no room for its race")))
    }

    /// A page of a room's ended games, newest first: the first, or the one that an earlier page
    /// names as its `next`. A locked room wants a `token`, as for a replay.
    #[doc(hidden)]
    pub async fn games(
        &self,
        room: &RoomName,
        before: Option<u64>,
        token: Option<&str>,
    ) -> Result<GameList, Error> {
        let query = before.map(|game| format!("?before={game}")).unwrap_or_default();
        let not_found = format!("has no room {room}");
        self.decode(&self.get(&format!("api/rooms/{room}/games{query}"), token, &not_found).await?)
    }

    fn decode<T: DeserializeOwned>(&self, json: &[u8]) -> Result<T, Error> {
        decode(json).map_err(|cause| {
            Error::malformed(format!("{self} did not answer as a cosweep server does: {cause}"))
        })
    }

    /// The replay of an ended game. A locked room wants the `token` of one of its seats.
    pub async fn replay(
        &self,
        room: &RoomName,
        game: u64,
        token: Option<&str>,
    ) -> Result<Replay, Error> {
        let path = format!("api/rooms/{room}/replays/{game}");
        let not_found =
            format!("has no replay of game {game} in {room}; only ended games have one");
        read_replay(&self.get(&path, token, &not_found).await?)
    }

    /// What the server knows of the holder of this `secret`, if anything, with the latest games
    /// or those that an earlier answer names as its `next`.
    #[doc(hidden)]
    pub async fn profile(
        &self,
        secret: &str,
        before: Option<u64>,
    ) -> Result<Option<Profile>, Error> {
        let query = before.map(|number| format!("?before={number}")).unwrap_or_default();
        let body = self.as_profile(Method::GET, &format!("api/me{query}"), secret).await?;
        body.map(|body| self.decode(&body)).transpose()
    }

    /// Has the server forget the holder of this `secret`, and says whether it knew them.
    #[doc(hidden)]
    pub async fn forget(&self, secret: &str) -> Result<bool, Error> {
        Ok(self.as_profile(Method::DELETE, "api/me", secret).await?.is_some())
    }

    /// The replay of the best game of one of the profile's records, where it has one.
    #[doc(hidden)]
    pub async fn best_game(&self, secret: &str, record: &Record) -> Result<Option<Replay>, Error> {
        let Some(path) = &record.replay else { return Ok(None) };
        self.as_profile(Method::GET, path, secret).await?.map(|body| read_replay(&body)).transpose()
    }

    /// The rankings of a `date` such as `2026-12-31`, or else today's. With the `secret` of a
    /// profile, also its own attempts.
    #[doc(hidden)]
    pub async fn daily_on(&self, date: Option<&str>, secret: Option<&str>) -> Result<Daily, Error> {
        let query = url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs(date.map(|date| ("date", date)))
            .finish();
        self.decode(&self.get(&format!("api/daily?{query}"), secret, "has no daily board").await?)
    }

    /// `None` where the server knows no such profile.
    async fn as_profile(
        &self,
        method: Method,
        path: &str,
        secret: &str,
    ) -> Result<Option<Bytes>, Error> {
        let (not_found, unknown) = ("has no such record; check the link", StatusCode::UNAUTHORIZED);
        let is_final = |status: StatusCode| status.is_success() || status == unknown;
        match self.follow(method, path, Some(secret), not_found, is_final).await? {
            response if response.status() == unknown => Ok(None),
            response => self.read_body(response).await.map(Some),
        }
    }

    pub(super) async fn request(
        &self,
        method: Method,
        path: &str,
        token: Option<&str>,
        body: Option<&Value>,
    ) -> Result<Response<Incoming>, Error> {
        self.send(self.prepare(method, path, token, body)?).await
    }

    pub(super) fn prepare(
        &self,
        method: Method,
        path: &str,
        token: Option<&str>,
        body: Option<&Value>,
    ) -> Result<Request<Full<Bytes>>, Error> {
        let (authority, prefix) = self.authority_and_prefix();
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{prefix}{path}"))
            .header(header::HOST, authority);
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        if body.is_some() {
            request = request.header(header::CONTENT_TYPE, "application/json");
        }
        let body = Full::<Bytes>::from(body.map(Value::to_string).unwrap_or_default());
        let mut request = request.body(body).map_err(Error::lost)?;
        self.add_headers(request.headers_mut());
        Ok(request)
    }

    pub(super) async fn send(
        &self,
        request: Request<Full<Bytes>>,
    ) -> Result<Response<Incoming>, Error> {
        let stream = TokioIo::new(self.dial().await?);
        let (mut sender, connection) = http1::handshake(stream).await.map_err(Error::lost)?;
        tokio::spawn(connection.with_upgrades());
        sender.send_request(request).await.map_err(|cause| Error::not_http(self, cause))
    }

    async fn get(&self, path: &str, token: Option<&str>, not_found: &str) -> Result<Bytes, Error> {
        let is_final = |status: StatusCode| status.is_success();
        self.read_body(self.follow(Method::GET, path, token, not_found, is_final).await?).await
    }

    /// Follows redirects until an answer `is_final`.
    async fn follow(
        &self,
        method: Method,
        path: &str,
        token: Option<&str>,
        not_found: &str,
        is_final: impl Fn(StatusCode) -> bool,
    ) -> Result<Response<Incoming>, Error> {
        let mut redirects = Redirects::new(self.clone(), path);
        loop {
            let response =
                self.in_time(redirects.server.request(method.clone(), path, token, None)).await?;
            if is_final(response.status()) {
                return Ok(response);
            }
            redirects.follow(&response, not_found)?;
        }
    }

    /// Timed piece by piece, so that a long replay may come over a slow link.
    pub(super) async fn read_body(&self, response: Response<Incoming>) -> Result<Bytes, Error> {
        let mut body = Limited::new(response.into_body(), MAX_BODY_BYTES);
        let mut bytes = Vec::new();
        while let Some(frame) =
            self.in_time(async { body.frame().await.transpose().map_err(Error::lost) }).await?
        {
            bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
        }
        Ok(bytes.into())
    }
}
