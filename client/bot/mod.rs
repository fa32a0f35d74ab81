//! A bot in a seat. It speaks the protocol like anyone, and sees only what players see.

mod mind;
mod pace;
mod play;

use std::time::Duration;

use anyhow::{Result, bail};
use cosweep::{
    board::Pos,
    game::{Mode, Status},
    protocol::{ErrorCode, Player, Request, ServerMessage, State, Summary},
    remote::{Event, Session},
};
use tokio::time::{Instant, timeout_at};

use self::mind::Mind;
pub use self::pace::Pace;

/// A server drops the answers of a client that fell behind, so no wait for one is endless.
const ANSWER_PATIENCE: Duration = Duration::from_secs(30);
/// The wait after a refusal, so that a bot out of step with the room never spins.
const AFTER_REFUSAL: Duration = Duration::from_millis(200);
/// The gap between messages once a server has objected: within the default of 60 a second.
const POLITE_GAP: Duration = Duration::from_millis(20);
/// A server with a lower limit doubles the gap, up to this.
const LONGEST_GAP: Duration = Duration::from_secs(8);
/// Refusals in a row, of the kinds that waiting does not cure, after which the bot stops.
const STRIKES: u32 = 3;

/// How a bot behaves. By default it plays at a human pace and leaves running the room to others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub pace: Pace,
    /// As host, it starts a versus or flags game once this many players are connected.
    pub start_with: Option<usize>,
    /// It asks for the next game this long after one has ended.
    pub rematch_after: Option<Duration>,
}

/// Plays the seat until the session ends, or the future is dropped.
pub async fn play(session: Session, options: Options) -> Result<()> {
    let mut bot = Bot::new(session, options);
    loop {
        bot.play_a_game().await?;
    }
}

pub struct Bot {
    session: Session,
    options: Options,
    mind: Mind,
    /// Where it points, once it has in this game.
    cursor: Option<Pos>,
    /// The game that `mind` and `cursor` belong to, until it has ended.
    game: Option<u64>,
    finished: Option<Summary>,
    /// The least time between two requests.
    gap: Duration,
    next_request: Instant,
    strikes: u32,
}

impl Bot {
    pub fn new(session: Session, options: Options) -> Self {
        let state = session.mirror().state();
        let game = Some(state.game).filter(|_| !state.status.has_ended());
        Self {
            session,
            options,
            mind: Mind::default(),
            cursor: None,
            game,
            finished: None,
            gap: Duration::ZERO,
            next_request: Instant::now(),
            strikes: 0,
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

    pub const fn session(&self) -> &Session {
        &self.session
    }

    pub async fn leave(self) {
        self.session.leave().await;
    }

    /// Does the one next thing, which may be to wait for news.
    async fn act(&mut self) -> Result<()> {
        let (status, game) = (self.state().status, self.state().game);
        if let Some(left) =
            self.session.mirror().frozen_for(self.session.you(), Instant::now().into_std())
        {
            self.hear_by(Instant::now() + left).await?;
        } else if self.may_move() {
            self.make_a_move().await?;
        } else if self.should_start() {
            self.pause(self.options.pace.before_start()).await?;
            if self.should_start() {
                self.ask(Request::Start).await?;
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
            self.hear().await?;
        }
        Ok(())
    }

    fn state(&self) -> &State {
        self.session.mirror().state()
    }

    fn seat(&self) -> Option<&Player> {
        self.session.mirror().player(self.session.you()).filter(|_| self.session.is_connected())
    }

    fn may_move(&self) -> bool {
        let state = self.state();
        self.seat().is_some_and(|seat| !seat.benched)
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
    async fn hear(&mut self) -> Result<Event> {
        let event = self.session.next_event().await?;
        let State { game, status, .. } = *self.state();
        if let Event::Message(ServerMessage::Summary(summary)) = &event
            && self.game.take() == Some(summary.game)
            && self.seat().is_some_and(|seat| !seat.benched)
        {
            self.finished = Some(Summary::clone(summary));
        }
        if !status.has_ended() && self.game.replace(game) != Some(game) {
            (self.mind, self.cursor) = (Mind::default(), None);
        }
        Ok(event)
    }

    async fn hear_by(&mut self, deadline: Instant) -> Result<Option<Event>> {
        timeout_at(deadline, self.hear()).await.ok().transpose()
    }

    /// Keeps up with the room for a while. False, and at once, if another game begins meanwhile.
    async fn pause(&mut self, time: Duration) -> Result<bool> {
        let (deadline, game) = (Instant::now() + time, self.state().game);
        while self.state().game == game && Instant::now() < deadline {
            self.hear_by(deadline).await?;
        }
        Ok(self.state().game == game)
    }

    /// Sends `request` and waits for its answer; `None` where it was refused or lost.
    async fn ask(&mut self, request: Request) -> Result<Option<ServerMessage>> {
        if !self.pause(self.next_request.duration_since(Instant::now())).await? {
            return Ok(None);
        }
        self.next_request = Instant::now() + self.gap;
        let Some(id) = self.session.send(request) else { return Ok(None) };
        let deadline = Instant::now() + ANSWER_PATIENCE;
        while let Some(Event::Message(message)) = self.hear_by(deadline).await? {
            if self.session.answered_by(&message) != Some(id) {
                continue;
            }
            let ServerMessage::Error(refusal) = message else {
                self.strikes = 0;
                return Ok(Some(message));
            };
            self.take_refusal(refusal.code, &refusal.message)?;
            break;
        }
        Ok(None)
    }

    fn take_refusal(&mut self, code: ErrorCode, message: &str) -> Result<()> {
        use ErrorCode::{Frozen, GameOver, NotStarted, NotYourTurn, RateLimited, StaleGame};
        match code {
            RateLimited => self.gap = (2 * self.gap).clamp(POLITE_GAP, LONGEST_GAP),
            Frozen | GameOver | NotStarted | NotYourTurn | StaleGame => {}
            _ => self.strikes += 1,
        }
        if self.strikes >= STRIKES {
            bail!("the bot cannot play on: {message}");
        }
        self.next_request = Instant::now() + AFTER_REFUSAL.max(self.gap);
        Ok(())
    }
}
