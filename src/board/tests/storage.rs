//! The stored forms of layouts and snapshots, which every later version must read.

use super::*;
use crate::board::Snapshot;

/// The rows of an ended game that was stored as its layout and then its snapshot.
fn loaded(hex: &str) -> Vec<String> {
    let bytes = hex::decode(hex).unwrap();
    let (layout, snapshot): (Layout, Snapshot) = postcard::from_bytes(&bytes).unwrap();
    Board::restore(layout.size(), Some(&layout), &snapshot).render(layout.size().rect())
}

#[test]
fn stored_tiles_load() {
    let stored = "04060501018080a9060e010001000100000104017e00027e00030600040040";
    assert_eq!(loaded(stored), ["BBBBBB", "B11111", "12MEEM", "EMEEMF"]);
}

#[test]
fn a_stored_sparse_board_loads() {
    let stored = "0214020002180f080100010101000001011300";
    assert_eq!(loaded(stored), ["BBB1EEEEEEEEEEEEEEEE", "BBB1MEEEEEEEEEEEEEEF"]);
}

#[test]
fn a_stored_key_gives_the_mines_that_it_always_gave() {
    let key = "04342802d0e07fa043cc609c56793e7e4e1a9aff00000202";
    let quotas = format!("40{:0<128}", "03030303030303030303020202010101");
    let tail_and_snapshot = "100601000100010000010401060002060003060004008080808080808008";
    assert_eq!(
        loaded(&format!("{key}{quotas}{tail_and_snapshot}")),
        [
            "B1MEEEEEEEEEEEEEEEEMMEMEEEMEMMEMEEEEEEEEMEEEEEEEMMEE",
            "B1EEEEEEEEEMEMEEEEEEEEEEEEEMEMEEEEEEEEEEEMEEMMEEEEEE",
            "12EEMEEEEEEEEEEEEMEMEEEEMEEMEEMEEEEEEEEMMEEEEEEEEEEE",
            "EMMMEEEMEEEEMMEEMEMEEEEEMEEEEEEEMEMEEEMMEEEEMEEEEEEW",
        ]
    );
}
