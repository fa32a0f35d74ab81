//! Nobody who is idle or gone keeps the others waiting.

use serde_json::{Value, json};

use super::harness::{Harness, Visitor};
use crate::{game::Status, protocol::ServerMessage};

fn race() -> Value {
    json!({"mode": "race", "rows": 4, "cols": 5, "layout": [[1, 2]], "countdown_s": 0, "overtime_s": 600})
}

fn ready(room: &mut Harness, who: &Visitor) {
    room.send(who.member, json!({"type": "ready", "on": true}));
}

fn reveal(room: &mut Harness, who: &Visitor, row: u32, col: u32) {
    room.send(who.member, json!({"type": "reveal", "row": row, "col": col}));
}

#[test]
fn an_idle_racer_holds_a_permanent_room_for_30_seconds() {
    let mut room = Harness::permanent(race());
    let idler = room.seat();
    ready(&mut room, &idler);
    let others = [room.seat(), room.seat(), room.seat()];
    others.iter().for_each(|one| ready(&mut room, one));
    room.wait(29_999);
    assert_eq!((idler.state().game, idler.state().status), (1, Status::Playing));
    room.wait(1_000);
    let state = others[0].state();
    assert_eq!((state.game, state.status, state.racers.len()), (2, Status::Playing, 4));
}

#[test]
fn a_racer_whom_nobody_waits_for_may_think() {
    let mut room = Harness::permanent(race());
    let ada = room.seat();
    ready(&mut room, &ada);
    room.wait(3_600_000);
    assert_eq!((ada.state().game, ada.state().status), (1, Status::Playing));
}

#[test]
fn one_who_is_ready_starts_when_the_other_leaves_or_after_15_seconds() {
    for other_leaves in [true, false] {
        let mut room = Harness::permanent(race());
        let (ada, bob) = (room.seat(), room.seat());
        ready(&mut room, &ada);
        room.wait(14_000);
        assert_eq!(ada.state().status, Status::Waiting);
        if other_leaves {
            room.leave(bob.member)
        } else {
            room.wait(1_000)
        }
        assert_eq!(ada.state().status, Status::Playing);
    }
}

#[test]
fn a_race_ends_15_seconds_after_its_last_racer_has_gone() {
    let mut room = Harness::new(race());
    let (ada, bob) = (room.seat(), room.seat());
    room.send(ada.member, json!({"type": "start"}));
    reveal(&mut room, &ada, 3, 0);
    reveal(&mut room, &ada, 0, 2);
    room.leave(bob.member);
    let has_result =
        || ada.client.seen().messages.iter().any(|it| matches!(it, ServerMessage::Summary(_)));
    for (wait, has_ended) in [(14_999, false), (1, true)] {
        room.wait(wait);
        assert_eq!(has_result(), has_ended);
    }
}

#[test]
fn a_bot_that_has_not_connected_yet_is_in_the_game() {
    let mut room = Harness::new(json!({"mode": "flags"}));
    let ada = room.seat();
    room.send(ada.member, json!({"type": "add_bot", "level": "easy"}));
    room.send(ada.member, json!({"type": "start"}));
    assert_eq!((ada.state().status, ada.state().players[1].benched), (Status::Playing, false));
}

#[test]
fn a_ranked_game_outlasts_a_break_of_10_seconds_with_its_clock_running() {
    for (away_ms, is_ranked) in [(9_999, true), (10_001, false)] {
        let mut room = Harness::new(json!({"preset": "expert"}));
        let ada = room.seat_with_profile(None);
        reveal(&mut room, &ada, 8, 15);
        room.leave(ada.member);
        room.wait(away_ms);
        let token = ada.client.seen().token.clone();
        let back = room.seat_with_profile(token);
        let was_told =
            back.client.seen().messages.iter().any(|it| matches!(it, ServerMessage::Notice(_)));
        assert_eq!((back.state().ranked, was_told), (is_ranked, !is_ranked));
        assert!(back.state().elapsed_ms == away_ms || !is_ranked);
    }
}
