//! `ahead` is what a server gives up first. The rest of it is tested through sockets.

use std::{sync::Arc, time::Duration};

use serde_json::json;

use super::harness::{Harness, Visitor, new_room};
use crate::shares::{Budget, Reservation};

fn told(visitor: &Visitor) -> usize {
    visitor.client.seen().ahead.len()
}

#[test]
fn nothing_is_told_while_memory_is_short_and_moves_go_on() {
    let memory = Budget::new(1 << 20);
    let lane = new_room(json!({"rows": 1, "cols": 13, "layout": [[0, 2], [0, 6], [0, 10]]}));
    let mut room = Harness::open(lane, |config| config.memory = Arc::clone(&memory));
    let mut others = Reservation::empty(&memory, None);
    others.resize(1000 << 10);
    let ada = room.seat();
    for col in [0, 3] {
        room.send(ada.member, json!({"type": "reveal", "row": 0, "col": col}));
    }
    room.wait(20_000);
    assert_eq!((ada.state().revealed, told(&ada)), (3, 0));
    drop(others);
    room.wait(5_000);
    assert_eq!(told(&ada), 2);
}

#[test]
fn a_large_view_is_told_in_slices_and_a_late_one_is_left_out() {
    let mut room = Harness::new(
        json!({"rows": 256, "cols": 256, "mines": 6000, "seed": 1, "lives": "unlimited"}),
    );
    let ada = room.seat();
    for at in 0..256 {
        let (row, col) = (8 + at / 16 * 16, 8 + at % 16 * 16);
        room.send(ada.member, json!({"type": "reveal", "row": row, "col": col}));
    }
    room.wait(5_000);
    room.send(ada.member, json!({"type": "sync"}));
    let all = told(&ada);

    // A pause makes the room start over.
    for on in [true, false] {
        room.send(ada.member, json!({"type": "pause", "on": on}));
    }
    let at_once = told(&ada);
    assert!(at_once < all / 4, "{at_once} of {all}");
    room.now = room.now + Duration::from_millis(100);
    room.wait(0);
    assert_eq!(told(&ada), at_once);
    room.wait(5_000);
    assert_eq!((told(&ada), room.deadline()), (all, None));
}
