//! Going from one game to the next.

use cosweep::game::Settings;

use super::*;

fn next_game(changes: Value) -> Value {
    let fresh = json!({"game": 2, "status": "waiting", "board": vec!["EEEEEEE"; 4]});
    state(merged(fresh, changes))
}

#[test]
fn alone_f2_deals_at_once_and_the_next_click_plays_the_new_board() {
    let mut room = Fixture::of(ADA, alone(json!({})));
    assert_eq!(room.input(&key(KeyCode::F(2))).sent(&["new_game"]).len(), 1);
    assert!(room.click_cell(2, 3).moves().is_empty(), "it would name the old game");
    room.hear(next_game(alone(json!({})))).click_cell(0, 0);
    assert_eq!(room.moves(), [at("reveal", 2, 3), at("reveal", 0, 0)]);
}

#[test]
fn f2_asks_first_in_company_and_on_the_daily_board() {
    let daily = json!({"settings": {"daily": true}});
    let counting = merged(daily.clone(), json!({"status": "waiting", "countdown_ms": 2000}));
    for changes in [json!({}), alone(daily), alone(counting)] {
        let mut room = Fixture::of(ADA, changes);
        assert!(
            room.input(&key(KeyCode::F(2))).shows("Abandon it?").sent(&["new_game"]).is_empty()
        );
    }
}

#[test]
fn a_board_is_live_as_its_countdown_ends_but_not_as_a_friends_pause_does() {
    let mut room = Fixture::of(ADA, json!({"status": "waiting", "countdown_ms": 3000}));
    assert_eq!(room.wait(3000).hear(state(json!({}))).click_cell(0, 4).moves().len(), 1);
    let mut room = Fixture::of(ADA, json!({"paused": true}));
    assert!(room.wait(3000).hear(state(json!({}))).click_cell(0, 4).moves().is_empty());
}

#[test]
fn a_board_is_tried_again_for_one_game() {
    let mut room = Fixture::of(ADA, json!({"status": "lost", "settings": {"no_guess": true}}));
    let layout: Settings =
        serde_json::from_value(json!({"rows": 4, "cols": 7, "layout": [[1, 2], [0, 6]]})).unwrap();
    room.with(|screen, scene| screen.propose_new_game(Some(layout.into()), scene));
    assert_eq!(room.sent(&["new_game"])[0]["settings"]["layout"][0], json!([1, 2]));
    room.hear(next_game(json!({"status": "won", "settings": {"custom": true}})));
    let settings = &room.press("n").sent(&["new_game"])[0]["settings"];
    assert_eq!([&settings["no_guess"], &settings["layout"]], [&json!(true), &Value::Null]);
}
