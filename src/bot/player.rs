//! A bot's life in a room: following it, and deciding when to move, start or ask for a rematch.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::Semaphore,
    time::{Instant, timeout_at},
};

use super::{
    error::{Error, Result},
    pace::Pace,
    planner::Planner,
    skill::Skill,
};
use crate::{
    board::Pos,
    game::{Mode, Status},
    protocol::{BotLevel, ErrorCode, Player, Request, ServerMessage, State, Summary},
    remote::{Event, Session},
};

/// A server drops the answers of a client that fell behind, so no wait for one is endless.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
/// The wait after a refusal, so that a bot out of step with the room never spins.
const AFTER_REFUSAL: Duration = Duration::from_millis(200);
/// The gap between messages once a server has objected: within the default of 60 a second.
const POLITE_GAP: Duration = Duration::from_millis(20);
/// A server with a lower limit doubles the gap, up to this.
const LONGEST_GAP: Duration = Duration::from_secs(8);
/// Refusals in a row, of the kinds that waiting does not cure, after which the bot stops.
const MAX_REFUSALS: u32 = 3;

/// How a bot behaves. By default it plays at a human pace and leaves running the room to others.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How long it takes over a move.
    pub pace: Pace,
    /// As host, it starts a versus or flags game once this many players are connected.
    pub start_with: Option<usize>,
    /// It asks for the next game this long after one has ended.
    pub rematch_after: Option<Duration>,
}

/// A program that plays a seat, in any mode.
pub struct Bot {
    pub(super) session: Session,
    pub(super) options: Options,
    pub(super) skill: Skill,
    pub(super) planner: Planner,
    /// Where it points, once it has in this game.
    pub(super) cursor: Option<Pos>,
    /// The game that `planner` and `cursor` belong to, until it has ended.
    game: Option<u64>,
    finished: Option<Summary>,
    /// The least time between two requests.
    pub(super) gap: Duration,
    next_request: Instant,
    refusals: u32,
}

impl Bot {
    /// A bot in the seat that `session` has.
    pub fn new(session: Session, options: Options) -> Self {
        Self::with_skill(session, options, Skill::STANDALONE, Arc::new(Semaphore::new(1)))
    }

    /// One of the server's own, which share `workers` to think on.
    pub(crate) fn at_level(session: Session, level: BotLevel, workers: Arc<Semaphore>) -> Self {
        Self::with_skill(session, Options::default(), Skill::of(level), workers)
    }

    fn with_skill(
        session: Session,
        options: Options,
        skill: Skill,
        workers: Arc<Semaphore>,
    ) -> Self {
        let state = session.mirror().state();
        let game = Some(state.game).filter(|_| !state.status.has_ended());
        Self {
            session,
            options,
            skill,
            planner: Planner::new(workers),
            cursor: None,
            game,
            finished: None,
            gap: Duration::ZERO,
            next_request: Instant::now(),
            refusals: 0,
        }
    }

    /// Plays until it cannot go on, and says why.
    pub async fn play(mut self) -> Error {
        loop {
            if let Err(error) = self.play_a_game().await {
                return error;
            }
        }
    }

    /// Plays until a game that the bot took part in has ended.
    pub async fn play_a_game(&mut self) -> Result<Summary> {
        loop {
            if let Some(summary) = self.finished.take() {
                return Ok(summary);
            }
            self.act().await?;
        }
    }

    /// Its place in the room.
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// Closes its connection. The seat stays.
    pub async fn leave(self) {
        self.session.leave().await;
    }

    /// Does the one next thing, which may be to wait for news.
    async fn act(&mut self) -> Result<()> {
        let (status, game) = (self.state().status, self.state().game);
        if let Some(left) =
            self.session.mirror().frozen_for(self.session.you(), Instant::now().into_std())
        {
            self.next_event_by(Instant::now() + left).await?;
        } else if self.may_move() {
            self.make_a_move().await?;
        } else if self.should_start() {
            self.pause(self.options.pace.before_start()).await?;
            if self.should_start() {
                self.ask(Request::Start { date: None }).await?;
            }
        } else if let Some(pause) = self.options.rematch_after
            && status.has_ended()
            && self.session.mirror().summary().is_some()
            && self.session.is_connected()
        {
            if self.pause(pause).await? && self.state().game == game {
                self.ask(Request::NewGame { settings: None }).await?;
            }
        } else {
            self.next_event().await?;
        }
        Ok(())
    }

    pub(super) fn state(&self) -> &State {
        self.session.mirror().state()
    }

    fn seat(&self) -> Option<&Player> {
        self.session.mirror().player(self.session.you()).filter(|_| self.session.is_connected())
    }

    pub(super) fn may_move(&self) -> bool {
        let state = self.state();
        let mirror = self.session.mirror();
        self.seat().is_some_and(|seat| !seat.sitting_out && mirror.is_in_play(seat.id))
            && !state.paused
            && !mirror.is_held()
            && match state.settings.mode {
                Mode::Coop => !state.status.has_ended(),
                Mode::Flags => {
                    state.status == Status::Playing && state.turn == Some(self.session.you())
                }
                _ => state.status == Status::Playing,
            }
    }

    fn should_start(&self) -> bool {
        let state = self.state();
        let connected = state.players.iter().filter(|player| player.connected).count();
        state.status == Status::Waiting
            && state.settings.mode != Mode::Coop
            && self.seat().is_some_and(|seat| seat.host)
            && self.options.start_with.is_some_and(|enough| connected >= enough)
    }

    /// Every event passes through here, so that no game's end is missed.
    async fn next_event(&mut self) -> Result<Event> {
        let event = self.session.next_event().await?;
        let State { game, status, .. } = *self.state();
        if let Event::Message(ServerMessage::Summary(summary)) = &event
            && self.game.take() == Some(summary.game)
            && self.seat().is_some_and(|seat| !seat.benched)
        {
            self.finished = Some(Summary::clone(summary));
        }
        if !status.has_ended() && self.game.replace(game) != Some(game) {
            self.planner.forget();
            self.cursor = None;
        }
        Ok(event)
    }

    async fn next_event_by(&mut self, deadline: Instant) -> Result<Option<Event>> {
        timeout_at(deadline, self.next_event()).await.ok().transpose()
    }

    /// Keeps up with the room for a while. False, and at once, if another game begins meanwhile.
    pub(super) async fn pause(&mut self, time: Duration) -> Result<bool> {
        let (deadline, game) = (Instant::now() + time, self.state().game);
        while self.state().game == game && Instant::now() < deadline {
            self.next_event_by(deadline).await?;
        }
        Ok(self.state().game == game)
    }

    /// Sends `request` and waits for its answer; `None` where it was refused or lost.
    pub(super) async fn ask(&mut self, request: Request) -> Result<Option<ServerMessage>> {
        if !self.pause(self.next_request.duration_since(Instant::now())).await? {
            return Ok(None);
        }
        self.next_request = Instant::now() + self.gap;
        let Some(id) = self.session.send(request) else { return Ok(None) };
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        while let Some(Event::Message(message)) = self.next_event_by(deadline).await? {
            if self.session.answered_by(&message) != Some(id) {
                continue;
            }
            let ServerMessage::Error(refusal) = message else {
                self.refusals = 0;
                return Ok(Some(message));
            };
            self.take_refusal(refusal.code, &refusal.message)?;
            break;
        }
        Ok(None)
    }

    fn take_refusal(&mut self, code: ErrorCode, message: &str) -> Result<()> {
        use ErrorCode::{
            Frozen, GameOver, NotStarted, NotYourTurn, Paused, RateLimited, StaleGame,
        };
        match code {
            RateLimited => self.gap = (2 * self.gap).clamp(POLITE_GAP, LONGEST_GAP),
            Frozen | GameOver | NotStarted | NotYourTurn | Paused | StaleGame => {}
            _ => self.refusals += 1,
        }
        if self.refusals >= MAX_REFUSALS {
            return Err(Error::Refused(message.to_owned()));
        }
        self.next_request = Instant::now() + AFTER_REFUSAL.max(self.gap);
        Ok(())
    }
}
