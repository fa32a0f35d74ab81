//! What happens by itself as time passes.

use std::net::IpAddr;

use serde_json::json;

use super::harness::{Harness, Visitor};
use crate::{
    game::PlayerId,
    protocol::{Role, ServerMessage, State},
};

fn flags_game() -> (Harness, [Visitor; 2]) {
    let mut room = Harness::new(json!({"mode": "flags"}));
    let players = [room.seat(), room.seat()];
    room.send(players[0].member, json!({"type": "start"}));
    (room, players)
}

fn turn(visitor: &Visitor) -> Option<PlayerId> {
    visitor.client.seen().state.as_ref().unwrap().turn
}

#[test]
fn a_turn_passes_after_30_seconds_with_an_empty_diff() {
    let (mut room, [ada, bob]) = flags_game();
    room.wait(29_999);
    assert_eq!(turn(&bob), Some(ada.member.id));
    room.wait(1);
    let Some(ServerMessage::Diff(diff)) = bob.client.seen().messages.pop() else { panic!() };
    assert_eq!((diff.seq, diff.by, diff.turn), (2, None, Some(bob.member.id)));
    assert!(diff.cells.is_empty());
}

#[test]
fn a_player_who_leaves_loses_the_turn_after_a_moment_of_grace() {
    let (mut room, [ada, bob]) = flags_game();
    room.leave(ada.member);
    room.wait(2_999);
    assert_eq!(turn(&bob), Some(ada.member.id));
    room.wait(1);
    assert_eq!(turn(&bob), Some(bob.member.id));
}

#[test]
fn with_nobody_connected_a_game_of_flags_waits() {
    let (mut room, players) = flags_game();
    players.iter().for_each(|player| room.leave(player.member));
    room.wait(600_000);
    assert_eq!((room.seq(), room.deadline()), (1, None));
}

#[test]
fn a_freeze_ends_on_time() {
    let mut room = Harness::new(json!({"lives": 2, "freeze_s": 3, "layout": [[0, 0]]}));
    let ada = room.seat();
    room.send(ada.member, json!({"type": "reveal", "row": 0, "col": 0}));
    for (wait, seq) in [(2_999, 1), (1, 2)] {
        room.wait(wait);
        room.send(ada.member, json!({"type": "reveal", "row": 1, "col": 1}));
        assert_eq!(room.seq(), seq);
    }
}

#[test]
fn a_kick_keeps_an_address_out_for_ten_minutes() {
    let mut room = Harness::new(json!({}));
    let (ada, address) = (room.seat(), Some(IpAddr::from([192, 0, 2, 1])));
    let bob = room.join(Role::Player, None, address).ok().unwrap();
    room.send(ada.member, json!({"type": "kick", "player": bob.member.id}));
    room.wait(599_999);
    assert!(room.join(Role::Player, None, address).is_err());
    room.wait(1);
    assert!(room.join(Role::Player, None, address).is_ok());
}

#[test]
fn a_spectator_is_never_100_ms_behind_and_cursors_come_ten_a_second() {
    let mut room = Harness::new(json!({"rows": 1, "cols": 200}));
    let ada = room.seat();
    let eve = room.join(Role::Spectator, None, None).ok().unwrap();
    for col in 0..200_u64 {
        room.send(ada.member, json!({"type": "flag", "row": 0, "col": col, "on": true}));
        room.send(ada.member, json!({"type": "cursor", "row": 0, "col": col}));
        room.wait(5);
        assert!(eve.client.seen().state.as_ref().unwrap().seq + 100 / 5 > col + 1);
    }
    let seen = ada.client.seen();
    let cursors = seen.messages.iter().filter(|m| matches!(m, ServerMessage::Cursors { .. }));
    assert!((9..=11).contains(&cursors.count()));
}

#[test]
fn the_others_hear_when_the_turns_clock_changes_without_a_move() {
    let (mut room, [ada, bob]) = flags_game();
    room.leave(ada.member);
    let Some(ServerMessage::Turn(turn)) = bob.client.seen().messages.pop() else { panic!() };
    assert_eq!((turn.turn, turn.turn_ms), (ada.member.id, Some(3_000)));
}

#[test]
fn a_contest_can_be_abandoned_once_its_players_have_been_gone_for_a_minute() {
    let (mut room, players) = flags_game();
    room.wait(120_000);
    let newcomer = room.seat();
    players.iter().for_each(|player| room.leave(player.member));
    for (wait, game) in [(59_999, 1), (1, 2)] {
        room.wait(wait);
        room.send(newcomer.member, json!({"type": "new_game"}));
        assert_eq!(newcomer.client.seen().state.as_ref().unwrap().game, game);
    }
}

#[test]
fn a_permanent_room_replaces_a_contest_that_has_been_deserted_for_three_turns() {
    let mut room = Harness::permanent(json!({"mode": "flags"}));
    let players = [room.seat(), room.seat()];
    players.iter().for_each(|one| room.send(one.member, json!({"type": "ready", "on": true})));
    let newcomer = room.seat();
    players.iter().for_each(|player| room.leave(player.member));
    for (wait, game) in [(89_999, 1), (1, 2)] {
        room.wait(wait);
        assert_eq!(newcomer.state().game, game);
    }
}

#[test]
fn a_permanent_world_goes_on_though_nobody_plays() {
    let mut room = Harness::permanent(json!({"preset": "world"}));
    let ada = room.seat();
    room.send(ada.member, json!({"type": "reveal", "row": 0, "col": 0}));
    room.send(ada.member, json!({"type": "sit_out"}));
    room.wait(600_000);
    assert_eq!(ada.state().game, 1);
}

#[test]
fn someone_removed_while_away_is_kept_out_for_ten_minutes_from_when_they_are_told() {
    let mut room = Harness::new(json!({}));
    let (ada, bob) = (room.seat(), room.seat());
    let token = bob.client.seen().token.clone();
    room.leave(bob.member);
    room.send(ada.member, json!({"type": "kick", "player": bob.member.id}));
    for (wait, is_let_in) in [(86_400_000, false), (599_999, false), (1, true)] {
        room.wait(wait);
        assert_eq!(room.join(Role::Player, token.clone(), None).is_ok(), is_let_in);
    }
}

#[test]
fn a_racers_freeze_doubles_up_to_a_minute() {
    let mines: Vec<_> = (0..6).map(|col| [0, col]).collect();
    let mut room = Harness::new(json!({"mode": "race", "layout": mines, "countdown_s": 0}));
    let ada = room.seat();
    room.send(ada.member, json!({"type": "start"}));
    for (col, seconds) in [5, 10, 20, 40, 60, 60].into_iter().enumerate() {
        room.send(ada.member, json!({"type": "reveal", "row": 0, "col": col}));
        let diff =
            |message| if let ServerMessage::Diff(diff) = message { Some(diff) } else { None };
        let diff = ada.client.seen().messages.drain(..).find_map(diff).unwrap();
        assert_eq!(diff.frozen, [(ada.member.id, seconds * 1000)]);
        room.wait(seconds * 1000);
    }
}

#[test]
fn a_pause_stops_the_countdown_the_game_a_freeze_the_overtime_and_a_turn() {
    let clocks = |room: &mut Harness, player: &Visitor| {
        room.send(player.member, json!({"type": "sync"}));
        let State { countdown_ms, elapsed_ms, frozen, overtime_ms, turn_ms, .. } = player.state();
        json!([countdown_ms, elapsed_ms, frozen, overtime_ms, turn_ms])
    };
    let after_a_pause = |room: &mut Harness, host: &Visitor| {
        room.wait(1_000);
        room.send(host.member, json!({"type": "pause", "on": true}));
        room.wait(600_000);
        room.send(host.member, json!({"type": "pause", "on": false}));
        clocks(room, host)
    };
    let mut room = Harness::new(json!({"mode": "race", "layout": [[0, 0]]}));
    let (ada, bob) = (room.seat(), room.seat());
    room.send(ada.member, json!({"type": "start"}));
    assert_eq!(after_a_pause(&mut room, &ada), json!([2_000, 0, [], null, null]));
    room.wait(2_000);
    room.send(ada.member, json!({"type": "reveal", "row": 0, "col": 0}));
    room.send(bob.member, json!({"type": "reveal", "row": 9, "col": 9}));
    assert_eq!(after_a_pause(&mut room, &ada), json!([null, 1_000, [[1, 4_000]], 59_000, null]));

    let (mut room, [ada, _]) = flags_game();
    assert_eq!(after_a_pause(&mut room, &ada), json!([null, 1_000, [], null, 29_000]));
}

#[test]
fn a_solo_games_clock_stands_while_its_player_is_away() {
    let mut room = Harness::new(json!({"layout": [[0, 0]]}));
    let ada = room.seat();
    room.send(ada.member, json!({"type": "reveal", "row": 1, "col": 1}));
    room.wait(7_000);
    room.leave(ada.member);
    room.wait(600_000);
    let token = ada.client.seen().token.clone();
    let state = room.join(Role::Player, token, None).ok().unwrap().state();
    assert_eq!((state.elapsed_ms, state.paused), (7_000, false));
}

#[test]
fn two_missed_turns_make_a_player_sit_out_until_they_take_their_seat() {
    let (mut room, [ada, bob]) = flags_game();
    let sits_out = || bob.state().players[0].sitting_out;
    room.wait(89_999);
    assert!(!sits_out());
    room.wait(1);
    assert!(sits_out());
    room.send(ada.member, json!({"type": "take_seat"}));
    room.wait(30_000);
    assert_eq!((sits_out(), turn(&bob)), (false, Some(ada.member.id)));
}
