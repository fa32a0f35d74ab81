//! Turning the journal of an ended game into its replay file, by playing it again.

use std::collections::BTreeMap;

use super::{
    events::Event,
    game_log::{self, GameLog},
};
use crate::{
    board::{Board, Changes, Layout, Pos, Rect, Size},
    game::{Action, Game, Side},
    protocol::{Replay, ReplayPlayer, RoomName, Run, Step, StepKind, Summary},
    room::cells::{fits_one_view, owners, runs, whole_board},
    store::{
        StoreError,
        format::{Entry, decode_all, from_json},
    },
};

const MAX_LISTED_MINES: u64 = 1 << 16;
/// About what the JSON may come to. Past this no viewer could hold it.
const MAX_BYTES: usize = 64 << 20;
const BYTES_PER_STEP: usize = 160;
const BYTES_PER_RUN: usize = 24;
/// On a large board, a step shows what it changed this near to its move.
const WINDOW: Size = Size::new(256, 256);
/// Once a flood has spread past its window, each move shows its surroundings as well.
const SURROUNDINGS: Size = Size::new(48, 96);

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error("this game is too long for a replay")]
    TooLong,
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub(crate) fn replay(room: &RoomName, journal: &[u8]) -> Result<Replay, ReplayError> {
    let (mut log, mut entries) = GameLog::open(journal)?;
    let (mut players, mut steps, mut bytes) = (BTreeMap::new(), Vec::new(), 0);
    let mut deals = Vec::new();
    let (mut changes, mut step_cells) = (Changes::default(), StepCells::default());
    let mut note_players = |game: &Game| {
        for player in &game.state.players {
            players.entry(player.id).or_insert_with(|| player.name.to_string());
        }
    };
    note_players(log.game());

    while log.summary().is_none()
        && let Some(entry) = entries.next().transpose()?
    {
        let may_seat = matches!(entry, Entry::Event(_));
        if let Entry::Deal(layouts) = &entry
            && log.game().rules.mines <= MAX_LISTED_MINES
        {
            let pairs = |all: Vec<Pos>| all.into_iter().map(|pos| (pos.row, pos.col)).collect();
            let listed = layouts.iter().map(|it| Layout::from_stored(it.clone()).positions());
            deals = listed.map(|positions| positions.map(pairs)).collect();
        }
        let had_ended = log.game().status().has_ended();
        let (what, game) = (log.replay(entry, &mut changes)?, log.game());
        if may_seat && !had_ended {
            note_players(game);
        }
        let Some(what) = what else { continue };
        let step = step(game, what, &changes, &mut step_cells);
        bytes += BYTES_PER_STEP
            + step.cells.iter().map(|(_, _, run)| BYTES_PER_RUN + run.len()).sum::<usize>();
        if bytes > MAX_BYTES {
            return Err(ReplayError::TooLong);
        }
        steps.push(step);
    }
    log.summarise_if_owed();
    let (game, summary) = (log.game(), log.summary().ok_or(StoreError::Damaged)?.clone());
    let own_boards = game.rules.options.own_boards;
    let mines_of = |deal: usize| deals.get(deal).cloned().flatten();
    let player = |(id, name)| {
        let side = game.sides.iter().find(|side| own_boards && side.state.racer == Some(id));
        ReplayPlayer { id, name, mines: side.and_then(|side| mines_of(side.state.deal)) }
    };
    Ok(Replay {
        // A viewer of format 1 would paint all sides onto one board, and one of 2 miss the openings.
        format: if game.common_side().is_some() { 1 } else { 2 + u32::from(own_boards) },
        room: room.to_string(),
        game: log.number(),
        settings: (&game.rules).into(),
        players: players.into_iter().map(player).collect(),
        mines: mines_of(0),
        dealt: Some(game.rules.layout.is_none()),
        steps,
        summary,
    })
}

/// The summary alone, which costs far less than the replay.
pub(crate) fn summary_of(journal: &[u8]) -> Result<Summary, StoreError> {
    for entry in decode_all(journal) {
        if let Entry::Event(json) = entry?
            && let Event::Summary(summary) = from_json(json)?
        {
            return Ok(*summary);
        }
    }
    let (mut log, entries) = GameLog::open(journal)?;
    for entry in entries {
        log.replay(entry?, &mut Changes::default())?;
    }
    log.summarise_if_owed();
    log.summary().cloned().ok_or(StoreError::Damaged)
}

fn step(game: &Game, what: game_log::Step, changes: &Changes, step_cells: &mut StepCells) -> Step {
    let (kind, at, the_move) = match what {
        game_log::Step::Start(at) => (StepKind::Start, at, None),
        game_log::Step::Pass(at) => (StepKind::Pass, at, None),
        game_log::Step::Move(the_move) => {
            let kind = match the_move.action {
                Action::Reveal => StepKind::Reveal,
                Action::Chord => StepKind::Chord,
                Action::Flag => StepKind::Flag,
                Action::Unflag => StepKind::Unflag,
            };
            (kind, the_move.at, Some(the_move))
        }
    };
    let (mover, pos) = (the_move.and_then(|it| game.player(it.by)), the_move.map(|it| it.pos));
    // A step with no mover has the totals of the first side.
    let side: &Side = mover.and_then(|mover| game.side_of(mover)).unwrap_or(&game.sides[0]);
    // What the end shows of one side is not true of the others.
    let opens_each = kind == StepKind::Start && game.rules.options.own_boards;
    let is_shown =
        mover.is_some() || (kind == StepKind::Start && !opens_each) || game.common_side().is_some();
    let openings = game.racers().take_while(|_| opens_each);
    Step {
        at_ms: game.elapsed_ms(at),
        kind,
        by: mover.map(|mover| mover.id),
        row: pos.map(|pos| pos.row),
        col: pos.map(|pos| pos.col),
        cells: if is_shown {
            step_cells.choose(&side.board, changes, pos.or(game.rules.opening))
        } else {
            Vec::new()
        },
        boards: openings.map(|(racer, side)| whole_board(racer.id, side)).collect(),
        owners: owners(side, Some(changes), game.rules.size.rect()),
        status: game.status(),
        lives: side.state.lives,
        revealed: side.board.revealed(),
        flags: side.board.flags(),
        score: mover.map(|mover| mover.score),
        turn: game.state.turn,
        progress: side.solved_share(),
    }
}

/// Chooses the cells of each step. One reveal can open 10^14, which no file could list.
#[derive(Default)]
struct StepCells {
    has_missed_cells: bool,
    /// The surroundings shown last. They stay right for as long as no more cells are missed.
    shown: Option<Rect>,
}

impl StepCells {
    fn choose(&mut self, board: &Board, changes: &Changes, pos: Option<Pos>) -> Vec<Run> {
        let size = board.size();
        let Some(pos) = pos.filter(|_| !fits_one_view(size)) else {
            return runs(board, changes, size.rect());
        };
        let (window, surroundings) = (size.window(pos, WINDOW), size.window(pos, SURROUNDINGS));
        let mut cells = runs(board, changes, window);
        let is_shown = self.shown.is_some_and(|shown| shown.contains(pos));
        if self.has_missed_cells && !is_shown {
            let rows = (surroundings.row..).zip(board.render(surroundings));
            cells.extend(rows.map(|(row, run)| (row, surroundings.col, run)));
            self.shown = Some(size.around(pos, SURROUNDINGS.rows / 4));
        }
        if changes.bounds().is_some_and(|bounds| bounds.intersection(window) != Some(bounds)) {
            (self.has_missed_cells, self.shown) = (true, None);
        }
        cells
    }
}
