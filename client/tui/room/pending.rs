//! The moves that are on their way, in order. The user plays on the server's board with these on top.

use cosweep::{
    board::{Cell, Pos},
    game::PlayerId,
    protocol::{Request, ServerMessage},
    remote::Mirror,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Reveal(Pos),
    Chord(Pos),
    Flag(Pos, bool),
}

/// A cell as the user takes it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Known(Cell),
    /// A move on its way opens it.
    Opening,
}

#[derive(Default)]
pub struct PendingMoves {
    /// Oldest first, each with its request's id once it has gone out.
    moves: Vec<(Option<i64>, Move)>,
}

impl PendingMoves {
    pub fn push(&mut self, the_move: Move) {
        self.moves.push((None, the_move));
    }

    /// `request` has gone out with this `id`, or without one was not sent.
    pub fn on_sent(&mut self, request: &Request, id: Option<i64>) {
        let is_it = |&(id, it): &(Option<i64>, Move)| id.is_none() && Request::from(it) == *request;
        match (self.moves.iter().position(is_it), id) {
            (Some(index), Some(_)) => self.moves[index].0 = id,
            (Some(index), None) => drop(self.moves.remove(index)),
            (None, _) => {}
        }
    }

    /// Answers come in order, so all that was sent up to the one that `message` answers is over.
    pub fn on_message(&mut self, message: &ServerMessage, you: Option<PlayerId>) {
        let answered = match message {
            ServerMessage::Diff(diff) if diff.by == you => diff.id,
            ServerMessage::Ack { id } => *id,
            ServerMessage::Error(refusal) => refusal.id,
            _ => None,
        };
        self.moves.retain(|&(id, _)| id.is_none() || id > answered);
    }

    pub fn clear(&mut self) {
        self.moves.clear();
    }

    /// Whether a flood may open cells that no move names.
    pub fn may_flood(&self) -> bool {
        self.moves.iter().any(|(_, the_move)| !matches!(the_move, Move::Flag(..)))
    }

    /// What the moves are known to make of the cell at `pos`, if they change it.
    pub fn change_at(&self, pos: Pos, mirror: &Mirror) -> Option<Seen> {
        use Cell::{Exploded, Flag, Hidden, Open};
        use Seen::{Known, Opening};
        let mut changes: Vec<(Pos, Seen)> = Vec::new();
        let latest = |changes: &[(Pos, Seen)], pos| {
            changes.iter().rev().find(|(changed, _)| *changed == pos).map(|&(_, seen)| seen)
        };
        for &(_, the_move) in &self.moves {
            let at = |pos| latest(&changes, pos).or(mirror.cell(pos).map(Known));
            let new = match the_move {
                Move::Reveal(pos) if at(pos) == Some(Known(Hidden)) => vec![(pos, Opening)],
                Move::Flag(pos, on) if matches!(at(pos), Some(Known(Hidden | Flag))) => {
                    vec![(pos, Known(if on { Flag } else { Hidden }))]
                }
                Move::Chord(pos) if let Some(Known(Open(number))) = at(pos) => {
                    let around = || mirror.state().settings.size().neighbours(pos);
                    let mines =
                        around().filter(|&it| matches!(at(it), Some(Known(Flag | Exploded))));
                    let opens = mines.count() == usize::from(number);
                    let hidden = around().filter(|&it| opens && at(it) == Some(Known(Hidden)));
                    hidden.map(|it| (it, Opening)).collect()
                }
                _ => Vec::new(),
            };
            changes.extend(new);
        }
        latest(&changes, pos)
    }
}

impl From<Move> for Request {
    fn from(the_move: Move) -> Self {
        match the_move {
            Move::Reveal(pos) => Self::reveal(pos),
            Move::Chord(pos) => Self::chord(pos),
            Move::Flag(pos, on) => Self::flag(pos, on),
        }
    }
}
