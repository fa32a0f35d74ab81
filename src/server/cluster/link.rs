//! The connection between a node that relays a room's sockets and the room's owner.
//!
//! A frame is its length, a header in postcard, and a payload. Nodes of two releases meet in an
//! upgrade, so variants are only ever added at the end. An empty frame is a sign of life.

use std::{io, net::IpAddr, ops::Range, time::Duration};

use bytes::{Buf, Bytes};
use futures_util::StreamExt;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::{
    io::{AsyncWriteExt, ReadHalf, WriteHalf},
    time::{Instant, timeout_at},
};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};

use crate::{protocol::Refusal, remote::Stream, room::CloseCode};

/// The `Upgrade` header's value.
pub const PROTOCOL: &str = "cosweep-link/2";
/// Each end writes at least this often.
pub(super) const HEARTBEAT: Duration = Duration::from_millis(1500);
const LONGEST_SILENCE: Duration = Duration::from_secs(4);
/// Past this much that the other end has not taken, the link is ended.
pub(super) const MAX_BACKLOG_BYTES: usize = 64 << 20;
/// What an idle link keeps of each buffer.
const BUFFER_BYTES: usize = 2 << 10;

/// Numbers a link's sockets, in the order of their joins.
pub type SocketId = u32;

#[derive(Serialize, Deserialize)]
pub enum ToOwner {
    /// The payload is the `join`.
    Join {
        socket: SocketId,
        address: Option<IpAddr>,
        bad_create: Option<Box<Refusal>>,
    },
    /// The payload is a client's message, which has passed the limits on rate.
    Message(SocketId),
    Refuse(SocketId, Refusal),
    CaughtUp(SocketId),
    Leave(SocketId),
}

#[derive(Serialize, Deserialize)]
pub(super) enum FromOwner {
    Answer(SocketId, Admission),
    /// The payload is WebSocket frames, here and in `Close`.
    Send(SocketId),
    Close(SocketId, CloseCode),
    Resume(SocketId),
    /// The payload is frames, or a part of one, for `SendToCrowd`. Pieces are numbered from 0.
    Piece,
    SendToCrowd {
        crowd: Vec<Range<SocketId>>,
        pieces: Vec<u32>,
    },
    ForgetPieces,
}

#[derive(Serialize, Deserialize)]
pub enum Admission {
    Admitted,
    Refused(Refusal),
    /// The room is not there any more.
    Moved,
}

pub struct LinkReader {
    frames: FramedRead<ReadHalf<Box<dyn Stream>>, LengthDelimitedCodec>,
    last_heard: Instant,
}

pub struct LinkWriter {
    stream: WriteHalf<Box<dyn Stream>>,
    unsent: Vec<u8>,
}

pub fn split(stream: Box<dyn Stream>) -> (LinkReader, LinkWriter) {
    let (reading, writing) = tokio::io::split(stream);
    let codec = LengthDelimitedCodec::builder().max_frame_length(MAX_BACKLOG_BYTES).new_codec();
    let frames = FramedRead::with_capacity(reading, codec, BUFFER_BYTES);
    (
        LinkReader { frames, last_heard: Instant::now() },
        LinkWriter { stream: writing, unsent: Vec::new() },
    )
}

impl LinkReader {
    /// A header and its payload. Nothing is lost where this is cancelled.
    pub async fn next<T: DeserializeOwned>(&mut self) -> io::Result<(T, Bytes)> {
        loop {
            let frame = timeout_at(self.last_heard + LONGEST_SILENCE, self.frames.next()).await?;
            let mut frame = frame.ok_or(io::ErrorKind::UnexpectedEof)??;
            self.last_heard = Instant::now();
            if !frame.is_empty() {
                let (header, payload) =
                    postcard::take_from_bytes(&frame).map_err(io::Error::other)?;
                frame.advance(frame.len() - payload.len());
                return Ok((header, frame.freeze()));
            }
        }
    }
}

impl LinkWriter {
    pub(super) fn put(&mut self, header: &impl Serialize, payload: impl FnOnce(&mut Vec<u8>)) {
        let start = self.unsent.len();
        self.unsent.extend([0; 4]);
        postcard::to_io(header, &mut self.unsent).expect("headers have lengths known in advance");
        payload(&mut self.unsent);
        let length = (self.unsent.len() - start - 4) as u32;
        self.unsent[start..start + 4].copy_from_slice(&length.to_be_bytes());
    }

    /// With nothing to send, this sends a sign of life.
    pub(super) async fn flush(&mut self) -> io::Result<()> {
        self.stream.write_all(if self.unsent.is_empty() { &[0; 4] } else { &self.unsent }).await?;
        self.unsent.clear();
        self.unsent.shrink_to(BUFFER_BYTES);
        self.stream.flush().await
    }
}
