//! One WebSocket's task: it reads, parses and limits messages, and passes them to the room.

use std::{
    future::poll_fn,
    io,
    net::IpAddr,
    pin::{Pin, pin},
    sync::{Arc, atomic::Ordering::Relaxed},
    task::Poll,
    time::Duration,
};

use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::time::{Instant, Sleep, sleep, sleep_until};
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes, error::ProtocolError};

use super::{
    context::Context,
    parse::{Parsed, parse},
    reader::Reader,
    socket::{Event, Socket},
};
use crate::{
    protocol::{ClientMessage, ErrorCode, Refusal, Request, RoomName},
    room::{CloseCode, FrameSink, Incoming, Mail, Mailbox, Member},
    server::{
        config::seconds,
        http::Transport,
        limits::{Allowance, Bucket, Permit, Rate, Use},
    },
    shares::{JobSize, Payer},
};

/// What a message counts as that runs the solver, or brings one `state` or everyone's.
const COSTLY: u32 = 4;
/// A message counts as one more for each of these, and past one is parsed off the async threads.
pub(super) const BYTES_PER_TOKEN: usize = 4096;
/// A client that is refused more often than this is not listening, and is closed.
const REFUSALS: Rate = Rate { per_second: 20, burst: 2000 };
const JOIN_RETRY: Duration = Duration::from_millis(50);
/// A timer that is this late shows that the server itself was not listening.
const SUSPENSION: Duration = Duration::from_secs(2);
/// Clients know this close by its code and its reason together.
const CLOSED_BY_HOST: (u16, &str) = (1001, "the host closed the room");

pub(super) struct Connection {
    pub context: Arc<Context>,
    pub socket: Arc<Socket>,
    reader: Reader,
    allowance: Arc<Allowance>,
    refusals: Bucket,
    permit: Permit,
}

pub(super) enum Input {
    Message(Parsed),
    Refused(Refusal),
    CaughtUp,
    Timeout,
    End(Ending),
}

#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// The client has closed the socket with this code, or is gone.
    ByPeer(Option<u16>),
    ByServer(CloseCode),
}

impl Connection {
    pub async fn open(
        context: Arc<Context>,
        upgrade: OnUpgrade,
        room: Option<&RoomName>,
        permit: Permit,
    ) -> Option<Self> {
        let parts = upgrade.await.ok()?.downcast::<TokioIo<Transport>>().ok()?;
        let socket = Socket::new(parts.io.into_inner()).await;
        let reader = Reader::new(&parts.read_buf);
        let (allowance, refusals) = (
            context.allowances.for_socket(permit.address, room),
            Bucket::full(reader.last_heard()),
        );
        Some(Self { context, socket, reader, allowance, refusals, permit })
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.permit.address
    }

    /// Passes messages to the room until the connection ends, and then leaves the room.
    pub async fn relay(&mut self, mailbox: &Mailbox, member: Member) -> Ending {
        let mut heartbeat = pin!(sleep_until(self.next_heartbeat()));
        let ending = loop {
            let mail = match self.next(heartbeat.as_mut()).await {
                Input::Message(Parsed { message, .. })
                    if matches!(message.request, Request::SetPassword { .. }) =>
                {
                    Box::pin(self.password_change(member, message)).await
                }
                Input::Message(Parsed { message, .. }) => {
                    let received = self.reader.last_heard();
                    Mail::Message(Box::new(Incoming { member, message, received }))
                }
                Input::Refused(refusal) => Mail::Refuse(Box::new((member, refusal))),
                Input::CaughtUp => Mail::CaughtUp(member),
                Input::Timeout if heartbeat.deadline().elapsed() > SUSPENSION => {
                    self.reader.excuse_silence();
                    heartbeat.as_mut().reset(Instant::now());
                    continue;
                }
                Input::Timeout if self.silence_deadline() <= Instant::now() => {
                    break Ending::ByServer(CloseCode::Policy);
                }
                Input::Timeout => {
                    self.socket.ping();
                    heartbeat.as_mut().reset(self.next_heartbeat());
                    continue;
                }
                Input::End(ending) => break ending,
            };
            if let Err(full) = mailbox.try_send(mail)
                && Box::pin(mailbox.send(full.into_inner())).await.is_err()
            {
                break Ending::ByServer(CloseCode::ServerError);
            }
        };
        let _ = Box::pin(mailbox.send(Mail::Leave(member))).await;
        ending
    }

    /// Puts the hash in the password's place, since hashing is too slow to do in a room.
    async fn password_change(&mut self, member: Member, mut message: ClientMessage) -> Mail {
        if let Request::SetPassword { password } = &mut message.request
            && let Some(plain) = password.take().filter(|plain| !plain.is_empty())
        {
            match self.context.passwords.hash_change(plain, self.permit.address).await {
                Ok(hash) => *password = Some(hash.into()),
                Err(refusal) => {
                    return Mail::Refuse(Box::new((member, refusal.answering(message.id))));
                }
            }
        }
        Mail::Message(Box::new(Incoming { member, message, received: Instant::now() }))
    }

    fn silence_deadline(&self) -> Instant {
        self.reader.last_heard() + seconds(self.context.timeouts.silence_s)
    }

    fn next_heartbeat(&self) -> Instant {
        self.silence_deadline().min(Instant::now() + seconds(self.context.timeouts.ping_s))
    }

    /// Waits for the next thing to act on, and meanwhile keeps the outbox draining.
    pub async fn next(&mut self, mut timer: Pin<&mut Sleep>) -> Input {
        loop {
            let read = poll_fn(|cx| {
                if timer.is_elapsed() {
                    return Poll::Ready(Err(Input::Timeout));
                }
                if let Poll::Ready(read) = self.reader.poll_message(&self.socket, cx) {
                    return Poll::Ready(Ok(read));
                }
                match self.socket.poll_event() {
                    Poll::Ready(Event::CaughtUp) => Poll::Ready(Err(Input::CaughtUp)),
                    Poll::Ready(Event::Closed) => Poll::Ready(Err(closed_by(CloseCode::Normal))),
                    Poll::Pending => timer.as_mut().poll(cx).map(|()| Err(Input::Timeout)),
                }
            });
            let (message, bulk) = match read.await {
                Ok(Ok((message, wire_bytes))) => (message, (wire_bytes / BYTES_PER_TOKEN) as u32),
                Ok(Err(error)) => return Input::End(ending_for(&error)),
                Err(input) => return input,
            };
            let parsed = match message {
                Message::Text(text) if bulk == 0 => parse(&text),
                Message::Text(text) => {
                    Box::pin(parse_off_thread(&self.context, self.address(), text)).await
                }
                // Tungstenite has turned a code that may not be sent into 1002.
                Message::Close(frame) => {
                    return Input::End(Ending::ByPeer(frame.map(|frame| frame.code.into())));
                }
                Message::Binary(_) => {
                    Err(Refusal::new(ErrorCode::BadMessage, "send JSON in text frames, not binary"))
                }
                // Pings and pongs cannot be refused, but a flood of them can be ended.
                _ if self.refusals.take(1 + bulk, REFUSALS, self.reader.last_heard()) => continue,
                _ => return closed_by(CloseCode::Policy),
            };
            if let Ok(Parsed { message: ClientMessage { request: Request::Join(_), .. }, .. }) =
                parsed
            {
                Box::pin(self.wait_for_allowance()).await;
            }
            return self.limit(parsed, bulk);
        }
    }

    /// A `join` is slowed and not refused, since a crowd that comes back together has done no wrong.
    async fn wait_for_allowance(&mut self) {
        let per_second = self.context.messages_per_second;
        while !self.allowance.take(Use::Joins, 1, per_second, Instant::now()) {
            sleep(JOIN_RETRY).await;
        }
    }

    fn limit(&mut self, parsed: Result<Parsed, Refusal>, bulk: u32) -> Input {
        let (cost, id) = match &parsed {
            Ok(Parsed { message, .. }) => (cost_of(&message.request), message.id),
            Err(refusal) => (1, refusal.id),
        };
        let per_second = self.context.messages_per_second;
        if self.allowance.take(Use::Messages, cost + bulk, per_second, self.reader.last_heard()) {
            match parsed {
                Ok(Parsed {
                    message: ClientMessage { request: Request::Chat { .. }, .. }, ..
                }) if !self.allowance.take(Use::Chat, 1, per_second, self.reader.last_heard()) => {
                    let message = "you are chatting too fast; wait a moment";
                    Input::Refused(Refusal::new(ErrorCode::RateLimited, message).answering(id))
                }
                parsed => parsed.map_or_else(Input::Refused, Input::Message),
            }
        } else if self.refusals.take(1 + bulk, REFUSALS, self.reader.last_heard()) {
            let message = format!("more than {per_second} messages a second; slow down");
            Input::Refused(Refusal::new(ErrorCode::RateLimited, message).answering(id))
        } else {
            closed_by(CloseCode::Policy)
        }
    }

    pub async fn close(&mut self, ending: Ending) -> io::Result<()> {
        let (why, echo) = match ending {
            Ending::ByPeer(code) => (CloseCode::Normal, code),
            Ending::ByServer(why) => (why, None),
        };
        self.socket.close(&[], why);
        // The room may have closed it first.
        let (code, reason) = match self.socket.close_reason().unwrap_or(why) {
            CloseCode::Restart if self.context.closed_by_host.load(Relaxed) => CLOSED_BY_HOST,
            CloseCode::Normal => (echo.unwrap_or(CloseCode::Normal as u16), ""),
            why => (why as u16, ""),
        };
        self.socket.finish(code, reason).await?;
        if let Ending::ByServer(_) = ending {
            // Closing with input unread would reset the connection, and lose the last frames.
            self.socket.discard_input().await?;
        }
        Ok(())
    }
}

const fn closed_by(why: CloseCode) -> Input {
    Input::End(Ending::ByServer(why))
}

const fn cost_of(request: &Request) -> u32 {
    match request {
        Request::View { .. }
        | Request::Sync
        | Request::Hint
        | Request::Why { .. }
        | Request::Map
        | Request::Edge { .. }
        | Request::NewGame { .. }
        | Request::Pause { .. }
        | Request::Ready { .. }
        | Request::SetPassword { .. } => COSTLY,
        _ => 1,
    }
}

pub(super) async fn parse_off_thread(
    context: &Context,
    payer: Payer,
    text: Utf8Bytes,
) -> Result<Parsed, Refusal> {
    context
        .services
        .general_pool
        .acquire(payer, JobSize::Small)
        .await
        .run(move || parse(&text))
        .await
}

fn ending_for(error: &Error) -> Ending {
    match error {
        Error::Capacity(_) => Ending::ByServer(CloseCode::TooBig),
        Error::Utf8(_) => Ending::ByServer(CloseCode::NotText),
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Ending::ByPeer(None),
        Error::Protocol(_) => Ending::ByServer(CloseCode::ProtocolError),
        _ => Ending::ByPeer(None),
    }
}
