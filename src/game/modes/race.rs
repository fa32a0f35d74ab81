//! Race: everyone clears a board of their own.

use std::{cmp::Reverse, mem};

use super::interface::{ModeRules, Outcome};
use crate::{
    board::{Board, Cell, Changes, Plus, Pos},
    game::{
        illegal::Illegal,
        settings::Rules,
        side::{Finish, Side, SideState},
        state::{Game, PlayerStats},
        types::{Millis, Move, PlayerId, Status},
    },
};

pub(super) struct Race;

impl ModeRules for Race {
    fn sides(&self, contestants: usize) -> usize {
        contestants
    }

    fn hides_sides(&self, rules: &Rules) -> bool {
        !rules.options.own_boards
    }

    /// Gives each racer a side, with the mines of the next deal, or of the only one.
    fn begin(&self, game: &mut Game, opening: Option<Pos>, now: Millis, changes: &mut Changes) {
        let dealt = mem::take(&mut game.sides);
        let three_bv: Vec<_> =
            dealt.iter().map(|side| side.board.three_bv().unwrap_or(0)).collect();
        for player in &mut game.state.players {
            let deal = game.sides.len() % dealt.len();
            let board = dealt[deal].board.with_same_mines().filter(|_| !player.benched);
            player.side = board.map(|board| {
                let (racer, three_bv) = (Some(player.id), three_bv[deal]);
                let state = SideState { racer, deal, three_bv, ..dealt[deal].state.clone() };
                let mut side = Side::new(board, state);
                changes.clear();
                open(&mut side, player.id, opening.as_slice(), changes);
                side.state.given = side.board.revealed();
                game.sides.push(side);
                game.sides.len() as u8 - 1
            });
        }
        for former in game.state.former.values_mut() {
            (former.side, former.benched) = (None, true);
        }
        (0..game.sides.len()).for_each(|side| finish_if_cleared(game, side, now));
        // The countdown may have outlasted every racer's seat.
        if game.sides.is_empty() {
            game.sides = dealt;
        }
    }

    fn check(&self, game: &Game, the_move: Move) -> Result<(), Illegal> {
        match game.overtime_end() {
            Some(end) if the_move.at >= end => Err(Illegal::GameOver),
            _ => Ok(()),
        }
    }

    fn play(
        &self,
        game: &mut Game,
        index: usize,
        the_move: Move,
        changes: &mut Changes,
    ) -> Option<Outcome> {
        let side = &mut game.sides[index];
        let mines_hit = match side.flag(the_move, changes) {
            Some(changed) => changed.then_some(0)?,
            None => open(side, the_move.by, &side.targets(the_move)?, changes),
        };
        let (freezes, freeze_doublings) = (mines_hit > 0, side.state.mistakes);
        finish_if_cleared(game, index, the_move.at);
        // No points: a score would tell rivals how many cells are open.
        Some(Outcome { mines_hit, freezes, freeze_doublings, ..Outcome::default() })
    }

    fn status(&self, game: &Game) -> Status {
        let is_racing =
            |player: &PlayerStats| game.can_still_play(player.id) && !player.sitting_out;
        let is_cut_off = game.rules.options.overtime_s == 0 && game.overtime_end().is_some();
        if !is_cut_off && game.contestants().any(is_racing) {
            Status::Playing
        } else {
            self.status_at_time_up(game)
        }
    }

    /// To win, one must finish or get further than somebody.
    fn status_at_time_up(&self, game: &Game) -> Status {
        let results = game.racers().map(|(_, side)| result(side));
        let has_winner = game.overtime_end().is_some() || results.clone().min() != results.max();
        if has_winner { Status::Won } else { Status::Lost }
    }

    /// The number of rivals beaten.
    fn final_score(&self, game: &Game, player: &PlayerStats) -> (i64, Option<Plus>) {
        let own = game.side_of(player).map(result);
        (game.racers().filter(|(_, rival)| Some(result(rival)) < own).count() as i64, None)
    }
}

/// Greater is better: finishers by their order, and the others by what they have solved.
fn result(side: &Side) -> (Option<Reverse<usize>>, u64) {
    let behind = |finish: Finish| if side.state.moves == 0 { 0 } else { finish.behind };
    (side.state.finish.map(behind).map(Reverse), side.state.solved)
}

/// Returns how many mines went off.
fn open(side: &mut Side, by: PlayerId, targets: &[Pos], changes: &mut Changes) -> u64 {
    let exploded_before = side.board.exploded();
    for &pos in targets {
        // The flood of an earlier target may have opened this one.
        if side.board.cell(pos) == Cell::Hidden && side.open(by, pos, changes) {
            let counts =
                side.board.cell(pos) == Cell::Open(0) || !touches_opening(&side.board, pos);
            side.state.solved += u64::from(counts);
        }
    }
    side.board.exploded() - exploded_before
}

/// A number that an opening would bring along is no part of the 3BV.
fn touches_opening(board: &Board, pos: Pos) -> bool {
    let size = board.size();
    let is_blank =
        |pos| !board.is_mine(pos) && !size.neighbours(pos).any(|near| board.is_mine(near));
    size.neighbours(pos).any(is_blank)
}

fn finish_if_cleared(game: &mut Game, side: usize, now: Millis) {
    if game.is_cleared(&game.sides[side]) {
        let behind = game.sides.iter().filter(|side| side.state.finish.is_some()).count();
        game.sides[side].state.finish = Some(Finish { behind, elapsed_ms: game.elapsed_ms(now) });
    }
}
