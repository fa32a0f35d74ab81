//! Players who race see one order of moves.

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::{
    oracle::{At, PlainBoard},
    support::{Client, TestServer, assert_has},
};

const ROWS: usize = 30;
const COLS: usize = 70;

/// Sends every reveal without waiting, and checks that each gets one answer, in order.
async fn race(player: &mut Client, cells: &[At]) {
    for (id, (row, col)) in cells.iter().enumerate() {
        player.send(json!({"type": "reveal", "row": row, "col": col, "id": id})).await;
    }
    let mut answered = 0;
    while answered < cells.len() {
        let message = player.until(|_| true).await;
        if player.is_answer(&message) {
            assert_eq!(message["id"], answered);
            answered += 1;
        }
    }
}

/// Plays the moves that `clients` were told of on the oracle, and holds every board against it.
async fn assert_agreement(clients: &mut [Client], plans: &[Vec<At>], mines: &[At], status: &str) {
    for client in clients.iter_mut() {
        if client.received("summary").next().is_none() {
            client.next_of("summary").await;
        }
        assert_has!(client.received("summary").next().unwrap(), {"status": status});
    }
    let diffs = |client: &Client| client.received("diff").cloned().collect::<Vec<Value>>();
    let order = diffs(&clients[0]);
    let mut oracle = PlainBoard::new(ROWS, COLS, mines.iter().copied());
    for (step, diff) in order.iter().enumerate() {
        assert_eq!(diff["seq"], clients[0].state["seq"].as_u64().unwrap() + 1 + step as u64);
        let mover = clients.iter().position(|client| client.you == diff["by"]).unwrap();
        oracle.click(plans[mover][diff["id"].as_u64().unwrap() as usize]);
    }
    for player in &clients[..plans.len()] {
        assert_eq!(diffs(player), order);
    }
    for client in clients {
        assert_eq!(client.board.concat(), str::from_utf8(&oracle.cells).unwrap());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn eight_players_race_to_a_win_and_then_to_a_loss() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let cells = (0..ROWS).flat_map(|row| (0..COLS).map(move |col| (row, col)));
    let (mines, mut safe): (Vec<_>, Vec<_>) = cells.partition(|_| rng.random_bool(0.15));
    let server = TestServer::start().await;
    let settings = json!({"rows": ROWS, "cols": COLS, "layout": mines});
    let mut clients = vec![server.create("den", settings).await];
    for _ in 1..8 {
        clients.push(server.play("den", "bob").await);
    }
    clients.push(server.watch("den").await);

    for status in ["won", "lost"] {
        safe.shuffle(&mut rng);
        // Each cell is in two players' plans, so that they also race for the same cells.
        let mut plans = vec![Vec::new(); 8];
        for (index, &cell) in safe.iter().enumerate() {
            plans[index % 8].push(cell);
            plans[(index + 3) % 8].push(cell);
        }
        if status == "lost" {
            plans[0].insert(20, mines[0]);
        }
        join_all(clients.iter_mut().zip(&plans).map(|(player, plan)| race(player, plan))).await;
        assert_agreement(&mut clients, &plans, &mines, status).await;

        clients[5].send(json!({"type": "new_game"})).await;
        for client in &mut clients {
            client.next_of("state").await;
            client.log.clear();
        }
    }
}
