//! A room's way out to one client, and the frames that go down it.

use std::{ops::Deref, sync::Arc};

use bytes::Bytes;
use serde::Serialize;

/// Takes whole WebSocket frames, and never makes the room wait.
pub(crate) trait Link: Send + Sync {
    /// Writes `frames` now, as far as the client takes them.
    fn send(&self, frames: &[u8]);
    /// Holds `frames` for a later `flush`, and says whether that flush has yet to be arranged.
    fn queue(&self, frames: Bytes) -> bool;
    fn flush(&self);
    /// Ends the dropping of frames for a client that fell behind. A `state` must come next.
    fn resume(&self);
    /// Sends `farewell`, even to a client that is behind, and closes. Only the first call counts.
    fn close(&self, farewell: &[u8], why: Closing);
}

/// Why a socket is closed. The values are WebSocket close codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Closing {
    Normal = 1000,
    ProtocolError = 1002,
    NotText = 1007,
    Policy = 1008,
    TooBig = 1009,
    ServerError = 1011,
    Restart = 1012,
}

/// Closes its link when dropped, so that a room that panics leaves no client hanging.
pub(super) struct Tether {
    link: Arc<dyn Link>,
    is_tied: bool,
}

impl Tether {
    pub fn new(link: Arc<dyn Link>) -> Self {
        Self { link, is_tied: true }
    }

    /// Lets go of the link, and leaves it open.
    pub fn untie(mut self) {
        self.is_tied = false;
    }
}

impl Deref for Tether {
    type Target = Arc<dyn Link>;

    fn deref(&self) -> &Self::Target {
        &self.link
    }
}

impl Drop for Tether {
    fn drop(&mut self) {
        if self.is_tied {
            self.close(&[], Closing::ServerError);
        }
    }
}

/// Appends `message` as one WebSocket text frame.
///
/// A server's frames are not masked, so the same bytes serve every recipient.
pub(super) fn put_frame(frames: &mut Vec<u8>, message: &impl Serialize) {
    put_frame_with(frames, |frames| {
        serde_json::to_writer(frames, message).expect("messages have no maps, so they serialise");
    });
}

/// Appends one text frame, whose payload `write` appends.
pub(super) fn put_frame_with(frames: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    const FINAL_TEXT: u8 = 0x81;
    let start = frames.len();
    // Most payloads take the header with a 16-bit length, so that is the one left room for.
    frames.extend([FINAL_TEXT, 126, 0, 0]);
    write(frames);
    let length = frames.len() - start - 4;
    match u16::try_from(length) {
        Ok(..126) => {
            frames[start + 1] = length as u8;
            frames.drain(start + 2..start + 4);
        }
        Ok(length) => frames[start + 2..start + 4].copy_from_slice(&length.to_be_bytes()),
        Err(_) => {
            frames[start + 1] = 127;
            frames.splice(start + 2..start + 4, (length as u64).to_be_bytes());
        }
    }
}

/// `message` as a frame of its own, to be shared.
pub(crate) fn frame(message: &impl Serialize) -> Bytes {
    let mut frames = Vec::new();
    put_frame(&mut frames, message);
    // A backlog is bounded by its frames' lengths, so they may not hold spare capacity.
    frames.into_boxed_slice().into()
}
