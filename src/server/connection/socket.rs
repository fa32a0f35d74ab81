//! The way out to one client: the room writes straight to the socket, with a bounded backlog.
//!
//! Handing frames to the connection's task would cost a wake-up for each recipient of each batch.
//! So the room writes itself, and never waits: what the socket does not take goes to the backlog,
//! and only then is the connection's task woken, to drain it. The lock is this connection's alone.

use std::{
    collections::VecDeque,
    future::poll_fn,
    io::{self, IoSlice},
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker, ready},
};

use bytes::{Buf, Bytes};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::{
    room::{CloseCode, FrameSink},
    server::http::Transport,
};

/// A client with this much unread, on top of the kernel's buffers, has fallen behind.
const MAX_BACKLOG_BYTES: usize = 512 << 10;
/// The most chunks of backlog in one write.
const MAX_SLICES: usize = 16;
const CLOSE_OPCODE: u8 = 0x88;
const PING_FRAME: [u8; 2] = [0x89, 0];

pub(super) struct Socket(Mutex<Outbox>);

struct Outbox {
    transport: Transport,
    backlog: VecDeque<Chunk>,
    backlog_bytes: usize,
    /// The largest thing in the backlog since it was last empty. It does not count against the
    /// limit, or a client would fall behind by the very `state` that is to catch it up.
    largest: usize,
    phase: Phase,
    /// The room has this socket in line for a `flush`.
    flush_is_arranged: bool,
    /// Wakes the connection's task.
    waker: Waker,
}

struct Chunk {
    bytes: Bytes,
    ends_frame: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Flowing,
    /// The backlog was dropped, and so is all else until the client reads again.
    Behind,
    /// The client has read again, and the room has been asked for a `state`.
    OwedState,
    /// Nothing more is taken but the close frame.
    Closing(CloseCode),
    Broken,
}

/// What the connection's task must act on.
pub(super) enum Event {
    CaughtUp,
    Closed,
}

impl Socket {
    /// Must be called in the task that will poll it.
    pub async fn new(transport: Transport) -> Arc<Self> {
        let waker = poll_fn(|context| Poll::Ready(context.waker().clone())).await;
        Arc::new(Self(Mutex::new(Outbox {
            transport,
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            largest: 0,
            phase: Phase::Flowing,
            flush_is_arranged: false,
            waker,
        })))
    }

    fn lock(&self) -> MutexGuard<'_, Outbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn poll_read(&self, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.lock().transport).poll_read(context, buffer)
    }

    /// Reads and forgets, until the client closes its end.
    pub async fn discard_input(&self) -> io::Result<()> {
        poll_fn(|context| {
            let mut space = [0; 4096];
            loop {
                let mut buffer = ReadBuf::new(&mut space);
                ready!(self.poll_read(context, &mut buffer))?;
                if buffer.filled().is_empty() {
                    return Poll::Ready(Ok(()));
                }
            }
        })
        .await
    }

    pub fn ping(&self) {
        self.send(&PING_FRAME);
    }

    /// Drains the backlog as the client reads. Needs no context: the outbox has the task's waker.
    pub fn poll_event(&self) -> Poll<Event> {
        let mut outbox = self.lock();
        let is_drained = outbox.drain().is_ready();
        match outbox.phase {
            Phase::Closing(_) | Phase::Broken => Poll::Ready(Event::Closed),
            Phase::Behind if is_drained => {
                outbox.phase = Phase::OwedState;
                Poll::Ready(Event::CaughtUp)
            }
            _ => Poll::Pending,
        }
    }

    /// The reason given by the first call of `close`.
    pub fn close_reason(&self) -> Option<CloseCode> {
        match self.lock().phase {
            Phase::Closing(why) => Some(why),
            _ => None,
        }
    }

    /// Writes out the backlog and a close frame, and ends the stream in this direction.
    pub async fn finish(&self, code: u16, reason: &str) -> io::Result<()> {
        let header = [CLOSE_OPCODE, 2 + reason.len() as u8];
        match &mut *self.lock() {
            Outbox { phase: Phase::Broken, .. } => return Err(io::ErrorKind::BrokenPipe.into()),
            outbox => {
                outbox.push(&[[&header, &code.to_be_bytes(), reason.as_bytes()].concat().into()])
            }
        }
        poll_fn(|context| {
            let mut outbox = self.lock();
            ready!(outbox.drain());
            Pin::new(&mut outbox.transport).poll_shutdown(context)
        })
        .await
    }
}

impl Outbox {
    /// Runs one write. `None` where it failed, which marks the socket as broken.
    fn attempt<T>(
        &mut self,
        write: impl FnOnce(Pin<&mut Transport>, &mut Context, &VecDeque<Chunk>) -> Poll<io::Result<T>>,
    ) -> Poll<Option<T>> {
        let mut context = Context::from_waker(&self.waker);
        let outcome = ready!(write(Pin::new(&mut self.transport), &mut context, &self.backlog));
        if outcome.is_err() && self.phase != Phase::Broken {
            (self.phase, self.backlog, self.backlog_bytes) = (Phase::Broken, VecDeque::new(), 0);
            self.waker.wake_by_ref();
        }
        Poll::Ready(outcome.ok())
    }

    /// Ready once nothing is left to write. Otherwise the task is woken when more can be.
    fn drain(&mut self) -> Poll<()> {
        while !self.backlog.is_empty() {
            let written = ready!(self.attempt(|transport, context, backlog| {
                let mut slices = [IoSlice::new(&[]); MAX_SLICES];
                slices
                    .iter_mut()
                    .zip(backlog)
                    .for_each(|(slice, chunk)| *slice = IoSlice::new(&chunk.bytes));
                transport.poll_write_vectored(context, &slices[..backlog.len().min(MAX_SLICES)])
            }));
            self.advance(written.unwrap_or(0));
        }
        // TLS keeps a buffer of its own.
        self.attempt(|transport, context, _| transport.poll_flush(context)).map(drop)
    }

    fn advance(&mut self, mut written: usize) {
        self.backlog_bytes -= written;
        while let Some(Chunk { bytes: chunk, .. }) = self.backlog.front_mut() {
            if written < chunk.len() {
                return chunk.advance(written);
            }
            written -= chunk.len();
            self.backlog.pop_front();
        }
        self.largest = 0;
    }

    fn push(&mut self, pieces: &[Bytes]) {
        let length = pieces.iter().map(Bytes::len).sum();
        (self.backlog_bytes, self.largest) =
            (self.backlog_bytes + length, self.largest.max(length));
        let chunk = |(count, bytes): (usize, &Bytes)| Chunk {
            bytes: bytes.clone(),
            ends_frame: count == pieces.len(),
        };
        self.backlog.extend((1..).zip(pieces).map(chunk));
    }

    /// Whether frames are wanted. A full backlog is dropped here.
    fn accepts(&mut self) -> bool {
        if self.phase == Phase::Flowing && self.backlog_bytes > MAX_BACKLOG_BYTES + self.largest {
            // The first frame may be half written, and cannot be cut off.
            self.backlog
                .truncate(1 + self.backlog.iter().take_while(|chunk| !chunk.ends_frame).count());
            self.backlog.shrink_to_fit();
            self.backlog_bytes = self.backlog.iter().map(|chunk| chunk.bytes.len()).sum();
            self.phase = Phase::Behind;
            self.waker.wake_by_ref();
        }
        self.phase == Phase::Flowing
    }
}

impl FrameSink for Socket {
    fn send(&self, mut frames: &[u8]) {
        let mut outbox = self.lock();
        if !outbox.accepts() {
            return;
        }
        if outbox.backlog.is_empty() {
            match outbox.attempt(|transport, context, _| transport.poll_write(context, frames)) {
                Poll::Ready(Some(written)) => frames = &frames[written..],
                Poll::Ready(None) => return,
                Poll::Pending => {}
            }
        }
        if !frames.is_empty() {
            outbox.push(&[Bytes::copy_from_slice(frames)]);
        }
        let _ = outbox.drain();
    }

    fn queue(&self, pieces: &[Bytes]) -> bool {
        let mut outbox = self.lock();
        outbox.accepts() && {
            outbox.push(pieces);
            !std::mem::replace(&mut outbox.flush_is_arranged, true)
        }
    }

    fn flush(&self) {
        let mut outbox = self.lock();
        outbox.flush_is_arranged = false;
        // In any other phase the task drains, since it must see the backlog come to its end.
        if outbox.phase == Phase::Flowing {
            let _ = outbox.drain();
        }
    }

    fn resume(&self) {
        let mut outbox = self.lock();
        if outbox.phase == Phase::OwedState {
            outbox.phase = Phase::Flowing;
        }
    }

    fn close(&self, farewell: &[u8], why: CloseCode) {
        let mut outbox = self.lock();
        if !matches!(outbox.phase, Phase::Closing(_) | Phase::Broken) {
            if !farewell.is_empty() {
                outbox.push(&[Bytes::copy_from_slice(farewell)]);
            }
            outbox.phase = Phase::Closing(why);
            outbox.waker.wake_by_ref();
        }
    }
}
