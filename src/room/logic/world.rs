//! Finding one's way on a board that is larger than a view: the map, and the nearest edge.

use std::time::Duration;

use crate::{
    game::{Game, Millis, Side},
    protocol::{Edge, Map, Refusal},
    room::{
        cells::{fits_one_view, on_board},
        durable::DurableState,
    },
    solver,
};

const MAP_SQUARES: usize = 1024;
/// Making a map reads the whole board, so all who ask within this share one.
const MAP_LIFETIME: Duration = Duration::from_secs(2);

/// The latest map, with its game's number and when it expires.
#[derive(Default)]
pub(super) struct MapCache(Option<Box<(u64, Millis, Map)>>);

impl MapCache {
    pub fn is_fresh(&self, state: &DurableState, now: Millis) -> bool {
        self.0
            .as_deref()
            .is_some_and(|&(game, expires, _)| game == state.log.number() && now < expires)
    }

    pub fn get(
        &mut self,
        state: &DurableState,
        id: Option<i64>,
        now: Millis,
    ) -> Result<Map, Refusal> {
        let board = &large_side(state.game())?.board;
        if !self.is_fresh(state, now) {
            self.0 = None;
        }
        let (_, _, map) = &**self.0.get_or_insert_with(|| {
            let (side, squares) = board.overview(MAP_SQUARES);
            let squares = squares.into_iter().map(|(pos, open)| (pos.row, pos.col, open)).collect();
            Box::new((state.log.number(), now + MAP_LIFETIME, Map { id: None, side, squares }))
        });
        Ok(Map { id, ..map.clone() })
    }
}

pub(super) fn edge(game: &Game, id: Option<i64>, row: i64, col: i64) -> Result<Edge, Refusal> {
    let (side, from) = (large_side(game)?, on_board(game, row, col)?);
    // From deep in solved ground the search gives up, and where others play is near enough.
    let mut starts = [from].into_iter().chain(side.state.last_move);
    let pos = (!game.status().has_ended())
        .then(|| starts.find_map(|start| solver::nearest_edge(&side.board, start)))
        .flatten()
        .ok_or_else(|| {
            Refusal::not_allowed("no unsolved edge was found; open new ground anywhere")
        })?;
    Ok(Edge { id, row: pos.row, col: pos.col })
}

/// No contest is this large, so neither answer can help a contestant.
fn large_side(game: &Game) -> Result<&Side, Refusal> {
    let side = game.common_side().filter(|_| !fits_one_view(game.rules.size));
    side.ok_or_else(|| Refusal::not_allowed("that is for boards of more than 256 cells a side"))
}
