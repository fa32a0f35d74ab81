//! Where a room's messages wait until the changes behind them are stored, and how they get out.
//!
//! Each message is framed once, whoever gets it. A player's socket gets one write for a whole
//! batch; spectators, and those who get something large, are written to a few at a time.

mod buffer_pool;
mod frames;
mod sink;

use std::{
    collections::{HashMap, VecDeque},
    mem,
    sync::Arc,
};

use bytes::Bytes;
pub(crate) use frames::frame;
use sink::CloseOnDrop;
pub(crate) use sink::{CloseCode, FrameSink};
use slab::Slab;

use super::logic::{ConnectionId, Encoded, Output, WriteJson};
use crate::{
    protocol::{Refusal, Role, ServerMessage},
    shares::{Budget, Payer, Reservation, charged_bytes},
};

/// How many spectators are written to before the players get their turn again.
pub(crate) const SPECTATORS_PER_FLUSH: usize = 16;
/// Past this, a player's frames are shared with the others who get them, and not copied for each.
const MAX_COPIED_BYTES: usize = 16 << 10;

pub(super) struct Outbox {
    memory: Arc<Budget>,
    clients: Slab<Client>,
    last_serial: u32,
    frames: Vec<u8>,
    /// The shared ends of some of the frames, each with the place in `frames` where it belongs.
    endings: Vec<(usize, Bytes)>,
    /// The slots of the clients that have something staged.
    recipients: Vec<u32>,
    dismissed: Vec<(ConnectionId, Refusal)>,
    unflushed: VecDeque<Arc<dyn FrameSink>>,
}

struct Client {
    sink: CloseOnDrop,
    serial: u32,
    role: Role,
    /// This client's parts of `frames`.
    staged: Vec<Encoded>,
}

impl Output for Outbox {
    fn encode(&mut self, message: &dyn WriteJson) -> Encoded {
        buffer_pool::fill_from_pool(&mut self.frames);
        let start = self.frames.len();
        frames::put_frame(&mut self.frames, 0, |json| message.write_json(json));
        Encoded { start, end: self.frames.len() }
    }

    fn encode_with_ending(&mut self, message: &dyn WriteJson, ending: &Bytes) -> Encoded {
        let start = self.frames.len();
        frames::put_frame(&mut self.frames, ending.len(), |json| {
            message.write_json(json);
            json.pop();
        });
        self.endings.push((self.frames.len(), ending.clone()));
        Encoded { start, end: self.frames.len() }
    }

    fn share(&self, json: Vec<u8>, payer: Payer) -> Bytes {
        let mut charge = Reservation::empty(&self.memory, payer);
        charge.resize(json.len());
        charged_bytes(json, charge)
    }

    fn send(&mut self, to: ConnectionId, messages: Encoded) {
        let staged = &mut self.clients[to.slot as usize].staged;
        match staged.last_mut() {
            Some(last) if last.end == messages.start => last.end = messages.end,
            Some(_) => staged.push(messages),
            None => {
                staged.push(messages);
                self.recipients.push(to.slot);
            }
        }
    }

    fn seat(&mut self, connection: ConnectionId) {
        self.clients[connection.slot as usize].role = Role::Player;
    }

    fn dismiss(&mut self, connection: ConnectionId, why: Refusal) {
        self.dismissed.push((connection, why));
    }
}

impl Outbox {
    pub fn new(memory: Arc<Budget>) -> Self {
        let (clients, frames, endings, recipients, dismissed, unflushed) = Default::default();
        Self { memory, clients, last_serial: 0, frames, endings, recipients, dismissed, unflushed }
    }

    pub fn connect(&mut self, sink: Arc<dyn FrameSink>, role: Role) -> ConnectionId {
        self.last_serial = self.last_serial.wrapping_add(1);
        let (sink, serial) = (CloseOnDrop::new(sink), self.last_serial);
        let slot = self.clients.insert(Client { sink, serial, role, staged: Vec::new() }) as u32;
        ConnectionId { slot, serial }
    }

    /// Lets go of a connection that the room does not know, and leaves its socket open.
    pub fn disconnect(&mut self, connection: ConnectionId) {
        self.take(connection).into_iter().for_each(CloseOnDrop::disarm);
    }

    /// Closes a connection so that its client comes back.
    pub fn close(&mut self, connection: ConnectionId) {
        self.take(connection);
    }

    /// Ends the dropping of frames for a client that fell behind. A `state` must come next.
    pub fn resume(&self, connection: ConnectionId) {
        self.client(connection).iter().for_each(|client| client.sink.resume());
    }

    fn client(&self, ConnectionId { slot, serial }: ConnectionId) -> Option<&Client> {
        self.clients.get(slot as usize).filter(|client| client.serial == serial)
    }

    fn take(&mut self, connection: ConnectionId) -> Option<CloseOnDrop> {
        self.client(connection)?;
        Some(self.clients.remove(connection.slot as usize).sink)
    }

    pub fn staged_bytes(&self) -> usize {
        self.frames.len()
    }

    /// Lets go of all that is staged. Players get it now; spectators, and what is large, wait for `flush_some`.
    pub fn release(&mut self) {
        let (frames, endings) = (mem::take(&mut self.frames), mem::take(&mut self.endings));
        let bytes = |part: &Encoded| &frames[part.start..part.end];
        let is_small = |parts: &[Encoded]| {
            endings.is_empty()
                && parts.iter().map(|part| part.end - part.start).sum::<usize>() <= MAX_COPIED_BYTES
        };
        let mut shared = HashMap::<Encoded, Vec<Bytes>, rustc_hash::FxBuildHasher>::default();
        for slot in self.recipients.drain(..) {
            let Some(Client { sink, role, staged, .. }) = self.clients.get_mut(slot as usize)
            else {
                continue;
            };
            match (role, &staged[..]) {
                (Role::Player, parts @ [whole]) if is_small(parts) => sink.send(bytes(whole)),
                (Role::Player, parts) if is_small(parts) => {
                    sink.send(&parts.iter().map(bytes).collect::<Vec<_>>().concat())
                }
                (_, parts) => {
                    for &part in parts {
                        if sink.queue(
                            shared.entry(part).or_insert_with(|| pieces(&frames, &endings, part)),
                        ) {
                            self.unflushed.push_back(Arc::clone(sink));
                        }
                    }
                }
            }
            staged.clear();
        }
        buffer_pool::give_back(frames);
        for (connection, why) in mem::take(&mut self.dismissed) {
            if let Some(sink) = self.take(connection) {
                sink.close(&frame(&ServerMessage::Error(why)), CloseCode::Normal);
            }
        }
    }

    /// Forgets all that is staged. Those who were dismissed are closed so that they come back.
    pub fn discard(&mut self) {
        self.frames.clear();
        self.endings.clear();
        self.recipients.clear();
        self.clients.iter_mut().for_each(|(_, client)| client.staged.clear());
        for (connection, _) in mem::take(&mut self.dismissed) {
            self.close(connection);
        }
    }

    /// Writes to the next few spectators, and says whether more are waiting.
    pub fn flush_some(&mut self) -> bool {
        let count = self.unflushed.len().min(SPECTATORS_PER_FLUSH);
        self.unflushed.drain(..count).for_each(|sink| sink.flush());
        !self.unflushed.is_empty()
    }

    pub fn close_all(&self, code: CloseCode) {
        self.clients.iter().for_each(|(_, client)| client.sink.close(&[], code));
    }
}

/// Copied out, since a slice would keep all of `frames` alive in a slow client's backlog.
fn pieces(
    frames: &[u8],
    endings: &[(usize, Bytes)],
    Encoded { mut start, end }: Encoded,
) -> Vec<Bytes> {
    let mut pieces = Vec::new();
    let first = endings.partition_point(|&(place, _)| place <= start);
    for (place, ending) in endings[first..].iter().take_while(|&&(place, _)| place <= end) {
        pieces.extend([
            Bytes::copy_from_slice(&frames[mem::replace(&mut start, *place)..*place]),
            ending.clone(),
        ]);
    }
    pieces.extend((start < end).then(|| Bytes::copy_from_slice(&frames[start..end])));
    pieces
}
