//! What `remote::Mirror` draws ahead of the answers, against a real room.

use std::{collections::VecDeque, mem, time::Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::harness::{Harness, Visitor};
use crate::{
    board::{Cell, Pos, Size},
    game::PlayerId,
    protocol::{Request, Role, ServerMessage},
    remote::{Mirror, Shown},
};

fn merged(mut base: Value, more: &Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

fn shown_rows(mirror: &Mirror) -> Vec<String> {
    let view = mirror.state().view;
    let character = |pos| match mirror.shown(pos).unwrap() {
        Shown::Known(cell) => char::from(cell.to_ascii()),
        Shown::Pressed => 'P',
    };
    let row = |row| (0..view.cols).map(|col| character(Pos::new(row, col))).collect();
    (0..view.rows).map(row).collect()
}

#[test]
fn the_mirror_draws_the_cases_that_it_shares_with_the_page() {
    let file = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/prediction.json"));
    let (file, now): (Value, _) = (serde_json::from_str(file).unwrap(), Instant::now());
    let real = json!(Harness::new(json!({})).seat().state());
    for case in file["cases"].as_array().unwrap() {
        let board = case["board"].as_array().unwrap();
        let (rows, cols) = (board.len(), json!(board[0].as_str().unwrap().len()));
        let size = json!({"rows": rows, "cols": case.get("cols").unwrap_or(&cols)});
        let changes = json!({
            "status": "playing", "board": board, "settings": merged(real["settings"].clone(), &size),
            "view": {"row": 0, "col": 0, "rows": rows, "cols": cols},
        });
        let state = merged(real.clone(), &changes);
        let mut mirror = Mirror::new(serde_json::from_value(state.clone()).unwrap(), now);
        let mut ids = 1..;
        for step in case["steps"].as_array().unwrap() {
            if let Some(request) = step.get("send") {
                let request = serde_json::from_value(request.clone()).unwrap();
                mirror.note_sent(PlayerId(1), ids.next().unwrap(), &request, now);
            } else if let Some(message) = step.get("receive") {
                mirror.apply(&serde_json::from_value(merged(state.clone(), message)).unwrap(), now);
            } else {
                assert_eq!(json!(shown_rows(&mirror)), step["shows"], "{}", case["name"]);
            }
        }
    }
}

const SIZE: Size = Size::new(8, 10);

fn any_move(random: &mut ChaCha8Rng) -> Request {
    let pos = Pos::new(random.random_range(0..SIZE.rows), random.random_range(0..SIZE.cols));
    match random.random_range(0..4) {
        0 => Request::chord(pos),
        1 => Request::flag(pos, random.random_bool(0.7)),
        _ => Request::reveal(pos),
    }
}

fn take_messages(visitor: &Visitor) -> Vec<ServerMessage> {
    mem::take(&mut visitor.client.seen().messages)
}

#[test]
fn under_delays_refusals_a_friends_moves_and_reconnects_no_wrong_number_is_drawn() {
    let (mut random, now) = (ChaCha8Rng::seed_from_u64(23), Instant::now());
    let mut layouts = Vec::<Vec<Pos>>::new();
    let next_settings = |layouts: &mut Vec<Vec<Pos>>, random: &mut ChaCha8Rng| {
        layouts.push(SIZE.rect().positions().filter(|_| random.random_bool(0.15)).collect());
        let mines: Vec<_> = layouts.last().unwrap().iter().map(|it| [it.row, it.col]).collect();
        json!({"rows": SIZE.rows, "cols": SIZE.cols, "layout": mines, "lives": "unlimited"})
    };
    let mut room = Harness::new(next_settings(&mut layouts, &mut random));
    let (bob, mut ada) = (room.seat(), room.seat());
    let mut mirror = Mirror::new(ada.state(), now);
    let (mut up, mut down, mut drawn_early) = (VecDeque::new(), VecDeque::new(), 0);

    for step in 1..=6000 {
        let is_last = step % 200 == 0;
        if is_last {
            up.drain(..).for_each(|message| room.send(ada.member, message));
            down.extend(take_messages(&ada));
            down.drain(..).for_each(|message| mirror.apply(&message, now));
            assert_eq!(shown_rows(&mirror), bob.state().board);
            let settings = next_settings(&mut layouts, &mut random);
            room.send(bob.member, json!({"type": "new_game", "settings": settings}));
        }
        match if is_last { 0 } else { random.random_range(0..100) } {
            0..30 => {
                let request = any_move(&mut random);
                mirror.note_sent(ada.member.id, step, &request, now);
                let game = if random.random_bool(0.1) { 0 } else { mirror.state().game };
                up.push_back(merged(json!(request), &json!({"id": step, "game": game})));
            }
            30..55 => up.pop_front().into_iter().for_each(|it| room.send(ada.member, it)),
            55..92 => {
                down.extend(take_messages(&ada));
                let count = down.len().min(random.random_range(0..4));
                down.drain(..count).for_each(|message| mirror.apply(&message, now));
            }
            92..99 => room.send(bob.member, json!(any_move(&mut random))),
            _ => {
                let token = ada.client.seen().token.clone();
                ada = room.join(Role::Player, token, None).ok().unwrap();
                (up, down) = Default::default();
                take_messages(&ada).iter().for_each(|message| mirror.apply(message, now));
                mirror.forget_sent();
            }
        }

        let mines = &layouts[mirror.state().game as usize - 1];
        for pos in SIZE.rect().positions() {
            if let Some(Shown::Known(Cell::Open(number))) = mirror.shown(pos) {
                let beside = SIZE.neighbours(pos).filter(|it| mines.contains(it)).count();
                assert!(
                    !mines.contains(&pos) && beside == usize::from(number),
                    "step {step}, {pos:?}"
                );
                drawn_early += u32::from(mirror.cell(pos) == Some(Cell::Hidden));
            }
        }
    }
    assert!(drawn_early > 500, "{drawn_early}");
}
