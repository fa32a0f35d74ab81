//! The screen that plays an ended game again.

mod playback;
mod reviewer;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use cosweep::{
    board::{Pos, Rect},
    game::{Mode, PlayerId, Settings},
    protocol::{Replay, ReviewedMove, Step, StepKind},
    remote::Mirror,
    review,
};
use crossterm::event::KeyCode;
use ratatui::text::{Line, Span};

use super::{
    Screen,
    board::{BoardView, Marks, covers},
    canvas::{Canvas, KeyHint},
    dialog::{Dialog, Reply},
    input::{Input, as_shortcut},
    layout::Layout,
    results,
    scene::Scene,
    screen::wake_at,
    sidebar, status,
    watched::{self, Watched},
};
use crate::describe;
use playback::Playback;
pub use playback::first_place;
use reviewer::Reviewer;

const PROGRESS_COLUMNS: usize = 20;

/// What the user may want of a replay.
pub enum Wish {
    Save(Box<Replay>),
    TryAgain(Box<Settings>),
}

/// Shows `replay` until the user quits, or asks for a game with the settings that this gives.
pub async fn run(screen: &mut Screen, replay: Replay) -> Option<Settings> {
    let mut viewer = ReplayScreen::new(replay, Instant::now());
    loop {
        screen.draw(|canvas| viewer.draw(canvas));
        let input = tokio::select! {
            input = screen.input() => input.map(Some),
            () = wake_at(viewer.next_change()) => Some(None),
        };
        viewer.let_time_pass(Instant::now());
        match input?.map(|input| viewer.input(&input)) {
            None | Some(Reply::Pending) => {}
            Some(Reply::Answered(Wish::TryAgain(settings))) => return Some(*settings),
            Some(_) => return None,
        }
    }
}

pub struct ReplayScreen {
    playback: Playback,
    board: BoardView,
    now: Instant,
    offers_saving: bool,
    you: Option<PlayerId>,
    /// In a race: whose board is shown.
    watched: Option<PlayerId>,
    /// While the review is on: it, or why there is none.
    reviewer: Option<Result<Reviewer, String>>,
}

impl ReplayScreen {
    pub fn new(replay: Replay, now: Instant) -> Self {
        let size = Mirror::before(&replay, Rect::default()).state().settings.size();
        let board = BoardView::new(size, first_place(replay.steps.iter()).unwrap_or(size.centre()));
        let playback = Playback::new(replay, board.camera.next_window(), now);
        let mut viewer = Self {
            playback,
            board,
            now,
            offers_saving: false,
            you: None,
            watched: None,
            reviewer: None,
        };
        let winner = viewer.playback.replay.summary.winners.first().copied();
        let racers: Vec<_> = watched::choices(viewer.scene()).collect();
        viewer.watched = winner.filter(|id| racers.contains(id)).or(racers.first().copied());
        viewer
    }

    pub fn offering_to_save(self) -> Self {
        Self { offers_saving: true, ..self }
    }

    /// For the player whose own mines matter most.
    pub fn seen_by(self, you: Option<PlayerId>) -> Self {
        Self { you, ..self }
    }

    /// Turns the review on or off. It opens before the mine that lost the game, or the user's last,
    /// or anyone's; or else at the end.
    pub fn toggle_review(&mut self) {
        if self.reviewer.take().is_none() {
            self.reviewer =
                Some(Reviewer::of(&self.playback.replay).map_err(|why| why.to_string()));
            let you = self.you.filter(|_| self.playback.replay.summary.fatal.is_none());
            let hits = self.marked().filter(|it| it.hit);
            let fatal = hits.max_by_key(|it| (Some(it.by) == you, it.step)).cloned();
            match fatal {
                Some(fatal) => self.go_before(fatal),
                None => self.seek(usize::MAX),
            }
        }
    }

    fn reviewer(&self) -> Option<&Reviewer> {
        self.reviewer.as_ref()?.as_ref().ok()
    }

    fn marked(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> {
        self.reviewer().into_iter().flat_map(Reviewer::marked)
    }

    fn go_before(&mut self, the_move: ReviewedMove) {
        self.watched = self.watched.and(Some(the_move.by));
        self.playback.seek(the_move.step);
        self.board.go_to(Pos::new(the_move.row, the_move.col));
    }

    fn jump(&mut self, forwards: bool) {
        let done = self.playback.done();
        let target = match forwards {
            true => self.marked().find(|it| it.step > done).cloned(),
            false => self.marked().rfind(|it| it.step < done).cloned(),
        };
        match target {
            Some(the_move) => self.go_before(the_move),
            None => self.seek(if forwards { usize::MAX } else { 0 }),
        }
    }

    pub fn let_time_pass(&mut self, now: Instant) {
        self.now = now;
        if self.playback.let_time_pass(now) {
            self.follow_the_moves();
        }
    }

    pub fn next_change(&self) -> Option<Instant> {
        self.playback.due()
    }

    fn seek(&mut self, steps: usize) {
        self.playback.seek(steps);
        self.follow_the_moves();
    }

    fn follow_the_moves(&mut self) {
        self.latest_place().into_iter().for_each(|pos| self.board.go_to(pos));
    }

    fn latest_place(&self) -> Option<Pos> {
        let scene = self.scene();
        self.watched.map_or(scene.state().last_move, |racer| scene.cursor_of(racer))
    }

    /// The latest step on the board that is shown.
    fn latest_step(&self) -> Option<&Step> {
        let is_shown =
            |step: &&Step| self.watched.zip(step.by).is_none_or(|(racer, by)| racer == by);
        self.playback.replay.steps[..self.playback.done()].iter().rfind(is_shown)
    }

    fn watch_next(&mut self) {
        let scene = self.scene();
        self.watched = watched::next(scene, self.watched).or(watched::next(scene, None));
        self.follow_the_moves();
    }

    fn scene(&self) -> Scene<'_> {
        Scene { mirror: self.playback.mirror(), you: None, now: self.now }
    }

    fn header(&self, canvas: &Canvas) -> Line<'static> {
        let (theme, playback, replay) = (canvas.theme, &self.playback, &self.playback.replay);
        let (done, steps) = (playback.done(), replay.steps.len());
        let share = done as f64 / steps.max(1) as f64;
        let bar = sidebar::bar(share, PROGRESS_COLUMNS, theme.accent(), theme);
        let split = |part: &Span| {
            part.content
                .chars()
                .map(|it| Span::styled(it.to_string(), part.style))
                .collect::<Vec<_>>()
        };
        let mut columns: Vec<_> = bar.iter().flat_map(split).collect();
        for the_move in self.marked() {
            columns[the_move.step * PROGRESS_COLUMNS / steps] = Span::styled("!", theme.bad());
        }
        let state = if playback.due().is_some() { "playing" } else { "paused" };
        let view = if self.reviewer().is_some() { "Review" } else { "Replay" };
        let title = Span::styled(format!("  {view} of game {}  ", replay.game), theme.muted());
        let figures = Span::raw(format!(" {done}/{steps}  {state}  {}x", playback.speed()));
        [status::badge(theme), title].into_iter().chain(columns).chain([figures]).collect()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        if self.reviewer().is_some() {
            let again = [("t", "try again"), ("c", "as a race"), ("v", "replay"), ("q", "close")];
            return [("n p", "mistakes"), ("←→", "step"), ("hjkl", "odds")]
                .into_iter()
                .chain(again)
                .collect();
        }
        let toggle = if self.playback.due().is_some() { "pause" } else { "play" };
        let mut hints = vec![("space", toggle), ("←→", "step"), ("+-", "speed")];
        hints.extend(self.watched.map(|_| ("tab", "next board")));
        hints.extend(
            review::applies_to(&self.playback.replay.settings).is_ok().then_some(("v", "review")),
        );
        hints.extend(self.offers_saving.then_some(("s", "save")));
        hints.extend((!self.board.camera.shows_everything()).then_some(("hjkl", "scroll")));
        hints.extend([("home end", "jump"), ("q", "close")]);
        hints
    }
}

impl Dialog for ReplayScreen {
    type Answer = Wish;

    fn input(&mut self, input: &Input) -> Reply<Self::Answer> {
        match *input {
            Input::Key(key) => match as_shortcut(key).code {
                KeyCode::Esc | KeyCode::Char('q') => return Reply::Cancelled,
                KeyCode::Char('s') if self.offers_saving => {
                    return Reply::Answered(Wish::Save(self.playback.replay.clone().into()));
                }
                KeyCode::Char(letter @ ('t' | 'c')) if let Some(reviewer) = self.reviewer() => {
                    let mode = if letter == 'c' { Mode::Race } else { Mode::Coop };
                    let replay = &self.playback.replay;
                    let mut settings = review::same_board(replay, &reviewer.review, mode);
                    settings.layout = replay.mines_of(self.watched).map(Vec::from);
                    return Reply::Answered(Wish::TryAgain(settings.into()));
                }
                KeyCode::Char('v') => self.toggle_review(),
                KeyCode::Char(letter @ ('n' | 'p')) if self.reviewer().is_some() => {
                    self.jump(letter == 'n')
                }
                KeyCode::Char(' ') | KeyCode::Enter => self.playback.toggle(self.now),
                KeyCode::Right => self.seek(self.playback.done() + 1),
                KeyCode::Left => self.seek(self.playback.done().saturating_sub(1)),
                KeyCode::Tab => self.watch_next(),
                KeyCode::Home => self.seek(0),
                KeyCode::End => self.seek(usize::MAX),
                KeyCode::Up | KeyCode::Char('+' | '=') => self.playback.change_speed(1),
                KeyCode::Down | KeyCode::Char('-') => self.playback.change_speed(-1),
                _ => drop(self.board.steer(as_shortcut(key))),
            },
            Input::Mouse(mouse) if self.board.scroll(mouse) => {}
            Input::Mouse(mouse) if self.reviewer().is_some() => drop(self.board.point_at(mouse)),
            _ => {}
        }
        Reply::Pending
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let layout = Layout::of(canvas.area(), 1, self.board.camera.board(), true);
        self.board.arrange(&layout);
        if !covers(self.playback.mirror().state().view, self.board.camera.in_sight()) {
            self.playback.look_through(self.board.camera.next_window());
        }
        if let Some(Ok(reviewer)) = &mut self.reviewer {
            reviewer.look_from(
                &self.playback.replay,
                (self.playback.done(), self.watched, self.board.cursor()),
            );
        }
        let (mirror, scene) = (self.playback.mirror(), self.scene());
        let watched = self.watched.and_then(|racer| Watched::of(racer, scene));
        let shown = watched.as_ref().map_or(scene, |watched| watched.scene(scene));
        let is_at_move = self.latest_place() == Some(self.board.cursor());
        let odds = self.reviewer().and_then(Reviewer::odds).filter(|_| mirror.summary().is_none());
        let marks = Marks {
            racer: None,
            odds,
            lit: odds.and_then(|odds| odds.proof.as_ref()).map(Into::into).unwrap_or_default(),
            // A racer's own cursor is the board's.
            chord: self.reviewer().and_then(Reviewer::next_move).and_then(|it| it.chord.as_ref()),
            cursor: if is_at_move && self.reviewer.is_none() {
                watched.is_some()
            } else {
                self.reviewer.is_some() || !self.board.camera.shows_everything()
            },
            title: watched
                .as_ref()
                .map(|watched| watched.title(scene, canvas.theme))
                .unwrap_or_default(),
            ..Marks::default()
        };
        self.board.draw(canvas, shown, &marks);
        let clock = Duration::from_millis(mirror.state().elapsed_ms);
        status::draw_counters(canvas, layout.counters, shown, clock);
        sidebar::draw(canvas, layout.sidebar, scene, &[]);
        let message = match (mirror.summary(), self.latest_step()) {
            _ if let Some(reviewer) = &self.reviewer => match reviewer {
                Ok(reviewer) => reviewer.lines(&self.playback.replay, canvas.theme),
                Err(why) => vec![describe::sentence(why).into()],
            },
            (Some(summary), _) => results::brief(scene, summary, canvas.theme),
            (None, step) => {
                step.map(|step| describe_step(step, mirror).into()).into_iter().collect()
            }
        };
        status::draw_message(canvas, layout.message, &message);
        canvas.bar(layout.header, self.header(canvas));
        canvas.bar(layout.footer, canvas.key_hints(&self.key_hints(), layout.footer.width));
    }
}

fn describe_step(step: &Step, mirror: &Mirror) -> String {
    let verb = match step.kind {
        StepKind::Start => return "The game starts.".to_owned(),
        StepKind::Pass if step.status.has_ended() => return "The game ends.".to_owned(),
        StepKind::Pass => return "The turn passes.".to_owned(),
        StepKind::Chord => "chords",
        StepKind::Flag => "flags",
        StepKind::Unflag => "takes the flag off",
        _ => "reveals",
    };
    let name = step.by.map_or("someone", |id| describe::name(mirror, id));
    let pos = Pos::new(step.row.unwrap_or(0), step.col.unwrap_or(0));
    format!("{name} {verb} {}.", describe::place(pos))
}
