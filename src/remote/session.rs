//! A place in a room that outlasts its connections.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use tokio::{sync::mpsc, task::JoinHandle};

use super::{
    Endpoint, Error, Event, Mirror,
    chat::{Fate, PendingChat},
    connection::{Connection, Outgoing},
    liveness::answered_id,
    socket::{Joined, Socket},
};
use crate::{
    game::PlayerId,
    protocol::{ClientMessage, Join, Request, RoomName, ServerMessage, Welcome},
};

/// Past this many unread events the socket is left unread, and the server takes over.
const EVENT_BACKLOG: usize = 256;
/// A server drops the answers of a client that fell behind, so no wait for one is endless.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// A player or spectator in a room. It reconnects by itself, and takes its seat back by token.
pub struct Session {
    server: Endpoint,
    room: RoomName,
    profile: Option<String>,
    welcome: Welcome,
    mirror: Mirror,
    connected: bool,
    reconnects: u64,
    last_id: i64,
    chat: PendingChat,
    /// The ids of lines of chat that a reconnect showed to have arrived, and that are owed an `ack`.
    owed_acks: VecDeque<i64>,
    outgoing: mpsc::UnboundedSender<Outgoing>,
    events: mpsc::Receiver<Event>,
    /// The task, or once it has ended, why.
    connection: Result<JoinHandle<Result<(), Error>>, Error>,
}

impl Session {
    /// Enters `room`. This first connection is tried only once. Needs a tokio runtime.
    pub async fn join(server: Endpoint, room: RoomName, join: Join) -> Result<Self, Error> {
        let socket = Socket::open(server, room.clone()).await?;
        let Joined { socket, welcome, state } = socket.join(&join).await?;
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (heard, events) = mpsc::channel(EVENT_BACKLOG);
        let profile = join.profile.clone();
        let connection = Connection::new(room.clone(), join, &welcome, to_send, heard);
        Ok(Self {
            server: socket.server().clone(),
            room,
            profile,
            welcome,
            mirror: Mirror::new(*state, Instant::now()),
            connected: true,
            reconnects: 0,
            last_id: 0,
            chat: PendingChat::default(),
            owed_acks: VecDeque::new(),
            outgoing,
            events,
            connection: Ok(tokio::spawn(connection.run(socket))),
        })
    }

    /// The server that the room is on, after any redirects.
    pub const fn server(&self) -> &Endpoint {
        &self.server
    }

    /// The secret of the profile that it joined with.
    pub fn profile(&self) -> Option<&str> {
        self.profile.as_deref()
    }

    /// The room's name.
    pub const fn room(&self) -> &RoomName {
        &self.room
    }

    /// The client's own id. A reconnect changes it only where the room no longer knew its token.
    pub const fn you(&self) -> PlayerId {
        self.welcome.you
    }

    /// What takes this seat back in a later [`Join`]. A spectator has none.
    pub fn token(&self) -> Option<&str> {
        self.welcome.token.as_deref()
    }

    /// What shows the room who this is, and opens its replays: the seat's token, or a spectator's
    /// `watch_token`.
    pub fn credential(&self) -> Option<&str> {
        self.token().or(self.welcome.watch_token.as_deref())
    }

    /// The room as of the last event that was handed out.
    pub const fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    /// False from an [`Event::Dropped`] until the `state` that ends the reconnect.
    pub const fn is_connected(&self) -> bool {
        self.connected
    }

    /// Sends `request` and gives the `id` that its answer will carry, or `None` while there is no
    /// connection. A move, `start`, `pause` or `new_game` names the mirror's game, so it never lands
    /// on the next. Until its answer, a move is part of what the mirror has [`shown`](Mirror::shown).
    pub fn send(&mut self, request: Request) -> Option<i64> {
        self.last_id += 1;
        let id = self.last_id;
        if self.connected {
            self.mirror.note_sent(self.welcome.you, id, &request, Instant::now());
        }
        self.post(request, Some(id)).then_some(id)
    }

    /// Says `text` to the room exactly once, now or after a reconnect. Gives the `id` of the one
    /// `ack` or `error` that answers it, whatever becomes of the connection meanwhile.
    pub fn say(&mut self, text: &str) -> i64 {
        self.last_id += 1;
        self.post_chat(self.last_id, text);
        self.last_id
    }

    fn post_chat(&mut self, id: i64, text: &str) {
        self.chat.push(id, self.you(), text);
        self.post(Request::Chat { text: text.to_owned() }, Some(id));
    }

    /// Sends `request` with no `id`, so that no `ack` comes of it. Meant for `cursor`.
    pub fn notify(&self, request: Request) {
        self.post(request, None);
    }

    fn post(&self, request: Request, id: Option<i64>) -> bool {
        let names_game = request.is_move()
            || matches!(
                request,
                Request::NewGame { .. } | Request::Start { .. } | Request::Pause { .. }
            );
        let game = names_game.then_some(self.mirror.state().game);
        self.connected
            && self.outgoing.send((ClientMessage { request, id, game }, self.reconnects)).is_ok()
    }

    /// The `id` of the client's own request that `message` answers, if it answers one.
    pub fn answered_by(&self, message: &ServerMessage) -> Option<i64> {
        answered_id(message, self.you())
    }

    /// Waits for the next event. Cancel safe.
    ///
    /// An error is final: the client was kicked or replaced, or the room is gone.
    pub async fn next_event(&mut self) -> Result<Event, Error> {
        if let Some(id) = self.owed_acks.pop_front() {
            return Ok(Event::Message(ServerMessage::Ack { id: Some(id) }));
        }
        let Some(event) = self.events.recv().await else { return Err(self.why_it_ended().await) };
        match &event {
            Event::Dropped { .. } => self.connected = false,
            Event::Stalled => {}
            // An answer that has not come by now was dropped with a backlog.
            Event::Recovered => self.mirror.forget_sent(),
            Event::Message(ServerMessage::Welcome(welcome)) => self.welcome = welcome.clone(),
            Event::Message(message) => {
                self.mirror.apply(message, Instant::now());
                self.chat.received(message, self.mirror.new_chat());
                if !self.connected && matches!(message, ServerMessage::State(_)) {
                    self.resume();
                }
            }
        }
        Ok(event)
    }

    fn resume(&mut self) {
        (self.connected, self.reconnects) = (true, self.reconnects + 1);
        self.mirror.forget_sent();
        for fate in self.chat.settle() {
            match fate {
                Fate::Arrived(id) => self.owed_acks.push_back(id),
                Fate::Lost(id, text) => self.post_chat(id, &text),
            }
        }
    }

    async fn why_it_ended(&mut self) -> Error {
        let error = match &mut self.connection {
            Ok(task) => match task.await {
                Ok(Err(error)) => error,
                _ => Error::lost("the client is shutting down"),
            },
            Err(error) => error.clone(),
        };
        self.connected = false;
        self.connection = Err(error.clone());
        error
    }

    /// Sends `request` and waits for its `diff`, `ack`, `hint` or `error`; other events meanwhile
    /// only reach the mirror. `None` means that the answer was lost: the session is connected
    /// again, and the mirror tells whether the request took effect.
    pub async fn ask(&mut self, request: Request) -> Result<Option<ServerMessage>, Error> {
        let id = self.send(request);
        let deadline = tokio::time::Instant::now() + ANSWER_TIMEOUT;
        while self.connected {
            let Ok(event) = tokio::time::timeout_at(deadline, self.next_event()).await else {
                return Ok(None);
            };
            if let Event::Message(message) = event?
                && id.is_some()
                && self.answered_by(&message) == id
            {
                return Ok(Some(message));
            }
        }
        while !self.connected {
            self.next_event().await?;
        }
        Ok(None)
    }

    /// Sends what is still queued and closes the connection. The seat stays.
    pub async fn leave(self) {
        drop((self.outgoing, self.events));
        if let Ok(task) = self.connection {
            let _ = task.await;
        }
    }
}
