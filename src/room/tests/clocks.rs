//! What happens by itself as time passes.

use std::net::IpAddr;

use serde_json::json;

use super::stage::{Stage, Visitor};
use crate::{
    game::PlayerId,
    protocol::{Role, ServerMessage},
};

fn flags_game() -> (Stage, [Visitor; 2]) {
    let mut stage = Stage::new(json!({"mode": "flags"}));
    let players = [stage.seat(), stage.seat()];
    stage.send(players[0].ticket, json!({"type": "start"}));
    (stage, players)
}

fn turn(visitor: &Visitor) -> Option<PlayerId> {
    visitor.guest.seen().state.as_ref().unwrap().turn
}

#[test]
fn a_turn_passes_after_30_seconds_with_an_empty_diff() {
    let (mut stage, [ada, bob]) = flags_game();
    stage.wait(29_999);
    assert_eq!(turn(&bob), Some(ada.ticket.id));
    stage.wait(1);
    let Some(ServerMessage::Diff(diff)) = bob.guest.seen().messages.pop() else { panic!() };
    assert_eq!((diff.seq, diff.by, diff.turn), (2, None, Some(bob.ticket.id)));
    assert!(diff.cells.is_empty());
}

#[test]
fn a_player_who_leaves_loses_the_turn_after_a_moment_of_grace() {
    let (mut stage, [ada, bob]) = flags_game();
    stage.room.leave(ada.ticket, stage.now);
    stage.wait(2_999);
    assert_eq!(turn(&bob), Some(ada.ticket.id));
    stage.wait(1);
    assert_eq!(turn(&bob), Some(bob.ticket.id));
}

#[test]
fn with_nobody_connected_a_game_of_flags_waits() {
    let (mut stage, players) = flags_game();
    players.iter().for_each(|player| stage.room.leave(player.ticket, stage.now));
    stage.wait(600_000);
    assert_eq!((stage.room.table.seq, stage.room.deadline()), (1, None));
}

#[test]
fn a_freeze_ends_on_time() {
    let mut stage = Stage::new(json!({"lives": 2, "freeze_s": 3, "layout": [[0, 0]]}));
    let ada = stage.seat();
    stage.send(ada.ticket, json!({"type": "reveal", "row": 0, "col": 0}));
    for (wait, seq) in [(2_999, 1), (1, 2)] {
        stage.wait(wait);
        stage.send(ada.ticket, json!({"type": "reveal", "row": 1, "col": 1}));
        assert_eq!(stage.room.table.seq, seq);
    }
}

#[test]
fn a_kick_keeps_an_address_out_for_ten_minutes() {
    let mut stage = Stage::new(json!({}));
    let (ada, address) = (stage.seat(), Some(IpAddr::from([192, 0, 2, 1])));
    let bob = stage.join(Role::Player, None, address).ok().unwrap();
    stage.send(ada.ticket, json!({"type": "kick", "player": bob.ticket.id}));
    stage.wait(599_999);
    assert!(stage.join(Role::Player, None, address).is_err());
    stage.wait(1);
    assert!(stage.join(Role::Player, None, address).is_ok());
}

#[test]
fn a_spectator_is_never_100_ms_behind_and_cursors_come_ten_a_second() {
    let mut stage = Stage::new(json!({"rows": 1, "cols": 200}));
    let ada = stage.seat();
    let eve = stage.join(Role::Spectator, None, None).ok().unwrap();
    for col in 0..200_u64 {
        stage.send(ada.ticket, json!({"type": "flag", "row": 0, "col": col, "on": true}));
        stage.send(ada.ticket, json!({"type": "cursor", "row": 0, "col": col}));
        stage.wait(5);
        assert!(eve.guest.seen().state.as_ref().unwrap().seq + 100 / 5 > col + 1);
    }
    let seen = ada.guest.seen();
    let cursors = seen.messages.iter().filter(|m| matches!(m, ServerMessage::Cursors { .. }));
    assert!((9..=11).contains(&cursors.count()));
}
