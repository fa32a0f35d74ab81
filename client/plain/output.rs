//! What line mode prints.

use std::{
    io::{self, Write},
    time::Instant,
};

use cosweep::{
    board::{Pos, Rect, Size},
    game::{Mode, PlayerId},
    protocol::{MAX_VIEW_SIDE, Replay, ServerMessage, Summary},
    remote::Mirror,
};

use super::evening;
use crate::{
    describe,
    feed::{FeedTracker, Item},
    tui::replay::first_place,
};

/// What is printed of a replay's board that is too large for one view.
const REPLAY_WINDOW: Size = Size::new(64, 64);

pub struct Printer<'a> {
    out: &'a mut dyn Write,
    tracker: FeedTracker,
    /// The last game whose summary was printed; every `state` brings it again.
    summarised: Option<u64>,
    /// The racer whose board is printed in place of the user's own.
    followed: Option<PlayerId>,
    /// How far the racers had come when that was last printed.
    milestones: Vec<(u8, bool)>,
}

impl<'a> Printer<'a> {
    pub fn on_arrival(out: &'a mut dyn Write, mirror: &Mirror) -> io::Result<Self> {
        let (tracker, chat) = FeedTracker::on_arrival(mirror);
        let milestones = evening::milestones(mirror.state());
        let mut printer = Self { out, tracker, summarised: None, followed: None, milestones };
        printer.tell(chat)?;
        print_board(printer.out, mirror)?;
        Ok(printer)
    }

    /// Prints what `message`, which `mirror` has taken in, has changed.
    pub fn print(&mut self, message: &ServerMessage, mirror: &Mirror) -> io::Result<()> {
        let items = self.tracker.read(message, mirror);
        self.tell(items)?;
        match message {
            ServerMessage::State(_) | ServerMessage::Diff(_) => self.print_shown_board(mirror),
            ServerMessage::Boards(changed)
                if changed.boards.iter().any(|board| Some(board.id) == self.followed) =>
            {
                self.print_shown_board(mirror)
            }
            ServerMessage::Race(_) => {
                let told =
                    std::mem::replace(&mut self.milestones, evening::milestones(mirror.state()));
                let line = format!("race: {}", evening::race(mirror).join(", "));
                self.print_lines((told != self.milestones).then_some(line))
            }
            // After a coop game the result stays a script's last line.
            ServerMessage::Standings(fresh)
                if fresh.podium || mirror.state().settings.mode != Mode::Coop =>
            {
                self.print_lines(evening::standings(mirror.state()))
            }
            ServerMessage::Why(why) => writeln!(self.out, "why: {}", why.because),
            ServerMessage::Hint(hint) => {
                let place = describe::place(Pos::new(hint.row, hint.col));
                let odds = if hint.risk == 0.0 { "is safe" } else { "is the best guess" };
                writeln!(self.out, "hint: {place} {odds}. {}", hint.because)
            }
            ServerMessage::Summary(summary) if self.summarised != Some(summary.game) => {
                self.summarised = Some(summary.game);
                writeln!(self.out, "{}", ending(mirror, summary))
            }
            ServerMessage::SpectatorList(list) => {
                let groups = [(&list.spectators, "watching"), (&list.removed, "removed")];
                self.print_lines(groups.into_iter().flat_map(|(people, note)| {
                    people.iter().map(move |person| {
                        let muted = if person.muted { ", muted" } else { "" };
                        format!("who: {} {} ({note}{muted})", person.id, person.name)
                    })
                }))
            }
            ServerMessage::Turn(turn) if let Some(left) = mirror.turn_left(Instant::now()) => {
                let (name, left) =
                    (describe::name(mirror, turn.turn), describe::seconds_left(left));
                writeln!(self.out, "news: {name} has {left} to move")
            }
            _ => Ok(()),
        }
    }

    pub fn print_players(&mut self, mirror: &Mirror, you: PlayerId) -> io::Result<()> {
        mirror.state().players.iter().try_for_each(|player| {
            let notes = describe::player(player, player.id == you).join(", ");
            writeln!(self.out, "who: {} {} ({notes})", player.id, player.name)
        })
    }

    /// Gives a complaint where there are none.
    pub fn print_standings(&mut self, mirror: &Mirror) -> io::Result<Option<String>> {
        let lines = evening::standings(mirror.state());
        let complaint = lines.is_empty().then(|| "there are no standings yet".to_owned());
        self.print_lines(lines).map(|()| complaint)
    }

    /// Gives a complaint where that board cannot be seen.
    pub fn follow(
        &mut self,
        racer: Option<PlayerId>,
        mirror: &Mirror,
    ) -> io::Result<Option<String>> {
        if racer.is_some_and(|id| !mirror.has_copy_of(id)) {
            return Ok(Some("that is no racer whose board you may see yet".to_owned()));
        }
        self.followed = racer;
        self.print_shown_board(mirror).map(|()| None)
    }

    pub fn print_lines(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| writeln!(self.out, "{line}"))
    }

    fn print_shown_board(&mut self, mirror: &Mirror) -> io::Result<()> {
        self.followed.take_if(|id| !mirror.has_copy_of(*id));
        match self.followed {
            Some(racer) => print_copy(self.out, racer, mirror),
            None => print_board(self.out, mirror),
        }
    }

    /// Each line has a prefix, so that no name or chat can pass for a row or a status.
    fn tell(&mut self, items: Vec<Item>) -> io::Result<()> {
        items.iter().try_for_each(|item| match item {
            Item::Chat(chat) if chat.aside => {
                writeln!(self.out, "chat: {}: (aside) {}", chat.name, chat.text)
            }
            Item::Chat(chat) => writeln!(self.out, "chat: {}: {}", chat.name, chat.text),
            Item::Notice(event) | Item::Shown(event) | Item::Hinted(_, event) => {
                writeln!(self.out, "news: {event}")
            }
        })
    }
}

/// The view's rows unless a pause hides them, then the status.
fn print_board(out: &mut dyn Write, mirror: &Mirror) -> io::Result<()> {
    let rows = mirror.state().board.iter().filter(|_| !mirror.state().paused);
    // One write, so that a reader never sees half a board.
    let text: String = rows.chain([&status(mirror)]).flat_map(|line| [line, "\n"]).collect();
    out.write_all(text.as_bytes())
}

fn print_copy(out: &mut dyn Write, racer: PlayerId, mirror: &Mirror) -> io::Result<()> {
    writeln!(out, "board: {}", describe::name(mirror, racer))?;
    mirror.copy_of(racer).iter().try_for_each(|copy| print_board(out, copy))
}

/// The last board, or of a race each racer's, and how the game ended.
pub fn print_replay(out: &mut dyn Write, replay: &Replay) -> io::Result<()> {
    let size = Mirror::before(replay, Rect::default()).state().settings.size();
    let view = if size.rows.max(size.cols) <= MAX_VIEW_SIDE {
        size.rect()
    } else {
        size.window(first_place(replay.steps.iter().rev()).unwrap_or(size.centre()), REPLAY_WINDOW)
    };
    let mut mirror = Mirror::before(replay, view);
    mirror.replay_to(replay, replay.steps.len());
    match &mirror.state().racers[..] {
        [] => print_board(out, &mirror)?,
        racers => racers.iter().try_for_each(|racer| print_copy(out, racer.id, &mirror))?,
    }
    writeln!(out, "{}", ending(&mirror, &replay.summary))
}

fn status(mirror: &Mirror) -> String {
    let state = mirror.state();
    let mut parts = vec![
        format!("{} of {} cells open", state.revealed, describe::safe_cells(state)),
        // Scripts split this line at its commas.
        format!("{} left", describe::count(describe::mines_left(state), "mine").replace(',', "")),
    ];
    let shared_lives = state.lives.filter(|_| !state.settings.options.own_lives);
    parts.extend(shared_lives.map(|lives| describe::count(lives, "life")));
    parts.extend(state.settings.options.no_guess.then(|| "no-guess".to_owned()));
    if state.view != state.settings.size().rect() {
        parts.push(format!("view from row {} column {}", state.view.row, state.view.col));
    }
    let has_scores = !matches!(state.settings.mode, Mode::Coop | Mode::Race);
    parts.extend(evening::race(mirror));
    for player in &state.players {
        let lives = player.lives.map(|lives| describe::count(lives, "life"));
        let holding = lives.or(has_scores.then(|| player.score.to_string()));
        parts.extend(holding.map(|holding| format!("{} has {holding}", player.name)));
        let frozen = mirror.frozen_for(player.id, Instant::now()).map(describe::seconds_left);
        parts.extend(frozen.map(|left| format!("{} is frozen for {left}", player.name)));
    }
    parts.extend(state.turn.map(|id| format!("{} to move", describe::name(mirror, id))));
    if state.paused {
        parts.push("paused".to_owned());
    } else if let Some(left) = mirror.countdown_left(Instant::now()) {
        parts.push(format!("play begins in {}", describe::seconds_left(left)));
    } else if mirror.is_held() && (state.permanent || state.public_race) {
        parts.push("it starts by itself; say that you are ready with: ready".to_owned());
    } else if mirror.is_held() {
        parts.push("the host begins with: start".to_owned());
    }
    format!("{}: {}", state.status, parts.join(", "))
}

/// One line that begins with the status, so that a script's last line always holds it.
fn ending(mirror: &Mirror, summary: &Summary) -> String {
    let verdict = summary.fatal.iter().map(|fatal| format!(" {}", describe::verdict(fatal)));
    let scores = summary.players.iter().map(|player| format!("{} {}", player.name, player.score));
    format!(
        "{} after {}. {}{} Scores: {}",
        summary.status,
        describe::figures(mirror, summary).join(", "),
        describe::outcome(mirror, summary),
        verdict.collect::<String>(),
        scores.collect::<Vec<_>>().join(", "),
    )
}
