//! The rules that every mode shares: who may move, what a move opens, how a game starts and ends.

use std::time::Duration;

use super::{Action, Game, Millis, Mode, Move, PlayerId, Status, flags, owners::Owners};
use crate::board::{Cell, Changes, Pos, Size};

/// Why a move or a start is against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("that cell is off the board: rows are 0 to {}, columns 0 to {}", .0.rows - 1, .0.cols - 1)]
    OutOfBounds(Size),
    #[error("the game has ended; start a new one")]
    GameOver,
    #[error("the game has not started; the host starts it")]
    NotStarted,
    #[error("this game started without you; you are in the next one")]
    Benched,
    #[error("it is not your turn; wait for it")]
    NotYourTurn,
    #[error("you are frozen for another {:.1} s", *.0 as f64 / 1000.0)]
    Frozen(u64),
    #[error("in flags mode, reveal is the only move")]
    RevealOnly,
    #[error("a coop game needs no start; reveal any cell")]
    NeedsNoStart,
    #[error("this game has started already")]
    AlreadyStarted,
    #[error("flags needs {min} to {max} players, and this room has {0}", min = flags::PLAYERS.start(), max = flags::PLAYERS.end())]
    WrongPlayerCount(usize),
}

/// What a move earned its player.
#[derive(Clone, Copy, Default)]
pub(super) struct Earned {
    pub points: i64,
    pub mines_hit: u64,
    pub freezes: bool,
}

/// The cells that a reveal or a chord opens by itself, before any flood.
#[derive(Default)]
pub(super) struct Targets {
    cells: [Pos; 8],
    count: usize,
}

impl Targets {
    fn push(&mut self, pos: Pos) {
        self.cells[self.count] = pos;
        self.count += 1;
    }

    pub fn as_slice(&self) -> &[Pos] {
        &self.cells[..self.count]
    }
}

impl Game {
    pub fn check(&self, the_move: Move) -> Result<(), Illegal> {
        let mode = self.rules.mode;
        if !self.rules.size.contains(the_move.pos) {
            return Err(Illegal::OutOfBounds(self.rules.size));
        }
        match self.status() {
            Status::Won | Status::Lost => return Err(Illegal::GameOver),
            Status::Waiting if mode != Mode::Coop => return Err(Illegal::NotStarted),
            _ => {}
        }
        let tally = self.tally(the_move.by).filter(|tally| !tally.benched);
        let frozen_until = tally.ok_or(Illegal::Benched)?.frozen_until;
        match mode {
            Mode::Flags if the_move.action != Action::Reveal => Err(Illegal::RevealOnly),
            Mode::Flags if self.standing.turn != Some(the_move.by) => Err(Illegal::NotYourTurn),
            _ if the_move.at < frozen_until => {
                Err(Illegal::Frozen(frozen_until.since(the_move.at)))
            }
            _ => Ok(()),
        }
    }

    /// Whether this move is the first reveal, before which the mines must be dealt.
    pub fn needs_deal(&self, the_move: Move) -> bool {
        !self.board.is_dealt()
            && the_move.action == Action::Reveal
            && self.board.cell(the_move.pos) == Cell::Hidden
    }

    /// Whether this move could open a flood that takes more than a millisecond.
    pub fn may_be_slow(&self, the_move: Move) -> bool {
        let is_slow =
            |targets: Targets| targets.as_slice().iter().any(|&p| self.board.may_be_slow(p));
        self.targets(the_move).is_some_and(is_slow)
    }

    /// Makes a move that has passed `check`, and says whether it changed anything.
    ///
    /// `changes` must be empty. `is_present` tells who can be given a turn.
    pub fn play(
        &mut self,
        the_move: Move,
        is_present: impl Fn(PlayerId) -> bool,
        changes: &mut Changes,
    ) -> bool {
        let earned = match self.rules.mode {
            Mode::Coop => self.play_coop(the_move, changes),
            Mode::Versus => self.play_versus(the_move, changes),
            Mode::Flags => self.play_flags(the_move, is_present, changes),
        };
        let Some(earned) = earned else { return false };

        let freeze = Duration::from_secs(self.rules.freeze_s.into());
        if let Some(tally) = self.tally_mut(the_move.by) {
            tally.moves += 1;
            tally.score += earned.points;
            tally.mines_hit += earned.mines_hit;
            if earned.freezes && !freeze.is_zero() {
                tally.frozen_until = the_move.at + freeze;
            }
        }
        self.standing.last_move = Some(the_move.pos);
        self.advance(the_move.at, changes);
        true
    }

    pub fn check_start(&self) -> Result<(), Illegal> {
        let seated = self.standing.tallies.len();
        match self.rules.mode {
            Mode::Coop => Err(Illegal::NeedsNoStart),
            _ if self.status() != Status::Waiting => Err(Illegal::AlreadyStarted),
            Mode::Flags if !flags::PLAYERS.contains(&seated) => {
                Err(Illegal::WrongPlayerCount(seated))
            }
            _ => Ok(()),
        }
    }

    /// The cell that `start` opens for nobody, around which the mines must be dealt.
    pub fn free_opening(&self) -> Option<Pos> {
        (self.rules.mode == Mode::Versus && self.rules.layout.is_none())
            .then_some(self.rules.size.centre())
    }

    /// Starts a contest that has passed `check_start` and been dealt.
    pub fn start(
        &mut self,
        now: Millis,
        is_present: impl Fn(PlayerId) -> bool,
        changes: &mut Changes,
    ) {
        let contestants = self.contestants().map(|tally| tally.id).collect();
        self.standing.owners = Owners::new(self.rules.size, contestants);
        if let Some(pos) = self.free_opening() {
            self.board.open(pos, changes);
        }
        if self.rules.mode == Mode::Flags {
            self.pass_turn(is_present);
        }
        self.advance(now, changes);
    }

    /// Starts the clock, and ends the game where its mode says so.
    fn advance(&mut self, now: Millis, changes: &mut Changes) {
        if !self.board.is_dealt() {
            return;
        }
        self.standing.started.get_or_insert(now);
        self.standing.status = match self.rules.mode {
            Mode::Coop if self.standing.lives == Some(0) => Status::Lost,
            Mode::Coop | Mode::Versus if self.is_cleared() => Status::Won,
            Mode::Flags if self.is_decided() => Status::Won,
            _ => Status::Playing,
        };
        if self.status().has_ended() {
            self.standing.ended = Some(now);
            self.board.uncover(changes);
        }
    }

    pub(super) fn targets(&self, the_move: Move) -> Option<Targets> {
        let mut targets = Targets::default();
        match (the_move.action, self.board.cell(the_move.pos)) {
            (Action::Reveal, Cell::Hidden) => targets.push(the_move.pos),
            (Action::Chord, Cell::Open(number)) => {
                let mut marked = 0;
                for neighbour in self.rules.size.neighbours(the_move.pos) {
                    match self.board.cell(neighbour) {
                        Cell::Hidden => targets.push(neighbour),
                        Cell::Flag | Cell::Exploded => marked += 1,
                        _ => {}
                    }
                }
                if marked != number {
                    return None;
                }
            }
            _ => {}
        }
        (targets.count > 0).then_some(targets)
    }

    /// Opens each target, for a point where it is safe.
    pub(super) fn open(
        &mut self,
        by: PlayerId,
        targets: &Targets,
        changes: &mut Changes,
    ) -> Earned {
        let mut earned = Earned::default();
        for &pos in targets.as_slice() {
            let exploded_before = self.board.exploded();
            self.board.open(pos, changes);
            if self.board.exploded() == exploded_before {
                earned.points += 1;
            } else {
                earned.mines_hit += 1;
                earned.freezes = true;
                self.remember_hit(by, pos);
            }
        }
        earned
    }
}
