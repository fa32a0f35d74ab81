//! A bot's race against a known layout, with no room and no clock, to measure it by.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{
    racer::{Habits, Racer},
    skill::Skill,
    strategy::{Action, Sight},
};
use crate::{
    board::{Board, Cell, Changes, Layout, Pos},
    game::limits::freeze_after,
    protocol::{BotLevel, GameSettings},
};

/// A bot to race with unlimited lives.
#[derive(Clone, Copy, Debug)]
pub struct SimulatedRacer {
    /// Its level.
    pub level: BotLevel,
    /// Decides its path, its errors and, unless it `is_average`, its pace and how often it flags.
    pub seed: u64,
    /// Whether it has the habits of the average bot, so that it is the equal of others that do.
    pub is_average: bool,
}

/// How a simulated race went.
#[derive(Clone, Debug, PartialEq)]
pub struct SimulatedRace {
    /// From the start to the last click, with the freezes.
    pub time: Duration,
    /// The cells that it clicked, in order, to open or to flag them.
    pub path: Vec<Pos>,
    /// The mines that it set off.
    pub mines_hit: u32,
}

impl SimulatedRacer {
    /// Clears `layout` from the opening at `first`, choosing as it would in a room.
    pub fn race(self, settings: GameSettings, layout: &Layout, first: Pos) -> SimulatedRace {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let habits = if self.is_average { Habits::AVERAGE } else { Habits::draw(&mut rng) };
        let mut racer = Racer::new(Skill::of(self.level).in_races, habits, rng);
        let (view, mut board) = (layout.size().rect(), Board::new(layout.size()));
        let changes = &mut Changes::default();
        board.deal(layout);
        board.open(first, changes);

        let mut race = SimulatedRace { time: Duration::ZERO, path: Vec::new(), mines_hit: 0 };
        while board.revealed() + layout.count() < view.size().cells() {
            let latest = race.path.last().copied().unwrap_or(first);
            let sight = Sight { settings, view, rows: board.render(view), latest };
            let Ok(Some((click, time))) = racer.next_click(&sight, latest, true) else { break };
            match click.action {
                Action::Reveal => board.open(click.pos, changes),
                Action::Flag => drop(board.set_flag(click.pos, true, changes)),
            }
            race.time += time;
            race.path.push(click.pos);
            if board.cell(click.pos) == Cell::Exploded {
                race.time += freeze_after(settings.options.freeze_s, race.mines_hit);
                race.mines_hit += 1;
            }
        }
        race
    }
}
