//! A room's way out to one client.

use std::{ops::Deref, sync::Arc};

use bytes::Bytes;

/// Takes whole WebSocket frames, and never makes the room wait.
pub(crate) trait FrameSink: Send + Sync {
    /// Writes `frames` now, as far as the client takes them.
    fn send(&self, frames: &[u8]);
    /// Holds frames, which may be in several pieces, for a later `flush`. Says whether that flush
    /// has yet to be arranged.
    fn queue(&self, pieces: &[Bytes]) -> bool;
    fn flush(&self);
    /// Ends the dropping of frames for a client that fell behind. A `state` must come next.
    fn resume(&self);
    /// Sends `farewell`, even to a client that is behind, and closes. Only the first call counts.
    fn close(&self, farewell: &[u8], why: CloseCode);
}

/// Why a socket is closed. The values are WebSocket close codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum CloseCode {
    Normal = 1000,
    ProtocolError = 1002,
    NotText = 1007,
    Policy = 1008,
    TooBig = 1009,
    ServerError = 1011,
    Restart = 1012,
}

/// Closes its sink when dropped, so that a room that panics leaves no client hanging.
pub(super) struct CloseOnDrop {
    sink: Arc<dyn FrameSink>,
    is_armed: bool,
}

impl CloseOnDrop {
    pub fn new(sink: Arc<dyn FrameSink>) -> Self {
        Self { sink, is_armed: true }
    }

    /// Lets go of the sink, and leaves it open.
    pub fn disarm(mut self) {
        self.is_armed = false;
    }
}

impl Deref for CloseOnDrop {
    type Target = Arc<dyn FrameSink>;

    fn deref(&self) -> &Self::Target {
        &self.sink
    }
}

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        if self.is_armed {
            self.close(&[], CloseCode::ServerError);
        }
    }
}
