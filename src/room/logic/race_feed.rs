//! What is owed of a race: how it stands, to everyone, and the boards, to those who may see them.

use std::{cmp::Reverse, collections::BTreeMap, mem};

use bytes::Bytes;

use super::output::Context;
use crate::{
    board::Changes,
    game::{Game, Millis, PlayerStats, Side, seconds},
    protocol::{Boards, Race, Racer, RacerBoard},
    room::cells::{runs, whole_board},
};

#[derive(Default)]
pub(super) struct RaceFeed {
    /// Only a change in what `race` says brings one: else its coming would tell of a move.
    is_stale: bool,
    /// By side.
    changes: BTreeMap<u8, Changes>,
    /// How a `state` with every board ends, until one of them changes.
    whole_boards: Option<Box<Bytes>>,
}

/// All that `race` tells of a side, to see whether a move has changed it.
#[derive(PartialEq)]
pub(super) struct Standing(f64, u64, bool);

impl Standing {
    /// `None` for a side that is no racer's.
    pub fn of(game: &Game, side: u8) -> Option<Self> {
        let side = &game.sides[usize::from(side)];
        side.state.racer?;
        Some(Self(
            side.opened_share(&game.rules),
            side.board.exploded(),
            side.state.finish.is_some(),
        ))
    }
}

impl RaceFeed {
    pub fn note_move(&mut self, game: &Game, side: u8, before: Standing, changes: &Changes) {
        self.is_stale |= Standing::of(game, side) != Some(before);
        self.whole_boards = None;
        if game.are_sides_seen() {
            self.changes.entry(side).or_default().merge(changes);
        }
    }

    pub fn mark_stale(&mut self) {
        (self.is_stale, self.whole_boards) = (true, None);
    }

    pub fn has_news(&self) -> bool {
        self.is_stale || !self.changes.is_empty()
    }

    pub fn take_race(&mut self, game: &Game, now: Millis) -> Option<Race> {
        let is_owed = mem::take(&mut self.is_stale) && game.common_side().is_none();
        is_owed.then(|| race(game, now))
    }

    pub fn take_boards(&mut self, game: &Game) -> Option<Boards> {
        let board = |(side, changes): (u8, Changes)| {
            let side = game.sides.get(usize::from(side))?;
            Some(RacerBoard {
                id: side.state.racer?,
                cells: runs(&side.board, &changes, game.rules.size.rect()),
            })
        };
        let boards: Vec<_> = mem::take(&mut self.changes).into_iter().filter_map(board).collect();
        (!boards.is_empty()).then_some(Boards { boards })
    }

    /// The last field of a `state`, where anyone may see it. It can be megabytes, so it is made once.
    pub fn whole_boards(&mut self, game: &Game, context: &Context) -> Option<Bytes> {
        game.racers().next().filter(|_| game.are_sides_seen())?;
        let encode = || {
            let mut json = br#","boards":["#.to_vec();
            for (player, side) in game.racers() {
                serde_json::to_writer(&mut json, &whole_board(player.id, side))
                    .expect("a board has no maps, so it serialises");
                json.push(b',');
            }
            json.splice(json.len() - 1.., *b"]}");
            Box::new(context.out.share(json, context.payer))
        };
        Some(Bytes::clone(self.whole_boards.get_or_insert_with(encode)))
    }
}

pub(super) fn race(game: &Game, now: Millis) -> Race {
    let (has_ended, now) = (game.status().has_ended(), game.state.clock.read(now));
    let progress = |side: &Side| {
        side.solved_share().filter(|_| has_ended).unwrap_or_else(|| side.opened_share(&game.rules))
    };
    // Until the end, places follow from what everyone is told.
    let rank = |(player, side): (&PlayerStats, &Side)| match has_ended {
        true => (game.final_score(player).0, None, 0.0),
        false => (0, side.state.finish.map(|finish| Reverse(finish.behind)), progress(side)),
    };
    let ranks: Vec<_> = game.racers().map(rank).collect();
    let racer = |((player, side), rank): ((&PlayerStats, &Side), _)| Racer {
        id: player.id,
        progress: progress(side),
        place: 1 + ranks.iter().filter(|&other| other > rank).count() as u32,
        frozen_ms: Some(player.frozen_until.since(now)).filter(|&left| left > 0 && !has_ended),
        mines_hit: player.mines_hit,
        seconds: side.state.finish.map(|finish| seconds(finish.elapsed_ms)),
        out: game.is_out(player),
    };
    let overtime_ms = game.overtime_end().filter(|_| !has_ended).map(|end| end.since(now));
    Race { racers: game.racers().zip(&ranks).map(racer).collect(), overtime_ms }
}
