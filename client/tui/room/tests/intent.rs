use crossterm::event::KeyEvent;

use super::*;

const HARMFUL: [&str; 5] = ["reveal", "chord", "flag", "new_game", "kick"];

impl Fixture {
    /// The column and row of the screen where `text` begins.
    fn find(&mut self, text: &str) -> (u16, u16) {
        let picture = self.picture();
        let found = (0..)
            .zip(picture.lines())
            .find_map(|(row, line)| Some((line[1..line.find(text)?].chars().count() as u16, row)));
        found.unwrap()
    }
}

#[test]
fn shortcuts_work_with_caps_lock_and_a_russian_layout() {
    for keys in ["KF", "ла", "ЛА"] {
        assert_eq!(Fixture::of(ADA, json!({})).press(keys).moves(), [flag(1, 3, true)], "{keys}");
    }
    Fixture::of(ADA, json!({})).press("Tй").shows("Say: й");
    assert_eq!(Fixture::of(ADA, json!({})).press("NY").sent(&["new_game"]).len(), 1);
    Fixture::of(ADA, json!({})).press("φ").shows("switch your keyboard's layout");
}

#[test]
fn control_and_a_left_click_flag() {
    let (kind, modifiers) = (MouseEventKind::Down(LEFT), KeyModifiers::CONTROL);
    let click = Input::Mouse(MouseEvent { kind, column: 26, row: 6, modifiers });
    assert_eq!(Fixture::of(ADA, json!({})).input(&click).moves(), [flag(1, 4, true)]);
}

#[test]
fn a_double_click_or_a_double_press_on_a_hidden_cell_does_not_chord() {
    let opened = diff(json!({"by": ADA, "cells": [[1, 3, "1"]]}));
    let mut room = Fixture::of(ADA, json!({}));
    room.click_cell(1, 3).hear(opened.clone()).wait(150).click_cell(1, 3);
    assert_eq!(room.moves(), [at("reveal", 1, 3)]);
    assert_eq!(room.wait(500).click_cell(1, 3).moves(), [at("chord", 1, 3)]);

    let mut room = Fixture::of(ADA, json!({}));
    assert!(room.press("k ").hear(opened).wait(150).press(" ").sent(&["chord"]).is_empty());
}

#[test]
fn the_second_press_on_a_dialog_does_not_reach_what_was_under_it() {
    let mut room = Fixture::of(ADA, json!({}));
    assert!(room.press("n\r\r").sent(&HARMFUL).is_empty());
    let (column, row) = room.wait(500).press("n").find("No ");
    assert!(room.click(column + 3, row).wait(150).click(column + 3, row).moves().is_empty());

    // The dialog was on the screen before the room.
    assert!(Fixture::of(ADA, json!({})).press("\r").moves().is_empty());
    let mut room = Fixture::of(ADA, json!({}));
    assert!(room.mouse(MouseEventKind::Up(LEFT), 26, 6).click_cell(1, 4).moves().is_empty());
}

#[test]
fn typing_on_after_a_line_of_chat_stays_in_the_chat() {
    let mut room = Fixture::of(ADA, json!({}));
    assert!(room.press("thi\rin a sec, anyone?").sent(&HARMFUL).is_empty());
    room.shows("Say: in a sec, anyone?").press("\r").input(&key(KeyCode::Up));
    assert_eq!(room.press("f").moves(), [flag(1, 3, true)]);
}

#[test]
fn words_that_are_typed_at_the_board_do_no_harm() {
    for words in ["anyone? ", "any idea\r", "wait for me\r"] {
        let mut room = Fixture::of(ADA, json!({}));
        for letter in words.chars() {
            room.wait(150).press(&letter.to_string());
        }
        assert!(room.sent(&HARMFUL).is_empty(), "{words}");
    }
}

#[test]
fn a_press_that_was_meant_for_the_last_board_misses_a_friends_rematch() {
    let rematch = state(json!({"game": 2, "status": "waiting", "board": []}));
    let mut room = Fixture::of(ADA, json!({}));
    room.lose().hear(rematch.clone()).wait(100);
    assert!(room.press(" n").click_cell(0, 0).sent(&HARMFUL).is_empty());
    assert_eq!(room.wait(500).press(" ").moves().len(), 1);

    let mut room = Fixture::of(ADA, json!({}));
    assert_eq!(room.lose().press("n").hear(rematch).press(" ").moves().len(), 1);
}

#[test]
fn a_click_on_a_board_that_is_moving_makes_no_move() {
    let size = json!({"settings": {"rows": 99, "cols": 99}, "board": [], "cursors": [[2, 9, 9]],
                      "view": {"rows": 99, "cols": 99}});
    let mut room = Fixture::of(ADA, size);
    assert!(room.mouse(MouseEventKind::ScrollDown, 20, 8).click(20, 8).moves().is_empty());
    assert_eq!(room.wait(500).click(20, 8).moves().len(), 1);
    assert!(room.press("\t").wait(500).click(22, 8).moves().is_empty(), "while following");
}

#[test]
fn no_message_moves_the_board() {
    let mut room = Fixture::of(ADA, json!({}));
    let placement = room.screen.board.placement();
    for message in [
        merged(hint(0.2), json!({"because": "So it is. ".repeat(30)})),
        json!({"type": "chat", "line": 1, "by": 2, "name": "bob", "text": "a ".repeat(250)}),
        merged(player(3, "cy", 0), json!({"type": "player"})),
    ] {
        room.hear(message).picture();
        assert!(room.screen.board.placement() == placement);
    }
}

#[test]
fn a_late_hint_leaves_the_cursor_where_the_user_has_put_it() {
    let mut room = Fixture::of(ADA, json!({}));
    assert_eq!(room.press("il").hear(hint(0.0)).press(" ").moves(), [at("reveal", 2, 4)]);
}

#[test]
fn a_guess_is_not_opened_before_it_can_have_been_read() {
    let mut room = Fixture::of(ADA, json!({}));
    assert!(room.press("i").hear(hint(0.2)).wait(50).press(" ").moves().is_empty());
    assert_eq!(room.wait(500).press(" ").moves(), [at("reveal", 0, 2)]);
}

#[test]
fn a_game_in_play_is_asked_about_even_alone_and_no_other_is_abandoned() {
    let mut room = Fixture::of(ADA, json!({"players": [player(ADA, "ada", 3)]}));
    assert!(room.press("n").shows("Abandon it?").sent(&["new_game"]).is_empty());
    room.hear(state(json!({"game": 2}))).wait(1000).press("y").shows("Another game has begun");
    assert!(room.sent(&["new_game"]).is_empty());
}

#[test]
fn settings_that_were_opened_after_a_game_do_not_end_the_next_unasked() {
    let mut room = Fixture::of(ADA, json!({}));
    room.lose().press("o").hear(state(json!({"game": 2}))).wait(1000).press("\r");
    assert!(room.shows("Game 2 is not over").sent(&["new_game"]).is_empty());
    assert_eq!(room.press("y").sent(&["new_game"])[0]["settings"]["cols"], 7);
}

#[test]
fn a_shifted_letter_still_strides() {
    let mut room = Fixture::of(ADA, json!({}));
    room.input(&Input::Key(KeyEvent::new(KeyCode::Char('L'), KeyModifiers::SHIFT)));
    assert_eq!(room.press(" ").moves(), [at("reveal", 2, 6)]);
}

#[test]
fn a_known_cell_looks_like_any_other_until_its_click_and_a_refusal_takes_it_back() {
    let mut room = Fixture::of(ADA, json!({}));
    let before = room.picture();
    room.hear(json!({"type": "ahead", "cells": [[0, 4, "7"]]}));
    assert_eq!(room.picture(), before);
    room.click_cell(0, 4).shows("[7]").click_cell(3, 6).shows("[□]");
    room.hear(json!({"type": "error", "code": "rate_limited", "message": "slow down", "id": 1}));
    room.click_cell_with(RIGHT, 0, 4).shows("[⚑]").shows("⚑ 0");
}
