//! A stand-in for a room that another node owns: it takes the room's mail, and sends it on.
//!
//! The sockets stay this node's business, with their limits, pings and backlogs.

use std::{
    collections::{HashMap, VecDeque},
    io, mem,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use bytes::Bytes;
use tokio::{
    sync::{mpsc, oneshot},
    task::{coop::unconstrained, yield_now},
    time::{Instant, sleep_until},
};

use super::link::{Admission, FromOwner, HEARTBEAT, LinkReader, LinkWriter, SocketId, ToOwner};
use crate::{
    game::PlayerId,
    protocol::{ClientMessage, Refusal},
    room::{
        CloseCode, ConnectionId, FrameSink, MAILBOX_SIZE, Mail, Mailbox, Member,
        SPECTATORS_PER_FLUSH, let_others_run,
    },
    shares::lock,
};

/// Someone who asks to join.
#[derive(Clone)]
pub struct Visitor {
    pub join: ClientMessage,
    pub bad_create: Option<Box<Refusal>>,
    pub address: Option<IpAddr>,
    pub sink: Arc<dyn FrameSink>,
}

/// Where this is dropped unanswered, the room may be elsewhere by now.
pub(super) type Reply = oneshot::Sender<Result<(Mailbox, Member), Refusal>>;

struct Relayed {
    sink: Arc<dyn FrameSink>,
    /// Until the owner has answered the join.
    reply: Option<Reply>,
    /// From then on it cannot try another node without a second `welcome`.
    was_told: bool,
}

struct Relay {
    sockets: Mutex<HashMap<SocketId, Relayed, rustc_hash::FxBuildHasher>>,
    mailbox: Mailbox,
}

/// Runs until its last socket has left, or the link fails.
pub(super) async fn run(
    (reader, writer): (LinkReader, LinkWriter),
    visitors: &mut mpsc::Receiver<(Visitor, Reply)>,
) -> io::Result<()> {
    let (mailbox, mail) = mpsc::channel(MAILBOX_SIZE);
    let relay = Relay { sockets: Mutex::default(), mailbox };
    tokio::select! {
        ended = relay.send_on(writer, visitors, mail) => ended,
        ended = relay.deliver(reader) => ended,
    }
}

/// The owner knows a socket by its number on the link, and only it knows the player's id.
const fn member(socket: SocketId) -> Member {
    Member { id: PlayerId(0), connection: ConnectionId { slot: socket, serial: 0 } }
}

fn json(message: &ClientMessage) -> impl FnOnce(&mut Vec<u8>) {
    move |unsent| {
        serde_json::to_writer(unsent, message).expect("messages have no maps, so they serialise")
    }
}

impl Relay {
    async fn send_on(
        &self,
        mut writer: LinkWriter,
        visitors: &mut mpsc::Receiver<(Visitor, Reply)>,
        mut mailbox: mpsc::Receiver<Mail>,
    ) -> io::Result<()> {
        let mut heartbeat = Box::pin(sleep_until(Instant::now() + HEARTBEAT));
        let mut joins: SocketId = 0;
        loop {
            tokio::select! {
                Some((Visitor { join, bad_create, address, sink }, reply)) = visitors.recv() => {
                    let socket = joins;
                    joins = joins.checked_add(1).ok_or(io::ErrorKind::QuotaExceeded)?;
                    lock(&self.sockets).insert(socket, Relayed { sink, reply: Some(reply), was_told: false });
                    writer.put(&ToOwner::Join { socket, address, bad_create }, json(&join));
                }
                Some(first) = mailbox.recv() => {
                    let_others_run().await;
                    let waiting = std::iter::from_fn(|| mailbox.try_recv().ok()).take(MAILBOX_SIZE);
                    [first].into_iter().chain(waiting).for_each(|mail| self.put(mail, &mut writer));
                }
                () = &mut heartbeat => {}
            }
            writer.flush().await?;
            if lock(&self.sockets).is_empty() {
                return Ok(());
            }
            heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
        }
    }

    fn put(&self, mail: Mail, writer: &mut LinkWriter) {
        let header = match mail {
            Mail::Message(incoming) => {
                return writer.put(
                    &ToOwner::Message(incoming.member.connection.slot),
                    json(&incoming.message),
                );
            }
            Mail::Refuse(refused) => ToOwner::Refuse(refused.0.connection.slot, refused.1),
            Mail::CaughtUp(member) => ToOwner::CaughtUp(member.connection.slot),
            Mail::Leave(member) => {
                lock(&self.sockets).remove(&member.connection.slot);
                ToOwner::Leave(member.connection.slot)
            }
            _ => unreachable!("only a socket's task has this mailbox"),
        };
        writer.put(&header, |_| {});
    }

    /// Spectators are written to a few at a time, so that players never wait for a crowd.
    async fn deliver(&self, mut reader: LinkReader) -> io::Result<()> {
        let (mut unflushed, mut pieces) = (VecDeque::<Arc<dyn FrameSink>>::new(), Vec::new());
        loop {
            tokio::select! {
                biased;
                frame = reader.next() => {
                    let (header, payload) = frame?;
                    // Tokio would otherwise fail writes past its budget for one task.
                    unconstrained(async { self.obey(header, payload, &mut pieces, &mut unflushed) }).await;
                }
                () = yield_now(), if !unflushed.is_empty() => {
                    let count = unflushed.len().min(SPECTATORS_PER_FLUSH);
                    unflushed.drain(..count).for_each(|sink| sink.flush());
                }
            }
        }
    }

    fn obey(
        &self,
        header: FromOwner,
        payload: Bytes,
        known: &mut Vec<Bytes>,
        unflushed: &mut VecDeque<Arc<dyn FrameSink>>,
    ) {
        let mut sockets = lock(&self.sockets);
        let mut tell = |socket, tell: &mut dyn FnMut(&Arc<dyn FrameSink>)| {
            if let Some(relayed) = sockets.get_mut(&socket) {
                relayed.was_told = true;
                tell(&relayed.sink);
            }
        };
        match header {
            FromOwner::Send(socket) => tell(socket, &mut |sink| sink.send(&payload)),
            // A slice would keep the link's whole buffer alive in a slow client's backlog.
            FromOwner::Piece => known.push(Bytes::copy_from_slice(&payload)),
            FromOwner::ForgetPieces => known.clear(),
            FromOwner::SendToCrowd { crowd, pieces } => {
                let pieces: Vec<_> = pieces
                    .iter()
                    .filter_map(|&number| known.get(number as usize))
                    .cloned()
                    .collect();
                for socket in crowd.into_iter().flatten() {
                    tell(socket, &mut |sink| {
                        unflushed.extend(sink.queue(&pieces).then(|| sink.clone()))
                    });
                }
            }
            FromOwner::Close(socket, why) => tell(socket, &mut |sink| sink.close(&payload, why)),
            FromOwner::Resume(socket) => tell(socket, &mut |sink| sink.resume()),
            FromOwner::Answer(socket, Admission::Admitted) => {
                let reply = sockets.get_mut(&socket).and_then(|relayed| relayed.reply.take());
                // A socket's task stops waiting only in a shutdown, which ends the link too.
                let _ = reply.map(|reply| reply.send(Ok((self.mailbox.clone(), member(socket)))));
            }
            FromOwner::Answer(socket, declined) => {
                let reply = sockets.remove(&socket).and_then(|relayed| relayed.reply);
                if let (Some(reply), Admission::Refused(refusal)) = (reply, declined) {
                    let _ = reply.send(Err(refusal));
                }
            }
        }
    }
}

/// Clients then come back by themselves, to whichever node has the room by then.
impl Drop for Relay {
    fn drop(&mut self) {
        let sockets = mem::take(&mut *lock(&self.sockets));
        for relayed in
            sockets.values().filter(|relayed| relayed.was_told || relayed.reply.is_none())
        {
            relayed.sink.close(&[], CloseCode::Restart);
        }
    }
}
