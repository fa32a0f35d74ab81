//! After a mine in coop: the offer to say why it was one, and the server's answer.

use cosweep::{
    board::Pos,
    protocol::{Hint, Request, ServerMessage},
};
use ratatui::text::Line;

use crate::tui::{scene::Scene, theme::Theme};

#[derive(Default)]
pub struct Why {
    /// The user's mine, until they play on.
    own_mine: Option<Pos>,
    pub answer: Option<Hint>,
}

impl Why {
    pub fn on_message(&mut self, message: &ServerMessage, scene: Scene) {
        match message {
            ServerMessage::Why(answer) => self.answer = Some(answer.clone()),
            ServerMessage::Diff(diff) if diff.by == scene.you && !scene.is_contest() => {
                let own_mine = diff.hits.last().map(|&(_, row, col)| Pos::new(row, col));
                *self = Self { own_mine, answer: None };
            }
            ServerMessage::Hint(_) | ServerMessage::Summary(_) => {
                *self = Self::default();
            }
            _ => {}
        }
    }

    /// What `y` asks, while that is on offer.
    pub fn question(&self, scene: Scene) -> Option<Request> {
        let mine = match scene.mirror.summary() {
            Some(summary) => summary.fatal.map(|fatal| Pos::new(fatal.row, fatal.col)),
            None => self.own_mine,
        };
        mine.map(about)
    }

    pub fn line(&self, scene: Scene, theme: Theme) -> Option<Line<'static>> {
        let offer = self.own_mine.filter(|_| !scene.state().status.has_ended());
        let offer = offer.map(|_| Line::styled("You hit a mine. Press y to see why.", theme.bad()));
        self.answer.as_ref().map(|answer| answer.because.clone().into()).or(offer)
    }
}

pub fn about(mine: Pos) -> Request {
    Request::Why { row: mine.row.into(), col: mine.col.into() }
}
