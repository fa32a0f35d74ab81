//! Random games, compared with the plain flood after every move.

use std::collections::BTreeSet;

use proptest::collection::vec;

use super::*;
use crate::board::Rect;

#[derive(Clone, Copy, Debug)]
enum Move {
    Open,
    Flag(bool),
    Reload,
}

/// A move, its cell and two corners of a view, the last three as numbers to be wrapped.
type Turn = (Move, [u64; 3]);

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    let moves = prop_oneof![
        8 => Just(Move::Open),
        4 => Just(Move::Flag(true)),
        1 => Just(Move::Flag(false)),
        1 => Just(Move::Reload),
    ];
    vec((moves, any::<[u64; 3]>()), 1..16)
}

/// The plain board, and what players see of it.
struct Model {
    size: Size,
    plain: PlainBoard,
    flags: Vec<bool>,
    uncovered: bool,
}

impl Model {
    fn seen(&self) -> Vec<u8> {
        let seen = |(&cell, &flag)| match (cell, flag) {
            (b'E', true) if self.uncovered => b'W',
            (b'E' | b'M', true) => b'F',
            (b'M', false) if !self.uncovered => b'E',
            _ => cell,
        };
        self.plain.cells.iter().zip(&self.flags).map(seen).collect()
    }

    /// Checks that `changes` holds exactly the cells of `view` that differ from `before`.
    fn check_changes(&self, board: &Board, changes: &Changes, before: &[u8], view: Rect) {
        let (now, index) = (self.seen(), |pos| self.size.index(pos) as usize);
        let differs = |&pos: &Pos| now[index(pos)] != before[index(pos)];
        let expected: Vec<Pos> = view.positions().filter(differs).collect();
        let mut listed = Vec::new();
        board.for_each_changed(changes, view, |pos| listed.push(pos));
        assert_eq!(listed, expected);
        assert_eq!(board.touches(changes, view), !expected.is_empty());

        let (mut patched, mut last) = (before.to_vec(), None);
        board.runs(changes, view, |start, run| {
            let end = Pos::new(start.row, start.col + run.len() as u32 - 1);
            assert!(view.contains(start) && view.contains(end) && last < Some(start));
            assert!(differs(&start) && differs(&end));
            patched[index(start)..=index(end)].copy_from_slice(run);
            last = Some(end);
        });
        assert!(view.positions().all(|pos| patched[index(pos)] == now[index(pos)]));
    }

    fn check_board(&self, board: &Board) {
        let seen = self.seen();
        assert_eq!(board.render(self.size.rect()).concat(), str::from_utf8(&seen).unwrap());
        let count = |kinds: &[u8]| seen.iter().filter(|cell| kinds.contains(cell)).count() as u64;
        assert_eq!(
            (board.revealed(), board.flags(), board.exploded()),
            (count(b"B12345678"), count(b"FW"), count(b"X"))
        );
    }

    fn check_frontier(&self, board: &Board, from: Pos) {
        let seen = self.seen();
        let shows = |pos, kinds: &[u8]| kinds.contains(&seen[self.size.index(pos) as usize]);
        let numbers = self.size.rect().positions().filter(|&pos| shows(pos, b"12345678"));
        let beside = numbers.flat_map(|pos| self.size.neighbours(pos));
        let expected: BTreeSet<Pos> = beside.filter(|&pos| shows(pos, b"EF")).collect();
        let mut found: Vec<Pos> = board.frontier(from).collect();
        let is_ringed = |&pos: &Pos| self.size.neighbours(pos).all(|at| shows(at, b"1"));
        let is_lone = |pos: &Pos| is_ringed(pos) && board.is_mine(*pos);
        let but_lone = board.frontier_but_lone_mines(from).filter(|pos| !is_lone(pos));
        assert!(but_lone.eq(found.iter().copied().filter(|pos| !is_lone(pos))));
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(expected));
    }
}

fn play(layout: &Layout, sparse: bool, turns: &[Turn]) {
    let size = layout.size();
    let mines = layout.positions().unwrap_or_else(|| mines_of(layout));
    let flags = vec![false; size.cells() as usize];
    let mut model = Model { size, plain: plain(size, &mines), flags, uncovered: false };
    let mut board = Board::new(size);
    let (mut merged, mut changes, mut ever_changed) =
        (Changes::default(), Changes::default(), BTreeSet::new());
    let mut view = size.rect();

    for &(kind, numbers) in turns {
        let [pos, corner, opposite] = numbers.map(|number| size.pos(number % size.cells()));
        let (before, index) = (model.seen(), size.index(pos) as usize);
        view = size.around(corner, 0).hull(size.around(opposite, 0));
        changes.clear();
        match kind {
            Move::Open => {
                if !board.is_dealt() {
                    board.deal_as(layout, sparse);
                }
                assert_eq!(board.is_mine(pos), mines.contains(&pos));
                board.open(pos, &mut changes);
                model.plain.click(at(pos));
            }
            Move::Flag(on) => {
                let changed = board.set_flag(pos, on, &mut changes);
                assert_eq!(changed, before[index] == if on { b'E' } else { b'F' });
                model.flags[index] = on;
            }
            Move::Reload => board = reloaded(&board, board.is_dealt().then_some(layout)),
        }
        let now = model.seen();
        assert_eq!(changes.is_empty(), before == now);
        assert_eq!(board.cell(pos).to_ascii(), now[index]);
        model.check_board(&board);
        model.check_changes(&board, &changes, &before, view);
        merged.merge(&changes);
        ever_changed.extend((0..now.len()).filter(|&at| before[at] != now[at]));
    }

    // A cell that changed and changed back is still among the merged changes.
    let mut before = model.seen();
    ever_changed.iter().for_each(|&index| before[index] = b'?');
    model.check_changes(&board, &merged, &before, size.rect());
    model.check_frontier(&board, view.centre());

    if board.is_dealt() {
        let before = model.seen();
        changes.clear();
        board.uncover(&mut changes);
        model.uncovered = true;
        model.check_changes(&board, &changes, &before, view);
        model.check_board(&reloaded(&board, Some(layout)));
    }
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn tiles_play_like_the_plain_flood((size, mines) in layouts(), turns in turns()) {
        play(&Layout::from_mines(size, &mines), false, &turns);
    }

    #[test]
    fn a_sparse_board_plays_like_the_plain_flood((size, mines) in layouts(), turns in turns()) {
        play(&Layout::from_mines(size, &mines), true, &turns);
    }

    #[test]
    fn a_world_plays_like_the_plain_flood(
        (size, mines) in sizes_and_counts(),
        seed: u64,
        turns in turns(),
    ) {
        let first = size.pos(seed % size.cells());
        play(&Layout::keyed(size, mines, Some(first), &mut rng(seed)), false, &turns);
    }
}

#[test]
fn a_flood_goes_through_a_wrong_flag_and_clears_it() {
    let size = Size::new(1, 6);
    let mut board = dealt(&Layout::from_mines(size, &[Pos::new(0, 5)]));
    board.set_flag(Pos::new(0, 2), true, &mut Changes::default());
    open(&mut board, Pos::new(0, 0));
    assert_eq!((board.render(size.rect()).concat().as_str(), board.flags()), ("BBBB1E", 0));
}

#[test]
fn a_flood_crosses_the_corner_where_four_tiles_meet() {
    // Only the cells at 61,61 and 62,62 join the two blank areas.
    let size = Size::new(124, 124);
    let wall = (0..124).map(|row| Pos::new(row, 123 - row));
    let mines: Vec<Pos> = wall.filter(|mine| !(61..=62).contains(&mine.row)).collect();
    for start in [Pos::new(0, 0), Pos::new(123, 123)] {
        let turn = (Move::Open, [size.index(start), 0, size.cells() - 1]);
        let layout = Layout::from_mines(size, &mines);
        [false, true].into_iter().for_each(|sparse| play(&layout, sparse, &[turn]));
        let mut board = dealt(&layout);
        open(&mut board, start);
        assert!(board.revealed() > size.cells() * 3 / 4);
    }
}

#[test]
fn a_sparse_frontier_comes_in_an_order_that_tells_nothing_about_the_mines() {
    let size = Size::new(200, 200);
    let layout = Layout::random(size, 2000, Some(size.centre()), &mut rng(1));
    let frontier = |sparse| {
        let mut board = Board::new(size);
        board.deal_as(&layout, sparse);
        open(&mut board, size.centre());
        board.frontier(Pos::new(190, 190)).collect::<Vec<_>>()
    };
    // Tiles find theirs from the open cells alone.
    assert_eq!(frontier(true), frontier(false));
    assert!(frontier(true)[0] >= Pos::new(185, 185));
}
