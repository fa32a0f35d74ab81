//! How a room says what is to be sent, and to whom.

use bytes::Bytes;

use crate::{
    game::{Millis, Payer, PlayerId},
    protocol::{Refusal, ServerMessage},
};

/// Names one connection to a room. What its parts mean is the [`Output`]'s business.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ConnectionId {
    pub slot: u32,
    pub serial: u32,
}

/// A player or a spectator, on one connection. Coming back on another mutes this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub id: PlayerId,
    pub connection: ConnectionId,
}

/// Messages that an [`Output`] has encoded once, for any number of recipients.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Encoded {
    pub start: usize,
    pub end: usize,
}

impl Encoded {
    /// These messages, `last`, and all that were encoded in between.
    pub fn through(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

pub(crate) trait WriteJson {
    fn write_json(&self, json: &mut Vec<u8>);
}

impl WriteJson for ServerMessage {
    fn write_json(&self, json: &mut Vec<u8>) {
        serde_json::to_writer(json, self).expect("messages have no maps, so they serialise");
    }
}

/// Holds what it is given until the changes behind it are stored.
pub(crate) trait Output {
    fn encode(&mut self, message: &dyn WriteJson) -> Encoded;
    /// Encodes an object with `ending` in place of its closing brace. The ending is not copied.
    fn encode_with_ending(&mut self, message: &dyn WriteJson, ending: &Bytes) -> Encoded;
    /// Makes an ending, which is charged to `payer` until the last client has read it.
    fn share(&self, json: Vec<u8>, payer: Payer) -> Bytes;
    fn send(&mut self, to: ConnectionId, messages: Encoded);
    /// Sends a last error, and ends the connection.
    fn dismiss(&mut self, connection: ConnectionId, why: Refusal);

    /// From now on the connection is a player's, and waits for no crowd.
    fn seat(&mut self, connection: ConnectionId);

    fn tell(&mut self, to: ConnectionId, message: &ServerMessage) {
        let encoded = self.encode(message);
        self.send(to, encoded);
    }
}

/// The time, who has caused what is being done, and where messages go.
pub(crate) struct Context<'a> {
    pub now: Millis,
    pub payer: Payer,
    pub out: &'a mut dyn Output,
}
