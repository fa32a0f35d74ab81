//! Line mode, for scripts and screen readers: commands in, boards out.

mod console;
mod evening;
mod input;
mod lesson;
mod output;

use std::{
    fmt::Display,
    io::{self, Write},
    time::Duration,
};

use anyhow::{Result, bail};
use cosweep::{
    protocol::{ErrorCode, Request, ServerMessage},
    remote::{Event, Session},
};
use tokio::time::{Instant, timeout_at};

#[cfg(feature = "ssh")]
pub use console::LineReader;
pub use console::{Console, remark_to};
use input::Command;
pub use lesson::learn;
use output::Printer;
pub use output::print_replay;

use crate::{
    describe::{self, daily::DailyTerms},
    local::LiveLink,
};

/// Long enough for a rate limit to let a good run of lines through again.
const RATE_PAUSE: Duration = Duration::from_secs(1);
/// A script rides through a restart, but does not wait for ever on a server that is gone.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);

/// Prints a remark that is no part of the game to standard error.
pub fn remark(text: impl Display) {
    remark_to(&mut io::stderr(), text);
}

/// Plays until the input ends; a spectator goes on watching.
pub async fn run(
    session: &mut Session,
    console: &mut Console<'_>,
    daily: Option<DailyTerms>,
    mut link: LiveLink,
) -> Result<()> {
    let Console { input: lines, out, remarks, .. } = console;
    let printer = Printer::on_arrival(out, session.mirror())?;
    let mut mode =
        LineMode { session, printer, remarks, view: None, warned: false, told_game: 0, daily };
    mode.tell_terms();
    let mut address = link.link();
    let mut number = 0u64;
    loop {
        let line = tokio::select! {
            line = lines.next() => line?,
            event = mode.session.next_event() => {
                mode.show(&event?)?;
                mode.tell_records().await;
                continue;
            }
            () = link.changed() => {
                // At a new address, friends' clients have no tokens to show.
                if link.has_moved_from(address.as_deref()) {
                    mode.session.send(Request::ReopenSeats);
                    address = link.link();
                }
                continue;
            }
        };
        let Some(line) = line else { break };
        number += 1;
        let complaint = match input::parse(&line) {
            Ok(None) => None,
            Ok(Some(Command::Quit)) => return mode.await_summary().await,
            Ok(Some(Command::Send(request))) => mode.carry_out(request).await?,
            Ok(Some(Command::Who)) => mode.list_people().await?,
            Ok(Some(Command::Follow(racer))) => {
                mode.printer.follow(racer, mode.session.mirror())?
            }
            Ok(Some(Command::Standings)) => mode.printer.print_standings(mode.session.mirror())?,
            Ok(Some(Command::Games { before })) => mode.list_games(before).await?,
            Ok(Some(Command::Replay(game))) => mode.show_replay(game).await?,
            Err(error) => Some(error.to_string()),
        };
        if let Some(complaint) = complaint {
            remark_to(mode.remarks, format_args!("line {number}: {complaint}"));
        }
        mode.tell_records().await;
    }
    while mode.session.token().is_none() {
        let event = mode.session.next_event().await?;
        mode.show(&event)?;
    }
    mode.await_summary().await
}

struct LineMode<'a> {
    session: &'a mut Session,
    printer: Printer<'a>,
    remarks: &'a mut dyn Write,
    /// The last `view`, and the game it was for, to be asked for again after a reconnect.
    view: Option<(Request, u64)>,
    warned: bool,
    /// The last game whose meaning for the records was asked for.
    told_game: u64,
    daily: Option<DailyTerms>,
}

impl LineMode<'_> {
    fn show(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Stalled => remark_to(self.remarks, "no answer from the server; waiting"),
            Event::Recovered => remark_to(self.remarks, "the server answers again"),
            Event::Dropped { cause, .. } if !self.warned => {
                remark_to(self.remarks, format_args!("{cause}; reconnecting"));
                self.warned = true;
            }
            Event::Message(message) => self.printer.print(message, self.session.mirror())?,
            _ => {}
        }
        if self.warned && self.session.is_connected() {
            remark_to(self.remarks, "reconnected");
            self.warned = false;
            if let Some((view, _)) = self.view.clone().filter(|(_, game)| *game == self.game()) {
                self.session.send(view);
            }
        }
        Ok(())
    }

    fn game(&self) -> u64 {
        self.session.mirror().state().game
    }

    /// Shows the next event and gives it, unless `deadline` comes first.
    async fn event_before(&mut self, deadline: Instant) -> Result<Option<Event>> {
        let event = timeout_at(deadline, self.session.next_event()).await.ok().transpose()?;
        event.iter().try_for_each(|event| self.show(event))?;
        Ok(event)
    }

    /// On the daily board, a start holds only for the terms that were last told.
    async fn carry_out(&mut self, request: Request) -> Result<Option<String>> {
        let Some(terms) = self.daily.clone() else { return self.deliver(request).await };
        let may_change_terms = matches!(request, Request::Start { .. } | Request::NewGame { .. });
        let request = if let Request::Start { .. } = request { terms.start() } else { request };
        let complaint = self.deliver(request).await?;
        if may_change_terms
            && let Some(secret) = self.session.profile()
            && let Ok(terms) = terms.renewed(self.session.server(), secret).await
        {
            self.daily = Some(terms);
            self.tell_terms();
        }
        Ok(complaint)
    }

    fn tell_terms(&mut self) {
        let state = self.session.mirror().state();
        if let Some(terms) = self.daily.as_ref().filter(|_| state.needs_start) {
            remark_to(self.remarks, terms.headline(state.game));
            terms.day_turn().into_iter().for_each(|line| remark_to(self.remarks, line));
        }
    }

    /// Sends `request` until it is answered, so that no line is lost. Gives the reason for a
    /// refusal. Repeating a move is harmless, since none is a toggle.
    async fn deliver(&mut self, request: Request) -> Result<Option<String>> {
        let (game, deadline) = (self.game(), Instant::now() + ANSWER_TIMEOUT);
        // The session itself sees a line of chat through a reconnect, and no game outdates it.
        let is_chat = matches!(request, Request::Chat { .. });
        let mut id = self.send(&request);
        loop {
            let answer = match self.event_before(deadline).await? {
                None => bail!("no answer from {} for a minute", self.session.server()),
                Some(Event::Message(message)) if id.is_some() => {
                    if self.session.answered_by(&message) != id {
                        continue;
                    }
                    Some(message)
                }
                Some(Event::Dropped { .. })
                    if id.is_some() && matches!(request, Request::AddBot { .. }) =>
                {
                    return Ok(Some(
                        "the answer was lost; who shows whether the bot came".to_owned(),
                    ));
                }
                Some(Event::Message(_) | Event::Dropped { .. }) if !is_chat => None,
                Some(_) => continue,
            };
            match answer {
                Some(ServerMessage::Error(refusal)) if refusal.code == ErrorCode::RateLimited => {
                    let resume = Instant::now() + RATE_PAUSE;
                    while self.event_before(resume).await?.is_some() {}
                }
                Some(ServerMessage::Error(refusal)) => {
                    return Ok(Some(refusal.message));
                }
                Some(_) => break,
                None => {}
            }
            if self.game() != game && !is_chat {
                return Ok(Some("a new game began meanwhile".to_owned()));
            }
            id = self.send(&request);
        }
        match request {
            Request::View { .. } => self.view = Some((request, game)),
            // So that a script's next line is not played too early.
            Request::Start { .. } => {
                while self.is_counting_down() && self.event_before(deadline).await?.is_some() {}
            }
            _ => {}
        }
        Ok(None)
    }

    fn is_counting_down(&self) -> bool {
        let state = self.session.mirror().state();
        state.countdown_ms.is_some() && !state.paused
    }

    async fn list_games(&mut self, before: Option<u64>) -> Result<Option<String>> {
        let session = &*self.session;
        match session.server().games(session.room(), before, session.credential()).await {
            Ok(list) if list.games.is_empty() => Ok(Some("no such game has ended".to_owned())),
            Ok(list) => Ok(self.printer.print_lines(evening::games(&list)).map(|()| None)?),
            Err(error) => Ok(Some(error.to_string())),
        }
    }

    async fn show_replay(&mut self, game: u64) -> Result<Option<String>> {
        let session = &*self.session;
        match session.server().replay(session.room(), game, session.credential()).await {
            Ok(replay) => {
                let mut text = Vec::new();
                print_replay(&mut text, &replay)?;
                // Marked, so that they cannot pass for the game that is on.
                let text = String::from_utf8_lossy(&text);
                self.printer.print_lines(text.lines().map(|line| format!("replay: {line}")))?;
                Ok(None)
            }
            Err(error) => Ok(Some(error.to_string())),
        }
    }

    /// Only the host is told who is watching.
    async fn list_people(&mut self) -> Result<Option<String>> {
        let (mirror, you) = (self.session.mirror(), self.session.you());
        self.printer.print_players(mirror, you)?;
        if mirror.player(you).is_some_and(|me| me.host) {
            return self.deliver(Request::ListSpectators).await;
        }
        Ok(None)
    }

    fn send(&mut self, request: &Request) -> Option<i64> {
        match request {
            Request::Chat { text } => Some(self.session.say(text)),
            _ => self.session.send(request.clone()),
        }
    }

    /// The summary follows the answer to a game's last move.
    async fn await_summary(&mut self) -> Result<()> {
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        while self.session.mirror().state().status.has_ended()
            && self.session.mirror().summary().is_none()
            && self.session.is_connected()
            && self.event_before(deadline).await?.is_some()
        {}
        self.tell_records().await;
        Ok(())
    }

    /// A best time or a daily place, once for each game that has ended.
    async fn tell_records(&mut self) {
        let (session, game) = (&*self.session, self.game());
        if session.mirror().summary().is_some()
            && std::mem::replace(&mut self.told_game, game) != game
            && let Some(secret) =
                session.profile().filter(|_| !session.mirror().state().settings.custom)
        {
            let news =
                describe::records::news(session.server(), secret, session.room().as_str(), game);
            news.await.iter().flatten().for_each(|line| remark_to(self.remarks, line));
        }
    }
}
