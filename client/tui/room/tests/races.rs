use super::*;

fn racer(id: u64, progress: f64) -> Value {
    json!({"id": id, "progress": progress, "place": 1, "mines_hit": 0, "out": false})
}

/// A race of ada, bob and cy, but for `changes`.
pub fn race(changes: Value) -> Value {
    let race = json!({
        "settings": {"mode": "race", "countdown_s": 3}, "lives": null,
        "players": [player(ADA, "ada", 0), player(2, "bob", 0), player(3, "cy", 0)],
        "racers": [racer(ADA, 0.29), racer(2, 0.75), racer(3, 0.0)],
    });
    merged(race, changes)
}

fn boards() -> Value {
    json!([{"id": ADA, "cells": []}, {"id": 2, "cells": [[0, 0, "777"]]}, {"id": 3, "cells": [[0, 0, "888"]]}])
}

/// ada has finished, and may see the boards.
pub fn overtime() -> Value {
    let ada = merged(racer(ADA, 1.0), json!({"seconds": 6.5}));
    let racers = json!([ada, racer(2, 0.75), racer(3, 0.0)]);
    race(json!({"racers": racers, "boards": boards(), "overtime_ms": 60000}))
}

#[test]
fn a_racer_sees_their_own_board_and_a_bar_for_each() {
    let mut room = Fixture::of(ADA, race(json!({})));
    insta::assert_snapshot!(room.press("z").picture());
    room.press("\t").shows("There is no other board to see yet.");
    room.hear(json!({"type": "race", "racers": [racer(ADA, 0.8), racer(2, 0.75)]})).shows("1 ada");
}

#[test]
fn beside_an_expert_board_every_racer_still_has_a_bar() {
    let expert = json!({"settings": {"rows": 16, "cols": 30}, "view": {"rows": 16, "cols": 30}});
    let picture = Fixture::of(ADA, race(expert.clone())).painted(80, 24, Theme::Mono).to_string();
    assert!(picture.contains("1 bob       75%") && picture.contains("━━━━━━━━━───"), "{picture}");

    let racers: Value = (1..=64).map(|id| racer(id, id as f64 / 100.0)).collect();
    let mut crowd = Fixture::of(ADA, race(merged(expert, json!({"racers": racers}))));
    crowd.shows("64 ada").shows("━━━━───").shows(" more");
}

#[test]
fn a_racer_takes_a_flag_off_again_and_sends_no_cursor() {
    let mut room = Fixture::of(ADA, race(json!({})));
    assert_eq!(room.press("khf").sent(&["flag", "cursor"]), [flag(1, 2, false)]);
}

#[test]
fn a_finisher_goes_through_the_boards_and_back_to_their_own() {
    let mut room = Fixture::of(ADA, race(json!({})));
    room.press("z").hear(state(overtime())).shows("ada finished in 6.500 s");
    room.wait(2000).shows("The race ends in 58 s.").shows("Tab shows the other boards");
    room.press("\t").shows("bob's board").shows("7 7 7");
    room.hear(json!({"type": "boards", "boards": [{"id": 2, "cells": [[3, 0, "666"]]}]}));
    assert!(room.shows("6 6 6").press("l f").shows("bob's board").moves().is_empty());
    room.press("\t").shows("cy's board").shows("8 8 8");
    assert!(!room.press("\t").shows("· 1 ⚑").picture().contains("'s board"));
}

#[test]
fn the_result_has_the_winners_time_and_the_standings() {
    let result = |id, name, score, place, seconds: Option<f64>| json!({"id": id, "name": name, "score": score, "moves": 4, "mines_hit": 0, "place": place, "seconds": seconds, "progress": 0.6});
    let mut room = Fixture::of(2, merged(overtime(), json!({"status": "won"})));
    room.hear(json!({
        "type": "summary", "game": 1, "status": "won", "seconds": 66.5, "three_bv": 13, "winners": [ADA],
        "players": [result(ADA, "ada", 1, 1, Some(6.5)), result(2, "bob", 0, 2, None)],
    }));
    room.hear(evenings::standings(false)).shows("ada wins!  6.500 s · 3BV 13 · 2.00 3BV/s");
    room.shows("Standings:  bob 5  ada 2  cy 2").press("e").shows("2     60%");
}

#[test]
fn chat_is_said_to_be_aside_only_where_it_is_and_leaves_no_gap() {
    Fixture::of(2, overtime()).press("t").shows("Say: ");
    let line = |line, aside| json!({"type": "chat", "by": 3, "name": "cy", "text": "ok", "line": line, "aside": aside});
    let mut room = Fixture::of(ADA, overtime());
    room.press("t").shows("Say aside: ").hear(line(1, true)).shows("cy: (aside) ok");
    assert!(!room.hear(line(5, false)).picture().contains("went by"));
}
