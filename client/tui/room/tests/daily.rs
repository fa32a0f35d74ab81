//! A ranked attempt is never used up unasked.

use cosweep::game::Preset;

use super::*;
use crate::describe::daily::DailyTerms;

fn terms(you: Value, streak: u32) -> DailyTerms {
    let board = json!({"ranking": [], "finishers": 0, "you": you});
    let boards = json!({"beginner": board, "intermediate": board, "expert": board});
    let daily = json!({"date": "2026-12-29", "ends_in_s": 60, "boards": boards, "streak": streak});
    DailyTerms::new(&serde_json::from_value(daily).unwrap(), Preset::Expert, false)
}

fn attempt(playing: bool, seconds: Option<f64>) -> Value {
    json!({"room": "den", "game": 1, "playing": playing, "mines_hit": 0, "seconds": seconds})
}

fn daily_room(status: &str, terms: DailyTerms) -> Fixture {
    let changes = json!({"settings": {"mode": "race", "daily": true}, "status": status});
    let mut room = Fixture::of(ADA, alone(changes));
    (room.screen.options.daily, room.screen.options.hosting) = (Some(terms), false);
    room
}

impl Fixture {
    fn renews_terms(&mut self) -> bool {
        self.with(RoomScreen::actions).iter().any(|it| matches!(it, Action::RenewTerms(_)))
    }
}

#[test]
fn the_start_card_has_the_date_the_stakes_and_the_streak() {
    let mut room = daily_room("waiting", terms(Value::Null, 3));
    room.shows("Everyone's board of 2026-12-29: your one ranked attempt.").shows("Play before ");
    assert_eq!(room.press("s").sent(&["start"]), [json!({"type": "start", "date": "2026-12-29"})]);
    let mut room = daily_room("waiting", terms(attempt(false, Some(9.0)), 3));
    room.shows("2026-12-29: practice.").shows("The next board comes ").shows("keep your streak");
}

#[test]
fn the_card_is_renewed_when_the_day_turns_but_a_running_game_keeps_its_day() {
    let mut room = daily_room("waiting", terms(Value::Null, 0));
    assert!(!room.renews_terms() && room.wait(90_000).renews_terms() && !room.renews_terms());
    let refusal = json!({"type": "error", "code": "stale_game", "message": "the day has turned"});
    assert!(room.hear(refusal).shows("The day has turned.").renews_terms());
    assert!(!daily_room("playing", terms(Value::Null, 0)).wait(90_000).renews_terms());
}

#[test]
fn leaving_a_ranked_attempt_names_the_ranking_and_leaving_practice_does_not() {
    for (you, is_ranked) in [(attempt(true, None), true), (attempt(false, None), false)] {
        for key in ["n", "q"] {
            let picture = daily_room("playing", terms(you.clone(), 0)).press(key).picture();
            assert_eq!(picture.contains("ranking"), is_ranked, "{picture}");
        }
    }
}
