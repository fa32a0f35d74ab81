//! People are told what was done to them, and are offered only what they may do.

use super::*;

fn notice(what: &str, message: &str) -> Value {
    json!({"type": "notice", "what": what, "by": "ada", "message": message})
}

fn bob(changes: Value) -> Value {
    merged(merged(player(2, "bob", 1), json!({"type": "player"})), changes)
}

#[test]
fn a_benched_player_is_told_by_whom_and_offered_no_seat() {
    let mut room = Fixture::of(2, json!({}));
    room.hear(bob(json!({"sitting_out": true, "sit_out": "benched", "benched": true})));
    room.hear(notice("benched", "ada has benched you.")).press("l").shows("ada has benched you.");
    assert!(!room.wait(9000).shows("The host has benched you").picture().contains("play again"));
    assert!(!room.press("m").picture().contains("Take a seat"));
    assert!(room.press("qs").sent(&["take_seat", "start", "ready"]).is_empty());

    room.hear(bob(json!({"sitting_out": true, "sit_out": "missed_turns", "benched": true})));
    assert_eq!(room.press("l").shows("missed two turns").press("s").sent(&["take_seat"]).len(), 1);
}

#[test]
fn a_muted_watcher_is_told_and_has_no_chat_until_that_is_undone() {
    let mut room = Fixture::of(SPECTATOR, json!({}));
    room.shows("t chat").hear(notice("muted", "ada has muted you.")).shows("ada has muted you.");
    assert!(!room.press("t").shows("You are muted").picture().contains(" t chat"));
    room.hear(notice("unmuted", "ada has let you chat again.")).press("t").shows("Say: ");
}

#[test]
fn the_loss_of_a_rank_is_told_beside_the_hint_that_cost_it() {
    let mut room = Fixture::of(ADA, alone(json!({"ranked": true})));
    room.shows("· ranked").press("m").shows("this game then sets no record").press("qi");
    room.hear(notice("unranked", "With a hint, this game sets no record.")).hear(hint(0.0));
    assert!(!room.shows("sets no record").shows("So.").picture().contains("· ranked"));
}

#[test]
fn handing_the_room_to_someone_who_is_away_says_so() {
    let mut room = Fixture::of(ADA, json!({}));
    room.hear(bob(json!({"connected": false}))).press("p\rh").shows("bob is away.");
}

#[test]
fn a_board_that_was_swapped_during_a_cut_is_said_to_be_another() {
    for (game, is_told) in [(1, false), (2, true)] {
        let mut room = Fixture::of(ADA, json!({}));
        room.hear(json!({"type": "welcome", "protocol": 1, "room": "den", "you": ADA}));
        let picture = room.hear(state(json!({"game": game}))).picture();
        assert_eq!(picture.contains("game 1 ended meanwhile"), is_told, "{picture}");
    }
}

#[test]
fn a_podium_that_was_closed_stays_closed() {
    let mut room = Fixture::of(2, json!({"status": "won"}));
    room.hear(evenings::standings(true)).shows("podium").press("q");
    assert!(room.hear(evenings::standings(true)).screen.overlay.is_none());
}

#[test]
fn a_race_that_nobody_won_says_so_and_one_with_a_finisher_is_ended_not_abandoned() {
    let out =
        |id| json!({"id": id, "name": "", "score": 0, "moves": 1, "mines_hit": 1, "place": 1});
    let mut room = Fixture::of(ADA, races::race(json!({"status": "won"})));
    room.hear(json!({"type": "summary", "game": 1, "status": "won", "seconds": 1,
                     "players": [out(ADA), out(2)]}));
    room.shows("Nobody wins.");
    Fixture::of(ADA, races::overtime()).press("n").shows("End the race now?");
}

#[test]
fn a_room_with_no_host_counts_down_to_its_start() {
    let players = [player(2, "bob", 0), player(3, "cy", 0)];
    let lobby = json!({"settings": {"mode": "versus"}, "status": "waiting", "permanent": true,
                       "players": players, "starts_in_ms": 15000});
    Fixture::of(2, lobby).wait(5000).shows("or in 10 s");
}

#[test]
fn the_menu_of_a_solo_game_has_nothing_about_others() {
    let entries = ["Sit out", "Standings", "Undo a removal", "Change the password"];
    let offered = |room: &mut Fixture| {
        let picture = room.press("m").shows("Past games").shows("Pause").picture();
        entries.map(|entry| picture.contains(entry))
    };
    let mut private = Fixture::of(ADA, alone(json!({})));
    private.screen.options.link = None;
    assert_eq!(offered(&mut private), [false; 4]);
    assert_eq!(offered(&mut Fixture::of(ADA, alone(json!({})))), [false, false, true, true]);
    assert_eq!(offered(&mut Fixture::of(ADA, json!({}))), [true; 4]);
}
