//! The latest lines of a room's chat.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{
    people::Identity,
    table::{Row, Table},
    token::TokenHash,
};
use crate::{
    game::{PlayerId, is_default},
    protocol::Chat,
    shares::is_within_share,
};

/// The lines that a newcomer is shown.
const LINES_KEPT: usize = 30;

/// It knows its author, so that one who has left can still be muted or removed. A line that the
/// admin has removed stays with no text, so that its number is not given out again.
#[derive(Serialize, Deserialize)]
pub(crate) struct Line {
    #[serde(flatten)]
    pub chat: Chat,
    pub address: Option<IpAddr>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub profile: Option<TokenHash>,
}

impl Row for Line {
    const KIND: &str = "line";

    fn id(&self) -> u64 {
        self.chat.line
    }
}

impl Line {
    pub fn author(&self) -> Identity {
        Identity { id: self.chat.by, profile: self.profile }
    }
}

#[derive(Default)]
pub(crate) struct ChatLog(pub(super) Table<Line>);

impl ChatLog {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Chat> {
        self.0.iter().map(|line| &line.chat).filter(|chat| !chat.text.is_empty())
    }

    /// Those of visitors, removed ones too, oldest first.
    pub fn by_visitors(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.0.iter().filter(|line| line.chat.by != Chat::SERVER)
    }

    pub fn next_line(&self) -> u64 {
        self.0.iter().next_back().map_or(1, |latest| latest.chat.line + 1)
    }

    pub fn remove(&mut self, by: PlayerId) {
        self.0.update_where(
            |line| line.chat.by == by && !line.chat.text.is_empty(),
            |line| line.chat.text = String::new(),
        );
    }

    pub(super) fn rename(&mut self, id: PlayerId, name: &str) {
        self.0.update_where(|line| line.chat.by == id, |line| line.chat.name = name.into());
    }

    /// The oldest line makes way, or the author's own oldest where their address has had its share.
    pub fn push(&mut self, line: Line) {
        if self.0.len() >= LINES_KEPT {
            let own = self.0.iter().filter(|other| other.address == line.address);
            let held = own.clone().count() as u64 + 1;
            let is_within =
                is_within_share(line.address, held, (LINES_KEPT as u64).saturating_sub(held));
            let oldest = own.into_iter().find(|_| !is_within).or(self.0.iter().next()).map(Row::id);
            oldest.into_iter().for_each(|id| drop(self.0.remove(id)));
        }
        self.0.insert(line);
    }
}
