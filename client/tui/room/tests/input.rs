use super::*;

#[test]
fn keys_do_all_that_the_mouse_does() {
    let moves = [at("chord", 2, 3), at("reveal", 2, 5), flag(1, 5, true), flag(1, 2, false)];
    assert_eq!(Fixture::of(ADA, json!({})).press(" ll\rkfhhhf").moves(), moves);

    let mut room = Fixture::of(ADA, json!({}));
    for (button, row, col) in [(LEFT, 2, 3), (LEFT, 2, 5), (RIGHT, 1, 5), (RIGHT, 1, 2)] {
        room.click_cell_with(button, row, col);
    }
    assert_eq!(room.moves(), moves);
}

#[test]
fn a_press_on_a_cell_that_a_friend_just_opened_stays_a_reveal() {
    let mut room = Fixture::of(ADA, json!({}));
    room.press("k").hear(diff(json!({"cells": [[1, 3, "1"]]})));
    assert_eq!(room.wait(100).press(" ").moves(), [at("reveal", 1, 3)]);
    assert_eq!(room.wait(1000).press(" ").moves(), [at("chord", 1, 3)]);
}

#[test]
fn two_who_flag_one_cell_agree() {
    let mut room = Fixture::of(ADA, json!({}));
    room.press("k").hear(diff(json!({"cells": [[1, 3, "F"]]})));
    assert_eq!(room.wait(100).press("f").moves(), [flag(1, 3, true)]);
}

#[test]
fn a_press_that_overtakes_its_hint_opens_only_a_safe_one() {
    for (risk, moves) in [(0.0, vec![at("reveal", 0, 2)]), (0.2, vec![])] {
        let mut room = Fixture::of(ADA, json!({}));
        assert_eq!(room.press("ki ").hear(hint(risk)).moves(), moves);
    }
}

#[test]
fn a_chord_that_does_nothing_says_why() {
    let mut room = Fixture::of(ADA, json!({"board": ["EEEEEEE", "EEFEEEE", "EEE2EEE"]}));
    room.press(" ").hear(json!({"type": "ack"})).shows("when it touches 2 flags, and it touches 1");
}

#[test]
fn a_spectator_sends_no_move_and_no_cursor() {
    let mut room = Fixture::of(SPECTATOR, json!({}));
    assert!(room.press("l fi").sent(&["reveal", "flag", "hint", "cursor"]).is_empty());
    room.shows("You are watching");
}

#[test]
fn fast_motion_is_merged_and_its_end_is_sent() {
    let mut room = Fixture::of(ADA, json!({}));
    let mut sent = room.sent(&["cursor"]);
    for column in 10..=34 {
        sent.extend(room.mouse(MouseEventKind::Moved, column, 4).wait(2).sent(&["cursor"]));
    }
    assert!(
        room.with(|screen, scene| screen.next_change(scene)).unwrap()
            <= room.now + Duration::from_millis(50)
    );
    sent.extend(room.wait(50).sent(&["cursor"]));
    assert_eq!(sent, [at("cursor", 2, 3), at("cursor", 0, 6)]);
}

#[test]
fn a_still_screen_sets_no_timer() {
    let mut room = Fixture::of(ADA, json!({"status": "waiting"}));
    room.moves();
    assert_eq!(room.with(|screen, scene| screen.next_change(scene)), None);
}

#[test]
fn the_host_is_asked_before_abandoning_a_shared_game() {
    let mut room = Fixture::of(ADA, json!({}));
    assert!(room.press("n").shows("Abandon it?").press("\r").sent(&["new_game"]).is_empty());
    assert_eq!(room.press("ny").sent(&["new_game"]).len(), 1);
    assert_eq!(room.lose().press("n").sent(&["new_game"]).len(), 1);
}

#[test]
fn the_host_changes_the_settings_without_leaving() {
    let sent = Fixture::of(ADA, json!({})).lose().press("ojj\rjjj12\r").sent(&["new_game"]);
    assert_eq!([&sent[0]["settings"]["rows"], &sent[0]["settings"]["cols"]], [4, 12]);
    Fixture::of(2, json!({})).press("o").shows("up to the host");
}

#[test]
fn chat_that_is_typed_while_disconnected_is_kept() {
    let mut room = Fixture::of(ADA, json!({}));
    room.with(|screen, scene| screen.on_drop("gone".into(), Duration::from_secs(2), scene));
    assert!(room.press("tq f\r").shows("Reconnecting in 2 s").sent(&["chat"]).is_empty());
    room.hear(state(json!({}))).press("\r");
    assert_eq!(room.sent(&["chat"]), [json!({"type": "chat", "text": "q f"})]);
}

#[test]
fn the_host_picks_a_bots_level_and_a_bot_is_marked() {
    let mut room = Fixture::of(ADA, json!({}));
    assert_eq!(room.press("pb3").sent(&["add_bot"]), [json!({"type": "add_bot", "level": "hard"})]);
    room.hear(merged(player(3, "robin", 0), json!({"type": "player", "bot": true})));
    room.shows(" bot   0").press("p").shows("0 points, bot");
    assert!(!Fixture::of(2, json!({})).press("p").picture().contains("Add a bot"));
}
