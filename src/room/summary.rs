//! Working out how a game ended.

use super::{messages::latest_hits, table::Table};
use crate::{
    game::{Millis, Mode},
    protocol::{FatalMove, PlayerResult, Summary},
};

/// Up to here, measuring a board takes well under a millisecond.
const MAX_QUICK_CELLS: u64 = 4096;

impl Table {
    /// Whether `summarise` can pass a millisecond. A loss runs the solver.
    pub fn summary_is_slow(&self) -> bool {
        self.game.last_sight.is_some() || self.game.rules.size.cells() > MAX_QUICK_CELLS
    }

    pub fn owes_summary(&self) -> bool {
        self.game.status().has_ended() && self.summary.is_none()
    }

    pub fn summarise(&mut self) {
        let sight = self.game.last_sight.take();
        let game = &self.game;
        let seats = self.roster.seats.iter().zip(&game.standing.tallies);
        let players: Vec<_> = (seats.filter(|(_, tally)| !tally.benched))
            .map(|(seat, tally)| {
                let (score, plus) = game.final_score(tally);
                let (moves, mines_hit, hints) = (tally.moves, tally.mines_hit, tally.hints);
                let name = seat.name.to_string();
                PlayerResult { id: seat.id, name, score, moves, mines_hit, hints, plus }
            })
            .collect();
        let best = players.iter().map(|player| player.score).max();
        let wins =
            |player: &&PlayerResult| game.rules.mode != Mode::Coop && Some(player.score) == best;
        let fatal = sight.map(|sight| {
            let verdict = game.judge(&sight);
            FatalMove {
                by: sight.by,
                row: sight.mine.row,
                col: sight.mine.col,
                risk: verdict.risk,
                least_risk: verdict.least_risk,
                forced: verdict.least_risk > 0.0,
                exact: verdict.exact,
            }
        });
        self.summary = Some(Box::new(Summary {
            game: self.number,
            status: game.status(),
            seconds: game.elapsed_ms(Millis::default()) as f64 / 1000.0,
            three_bv: game.board.three_bv(),
            largest_plus: game.board.largest_plus(),
            winners: players.iter().filter(wins).map(|player| player.id).collect(),
            players,
            hits: latest_hits(game, u64::MAX),
            fatal,
        }));
    }
}
