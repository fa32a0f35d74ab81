//! Arbitrary messages, joins and drops: no panic, and no client whose picture is not the room's.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

use super::{
    actor::{RunningRoom, block_on},
    client::owned_cells,
    faulty_store::Fault,
    harness::Visitor,
};
use crate::protocol::{Racer, Role, State};

#[derive(Clone, Debug)]
enum Event {
    Join(Role),
    /// With the token of someone who is here, or has been.
    Return(Index),
    Drop(Index),
    FallBehind(Index),
    CatchUp(Index),
    Send(Index, Value),
    Wait(u64),
    /// The next append goes wrong.
    Fail(Fault),
    Restart,
}

fn settings() -> impl Strategy<Value = Value> {
    let few = json!([[0, 0], [2, 2], [2, 3], [5, 1], [7, 7]]);
    let boards = select(vec![
        json!({"rows": 3, "cols": 3, "mines": 2, "seed": 1}),
        json!({"rows": 8, "cols": 8, "mines": 12, "lives": 3, "freeze_s": 1, "seed": 2}),
        json!({"rows": 5, "cols": 5, "mines": 3, "no_guess": true, "seed": 3}),
        json!({"rows": 9, "cols": 300, "mines": 300, "lives": "unlimited", "seed": 4}),
        json!({"rows": 100_000, "cols": 100_000, "lives": 2, "layout": few}),
        json!({"preset": "world", "seed": 5}),
        json!({"mode": "versus", "rows": 8, "cols": 8, "mines": 12, "freeze_s": 0, "seed": 6}),
        json!({"mode": "versus", "rows": 8, "cols": 8, "layout": few}),
        json!({"rows": 8, "cols": 8, "lives": 2, "layout": few, "opening": [0, 7]}),
        json!({"mode": "flags", "rows": 4, "cols": 4, "mines": 5, "seed": 7}),
        json!({"mode": "race", "rows": 3, "cols": 3, "layout": [[1, 1]], "overtime_s": 20, "freeze_s": 0}),
        json!({"mode": "race", "rows": 8, "cols": 8, "layout": few, "countdown_s": 0, "lives": 1}),
        json!({"mode": "race", "rows": 5, "cols": 5, "mines": 3, "show_boards": true, "seed": 8}),
        json!({"mode": "race", "rows": 6, "cols": 6, "mines": 4, "own_boards": true, "seed": 9}),
        json!({"rows": 8, "cols": 8, "layout": few, "hold": true, "own_lives": true, "countdown_s": 1}),
    ]);
    boards.no_shrink()
}

fn message() -> impl Strategy<Value = Value> {
    let place =
        || prop_oneof![20 => 0..8_i64, 1 => 60..68_i64, 1 => select(vec![-1, i64::MIN, i64::MAX])];
    let pointing =
        select(vec!["reveal", "reveal", "reveal", "chord", "flag", "flag", "cursor", "why"]);
    let bare = select(vec!["sync", "start", "start", "new_game", "hint"]);
    let evening = select(vec![
        "ready",
        "sit_out",
        "take_seat",
        "take_seat",
        "pause",
        "bench",
        "mute",
        "unkick",
        "make_host",
        "end_evening",
        "reset_standings",
    ]);
    prop_oneof![
        5 => (evening, 0..5, prop::bool::weighted(0.3))
            .prop_map(|(kind, player, on)| json!({"type": kind, "player": player, "on": on})),
        30 => (pointing, place(), place(), prop::bool::weighted(0.8))
            .prop_map(|(kind, row, col, on)| json!({"type": kind, "row": row, "col": col, "on": on})),
        4 => [place(), place(), place(), place()].prop_map(|[row, col, rows, cols]| {
            json!({"type": "view", "row": row, "col": col, "rows": rows, "cols": cols})
        }),
        6 => bare.prop_map(|kind| json!({"type": kind})),
        1 => settings().prop_map(|settings| json!({"type": "new_game", "settings": settings})),
        1 => (0..8).prop_map(|player| json!({"type": "kick", "player": player})),
        1 => Just(json!({"type": "add_bot", "level": "easy"})),
        1 => any::<String>().prop_map(|text| json!({"type": "chat", "text": text})),
    ]
}

fn event() -> impl Strategy<Value = Event> {
    prop_oneof![
        40 => (any::<Index>(), message()).prop_map(|(who, message)| Event::Send(who, message)),
        3 => select(vec![Role::Player, Role::Spectator]).prop_map(Event::Join),
        2 => any::<Index>().prop_map(Event::Return),
        2 => any::<Index>().prop_map(Event::Drop),
        1 => any::<Index>().prop_map(Event::FallBehind),
        2 => any::<Index>().prop_map(Event::CatchUp),
        6 => select(vec![0, 10, 70, 1_500, 31_000]).prop_map(Event::Wait),
        2 => select(vec![Fault::Refused, Fault::UnknownAndLost, Fault::UnknownAndStored]).prop_map(Event::Fail),
        1 => Just(Event::Restart),
    ]
}

async fn happen(room: &mut RunningRoom, visitors: &mut Vec<Visitor>, event: Event) {
    let pick = |who: Index| {
        let present: Vec<_> = visitors.iter().filter(|visitor| visitor.is_present()).collect();
        (!present.is_empty()).then(|| Visitor::clone(who.get::<&Visitor>(&present)))
    };
    match event {
        Event::Join(role) => visitors.extend(room.join(role).await),
        Event::Return(who) => {
            let returned = room.rejoin(who.get(visitors)).await;
            visitors.extend(returned);
        }
        Event::Drop(who) if let Some(visitor) = pick(who) => room.leave(&visitor).await,
        Event::FallBehind(who) if let Some(visitor) = pick(who) => {
            visitor.client.seen().is_behind = true;
        }
        Event::CatchUp(who) if let Some(visitor) = pick(who) => room.catch_up(&visitor).await,
        Event::Send(who, message) if let Some(visitor) = pick(who) => {
            room.send(&visitor, message).await
        }
        Event::Wait(milliseconds) => room.wait(milliseconds).await,
        Event::Fail(fault) => room.fail_next_append(Some(fault)),
        Event::Restart => restart(room, visitors).await,
        _ => {}
    }
}

/// Leaves in `visitors` those who were present, come back with their views.
async fn restart(room: &mut RunningRoom, visitors: &mut Vec<Visitor>) {
    room.fail_next_append(None);
    room.wait(1).await;
    let present: Vec<_> = visitors.iter().filter(|visitor| visitor.is_present()).cloned().collect();
    room.restart().await;
    for visitor in present {
        let returned = room.rejoin(&visitor).await.expect("a place is lost");
        let mut view = json!(visitor.state().view);
        view["type"] = json!("view");
        room.send(&returned, view).await;
        visitors.push(returned);
    }
}

/// What a client must have right, whichever messages it was told it in.
fn essentials(state: &State) -> Value {
    let State { seq, game, status, lives, revealed, flags, turn, spectators, board, .. } = state;
    let State { players, owners, chat, racers, paused, coop, podium, .. } = state;
    let (owners, chat) = (owned_cells(owners), chat.last());
    // What is left of a freeze depends on when it was told.
    let racers: Vec<_> = racers.iter().map(|it| Racer { frozen_ms: None, ..it.clone() }).collect();
    json!([
        [seq, game, status, lives, revealed, flags, turn, spectators, players, owners, chat, board],
        [racers, paused, coop, podium],
    ])
}

/// Checks each client's picture against a fresh `state`, and gives those with the summary.
async fn check_pictures(room: &mut RunningRoom, visitors: &[Visitor]) -> Vec<Value> {
    room.fail_next_append(None);
    room.wait(1).await;
    let present: Vec<_> = visitors.iter().filter(|visitor| visitor.is_present()).collect();
    for visitor in &present {
        room.catch_up(visitor).await;
    }
    // Merged messages need a moment, and a turn that passes during it needs another.
    let seqs = || present.iter().map(|visitor| visitor.state().seq).collect::<Vec<_>>();
    while {
        let before = seqs();
        room.wait(250).await;
        before != seqs()
    } {}

    let pictures: Vec<_> = present.iter().map(|visitor| essentials(&visitor.state())).collect();
    for visitor in &present {
        visitor.client.seen().messages.clear();
        room.send(visitor, json!({"type": "sync"})).await;
    }
    room.wait(1).await;
    let mut truths = Vec::new();
    for (visitor, picture) in present.iter().zip(pictures) {
        let (state, messages) = (visitor.state(), json!(visitor.client.seen().messages));
        assert_eq!(picture, essentials(&state));
        let summary = messages.as_array().unwrap().iter().find(|m| m["type"] == "summary");
        let State { settings, exploded, hits, last_move, previous_game, chat, .. } = &state;
        let State { standings, boards, .. } = &state;
        truths.push(json!([
            [picture, summary, settings, exploded, hits, last_move],
            [previous_game, chat, standings, boards],
        ]));
    }
    truths
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 192,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_client_and_the_journal_end_on_the_rooms_board(
        settings in settings(),
        events in vec(event(), 0..150),
    ) {
        block_on(async {
            let mut room = RunningRoom::new(settings);
            let mut visitors = vec![room.seat().await, room.seat().await];
            for event in events {
                happen(&mut room, &mut visitors, event).await;
            }
            let before = check_pictures(&mut room, &visitors).await;
            restart(&mut room, &mut visitors).await;
            assert_eq!(check_pictures(&mut room, &visitors).await, before);
        });
    }
}
