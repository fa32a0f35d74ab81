use MouseEventKind::{Down, Drag, Moved, Up};

use super::*;

#[test]
fn the_release_acts_on_the_cell_under_the_pointer_and_off_the_board_on_none() {
    let mut room = Fixture::of(ADA, json!({}));
    assert!(room.on_cell(Down(LEFT), 0, 6).on_cell(Drag(LEFT), 0, 5).moves().is_empty());
    assert_eq!(room.on_cell(Up(LEFT), 0, 4).moves(), [at("reveal", 0, 4)]);
    assert!(room.on_cell(Down(LEFT), 0, 6).mouse(Up(LEFT), 0, 0).moves().is_empty());
    assert_eq!(room.mouse(Down(LEFT), 0, 0).on_cell(Up(LEFT), 3, 6).moves(), [at("reveal", 3, 6)]);
}

#[test]
fn the_right_button_flags_on_the_press() {
    let mut room = Fixture::of(ADA, json!({}));
    assert_eq!(room.on_cell(Down(RIGHT), 0, 6).moves(), [flag(0, 6, true)]);
    assert!(room.on_cell(Drag(RIGHT), 0, 5).on_cell(Up(RIGHT), 0, 5).moves().is_empty());
}

#[test]
fn with_both_buttons_the_first_release_chords_and_the_other_does_nothing() {
    for [first, second] in [[LEFT, RIGHT], [RIGHT, LEFT]] {
        for [early, late] in [[first, second], [second, first]] {
            let mut room = Fixture::of(ADA, json!({}));
            room.mouse(Down(first), 0, 0).on_cell(Down(second), 0, 6);
            assert_eq!(room.on_cell(Up(early), 2, 3).moves(), [at("chord", 2, 3)]);
            assert!(room.on_cell(Drag(late), 0, 5).on_cell(Up(late), 0, 5).moves().is_empty());
        }
    }
}

#[test]
fn a_right_button_that_stays_down_after_its_flag_makes_the_next_click_a_chord() {
    let mut room = Fixture::of(ADA, json!({"board": ["B1EEEEE", "B1EEEEE", "B111EEE"]}));
    room.on_cell(Down(RIGHT), 1, 2).on_cell(Down(LEFT), 1, 3).on_cell(Up(LEFT), 2, 3);
    assert_eq!(room.moves(), [flag(1, 2, true), at("chord", 2, 3)]);
}

#[test]
fn a_release_that_was_lost_or_misnamed_leaves_no_button_down() {
    for end in [Moved, Up(LEFT)] {
        let mut room = Fixture::of(ADA, json!({}));
        room.on_cell(Down(RIGHT), 0, 6).on_cell(end, 0, 6).click_cell(3, 6);
        assert_eq!(room.moves(), [flag(0, 6, true), at("reveal", 3, 6)]);
    }
}
