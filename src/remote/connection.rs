//! The task behind a session: it relays messages both ways, and replaces a socket that has died.

use std::{future::pending, time::Duration};

use tokio::{
    sync::mpsc,
    time::{Instant, sleep, sleep_until},
};

use super::{
    Error, Event,
    liveness::Liveness,
    retry::Retries,
    socket::{Joined, Socket},
};
use crate::{
    game::PlayerId,
    protocol::{ClientMessage, ErrorCode, Join, RoomName, ServerMessage, Welcome},
};

/// When a stall ends, the old socket and a new one wake together. The old one is preferred, since
/// the moves that it holds then arrive.
const OLD_SOCKET_GRACE: Duration = Duration::from_millis(200);

/// A message, and the number of reconnects that its sender knew of.
pub(super) type Outgoing = (ClientMessage, u64);

pub(super) struct Connection {
    room: RoomName,
    /// Sent again on each new socket.
    join: Join,
    you: PlayerId,
    reconnects: u64,
    outgoing: mpsc::UnboundedReceiver<Outgoing>,
    events: mpsc::Sender<Event>,
}

enum RelayEnd {
    SessionLeft,
    /// The socket stayed silent while this new one got through.
    Overtaken(Box<Socket>),
}

impl Connection {
    pub fn new(
        room: RoomName,
        mut join: Join,
        welcome: &Welcome,
        outgoing: mpsc::UnboundedReceiver<Outgoing>,
        events: mpsc::Sender<Event>,
    ) -> Self {
        // A room that has gone must be reported, and not quietly made anew or taken for another.
        (join.create, join.exclusive, join.returning) = (None, None, Some(true));
        let mut connection = Self { room, join, you: welcome.you, reconnects: 0, outgoing, events };
        connection.remember(welcome);
        connection
    }

    fn remember(&mut self, welcome: &Welcome) {
        self.you = welcome.you;
        self.join.token.clone_from(&welcome.token);
        self.join.watch_token.clone_from(&welcome.watch_token);
        // A spectator who has taken a seat comes back to it.
        self.join.role.take_if(|_| welcome.token.is_some());
    }

    /// Runs until the session leaves, or fails for good.
    pub async fn run(mut self, mut socket: Socket) -> Result<(), Error> {
        loop {
            let (cause, opened) = match self.relay(&mut socket).await {
                Ok(RelayEnd::SessionLeft) => {
                    socket.close().await;
                    return Ok(());
                }
                Ok(RelayEnd::Overtaken(opened)) => (Error::silent(), Some(*opened)),
                Err(cause) => (cause, None),
            };
            let retries = Retries::new(socket.server(), &self.room);
            drop(socket);
            let Joined { socket: fresh, welcome, state } = tokio::select! {
                joined = self.reconnect(cause, opened, retries) => joined?,
                () = self.events.closed() => return Ok(()),
            };
            socket = fresh;
            self.reconnects += 1;
            self.remember(&welcome);
            self.tell(Event::Message(ServerMessage::Welcome(welcome))).await;
            self.tell(Event::Message(ServerMessage::State(state))).await;
        }
    }

    async fn relay(&mut self, socket: &mut Socket) -> Result<RelayEnd, Error> {
        let (mut liveness, mut was_stalled) = (Liveness::default(), false);
        let mut rival = None;
        // A server in this process cannot fall silent: its pipe would close.
        let is_watched = socket.server().url().is_some();
        loop {
            let health = liveness.check(socket.last_heard(), Instant::now());
            if is_watched && health.is_stalled != was_stalled {
                was_stalled = health.is_stalled;
                self.tell(if was_stalled { Event::Stalled } else { Event::Recovered }).await;
            }
            if !health.is_silent {
                rival = None;
            } else if rival.is_none() {
                rival = Some(Box::pin(open_another(Retries::new(socket.server(), &self.room))));
            }
            tokio::select! {
                outgoing = self.outgoing.recv() => match outgoing {
                    // It was aimed at a board that may have changed since.
                    Some((_, reconnects)) if reconnects != self.reconnects => {}
                    Some((message, _)) => {
                        liveness.sent(&message, Instant::now());
                        socket.send(&message).await?;
                    }
                    None => return Ok(RelayEnd::SessionLeft),
                },
                incoming = socket.receive() => match incoming? {
                    Some(ServerMessage::Error(refusal))
                        if matches!(refusal.code, ErrorCode::Replaced | ErrorCode::Kicked) =>
                    {
                        return Err(Error::denied(refusal));
                    }
                    Some(message) => {
                        if let ServerMessage::Welcome(welcome) = &message {
                            self.remember(welcome);
                        }
                        liveness.received(&message, self.you);
                        self.tell(Event::Message(message)).await;
                    }
                    None => {}
                },
                opened = if_any(rival.as_mut()) => return Ok(RelayEnd::Overtaken(Box::new(opened))),
                () = sleep_until(health.next_check), if is_watched => {
                    if liveness.wants_ping(socket.last_heard(), Instant::now())? {
                        socket.ping().await?;
                    }
                }
            }
        }
    }

    async fn reconnect(
        &self,
        mut cause: Error,
        mut opened: Option<Socket>,
        mut retries: Retries,
    ) -> Result<Joined, Error> {
        while cause.may_pass() {
            let retry_in = if opened.is_some() { Duration::ZERO } else { retries.next_in() };
            self.tell(Event::Dropped { cause: cause.clone(), retry_in }).await;
            let attempt = async {
                let socket = match opened.take() {
                    Some(socket) => socket,
                    None => retries.next().await?,
                };
                socket.join(&self.join).await
            };
            match attempt.await {
                Ok(joined) => return Ok(joined),
                Err(failure) => {
                    retries.failed_with(&failure);
                    cause = cause.followed_by(failure, &self.room);
                }
            }
        }
        Err(cause)
    }

    async fn tell(&self, event: Event) {
        // A session that has left is noticed once its last messages have gone out.
        let _ = self.events.send(event).await;
    }
}

/// A second socket to the room. It does not join, so the first keeps its seat meanwhile.
async fn open_another(mut retries: Retries) -> Socket {
    loop {
        match retries.next().await {
            Ok(socket) => {
                sleep(OLD_SOCKET_GRACE).await;
                return socket;
            }
            Err(failure) => retries.failed_with(&failure),
        }
    }
}

async fn if_any<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
