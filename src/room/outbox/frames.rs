//! WebSocket frames.

use bytes::Bytes;

use crate::{protocol::ServerMessage, room::logic::WriteJson};

/// Appends one text frame, whose payload is what `write` appends and `more` bytes after that.
///
/// A server's frames are not masked, so the same bytes serve every recipient.
pub(super) fn put_frame(frames: &mut Vec<u8>, more: usize, write: impl FnOnce(&mut Vec<u8>)) {
    const FINAL_TEXT: u8 = 0x81;
    let start = frames.len();
    // Most payloads take the header with a 16-bit length, so that is the one left room for.
    frames.extend([FINAL_TEXT, 126, 0, 0]);
    write(frames);
    let length = frames.len() - start - 4 + more;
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
pub(crate) fn frame(message: &ServerMessage) -> Bytes {
    let mut frames = Vec::new();
    put_frame(&mut frames, 0, |json| message.write_json(json));
    // A backlog is bounded by its frames' lengths, so they may not hold spare capacity.
    frames.into_boxed_slice().into()
}
