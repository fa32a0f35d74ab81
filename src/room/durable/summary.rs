//! Working out how a game ended.

use crate::{
    game::{Game, Millis, PlayerStats, Status, seconds},
    protocol::{FatalMove, PlayerResult, Summary},
    room::cells::latest_hits,
    solver,
};

/// Up to here, measuring a board takes well under a millisecond.
const MAX_QUICK_CELLS: u64 = 4096;

impl Game {
    /// Whether working out the summary can pass a millisecond. A loss runs the solver.
    pub(in crate::room) fn is_summary_slow(&self) -> bool {
        self.hits.fatal().is_some() || self.rules.size.cells() > MAX_QUICK_CELLS
    }
}

pub(super) fn summarise(number: u64, game: &Game, ranked: bool) -> Summary {
    let mut players: Vec<_> = game.contestants().map(|player| result(game, player)).collect();
    if game.is_contest() {
        let scores: Vec<_> = players.iter().map(|player| player.score).collect();
        for player in &mut players {
            player.place =
                Some(1 + scores.iter().filter(|&&score| score > player.score).count() as u32);
        }
    }
    let wins = |player: &&PlayerResult| player.place == Some(1) && game.status() == Status::Won;
    let fatal = game.hits.fatal().map(|fatal| {
        let verdict = solver::judge(fatal.position(&game.rules), &fatal.targets);
        FatalMove {
            by: fatal.by,
            row: fatal.mine.row,
            col: fatal.mine.col,
            risk: verdict.risk,
            least_risk: verdict.least_risk,
            forced: verdict.least_risk > 0.0,
            exact: verdict.exact,
        }
    });
    let board = &game.sides[0].board;
    Summary {
        game: number,
        settings: Some((&game.rules).into()),
        status: game.status(),
        seconds: seconds(game.elapsed_ms(Millis::default())),
        three_bv: board.three_bv(),
        largest_plus: board.largest_plus().filter(|_| !game.rules.options.own_boards),
        winners: players.iter().filter(wins).map(|player| player.id).collect(),
        players,
        hits: game.common_side().map(|side| latest_hits(side, u64::MAX)).unwrap_or_default(),
        fatal,
        ranked,
    }
}

fn result(game: &Game, player: &PlayerStats) -> PlayerResult {
    let &PlayerStats { id, moves, idle_clicks, mines_hit, hints, .. } = player;
    let ((score, plus), side) = (game.final_score(player), game.side_of(player));
    PlayerResult {
        id,
        name: player.name.to_string(),
        score,
        moves,
        clicks: Some(moves + idle_clicks),
        mines_hit,
        hints,
        plus,
        place: None,
        seconds: side.and_then(|side| side.state.finish).map(|finish| seconds(finish.elapsed_ms)),
        progress: side.and_then(|side| side.solved_share()),
    }
}
