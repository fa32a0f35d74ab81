//! Arbitrary messages, joins and drops: no panic, and no client whose board is not the room's.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

use super::stage::{Stage, Visitor};
use crate::protocol::{Role, ServerMessage, State};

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
    /// The moves of the open batch cannot be stored.
    FailWrite,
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
        json!({"mode": "flags", "rows": 4, "cols": 4, "mines": 5, "seed": 7}),
    ]);
    boards.no_shrink()
}

fn message() -> impl Strategy<Value = Value> {
    let place =
        || prop_oneof![20 => 0..8_i64, 1 => 60..68_i64, 1 => select(vec![-1, i64::MIN, i64::MAX])];
    let pointing = select(vec!["reveal", "reveal", "reveal", "chord", "flag", "flag", "cursor"]);
    let bare = select(vec!["sync", "start", "start", "new_game", "hint"]);
    prop_oneof![
        30 => (pointing, place(), place(), prop::bool::weighted(0.8))
            .prop_map(|(kind, row, col, on)| json!({"type": kind, "row": row, "col": col, "on": on})),
        4 => [place(), place(), place(), place()].prop_map(|[row, col, rows, cols]| {
            json!({"type": "view", "row": row, "col": col, "rows": rows, "cols": cols})
        }),
        6 => bare.prop_map(|kind| json!({"type": kind})),
        1 => settings().prop_map(|settings| json!({"type": "new_game", "settings": settings})),
        1 => (0..8).prop_map(|player| json!({"type": "kick", "player": player})),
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
        1 => Just(Event::FailWrite),
    ]
}

fn happen(stage: &mut Stage, visitors: &mut Vec<Visitor>, event: Event) {
    let present: Vec<_> = visitors.iter().filter(|v| !v.guest.seen().is_closed).collect();
    let pick = |who: Index| (!present.is_empty()).then(|| *who.get(&present));
    match event {
        Event::Join(role) => visitors.extend(stage.join(role, None, None).ok()),
        Event::Return(who) => {
            let token = who.get(visitors).guest.seen().token.clone();
            visitors.extend(stage.join(Role::Player, token, None).ok());
        }
        Event::Drop(who) => pick(who).into_iter().for_each(|visitor| {
            stage.settle();
            stage.room.leave(visitor.ticket, stage.now);
            stage.settle();
        }),
        Event::FallBehind(who) => pick(who).iter().for_each(|v| v.guest.seen().is_behind = true),
        Event::CatchUp(who) => pick(who).iter().for_each(|visitor| catch_up(stage, visitor)),
        Event::Send(who, message) => pick(who).into_iter().for_each(|visitor| {
            stage.send(visitor.ticket, message.clone());
        }),
        Event::Wait(milliseconds) => stage.wait(milliseconds),
        Event::FailWrite => {
            stage.room.roll_back(stage.stored(), stage.now);
            stage.room.sync_all(stage.now);
            stage.settle();
        }
    }
}

fn catch_up(stage: &mut Stage, visitor: &Visitor) {
    stage.settle();
    if visitor.guest.seen().is_behind {
        stage.room.resync(visitor.ticket, stage.now);
        stage.settle();
    }
}

/// What a client must have right, whichever messages it was told it in.
fn essentials(state: &State) -> Value {
    let State { seq, game, status, lives, revealed, flags, turn, spectators, board, .. } = state;
    let seats: Vec<_> = state.players.iter().map(|p| (p.id, p.connected, p.host)).collect();
    json!([seq, game, status, lives, revealed, flags, turn, spectators, seats, board])
}

fn truth(stage: &Stage, like: &State) -> State {
    let ServerMessage::State(state) = stage.room.state(like.view, stage.now) else {
        unreachable!()
    };
    *state
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_client_and_the_journal_end_on_the_rooms_board(
        settings in settings(),
        events in vec(event(), 0..150),
    ) {
        let mut stage = Stage::new(settings);
        let mut visitors = vec![stage.seat(), stage.seat()];
        events.into_iter().for_each(|event| happen(&mut stage, &mut visitors, event));
        visitors.iter().for_each(|visitor| catch_up(&mut stage, visitor));
        // Merged messages need a moment, and a turn that passes during it needs another.
        while {
            let seq = stage.room.table.seq;
            stage.wait(250);
            seq != stage.room.table.seq
        } {}

        let views: Vec<_> = (visitors.iter().map(|visitor| visitor.guest.seen()))
            .filter(|seen| !seen.is_closed)
            .map(|seen| *seen.state.clone().unwrap())
            .collect();
        let truths: Vec<_> = views.iter().map(|view| truth(&stage, view)).collect();
        for (view, truth) in views.iter().zip(&truths) {
            prop_assert_eq!(essentials(view), essentials(truth));
        }
        let (summary, stored) = (stage.room.table.summary.clone(), stage.stored());
        prop_assert_eq!(&stored.summary, &summary);
        stage.room.table = stored;
        for before in &truths {
            prop_assert_eq!(&truth(&stage, before), before);
        }
    }
}
