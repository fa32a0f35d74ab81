//! The client's own lines of chat, kept until the room is known to have each exactly once.

use crate::{
    game::PlayerId,
    protocol::{Chat, ServerMessage, printable},
};

#[derive(Default)]
pub(super) struct PendingChat(Vec<Pending>);

/// The answer and the echo come separately, in either order, and a drop may fall between them.
struct Pending {
    id: i64,
    by: PlayerId,
    text: String,
    is_answered: bool,
    is_echoed: bool,
}

/// What a reconnect has shown of a line that had no answer.
#[derive(Debug, PartialEq)]
pub(super) enum Fate {
    Arrived(i64),
    Lost(i64, String),
}

impl PendingChat {
    pub fn push(&mut self, id: i64, by: PlayerId, text: &str) {
        self.0.push(Pending { id, by, text: text.into(), is_answered: false, is_echoed: false });
    }

    /// Takes in `message`, and the lines of chat that are new with it.
    pub fn received(&mut self, message: &ServerMessage, new_lines: &[Chat]) {
        match message {
            ServerMessage::Ack { id } => {
                self.0.iter_mut().for_each(|line| line.is_answered |= Some(line.id) == *id);
            }
            ServerMessage::Error(refusal) => self.0.retain(|line| Some(line.id) != refusal.id),
            _ => {}
        }
        for echo in new_lines {
            let is_echoed = |line: &&mut Pending| {
                !line.is_echoed && line.by == echo.by && printable(&line.text) == echo.text
            };
            self.0.iter_mut().find(is_echoed).into_iter().for_each(|line| line.is_echoed = true);
        }
        self.0.retain(|line| !(line.is_answered && line.is_echoed));
    }

    /// For after the `state` of a reconnect, which is final: the old socket is no longer heard.
    pub fn settle(&mut self) -> Vec<Fate> {
        let fate = |line: Pending| match line.is_echoed {
            true => Fate::Arrived(line.id),
            false => Fate::Lost(line.id, line.text),
        };
        self.0.drain(..).filter(|line| !line.is_answered).map(fate).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const ME: PlayerId = PlayerId(1);

    fn hear(chat: &mut PendingChat, by: u64, text: &str) {
        let line: Chat =
            serde_json::from_value(json!({"line": 1, "by": by, "name": "", "text": text})).unwrap();
        chat.received(&ServerMessage::Chat(line.clone()), &[line]);
    }

    #[test]
    fn a_line_whose_answer_alone_was_lost_has_arrived() {
        let mut chat = PendingChat::default();
        chat.push(1, ME, "ok");
        chat.push(2, ME, "ok");
        hear(&mut chat, 1, "ok");
        hear(&mut chat, 2, "ok");
        assert_eq!(chat.settle(), [Fate::Arrived(1), Fate::Lost(2, "ok".into())]);
    }

    #[test]
    fn a_late_echo_does_not_pass_for_the_next_line_with_its_text() {
        let mut chat = PendingChat::default();
        chat.push(1, ME, "ok");
        chat.received(&ServerMessage::Ack { id: Some(1) }, &[]);
        chat.push(2, ME, "ok");
        hear(&mut chat, 1, "ok");
        assert_eq!(chat.settle(), [Fate::Lost(2, "ok".into())]);
    }
}
