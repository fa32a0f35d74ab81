use std::collections::HashSet;

use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::*;

#[test]
fn a_coop_game_with_a_hint() {
    let chat = json!([{"line": 1, "by": 2, "name": "bob", "text": "I take the right"}]);
    let mut room = Fixture::of(ADA, json!({"cursors": [[2, 1, 5]], "spectators": 3, "chat": chat}));
    room.hear(json!({"type": "hint", "row": 0, "col": 2, "risk": 0, "exact": true, "because": "The 1 has its mine."}));
    insta::assert_snapshot!(room.picture());
}

#[test]
fn a_loss_names_who_and_where_and_outlasts_a_quick_rematch() {
    let mut room = Fixture::of(ADA, json!({}));
    insta::assert_snapshot!("loss", room.lose().picture());
    room.hear(state(json!({"game": 2, "status": "waiting", "board": [], "revealed": 0})));
    room.shows("Last game: Game lost: bob hit a mine at row 0, column 6.");
    insta::assert_snapshot!("results", room.press("e").picture());
}

#[test]
fn the_lobby_tells_each_what_to_do() {
    let lobby = json!({"settings": {"mode": "versus"}, "status": "waiting", "board": []});
    Fixture::of(ADA, lobby.clone()).shows("Press s to start");
    Fixture::of(2, lobby).shows("Waiting for ada to start.");
}

#[test]
fn versus_ranks_tints_and_counts_a_freeze_down() {
    let owners = json!([[2, 0, 2, 1], [3, 0, 4, 2]]);
    let mut room =
        Fixture::of(ADA, json!({"settings": {"mode": "versus"}, "lives": null, "owners": owners}));
    room.hear(diff(json!({"score": 8, "lives": null, "frozen": [[ADA, 3000]]})));
    insta::assert_snapshot!(room.press("z").wait(1000).picture());
    let screen = room.painted(80, 20, Theme::Rich);
    let blanks = screen.buffer().content.iter().filter(|cell| cell.symbol() == "·");
    let grounds: HashSet<Color> = blanks.map(|cell| cell.bg).collect();
    assert_eq!(grounds.len(), 3, "ada's, bob's and nobody's");
    assert!(!room.wait(2000).picture().contains("Frozen"));
}

#[test]
fn versus_ends_with_the_largest_plus_on_the_board() {
    let changes =
        json!({"settings": {"mode": "versus"}, "status": "won", "board": vec!["BBBBBBB"; 4]});
    let mut room = Fixture::of(ADA, changes);
    let bob = json!({"id": 2, "name": "bob", "score": 11, "moves": 1, "mines_hit": 0, "hints": 0,
                     "plus": {"order": 2, "row": 1, "col": 5}});
    room.hear(json!({"type": "summary", "game": 1, "status": "won", "seconds": 4, "players": [bob], "winners": [2], "hits": []}));
    room.press("z").shows("bob wins!").shows("· · · · + + +");
    assert_eq!(room.picture().matches('+').count(), 5);
}

#[test]
fn flags_shows_whose_turn_it_is() {
    let mut room =
        Fixture::of(ADA, json!({"settings": {"mode": "flags"}, "turn": 2, "turn_ms": 30000}));
    room.wait(5000).shows("bob's turn  25 s").shows("> bob");
    room.hear(diff(json!({"turn": ADA, "turn_ms": 30000}))).shows("Your turn");
}

#[test]
fn the_keys_and_the_invitation_fit_a_standard_terminal() {
    for (name, key) in [("keys", "?"), ("invitation", "c")] {
        let mut room = Fixture::of(ADA, json!({}));
        insta::assert_snapshot!(name, room.press(key).painted(80, 24, Theme::Rich));
    }
}

#[test]
fn in_every_theme_cells_differ_by_a_glyph_of_one_column() {
    for theme in [Theme::Rich, Theme::Basic, Theme::Mono] {
        let board = ["EB8FXMW", "EEEEEEE", "EEEEEEE", "EEEEEEE"];
        let mut room = Fixture::of(ADA, json!({"board": board, "cursors": [[2, 2, 0]]}));
        let picture = room.press("z").painted(80, 20, theme).to_string();
        let row =
            picture.lines().find(|line| line.contains(" 8 ")).unwrap().split('│').nth(1).unwrap();
        let glyphs: HashSet<&str> = row.split_whitespace().collect();
        // U+FE0F asks for the emoji form, which only a character that has one takes up.
        let is_plain = |glyph: &&str| format!("{glyph}\u{fe0f}").width() == 1;
        assert!(
            glyphs.len() == 7 && glyphs.iter().filter(|glyph| !glyph.is_ascii()).all(is_plain),
            "{row}"
        );
        assert!(picture.contains("(■)■ ■[■]"), "{picture}");
    }
}

#[test]
fn wide_names_and_long_chat_leave_the_board_alone() {
    let board_of = |room: &mut Fixture| {
        let screen = room.painted(80, 20, Theme::Rich);
        let left = screen.buffer().content.chunks(80).flat_map(|row| &row[..37]);
        left.cloned().collect::<Vec<_>>()
    };
    let name = "雪だるま👩‍👩‍👧e\u{301}".repeat(4);
    let mut room =
        Fixture::of(ADA, json!({"players": [player(ADA, "ada", 3), player(2, &name, 17)]}));
    room.hear(json!({"type": "chat", "line": 1, "by": 2, "name": name, "text": "雪".repeat(500)}));
    assert_eq!(board_of(&mut room), board_of(&mut Fixture::of(ADA, json!({}))));
    room.shows("…").shows(" 17");
}

#[test]
fn a_run_of_hints_takes_one_line() {
    let mut room = Fixture::of(ADA, json!({}));
    for _ in 0..3 {
        room.hear(json!({"type": "hinted", "by": 2}));
    }
    assert_eq!(room.shows("bob took 3 hints").picture().matches("took").count(), 1);
}

#[test]
fn every_screen_is_drawn_in_any_window() {
    for keys in ["", "?", "c", "e", "g", "o", "p", "q", "tsome words"] {
        let mut room = Fixture::of(ADA, json!({"cursors": [[2, 0, 6]]}));
        let before = room.lose().press(keys).picture();
        for width in [0, 1, 2, 3, 4, 5, 8, 20, 61, 300] {
            for height in [0, 1, 2, 3, 4, 5, 7, 14, 70] {
                room.painted(width, height, Theme::Rich);
            }
        }
        assert_eq!(room.picture(), before, "{keys}");
    }
}
