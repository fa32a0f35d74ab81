//! What a press means while a move is on its way, and just after a friend's.

use super::*;

const UNFLAGGED: [&str; 4] = ["B1EEEEE", "B1EEEEE", "B111EEE", "BBBBEEE"];

#[test]
fn a_chord_that_lacks_its_flags_blocks_no_neighbour() {
    let mut room = Fixture::of(ADA, json!({"board": UNFLAGGED}));
    room.click_cell(2, 3).click_cell(1, 3).click_cell_with(RIGHT, 1, 2).click_cell(2, 3);
    let chord = at("chord", 2, 3);
    assert_eq!(room.moves(), [chord.clone(), at("reveal", 1, 3), flag(1, 2, true), chord]);
}

#[test]
fn a_cell_that_a_chord_on_its_way_opens_can_be_chorded() {
    for button in [LEFT, MouseButton::Middle] {
        let mut room = Fixture::of(ADA, json!({"board": UNFLAGGED}));
        room.click_cell_with(RIGHT, 1, 2).click_cell(2, 3).click_cell_with(button, 1, 3);
        assert_eq!(room.moves(), [flag(1, 2, true), at("chord", 2, 3), at("chord", 1, 3)]);
    }
}

#[test]
fn a_cell_that_a_flood_may_open_is_chorded_though_the_right_button_came_first() {
    let mut room = Fixture::of(ADA, json!({}));
    room.click_cell(3, 6).on_cell(MouseEventKind::Down(RIGHT), 2, 5).click_cell(2, 5);
    assert_eq!(room.moves(), [at("reveal", 3, 6), flag(2, 5, true), at("chord", 2, 5)]);
}

#[test]
fn a_flag_counts_from_its_press_until_it_is_refused() {
    let mut room = Fixture::of(ADA, json!({}));
    let moves = [flag(1, 3, true), flag(1, 3, false), flag(1, 2, false), at("reveal", 1, 2)];
    assert_eq!(room.press("kffhf ").moves(), moves);

    let mut room = Fixture::of(ADA, json!({}));
    assert_eq!(room.press("kf").moves(), [flag(1, 3, true)]);
    room.hear(json!({"type": "error", "id": 1, "code": "frozen", "message": "frozen"}));
    assert_eq!(room.press("f").moves(), [flag(1, 3, true)]);
}

#[test]
fn a_quicker_friend_changes_no_meaning_on_any_cell() {
    // The run repeats the number at its start, which has long been open.
    let played = diff(json!({"cells": [[2, 3, "11F"]]}));
    let presses = |room: &mut Fixture| {
        room.click_cell(2, 4).click_cell_with(RIGHT, 2, 5).click_cell(2, 3).moves()
    };
    let mut room = Fixture::of(ADA, json!({}));
    let meant = [at("reveal", 2, 4), flag(2, 5, true), at("chord", 2, 3)];
    assert_eq!(presses(room.hear(played.clone()).wait(390)), meant);

    let mut room = Fixture::of(ADA, json!({}));
    let meant = [at("chord", 2, 4), flag(2, 5, false), at("chord", 2, 3)];
    assert_eq!(presses(room.hear(played).wait(400)), meant);
}

#[test]
fn a_held_click_stays_a_reveal_however_long_ago_a_friend_opened_its_cell() {
    let mut room = Fixture::of(ADA, json!({}));
    room.on_cell(MouseEventKind::Down(LEFT), 2, 4).hear(diff(json!({"cells": [[2, 4, "1"]]})));
    room.wait(900).on_cell(MouseEventKind::Up(LEFT), 2, 4);
    assert_eq!(room.moves(), [at("reveal", 2, 4)]);
}

#[test]
fn a_click_that_changes_nothing_is_sent_as_a_move_that_can_change_nothing() {
    let mut room = Fixture::of(ADA, alone(json!({})));
    room.click_cell(3, 0).click_cell_with(RIGHT, 2, 1).click_cell(1, 2);
    room.click_cell_with(MouseButton::Middle, 0, 6);
    let idle = [at("reveal", 3, 0), at("reveal", 2, 1), flag(1, 2, true), flag(0, 6, false)];
    assert_eq!(room.counted(), idle);

    room.on_cell(MouseEventKind::Down(RIGHT), 2, 3).click_cell(2, 3);
    let counted = room.on_cell(MouseEventKind::Up(RIGHT), 2, 3).counted();
    assert!(counted.is_empty(), "both buttons are one click, the chord");
    assert!(Fixture::of(ADA, json!({})).click_cell(1, 2).counted().is_empty(), "a shared flag");
}
