use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

fn mirror_of(side: u32, view: Rect, board: &[String], now: Instant) -> Mirror {
    let state = json!({
        "seq": 0, "game": 1, "status": "waiting", "lives": 1, "revealed": 0, "flags": 0,
        "settings": {"mode": "coop", "rows": side, "cols": side, "mines": 1, "lives": 1,
                     "freeze_s": 0, "no_guess": false, "custom": false},
        "players": [{"id": 1, "name": "ada", "score": 0, "connected": true, "host": true}],
        "spectators": 0, "view": view, "board": board, "elapsed_ms": 0,
    });
    Mirror::new(serde_json::from_value(state).unwrap(), now)
}

fn diff(fields: Value) -> ServerMessage {
    let mut diff = json!({
        "type": "diff", "seq": 1, "by": 1, "cells": [], "status": "playing", "revealed": 0,
        "flags": 0,
    });
    diff.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    serde_json::from_value(diff).unwrap()
}

const WINDOW: Rect = Rect { row: 4, col: 4, rows: 2, cols: 3 };

#[test]
fn a_diff_changes_only_the_cells_in_view() {
    let now = Instant::now();
    let mut mirror = mirror_of(9, WINDOW, &[], now);
    let cells = json!([[3, 4, "888"], [4, 2, "12B"], [5, 6, "F45"]]);
    mirror.apply(&diff(json!({"cells": cells, "score": 7, "owners": [[4, 0, 5, 1]]})), now);
    assert_eq!(mirror.state().board, ["BEE", "EEF"]);
    assert_eq!(mirror.cell(Pos::new(5, 6)), Some(Cell::Flag));
    assert_eq!(mirror.cell(Pos::new(5, 7)), None);
    assert_eq!([4, 5].map(|col| mirror.owner(Pos::new(4, col))), [Some(PlayerId(1)), None]);
    assert_eq!(mirror.player(PlayerId(1)).unwrap().score, 7);
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_last() {
    let start = Instant::now();
    let at = |seconds| start + Duration::from_secs(seconds);
    let mut mirror = mirror_of(9, WINDOW, &[], start);
    mirror.apply(&diff(json!({"frozen": [[1, 3000]]})), at(10));
    assert_eq!(mirror.elapsed(at(12)).as_secs(), 2);
    assert_eq!(mirror.frozen_for(PlayerId(1), at(12)), Some(Duration::from_secs(1)));
    assert_eq!(mirror.frozen_for(PlayerId(1), at(13)), None);
    mirror.apply(&diff(json!({"status": "won"})), at(15));
    assert_eq!(mirror.elapsed(at(99)).as_secs(), 5);
}

fn coordinate() -> impl Strategy<Value = u32> {
    prop_oneof![4 => 0..12u32, 1 => u32::MAX - 3..=u32::MAX]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn odd_data_leaves_a_board_of_the_views_size(
        side in coordinate(),
        [row, col, rows, cols] in [coordinate(), coordinate(), coordinate(), coordinate()],
        board in prop::collection::vec("[EB1-9é雪]{0,12}", 0..12),
        cells in prop::collection::vec((coordinate(), coordinate(), "[EB1-9é雪]{0,12}"), 0..8),
        owned in (coordinate(), coordinate(), coordinate(), 0..3u64),
    ) {
        let now = Instant::now();
        let mut mirror = mirror_of(side, Rect { row, col, rows, cols }, &board, now);
        mirror.apply(&diff(json!({"cells": cells, "owners": [owned]})), now);
        let State { view, board, .. } = mirror.state();
        prop_assert_eq!(board.iter().map(String::len).sum::<usize>() as u64, view.size().cells());
        prop_assert!(view.positions().all(|pos| mirror.cell(pos).is_some()));
    }
}

fn hear(mirror: &mut Mirror, message: Value) {
    mirror.apply(&serde_json::from_value(message).unwrap(), Instant::now());
}

/// A `state` like the mirror's own, with `value` in `field`.
fn state_with(mirror: &Mirror, field: &str, value: Value) -> Value {
    let mut state = json!(ServerMessage::State(mirror.state().clone().into()));
    state[field] = value;
    state
}

#[test]
fn colours_stay_with_their_players_when_one_goes() {
    let mut mirror = mirror_of(9, WINDOW, &[], Instant::now());
    let seat = |id| json!({"type": "player", "id": id, "name": "", "score": 0, "connected": true, "host": false});
    hear(&mut mirror, seat(2));
    hear(&mut mirror, seat(3));
    hear(&mut mirror, json!({"type": "left", "id": 2}));
    let state = state_with(&mirror, "players", json!([seat(1), seat(3), seat(11)]));
    hear(&mut mirror, state);
    let colours = [1, 2, 3, 11].map(|id| mirror.colour(PlayerId(id)));
    assert_eq!(colours, [0, 1, 2, 3].map(Some));
}

#[test]
fn numbered_lines_are_told_apart_and_none_comes_twice() {
    let ok = |line| json!({"type": "chat", "by": 2, "name": "bob", "text": "ok", "line": line});
    let mut mirror = mirror_of(9, WINDOW, &[], Instant::now());
    hear(&mut mirror, ok(2));
    let state = state_with(&mirror, "chat", json!([ok(1), ok(2), ok(3)]));
    hear(&mut mirror, state);
    assert!(mirror.new_chat().iter().map(|chat| chat.line).eq([3]));
    hear(&mut mirror, ok(3));
    assert_eq!(mirror.new_chat(), []);
}

#[test]
fn an_aside_is_heard_once_whenever_the_server_lets_it_through() {
    let line = |line| json!({"type": "chat", "by": 2, "name": "", "text": "", "line": line, "aside": line == 2});
    let mut mirror = mirror_of(9, WINDOW, &[], Instant::now());
    for (told, new) in
        [(&[1, 3][..], &[1, 3][..]), (&[1, 2, 3], &[2]), (&[1, 3], &[]), (&[1, 2, 3, 4], &[4])]
    {
        let state = state_with(&mirror, "chat", told.iter().copied().map(line).collect());
        hear(&mut mirror, state);
        assert_eq!(mirror.new_chat().iter().map(|chat| chat.line).collect::<Vec<_>>(), new);
    }
}

#[test]
fn a_pause_stops_every_clock() {
    let start = Instant::now();
    let at = |seconds| start + Duration::from_secs(seconds);
    for (paused, passed) in [(false, 2), (true, 0)] {
        let mut state = mirror_of(9, WINDOW, &[], start).state().clone();
        (state.status, state.paused, state.frozen) =
            (Status::Playing, paused, vec![(PlayerId(1), 5000)]);
        [state.turn_ms, state.countdown_ms, state.overtime_ms] = [Some(5000); 3];
        let mut mirror = Mirror::new(state, start);
        mirror.apply(&ServerMessage::Spectators { count: 1 }, at(1));
        let left = [
            mirror.frozen_for(PlayerId(1), at(2)),
            mirror.turn_left(at(2)),
            mirror.countdown_left(at(2)),
            mirror.overtime_left(at(2)),
        ];
        assert_eq!(left, [Some(Duration::from_secs(5 - passed)); 4]);
        assert_eq!(mirror.elapsed(at(2)).as_secs(), passed);
    }
}

#[test]
fn a_racers_board_is_kept_beside_ones_own_until_a_state_has_none() {
    let mut mirror = mirror_of(3, Rect { row: 0, col: 0, rows: 1, cols: 3 }, &[], Instant::now());
    let state = state_with(&mirror, "boards", json!([{"id": 2, "cells": [[0, 0, "B1"]]}]));
    hear(&mut mirror, state);
    hear(&mut mirror, json!({"type": "boards", "boards": [{"id": 2, "cells": [[2, 1, "FX9"]]}]}));
    let copy = mirror.copy_of(PlayerId(2)).unwrap();
    let State { board, revealed, flags, exploded, lives, .. } = copy.state();
    assert_eq!(board, &["B1E", "EEE", "EFX"]);
    assert_eq!((*revealed, *flags, *exploded, *lives), (2, 1, 1, Some(0)));
    assert_eq!(mirror.state().board, ["EEE"]);

    let state = state_with(&mirror, "game", json!(2));
    hear(&mut mirror, state);
    assert!(mirror.copy_of(PlayerId(2)).is_none());
}

#[test]
fn a_racer_who_has_finished_or_is_out_is_no_longer_in_play() {
    let mut mirror = mirror_of(9, WINDOW, &[], Instant::now());
    for (seconds, out, plays) in [(None, false, true), (Some(9), false, false), (None, true, false)]
    {
        let racer = json!({"id": 1, "place": 1, "progress": 0.5, "mines_hit": 0, "seconds": seconds, "out": out});
        hear(&mut mirror, json!({"type": "race", "racers": [racer]}));
        assert_eq!(mirror.is_in_play(PlayerId(1)), plays);
    }
}
