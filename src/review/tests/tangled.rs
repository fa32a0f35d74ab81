//! A position too tangled to count, where the review and the odds must still agree.

use serde_json::json;

use super::{ADA, Recorder};
use crate::{
    board::{Cell, Changes, Pos},
    game::Action::Reveal,
    review::odds,
    solver::Knowledge,
};

/// Opens every other cell of every other row in the corner of `side`, as one step by nobody.
fn open_lattice(recorder: &mut Recorder, side: u32) {
    let (board, mut changes) = (&mut recorder.game.sides[0].board, Changes::default());
    for pos in board.size().around(Pos::default(), side).positions() {
        if pos.row & pos.col & 1 == 1 && !board.is_mine(pos) {
            board.open(pos, &mut changes);
        }
    }
    recorder.record(json!({"kind": "pass"}), ADA, &changes);
}

#[test]
fn what_the_review_proved_stays_safe_in_odds_that_are_estimates() {
    let mut game = Recorder::new(json!({"rows": 48, "cols": 48, "mines": 700, "seed": 1}));
    game.after(0, ADA, Reveal, (47, 47));
    open_lattice(&mut game, 12);
    let size = game.game.rules.size;
    let far = (0..size.cols).find(|&col| !game.mines.contains(&Pos::new(40, col))).unwrap();
    game.after(0, ADA, Reveal, (40, far));
    open_lattice(&mut game, 48);

    let replay = game.replay();
    let [counted, estimated] = [2, 4].map(|steps| odds(&replay, steps, None, None).unwrap());
    assert_eq!((counted.exact, estimated.exact), (true, false));
    let mut afresh = Knowledge::new(size, 700);
    let open = size.rect().positions().filter(|&pos| game.cell(ADA, pos) != Cell::Hidden);
    open.for_each(|pos| afresh.learn(pos, game.cell(ADA, pos)));
    let afresh = afresh.odds().unwrap();

    let mut remembered = 0;
    for pos in size.rect().positions().filter(|&pos| game.cell(ADA, pos) == Cell::Hidden) {
        let (row, col) = (pos.row as usize, pos.col as usize);
        if counted.risk[row][col] == Some(0.0) {
            assert_eq!(estimated.risk[row][col], Some(0.0), "{pos:?}");
            remembered += u32::from(afresh.risk(pos) != Some(0.0));
        }
    }
    assert!(remembered > 0, "a fresh look proves them all, so this position tests nothing");
}
