//! Reviews of games that the real rules have played.

mod brute_force;
mod damage;
mod examples;
mod tangled;

use serde_json::{Value, json};

use crate::{
    board::{Cell, Changes, Pos},
    game::{Action, Game, Millis, Move, PlayerId, Settings, Side},
    protocol::{GameSettings, Replay},
};

const ADA: PlayerId = PlayerId(1);
const BOB: PlayerId = PlayerId(2);

/// A game for two that writes its own replay.
struct Recorder {
    game: Game,
    mines: Vec<Pos>,
    steps: Vec<Value>,
    now_ms: u64,
}

impl Recorder {
    fn new(settings: Value) -> Self {
        let rules = serde_json::from_value::<Settings>(settings).unwrap().resolve().unwrap();
        let mut game = Game::new(rules);
        [ADA, BOB].into_iter().for_each(|id| game.seat(id, "".into(), false));
        let mut recorder = Self { game, mines: Vec::new(), steps: Vec::new(), now_ms: 0 };
        if recorder.game.is_contest() || recorder.game.opening().is_some() {
            recorder.deal(recorder.game.opening());
            let mut changes = Changes::default();
            recorder.game.start(Millis(0), |_| true, &mut changes);
            recorder.record(json!({"kind": "start"}), ADA, &changes);
        }
        recorder
    }

    fn deal(&mut self, first: Option<Pos>) {
        let layout = self.game.rules.deal(0, first).unwrap();
        self.mines = layout.positions().unwrap();
        self.game.deal(&[layout]);
    }

    fn side(&self, of: PlayerId) -> &Side {
        self.game.side_of(self.game.player(of).unwrap()).unwrap()
    }

    fn cell(&self, viewer: PlayerId, pos: Pos) -> Cell {
        self.side(viewer).board.cell(pos)
    }

    /// Says whether the move was legal and changed something.
    fn play(&mut self, by: PlayerId, action: Action, (row, col): (u32, u32)) -> bool {
        let the_move = Move { by, action, pos: Pos::new(row, col), at: Millis(self.now_ms) };
        if self.game.check(the_move).is_err() {
            return false;
        }
        if self.side(by).needs_deal(the_move) {
            self.deal(Some(the_move.pos));
        }
        let mut changes = Changes::default();
        let changed = self.game.play(the_move, |_| true, &mut changes);
        if changed {
            let kind = format!("{action:?}").to_lowercase();
            self.record(json!({"kind": kind, "by": by, "row": row, "col": col}), by, &changes);
        }
        changed
    }

    fn after(&mut self, ms: u64, by: PlayerId, action: Action, cell: (u32, u32)) {
        self.now_ms += ms;
        assert!(self.play(by, action, cell), "{action:?} at {cell:?} does nothing");
    }

    fn record(&mut self, mut step: Value, viewer: PlayerId, changes: &Changes) {
        let (board, mut cells) = (&self.side(viewer).board, Vec::new());
        board.runs(changes, board.size().rect(), |pos, run| {
            cells.push(json!([pos.row, pos.col, str::from_utf8(run).unwrap()]));
        });
        (step["at_ms"], step["cells"]) = (json!(self.now_ms), json!(cells));
        (step["revealed"], step["flags"]) = (json!(board.revealed()), json!(board.flags()));
        step["status"] = json!(self.game.status());
        self.steps.push(step);
    }

    fn json(&self) -> Value {
        json!({
            "format": 2, "room": "den", "game": 1,
            "settings": GameSettings::from(&self.game.rules),
            "players": [{"id": ADA, "name": "ada"}, {"id": BOB, "name": "bob"}],
            "mines": self.mines.iter().map(|mine| (mine.row, mine.col)).collect::<Vec<_>>(),
            "dealt": self.game.rules.layout.is_none(),
            "steps": self.steps,
            "summary": {
                "game": 1, "status": self.game.status(), "players": [],
                "seconds": self.now_ms as f64 / 1000.0,
            },
        })
    }

    fn replay(&self) -> Replay {
        serde_json::from_value(self.json()).unwrap()
    }
}
