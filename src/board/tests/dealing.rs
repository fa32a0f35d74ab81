//! Where random mines fall.

use super::*;
use crate::board::Cell;

type Deal = fn(Size, u64, Option<Pos>, &mut ChaCha20Rng) -> Layout;
const DEALS: [Deal; 2] = [Layout::random, Layout::keyed];

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn a_deal_has_exactly_its_mines_and_spares_the_first_reveal(
        (size, count) in sizes_and_counts(),
        seed: u64,
    ) {
        let first = size.pos(seed % size.cells());
        let around = size.around(first, 1);
        let has_room = count + around.size().cells() <= size.cells();
        for deal in DEALS {
            let mines = mines_of(&deal(size, count, Some(first), &mut rng(seed)));
            prop_assert_eq!(mines.len() as u64, count);
            prop_assert!(!mines.contains(&first));
            prop_assert!(!has_room || !mines.iter().any(|&mine| around.contains(mine)));
        }
    }

    #[test]
    fn listed_mines_come_back_sorted_and_count_once((size, mines) in layouts()) {
        let twice: Vec<Pos> = mines.iter().rev().chain(&mines).copied().collect();
        let layout = Layout::from_mines(size, &twice);
        prop_assert_eq!(layout.count(), mines.len() as u64);
        prop_assert_eq!(layout.positions().unwrap(), mines);
    }
}

#[test]
fn eight_mines_on_three_by_three_surround_the_first_reveal() {
    let size = Size::new(3, 3);
    let mut board = dealt(&Layout::random(size, 8, Some(size.centre()), &mut rng(0)));
    open(&mut board, size.centre());
    assert_eq!((board.cell(size.centre()), board.revealed()), (Cell::Open(8), 1));
}

#[test]
fn every_cell_outside_the_first_three_by_three_is_equally_likely() {
    const DRAWS: u64 = 1500;
    let (size, first) = (Size::new(12, 17), Pos::new(4, 7));
    // A list, a bitmap, a bitmap of the safe cells, and a key.
    for (deal, count) in [(DEALS[0], 12), (DEALS[0], 40), (DEALS[0], 150), (DEALS[1], 40)] {
        let mut hits = vec![0.0; size.cells() as usize];
        for seed in 0..DRAWS {
            for mine in mines_of(&deal(size, count, Some(first), &mut rng(seed))) {
                hits[size.index(mine) as usize] += 1.0;
            }
        }
        let chance = count as f64 / (size.cells() - 9) as f64;
        let mean = DRAWS as f64 * chance;
        let deviation = (mean * (1.0 - chance)).sqrt();
        for pos in size.rect().positions().filter(|&pos| !size.around(first, 1).contains(pos)) {
            let hits = hits[size.index(pos) as usize];
            assert!((hits - mean).abs() < 4.5 * deviation, "{count} mines: {hits} at {pos:?}");
        }
    }
}

#[test]
fn a_worlds_numbers_are_as_common_as_among_independent_mines() {
    let size = Size::new(1_000_000, 1_000_003);
    let mut board = dealt(&Layout::random(size, size.cells() / 100 * 18, None, &mut rng(3)));
    board.uncover(&mut Changes::default());
    let rows = board.render(size.window(size.centre(), Size::new(300, 300)));
    let mut blocks_with = [0.0; 10];
    for block in Size::new(100, 100).rect().positions() {
        let (row, col) = (block.row as usize * 3, block.col as usize * 3);
        let mines: usize =
            rows[row..row + 3].iter().map(|r| r[col..col + 3].matches('M').count()).sum();
        blocks_with[mines] += 1.0;
    }
    let mut expected = 10_000.0 * 0.82f64.powi(9);
    for (mines, found) in (0..).map(f64::from).zip(&blocks_with[..7]) {
        assert!((found - expected).abs() < 4.0 * expected.sqrt(), "{found} with {mines} mines");
        expected *= (9.0 - mines) / (mines + 1.0) * 0.18 / 0.82;
    }
}

#[test]
fn a_seed_gives_the_same_board_for_ever() {
    let numbers = |size: Size, layout| -> Vec<u64> {
        mines_of(&layout).into_iter().map(|mine| size.index(mine)).collect()
    };
    let (size, first) = (Size::new(9, 16), Some(Pos::new(4, 4)));
    assert_eq!(numbers(size, Layout::random(size, 4, first, &mut rng(7))), [3, 40, 76, 136]);
    let bitmap = numbers(size, Layout::random(size, 10, first, &mut rng(7)));
    assert_eq!(bitmap, [3, 26, 40, 59, 70, 76, 100, 118, 136, 142]);

    let size = Size::new(1_000_000, 1_000_000);
    let layout = Layout::random(size, size.cells() / 100 * 18, Some(size.centre()), &mut rng(7));
    let mut world = dealt(&layout);
    world.uncover(&mut Changes::default());
    assert_eq!(
        world.render(size.window(size.centre(), Size::new(3, 24))),
        ["EEEEEEMMEEEEEEEEEEEEEEME", "EMEMEEEEEEEEEEEEEMMEEMME", "EEEEEEEMEEMEEEMEEEEEEEEM"]
    );
}

#[test]
fn debug_output_holds_no_mine() {
    let layout = Layout::from_mines(Size::new(50, 60), &[Pos::new(37, 41)]);
    assert_eq!(format!("{layout:?}"), "1 mines on 50 x 60");
    assert_eq!(format!("{:?}", dealt(&layout)), "50 x 60 with 0 cells open");
}
