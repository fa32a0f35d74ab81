use cosweep::remote::Event;

use super::*;

impl Fixture {
    fn attention(&mut self) -> (bool, &'static str) {
        (self.screen.attention.take_bell(), self.screen.attention.title())
    }
}

#[test]
fn a_turn_rings_for_a_player_who_is_elsewhere() {
    let mut room = Fixture::of(ADA, json!({"settings": {"mode": "flags"}, "turn": 2}));
    let [mine, bobs] = [ADA, 2].map(|turn| diff(json!({"turn": turn})));
    room.press("l").input(&Input::Focus(false)).hear(mine.clone());
    assert_eq!(room.attention(), (true, "Your turn - cosweep"));
    assert_eq!(room.hear(mine.clone()).attention(), (false, "Your turn - cosweep"));
    assert_eq!(room.input(&Input::Focus(true)).hear(bobs).attention(), (false, "cosweep"));
    assert_eq!(room.wait(60_000).hear(mine).attention(), (false, "Your turn - cosweep"));
}

#[test]
fn without_reports_of_focus_a_start_rings_for_the_idle() {
    for (idle_ms, called) in [(0, false), (9000, true)] {
        let mut room = Fixture::of(2, json!({"settings": {"mode": "versus"}, "status": "waiting"}));
        room.press("l").wait(idle_ms).hear(state(json!({"settings": {"mode": "versus"}})));
        let (rings, title) = room.attention();
        assert_eq!((rings, title.starts_with("The game has started")), (called, called));
        assert_eq!(room.press("l").attention(), (false, "cosweep"));
    }
}

#[test]
fn a_stall_never_claims_that_a_move_was_dropped() {
    let mut room = Fixture::of(ADA, json!({}));
    room.with(|screen, scene| screen.on_event(&Event::Stalled, scene));
    assert_eq!(room.press("kf").shows("may still arrive").moves().len(), 1);
    room.with(|screen, scene| screen.on_event(&Event::Recovered, scene));
    assert!(!room.picture().contains("No answer"));
}

#[test]
fn what_is_done_with_no_connection_is_said_not_to_be_sent() {
    for keys in ["kf", "p\rx"] {
        let mut room = Fixture::of(ADA, json!({}));
        room.with(|screen, scene| screen.on_drop("gone".into(), Duration::ZERO, scene));
        room.press(keys).shows("Reconnecting…").shows("That was not sent");
        assert!(room.sent(&["flag", "kick"]).is_empty());
    }
}

#[test]
fn a_line_of_chat_that_is_refused_stays_on_the_screen() {
    let mut room = Fixture::of(ADA, json!({}));
    room.screen.unanswered_chat.push((4, "hello".into()));
    room.hear(json!({"type": "error", "id": 4, "code": "rate_limited", "message": "slow down"}));
    room.shows("not sent: hello").shows("Slow down.");
}

#[test]
fn a_removal_and_an_abandoned_game_are_called_what_they_are() {
    let mut room = Fixture::of(ADA, json!({"spectators": 1}));
    room.hear(json!({"type": "removed", "id": 2, "name": "bob", "by": ADA}));
    room.hear(json!({"type": "left", "id": 2})).shows("ada removed bob");
    room.hear(json!({"type": "abandoned", "game": 1, "by": ADA})).shows("ada abandoned game 1");
    assert!(!room.picture().contains("bob left"));
}

#[test]
fn the_grace_of_a_player_who_dropped_on_turn_is_counted_down() {
    let changes = json!({"settings": {"mode": "flags"}, "turn": 2, "turn_ms": 30000});
    let mut room = Fixture::of(ADA, changes);
    room.hear(json!({"type": "turn", "turn": 2, "turn_ms": 3000})).shows("bob's turn  3 s");
}

#[test]
fn chat_that_the_room_no_longer_has_is_said_to_have_gone_by() {
    let line = |line| json!([{"by": 2, "name": "bob", "text": "ok", "line": line}]);
    let mut room = Fixture::of(ADA, json!({"chat": line(1)}));
    room.hear(state(json!({"chat": line(42)}))).shows("40 lines of chat went by");
}

#[test]
fn a_stand_in_is_offered_only_what_a_stand_in_may_do() {
    let ada = merged(player(ADA, "ada", 3), json!({"owner": false}));
    let owner = merged(player(2, "bob", 1), json!({"owner": true, "connected": false}));
    let away = merged(player(3, "cy", 9), json!({"connected": false}));
    let players = json!([ada, owner, away, player(4, "di", 0)]);
    let mut room = Fixture::of(ADA, json!({"players": players}));
    assert!(!room.picture().contains("n new game"));
    for key in ["n", "o"] {
        assert!(room.press(key).shows("Only bob, who owns").screen.overlay.is_none());
    }
    assert!(
        room.press("p").shows("1 point, owner, away").press("j\rxq").sent(&["kick"]).is_empty()
    );
    assert_eq!(room.press("pjj\rx").sent(&["kick"]), [json!({"type": "kick", "player": 4})]);

    let benched = merged(ada, json!({"benched": true}));
    let deserted = json!({"settings": {"mode": "versus"}, "players": [benched, owner, away]});
    assert_eq!(Fixture::of(ADA, deserted).press("ny").sent(&["new_game"]).len(), 1);
}
