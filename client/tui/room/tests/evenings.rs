use super::*;

pub fn standings(podium: bool) -> Value {
    let row = |id, name, points| json!({"id": id, "name": name, "points": points, "wins": 1, "rounds": 3});
    let rows = [row(2, "bob", 5), row(ADA, "ada", 2), row(3, "cy", 2)];
    json!({"type": "standings", "standings": rows, "coop": {"won": 2, "lost": 1}, "podium": podium})
}

/// A room of three.
fn evening(changes: Value) -> Value {
    let players = [player(ADA, "ada", 0), player(2, "bob", 0), player(3, "cy", 0)];
    merged(json!({"settings": {"countdown_s": 3}, "players": players}), changes)
}

fn held(changes: Value) -> Value {
    let held =
        json!({"status": "waiting", "needs_start": true, "board": [], "settings": {"hold": true}});
    merged(evening(held), changes)
}

fn seat(id: u64, name: &str, changes: Value) -> Value {
    merged(merged(player(id, name, 0), json!({"type": "player"})), changes)
}

#[test]
fn guests_say_that_they_are_ready_and_the_host_starts_a_held_game() {
    let mut bob = Fixture::of(2, held(json!({})));
    let ready = |on| [json!({"type": "ready", "on": on})];
    assert_eq!(bob.shows("Press s when you are ready").press("s").sent(&["ready"]), ready(true));
    bob.hear(seat(2, "bob", json!({"ready": true}))).shows("✓ bob");
    assert_eq!(bob.press("s").sent(&["ready"]), ready(false));

    let mut ada = Fixture::of(ADA, held(json!({})));
    ada.hear(seat(2, "bob", json!({"ready": true}))).shows("Ready: 1 of 2.");
    ada.hear(seat(3, "cy", json!({"sitting_out": true, "sit_out": "chosen"})))
        .shows("Everyone is ready.");
    assert_eq!(ada.shows("cy sits out").press("s").sent(&["start"]).len(), 1);
}

#[test]
fn a_countdown_closes_what_is_being_read_and_no_early_press_is_a_move() {
    let mut room = Fixture::of(2, held(json!({})));
    room.press("z?").hear(state(held(json!({"needs_start": false, "countdown_ms": 3000}))));
    room.shows("│       3       │").wait(1100).shows("│       2       │").shows("Get ready!");
    assert!(room.with(|screen, scene| screen.next_change(scene)).is_some());
    assert!(room.press("k ").wait(1900).hear(state(evening(json!({})))).moves().is_empty());
    assert_eq!(room.press(" ").moves().len(), 1);
}

#[test]
fn a_pause_hides_the_board_and_stops_the_clock_until_the_host_goes_on() {
    let pause = |on| [json!({"type": "pause", "on": on})];
    let mut room = Fixture::of(ADA, evening(json!({})));
    assert_eq!(room.press("mp").sent(&["pause"]), pause(true));
    room.hear(state(evening(json!({"paused": true})))).wait(9000).shows("0:07").shows("Press s");
    assert!(!room.picture().contains(['█', '■']) && room.press("k f").moves().is_empty());
    assert_eq!(room.press("s").sent(&["pause"]), pause(false));
    Fixture::of(2, evening(json!({"paused": true}))).shows("Paused, until ada goes on.");
}

#[test]
fn a_player_sits_out_and_a_spectator_takes_a_seat() {
    let mut bob = Fixture::of(2, evening(json!({})));
    assert_eq!(bob.press("ms").sent(&["sit_out"]).len(), 1);
    bob.hear(seat(2, "bob", json!({"sitting_out": true, "sit_out": "chosen", "benched": true})));
    assert!(bob.press("k ").shows("You are sitting out").moves().is_empty());
    assert_eq!(bob.press("s").sent(&["take_seat"]).len(), 1);
    assert_eq!(
        Fixture::of(SPECTATOR, evening(json!({}))).press("ms").sent(&["take_seat"]).len(),
        1
    );
}

#[test]
fn own_lives_are_shown_for_each() {
    let mut room = Fixture::of(2, evening(json!({"lives": 3, "settings": {"own_lives": true}})));
    room.hear(seat(2, "bob", json!({"lives": 0}))).hear(seat(3, "cy", json!({"lives": 2})));
    room.shows("♥ 0").shows("♥2").shows("You have no lives left.");
}

#[test]
fn a_pointed_cell_is_marked_for_a_while() {
    let mut room = Fixture::of(ADA, evening(json!({})));
    assert_eq!(room.press("zx").sent(&["point"]), [at("point", 2, 3)]);
    room.hear(merged(at("point", 0, 4), json!({"by": 2})));
    room.shows(">■<").shows("bob points at row 0, column 4.");
    assert!(!room.wait(5000).picture().contains(">■<"));
}

#[test]
fn the_lobby_has_the_standings_and_the_evening_ends_on_a_podium() {
    let mut room = Fixture::of(ADA, held(json!({"settings": {"mode": "versus"}})));
    room.hear(standings(false)).shows("Standings ─").shows("● bob                         5");
    assert_eq!(room.press("md").sent(&["end_evening"]).len(), 1);
    insta::assert_snapshot!(room.hear(standings(true)).picture());
}

#[test]
fn the_podium_does_not_interrupt_a_game_or_a_line_of_chat() {
    assert!(Fixture::of(2, evening(json!({}))).hear(standings(true)).screen.overlay.is_none());
    let mut room = Fixture::of(2, held(json!({})));
    room.press("tgood night").hear(standings(true)).shows("good night").shows("shows the podium");
}

#[test]
fn the_hosts_commands_name_their_person_and_the_grave_ones_ask_first() {
    let kinds = ["mute", "bench", "make_host", "reset_standings", "set_password"];
    for (keys, request) in [
        ("p\rm", Some(json!({"type": "mute", "player": 2, "on": true}))),
        ("pj\rb", Some(json!({"type": "bench", "player": 3, "on": true}))),
        ("p\rhy", Some(json!({"type": "make_host", "player": 2}))),
        ("mzy", Some(json!({"type": "reset_standings"}))),
        ("mwsesame\r", Some(json!({"type": "set_password", "password": "sesame"}))),
        ("mw\ry", Some(json!({"type": "set_password", "password": null}))),
        ("p\rh\r", None),
        ("mz\r", None),
        ("mw\r\r", None),
    ] {
        let sent = Fixture::of(ADA, evening(json!({}))).press(keys).sent(&kinds);
        assert_eq!(sent, Vec::from_iter(request), "{keys}");
        assert!(Fixture::of(2, evening(json!({}))).press(keys).sent(&kinds).is_empty(), "{keys}");
    }
}

#[test]
fn a_removal_is_undone_from_the_list() {
    let mut room = Fixture::of(ADA, evening(json!({})));
    assert_eq!(room.press("mx").sent(&["list_spectators"]).len(), 1);
    let removed = [json!({"id": 7, "name": "di"})];
    room.hear(json!({"type": "spectator_list", "spectators": [], "removed": removed})).shows("di");
    assert_eq!(room.press("\r").sent(&["unkick"]), [json!({"type": "unkick", "player": 7})]);
}

#[test]
fn every_new_screen_is_drawn_in_any_window() {
    let paused = evening(json!({"paused": true}));
    for (changes, keys) in [(races::overtime(), "\t"), (paused, "m"), (held(json!({})), "")] {
        let mut room = Fixture::of(ADA, changes);
        room.hear(standings(true)).press(keys);
        for width in [0, 1, 2, 3, 5, 8, 20, 48, 61, 300] {
            for height in [0, 1, 2, 3, 5, 7, 14, 70] {
                assert_eq!(room.painted(width, height, Theme::Rich).buffer().area.width, width);
            }
        }
    }
}
