//! Which cell the bot goes for next: one that it has worked out before, or one from a fresh look.

use std::{panic, sync::Arc, time::Duration};

use tokio::sync::Semaphore;

use super::{
    error::Result,
    racer::{Habits, Racer},
    skill::RaceSkill,
    strategy::{Action, Intent, Sight, Style, guess},
};
use crate::{
    board::Pos,
    game::{Mode, Status},
    remote::Session,
    solver,
};

/// Certain cells within this many steps are played from memory; beyond, the bot looks afresh.
const WITHIN_REACH: u64 = 2;
/// The bot leaves the cells this near to another player's cursor for last.
const CURSOR_CLEARANCE: u64 = 4;

/// What the bot has worked out in this game, and not played yet.
pub(super) struct Planner {
    certain: Vec<Intent>,
    racer: Option<Racer>,
    habits: Habits,
    /// A permit for each thread that may think at once, among the bots that share it.
    workers: Arc<Semaphore>,
}

impl Planner {
    pub fn new(workers: Arc<Semaphore>) -> Self {
        Self { certain: Vec::new(), racer: None, habits: Habits::draw(&mut rand::rng()), workers }
    }

    pub fn forget(&mut self) {
        (self.certain, self.racer) = (Vec::new(), None);
    }

    /// The next click of a race at a human pace, and how long it takes.
    pub async fn race(
        &mut self,
        session: &Session,
        cursor: Pos,
        skill: RaceSkill,
    ) -> Result<Option<(Intent, Duration)>> {
        let state = session.mirror().state();
        let mines_hit = session.mirror().racer(session.you()).map_or(0, |racer| racer.mines_hit);
        // A bot that is out is no company, so it takes care of its last life.
        let may_err = state.settings.lives.count().is_none_or(|lives| mines_hit + 1 < lives.into());
        let sight = Sight::of(state, cursor);
        let begin = || Racer::new(skill, self.habits, rand::make_rng());
        let mut racer = self.racer.take().unwrap_or_else(begin);
        let click;
        (click, self.racer) =
            self.think(move || (racer.next_click(&sight, cursor, may_err), Some(racer))).await;
        Ok(click?)
    }

    /// The next move in the mirror's view, near `cursor` where there is a choice.
    pub async fn choose(
        &mut self,
        session: &Session,
        cursor: Pos,
        style: Style,
    ) -> Result<Option<Intent>> {
        let state = session.mirror().state();
        let (settings, size) = (state.settings, state.settings.size());
        // A game with an opening waits with cells already open.
        if state.status == Status::Waiting && state.revealed == 0 {
            let pos = if state.view == size.rect() { solver::first_reveal(size) } else { cursor };
            return Ok(Some(Intent { pos, action: Action::Reveal, is_guess: false }));
        }
        let remembered = self.nearest(session, cursor);
        let is_at_hand = |intent: Intent| {
            distance(intent.pos, cursor) <= 2 * WITHIN_REACH.pow(2)
                && !is_taken(session, intent.pos)
        };
        if remembered.is_some_and(is_at_hand) {
            return Ok(remembered);
        }

        let sight = Sight::of(state, cursor);
        let odds;
        (odds, self.certain) = self.think(move || sight.solve(style)).await?;
        if let Some(intent) = self.nearest(session, cursor) {
            return Ok(Some(intent));
        }
        Ok(self.think(move || guess(&odds, &settings, cursor)).await)
    }

    /// Runs `job` off the async threads, once a worker is free.
    async fn think<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let permit = self.workers.clone().acquire_owned().await;
        // The job outlives a bot that is stopped, so it is the job that holds the permit.
        match tokio::task::spawn_blocking(move || {
            let _permit = permit;
            job()
        })
        .await
        {
            Ok(value) => value,
            Err(error) if error.is_panic() => panic::resume_unwind(error.into_panic()),
            Err(_runtime_is_ending) => std::future::pending().await,
        }
    }

    /// Makes `pos` the next reveal, once the cursor is there.
    pub fn plan_reveal(&mut self, pos: Pos) {
        self.certain = vec![Intent { pos, action: Action::Reveal, is_guess: false }];
    }

    fn nearest(&mut self, session: &Session, cursor: Pos) -> Option<Intent> {
        let mirror = session.mirror();
        self.certain.retain(|intent| intent.action.is_due(mirror, intent.pos));
        // In versus a claim pays three times what a reveal does, and a rival may get there first.
        let is_versus = mirror.state().settings.mode == Mode::Versus;
        let rank = |intent: &Intent| {
            let pays_less = is_versus && intent.action == Action::Reveal;
            (is_taken(session, intent.pos), pays_less, distance(intent.pos, cursor))
        };
        self.certain.iter().copied().min_by_key(rank)
    }
}

/// Whether someone else is at work by `pos`. Only those seated earlier count, so that of two bots
/// that meet, one stays and one moves on.
fn is_taken(session: &Session, pos: Pos) -> bool {
    let state = session.mirror().state();
    state.settings.mode != Mode::Flags
        && state.cursors.iter().any(|&(player, row, col)| {
            player < session.you() && distance(pos, Pos::new(row, col)) <= CURSOR_CLEARANCE.pow(2)
        })
}

/// The square of the distance between two cells.
fn distance(a: Pos, b: Pos) -> u64 {
    u64::from(a.row.abs_diff(b.row)).pow(2) + u64::from(a.col.abs_diff(b.col)).pow(2)
}
