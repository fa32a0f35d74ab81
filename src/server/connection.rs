//! One WebSocket's task: it reads, parses and limits messages, and passes them to the room.

use std::{
    future::poll_fn,
    net::IpAddr,
    pin::{Pin, pin},
    sync::Arc,
    task::Poll,
    time::Duration,
};

use futures_util::StreamExt;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::time::{Instant, Sleep, sleep_until, timeout};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message, Utf8Bytes,
        error::ProtocolError,
        protocol::{Role, WebSocketConfig},
    },
};

use super::{
    config::seconds,
    entrance,
    gate::Pass,
    instance::Shared,
    parse::{Parsed, parse},
    rate::{Bucket, Rate},
    socket::{Event, Reader, Socket},
    transport::Transport,
};
use crate::{
    protocol::{ErrorCode, MAX_MESSAGE_BYTES, Refusal, Request, RoomName},
    room::{Closing, Link, Mail, Mailbox, Ticket},
};

/// Holds several moves. Tungstenite's default of 128 KiB would be most of a connection's memory.
const READ_BUFFER_BYTES: usize = 512;
/// What `view`, `sync`, `hint` and `new_game` count as.
const COSTLY: u32 = 4;
/// A message counts as one more for each of these, and past one is parsed off the async threads.
const BYTES_PER_TOKEN: usize = 4096;
/// A client that is refused more often than this is not listening, and is closed.
const REFUSALS: Rate = Rate { per_second: 20, burst: 2000 };
/// How long a closing socket waits for its client to read the last frames.
const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Connection {
    pub shared: Arc<Shared>,
    pub socket: Arc<Socket>,
    stream: WebSocketStream<Reader>,
    messages: Bucket,
    refusals: Bucket,
    last_heard: Instant,
    pass: Pass,
}

pub(super) enum Input {
    Message(Parsed),
    Refused(Refusal),
    CaughtUp,
    /// The timer has run out.
    Alarm,
    End(Ending),
}

#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// The client has closed the socket, or is gone.
    ByPeer,
    ByServer(Closing),
}

pub(super) async fn serve(
    shared: Arc<Shared>,
    upgrade: OnUpgrade,
    room: Result<RoomName, Box<Refusal>>,
    pass: Pass,
) {
    // The start and the end are boxed, so that an idle connection does not hold their memory.
    let Some(mut connection) = Box::pin(Connection::open(shared, upgrade, pass)).await else {
        return;
    };
    let ending = match Box::pin(entrance::enter(&mut connection, room)).await {
        Ok((mailbox, ticket)) => connection.relay(&mailbox, ticket).await,
        Err(ending) => ending,
    };
    let _ = Box::pin(timeout(LINGER, connection.close(ending))).await;
}

impl Connection {
    async fn open(shared: Arc<Shared>, upgrade: OnUpgrade, pass: Pass) -> Option<Self> {
        let parts = upgrade.await.ok()?.downcast::<TokioIo<Transport>>().ok()?;
        let socket = Socket::new(parts.io.into_inner()).await;
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let (reader, early) = (Reader(socket.clone()), parts.read_buf.to_vec());
        let stream =
            WebSocketStream::from_partially_read(reader, early, Role::Server, Some(config)).await;
        let now = Instant::now();
        let (messages, refusals) = (Bucket::full(now), Bucket::full(now));
        Some(Self { shared, socket, stream, messages, refusals, last_heard: now, pass })
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.pass.address
    }

    /// Passes messages to the room until the connection ends, and then leaves the room.
    async fn relay(&mut self, mailbox: &Mailbox, ticket: Ticket) -> Ending {
        let mut heartbeat = pin!(sleep_until(self.next_heartbeat()));
        let ending = loop {
            let mail = match self.next(heartbeat.as_mut()).await {
                Input::Message(Parsed { message, .. }) => {
                    Mail::Message { ticket, message, received: self.last_heard }
                }
                Input::Refused(refusal) => Mail::Refuse { ticket, refusal },
                Input::CaughtUp => Mail::CaughtUp(ticket),
                Input::Alarm if self.silence_deadline() <= Instant::now() => {
                    break Ending::ByServer(Closing::Policy);
                }
                Input::Alarm => {
                    self.socket.ping();
                    heartbeat.as_mut().reset(self.next_heartbeat());
                    continue;
                }
                Input::End(ending) => break ending,
            };
            if let Err(full) = mailbox.try_send(mail)
                && Box::pin(mailbox.send(full.into_inner())).await.is_err()
            {
                break Ending::ByServer(Closing::ServerError);
            }
        };
        let _ = Box::pin(mailbox.send(Mail::Leave(ticket))).await;
        ending
    }

    fn silence_deadline(&self) -> Instant {
        self.last_heard + seconds(self.shared.config.timeouts.silence_s)
    }

    fn next_heartbeat(&self) -> Instant {
        self.silence_deadline().min(Instant::now() + seconds(self.shared.config.timeouts.ping_s))
    }

    /// Waits for the next thing to act on, and meanwhile keeps the outbox draining.
    pub async fn next(&mut self, mut alarm: Pin<&mut Sleep>) -> Input {
        loop {
            let read = poll_fn(|context| {
                if alarm.is_elapsed() {
                    return Poll::Ready(Err(Input::Alarm));
                }
                if let Poll::Ready(read) = self.stream.poll_next_unpin(context) {
                    return Poll::Ready(Ok(read));
                }
                match self.socket.poll_event() {
                    Poll::Ready(Event::CaughtUp) => Poll::Ready(Err(Input::CaughtUp)),
                    Poll::Ready(Event::Closed) => Poll::Ready(Err(closed_by(Closing::Normal))),
                    Poll::Pending => alarm.as_mut().poll(context).map(|()| Err(Input::Alarm)),
                }
            });
            let message = match read.await {
                Ok(Some(Ok(message))) => message,
                Ok(Some(Err(error))) => return Input::End(ending_for(&error)),
                Ok(None) => return Input::End(Ending::ByPeer),
                Err(input) => return input,
            };
            self.last_heard = Instant::now();
            let bulk = (message.len() / BYTES_PER_TOKEN) as u32;
            let parsed = match message {
                Message::Text(text) if bulk == 0 => parse(&text),
                Message::Text(text) => Box::pin(parse_off_thread(&self.shared, text)).await,
                Message::Close(_) => return Input::End(Ending::ByPeer),
                Message::Binary(_) => {
                    Err(Refusal::new(ErrorCode::BadMessage, "send JSON in text frames, not binary"))
                }
                // Pings and pongs cannot be refused, but a flood of them can be ended.
                _ if self.refusals.take(1, REFUSALS, self.last_heard) => continue,
                _ => return closed_by(Closing::Policy),
            };
            return self.limit(parsed, bulk);
        }
    }

    fn limit(&mut self, parsed: Result<Parsed, Refusal>, bulk: u32) -> Input {
        let (cost, id) = match &parsed {
            Ok(Parsed { message, .. }) => (cost_of(&message.request), message.id),
            Err(refusal) => (1, refusal.id),
        };
        let per_second = self.shared.config.limits.messages_per_second as u32;
        let rate = Rate { per_second, burst: per_second.saturating_mul(2) };
        if self.messages.take(cost + bulk, rate, self.last_heard) {
            parsed.map_or_else(Input::Refused, Input::Message)
        } else if self.refusals.take(1 + bulk, REFUSALS, self.last_heard) {
            let message = format!("more than {per_second} messages a second; slow down");
            Input::Refused(Refusal::new(ErrorCode::RateLimited, message).answering(id))
        } else {
            closed_by(Closing::Policy)
        }
    }

    async fn close(&mut self, ending: Ending) -> std::io::Result<()> {
        let why = match ending {
            Ending::ByPeer => Closing::Normal,
            Ending::ByServer(why) => why,
        };
        self.socket.close(&[], why);
        self.socket.finish().await?;
        if let Ending::ByServer(_) = ending {
            // Closing with input unread would reset the connection, and lose the last frames.
            tokio::io::copy(self.stream.get_mut(), &mut tokio::io::sink()).await?;
        }
        Ok(())
    }
}

const fn closed_by(why: Closing) -> Input {
    Input::End(Ending::ByServer(why))
}

const fn cost_of(request: &Request) -> u32 {
    match request {
        Request::View { .. } | Request::Sync | Request::Hint | Request::NewGame { .. } => COSTLY,
        _ => 1,
    }
}

async fn parse_off_thread(shared: &Shared, text: Utf8Bytes) -> Result<Parsed, Refusal> {
    shared.services.labourers.hire().await.run(move || parse(&text)).await
}

fn ending_for(error: &Error) -> Ending {
    match error {
        Error::Capacity(_) => Ending::ByServer(Closing::TooBig),
        Error::Utf8(_) => Ending::ByServer(Closing::NotText),
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Ending::ByPeer,
        Error::Protocol(_) => Ending::ByServer(Closing::ProtocolError),
        _ => Ending::ByPeer,
    }
}
