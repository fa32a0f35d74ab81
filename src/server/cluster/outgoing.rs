//! What a room's owner sends over a link. Frames that spectators share cross it once.

use std::{
    collections::HashMap,
    io, mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bytes::Bytes;
use tokio::{sync::Notify, time::timeout};

use super::link::{Admission, FromOwner, HEARTBEAT, LinkWriter, MAX_BACKLOG_BYTES, SocketId};
use crate::{
    room::{CloseCode, FrameSink},
    shares::lock,
};

#[derive(Default)]
pub struct Outgoing {
    queue: Mutex<Queue>,
    has_more: Notify,
}

#[derive(Default)]
struct Queue {
    frames: Vec<(FromOwner, Bytes)>,
    bytes: usize,
    /// How many frames went before these.
    sent: u64,
    /// The number of each piece among `frames`, by its address.
    pieces: HashMap<usize, u32, rustc_hash::FxBuildHasher>,
    /// Where in `frames` the latest for a crowd is, by its first piece, which no other begins with.
    crowds: HashMap<usize, usize, rustc_hash::FxBuildHasher>,
    flush_is_arranged: bool,
}

/// A room's way to a socket on another node.
struct RelayedSink {
    outgoing: Arc<Outgoing>,
    socket: SocketId,
    /// The link's count of frames as of this socket's last. Changed under the queue's lock.
    last_frame: AtomicU64,
}

impl Outgoing {
    pub fn sink(self: &Arc<Self>, socket: SocketId) -> Arc<dyn FrameSink> {
        Arc::new(RelayedSink { outgoing: self.clone(), socket, last_frame: AtomicU64::new(0) })
    }

    pub fn answer(&self, socket: SocketId, admission: Admission) {
        lock(&self.queue).push(FromOwner::Answer(socket, admission), Bytes::new());
        self.has_more.notify_one();
    }

    /// Ends only where the link fails.
    pub async fn write_to(&self, mut writer: LinkWriter) -> io::Result<()> {
        loop {
            let _ = timeout(HEARTBEAT, self.has_more.notified()).await;
            for (header, payload) in lock(&self.queue).take()? {
                writer.put(&header, |unsent| unsent.extend_from_slice(&payload));
            }
            writer.flush().await?;
        }
    }
}

impl Queue {
    fn push(&mut self, header: FromOwner, payload: Bytes) -> u64 {
        self.bytes += payload.len();
        if self.bytes <= MAX_BACKLOG_BYTES {
            self.frames.push((header, payload));
        }
        self.sent + self.frames.len() as u64
    }

    fn take(&mut self) -> io::Result<Vec<(FromOwner, Bytes)>> {
        if mem::take(&mut self.bytes) > MAX_BACKLOG_BYTES {
            return Err(io::Error::other("the other node has fallen behind"));
        }
        self.frames
            .extend((!self.pieces.is_empty()).then(|| (FromOwner::ForgetPieces, Bytes::new())));
        self.sent += self.frames.len() as u64;
        self.pieces.clear();
        self.crowds.clear();
        Ok(mem::take(&mut self.frames))
    }

    /// Adds `socket` to a frame that has these pieces already, unless that would change its order.
    fn share(&mut self, pieces: &[Bytes], socket: SocketId, after: u64) -> u64 {
        let key = pieces[0].as_ptr().addr();
        if let Some(&index) = self.crowds.get(&key)
            && let place = self.sent + index as u64 + 1
            && place > after
            && let Some((FromOwner::SendToCrowd { crowd, .. }, _)) = self.frames.get_mut(index)
        {
            match crowd.last_mut() {
                Some(run) if run.end == socket => run.end += 1,
                _ => crowd.push(socket..socket + 1),
            }
            return place;
        }
        let pieces = pieces.iter().map(|piece| self.number_of(piece)).collect();
        self.crowds.insert(key, self.frames.len());
        self.push(
            FromOwner::SendToCrowd { crowd: std::iter::once(socket..socket + 1).collect(), pieces },
            Bytes::new(),
        )
    }

    fn number_of(&mut self, piece: &Bytes) -> u32 {
        let next = self.pieces.len() as u32;
        let number = *self.pieces.entry(piece.as_ptr().addr()).or_insert(next);
        if number == next {
            self.push(FromOwner::Piece, piece.clone());
        }
        number
    }
}

impl RelayedSink {
    fn push(&self, header: FromOwner, payload: &[u8]) {
        let mut queue = lock(&self.outgoing.queue);
        self.last_frame.store(queue.push(header, Bytes::copy_from_slice(payload)), Relaxed);
        self.outgoing.has_more.notify_one();
    }
}

impl FrameSink for RelayedSink {
    fn send(&self, frames: &[u8]) {
        self.push(FromOwner::Send(self.socket), frames);
    }

    fn queue(&self, pieces: &[Bytes]) -> bool {
        let mut queue = lock(&self.outgoing.queue);
        self.last_frame
            .store(queue.share(pieces, self.socket, self.last_frame.load(Relaxed)), Relaxed);
        !mem::replace(&mut queue.flush_is_arranged, true)
    }

    fn flush(&self) {
        lock(&self.outgoing.queue).flush_is_arranged = false;
        self.outgoing.has_more.notify_one();
    }

    fn resume(&self) {
        self.push(FromOwner::Resume(self.socket), &[]);
    }

    fn close(&self, farewell: &[u8], why: CloseCode) {
        self.push(FromOwner::Close(self.socket, why), farewell);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_shares_its_frames_and_each_socket_keeps_its_order() {
        let outgoing = Arc::new(Outgoing::default());
        let [chat, diff, own] = ["chat", "diff", "own"].map(|text| [Bytes::from(text.to_owned())]);
        for socket in [1, 2, 3, 5] {
            let sink = outgoing.sink(socket);
            sink.queue(&chat);
            sink.queue(&diff);
        }
        let late = outgoing.sink(6);
        late.resume();
        late.queue(&diff);
        late.queue(&[own[0].clone(), chat[0].clone()]);
        let describe = |(header, payload): (FromOwner, Bytes)| match header {
            FromOwner::Piece => String::from_utf8_lossy(&payload).into_owned(),
            FromOwner::SendToCrowd { crowd, pieces } => format!("{pieces:?} to {crowd:?}"),
            _ => "other".into(),
        };
        let told: Vec<_> =
            lock(&outgoing.queue).take().unwrap().into_iter().map(describe).collect();
        let crowd = ["chat", "[0] to [1..4, 5..6]", "diff", "[1] to [1..4, 5..6]"];
        let late = ["other", "[1] to [6..7]", "own", "[2, 0] to [6..7]", "other"];
        assert_eq!(told, [&crowd[..], &late].concat());
    }
}
