//! Watching a race, from a seat in it or from none.

use super::{races::race, *};

/// Racers from ada on, each behind the one before, but for `leader`.
fn racers(count: u64, leader: u64) -> Value {
    let racer = |id: u64| {
        let place = if id == leader { 1 } else { id + u64::from(id < leader) };
        let progress = (90 - 2 * place) as f64 / 100.0;
        json!({"id": id, "progress": progress, "place": place, "mines_hit": 0, "out": false})
    };
    (1..=count).map(racer).collect()
}

/// An intermediate race, in which each has opened the row of their id.
fn field(count: u64, own_boards: bool) -> Value {
    let names = (1..=count).map(|id| player(id, &format!("p{id}"), 0));
    let board = |id| json!({"id": id, "cells": [[id % 16, 0, "BB1FB2X"]]});
    race(json!({
        "settings": {"rows": 16, "cols": 16, "mines": 40, "own_boards": own_boards},
        "view": {"rows": 16, "cols": 16}, "board": [], "players": names.collect::<Value>(),
        "racers": racers(count, 1),
        "boards": (1..=count).filter(|_| own_boards).map(board).collect::<Value>(),
        "cursors": if own_boards { json!([[2, 9, 9]]) } else { json!([]) },
    }))
}

const EVE: u64 = 99;

fn screen(room: &mut Fixture) -> String {
    room.painted(80, 24, Theme::Mono).to_string()
}

#[test]
fn a_watcher_sees_as_many_boards_as_fit() {
    let two = screen(&mut Fixture::of(EVE, field(2, true)));
    assert_eq!(two.matches("· · 1 ⚑ · 2 X").count(), 2, "{two}");
    insta::assert_snapshot!(screen(&mut Fixture::of(EVE, field(40, true))));
}

#[test]
fn a_watcher_follows_the_leader_unless_told_otherwise_and_boards_do_not_jump() {
    let mut room = Fixture::of(EVE, field(8, true));
    let follows = |room: &mut Fixture, title: &str| {
        let screen = screen(room);
        assert!(screen.contains(&format!("╭{title}")), "no {title} in\n{screen}");
    };
    let lead = |leader| json!({"type": "race", "racers": racers(8, leader)});
    follows(room.hear(lead(3)), "2 p1");
    follows(room.wait(3000), "1 p3");
    follows(room.press("\t").hear(lead(5)).wait(3000), "2 p1");
    follows(room.input(&key(KeyCode::Esc)), "1 p5");
    follows(room.click(70, 6), "3 p2");
}

#[test]
fn a_racer_has_the_nearest_rivals_beside_a_board_that_stays_as_it_is() {
    let mut room = Fixture::of(5, field(8, true));
    let (beside, alone) = (screen(&mut room), screen(&mut Fixture::of(5, field(8, false))));
    let own = |screen: &str| -> Vec<String> {
        screen.lines().skip(2).take(18).map(|line| line.chars().take(41).collect()).collect()
    };
    assert_eq!(own(&beside), own(&alone));
    assert!(beside.contains("4 p4         82%  6 p6         78%"), "{beside}");
    assert!(!screen(room.click(45, 15)).contains("'s board"));
    assert_eq!(room.press("l").wait(1000).sent(&["cursor"]).len(), 1);
}

#[test]
fn with_the_same_board_a_watcher_has_a_track() {
    let (mut room, mut news) = (Fixture::of(EVE, field(4, false)), racers(4, 3));
    (news[1]["mines_hit"], news[1]["frozen_ms"]) = (1.into(), 5000.into());
    room.wait(3000).hear(json!({"type": "race", "racers": news}));
    insta::assert_snapshot!(screen(&mut room));
    let crowd = screen(&mut Fixture::of(EVE, field(40, false)));
    assert!(crowd.contains("22 p22") && crowd.contains("18 more"), "{crowd}");
}

#[test]
fn every_size_of_window_can_be_drawn() {
    for (you, own_boards) in [(EVE, true), (EVE, false), (5, true)] {
        let mut room = Fixture::of(you, field(12, own_boards));
        for (width, height) in [(1, 1), (5, 3), (30, 8), (59, 5), (70, 12), (120, 6), (250, 70)] {
            room.painted(width, height, Theme::Rich);
        }
        room.shows("p1");
    }
}

#[test]
fn one_key_leads_from_a_public_race_to_the_next_but_not_while_racing() {
    let leaves = |you, changes: Value| {
        let mut room = Fixture::of(you, merged(races::overtime(), changes));
        room.screen.options.leads_to_next_race = true;
        let actions = room.wait(1000).press("n").with(RoomScreen::actions);
        actions.iter().any(|action| matches!(action, Action::NextRace))
    };
    assert!(leaves(ADA, json!({"public_race": true})));
    assert!(leaves(2, json!({"public_race": true, "status": "won"})));
    assert!(!leaves(2, json!({"public_race": true})));
    assert!(!leaves(2, json!({"status": "won"})));
}
