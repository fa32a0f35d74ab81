//! The screen of a room, for players and spectators.

mod answers;
mod attention;
mod buttons;
mod daily;
mod draw;
mod ended;
mod events;
mod guidance;
mod idle_clicks;
mod input;
mod intent;
mod map;
mod menu;
mod message;
mod mouse;
mod new_game;
mod outbox;
mod overlays;
mod pages;
mod players;
mod race;
mod race_view;
mod recent_changes;
mod recogniser;
mod run;
#[cfg(test)]
mod tests;
mod why;

use std::time::{Duration, Instant};

use cosweep::{
    board::{Cell, Pos},
    game::{PlayerId, Status},
    protocol::{GameSettings, Hint, Point, Request},
};
use ratatui::text::Line;

pub use run::{Exit, run};

use super::{board::BoardView, charset::Charset, scene::Scene, theme::Theme};
use crate::describe::daily::DailyTerms;
use crate::feed::{FeedTracker, Item};
use crate::local::LiveLink;
use attention::Attention;
use buttons::Buttons;
use ended::Ended;
use intent::{Gesture, Intent};
use outbox::{Action, LastGameView, Outbox};
use overlays::{Group, Overlay};
use recogniser::Recogniser;

/// Long enough to read two lines.
const TOAST_TIME: Duration = Duration::from_secs(5);
/// Long enough for someone whose eyes are on the board.
const NOTICE_TIME: Duration = Duration::from_secs(8);
/// Long enough to find the cell.
const POINT_TIME: Duration = Duration::from_secs(5);
/// On a board of up to this side, everyone starts in the middle.
const EASILY_CROSSED: u32 = 30;
/// Countdowns and toasts end within this of their time.
const TICK: Duration = Duration::from_millis(250);

/// What the screen knows of a room beyond what its server tells.
#[derive(Default)]
pub struct RoomOptions {
    /// Shown where there is no link.
    pub title: &'static str,
    /// The link for friends.
    pub link: Option<String>,
    /// Shown with the link's QR code.
    pub link_notes: Vec<String>,
    pub live_link: LiveLink,
    /// How friends join with `ssh`.
    pub ssh_command: Option<String>,
    /// Whether the room's server ends with this process.
    pub hosting: bool,
    /// Whether the user is a visitor to this machine, and so may save nothing on it.
    pub sandboxed: bool,
    /// Whether quitting leads back to the menu. The screen knows, and sets it.
    pub returns: bool,
    /// In the room of a daily board.
    pub daily: Option<DailyTerms>,
    /// Whether the user can go on from a public race to the next.
    pub leads_to_next_race: bool,
    /// Shown once, on entering.
    pub notice: Option<String>,
    /// Where the user was on an earlier visit to this game.
    pub last_place: Option<Pos>,
    /// While a board is tried again: the settings that the game after it goes back to.
    pub before_retry: Option<GameSettings>,
}

/// What is wrong with the connection.
enum Outage {
    /// What is sent may still arrive.
    Stalled,
    Dropped {
        cause: String,
        retry_at: Instant,
    },
    ClosedByHost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Following {
    Nobody,
    /// Whoever is playing: a spectator's default.
    Anybody,
    Player(PlayerId),
}

/// A hint that was asked for. A press meanwhile is meant for its cell, and not for the cursor's.
struct AwaitedHint {
    since: Instant,
    /// False once the user has gone on to another cell.
    leads_cursor: bool,
    pressed: bool,
}

struct RoomScreen {
    options: RoomOptions,
    theme: Theme,
    charset: Charset,
    board: BoardView,
    /// Where the user last moved, to come back to.
    own_place: Pos,
    recogniser: Recogniser,
    buttons: Buttons,
    intent: Intent,
    attention: Attention,
    /// The game that `board` is set up for.
    game: u64,
    /// Whether the next game is one that the user expects.
    asked_new_game: bool,
    /// While a lone player waits for a new board: the presses that they have made on it.
    early_presses: Option<Vec<(Gesture, Pos)>>,
    large_cells: bool,
    following: Following,
    /// In a race: whose board is shown in place of the user's own.
    watched: Option<PlayerId>,
    race: race_view::RaceView,
    /// Whether a pause or a countdown hides the board.
    is_covered: bool,
    is_paused: bool,
    /// Each player's latest, and when it fades.
    points: Vec<(Point, Instant)>,
    /// Which part of the next `spectator_list` the user has asked for.
    wanted_group: Group,
    overlay: Option<Overlay>,
    tracker: FeedTracker,
    feed: Vec<Item>,
    toast: Option<(Line<'static>, Instant)>,
    /// What was done to the user. Unlike a toast, it outlasts a key.
    notice: Option<(String, Instant)>,
    /// What the last notice of it said, since a spectator has no seat that tells.
    is_muted: bool,
    has_seen_podium: bool,
    hint: Option<Hint>,
    why: why::Why,
    awaited_hint: Option<AwaitedHint>,
    /// Where the cursor was when an edge was asked for.
    edge_sought_from: Option<Pos>,
    /// The number that was last chorded on.
    chorded: Option<Pos>,
    ended: Option<Ended>,
    outage: Option<Outage>,
    /// The id and text of each line of chat that is on its way.
    unanswered_chat: Vec<(i64, String)>,
    /// The id of a request that changes nothing on the screen, and what to say once it is done.
    unconfirmed: Option<(i64, &'static str)>,
    outbox: Outbox,
}

impl RoomScreen {
    fn new(mut options: RoomOptions, theme: Theme, charset: Charset, scene: Scene) -> Self {
        let (tracker, feed) = FeedTracker::on_arrival(scene.mirror);
        let (notice, start) = (options.notice.take(), starting_point(scene, options.last_place));
        let mut screen = Self {
            options,
            theme,
            charset,
            own_place: start,
            recogniser: Recogniser::new(scene),
            buttons: Buttons::default(),
            intent: Intent::new(scene.state()),
            early_presses: None,
            attention: Attention::new(scene),
            asked_new_game: false,
            board: BoardView::new(scene.state().settings.size(), start),
            game: scene.state().game,
            large_cells: true,
            following: if scene.me().is_some() { Following::Nobody } else { Following::Anybody },
            watched: None,
            race: race_view::RaceView::default(),
            is_covered: is_covered(scene),
            is_paused: scene.state().paused,
            points: Vec::new(),
            wanted_group: Group::Spectators,
            overlay: None,
            tracker,
            feed,
            toast: None,
            notice: None,
            is_muted: false,
            has_seen_podium: false,
            hint: None,
            why: why::Why::default(),
            awaited_hint: None,
            edge_sought_from: None,
            chorded: None,
            ended: None,
            outage: None,
            unanswered_chat: Vec::new(),
            unconfirmed: None,
            outbox: Outbox::default(),
        };
        notice.inspect(|notice| screen.say(notice, scene));
        if screen.options.live_link.problem().is_some() {
            screen.show_invitation(scene);
        }
        screen.offer_podium(scene);
        screen.settle(scene);
        screen
    }

    fn on_link_change(&mut self, scene: Scene) {
        let RoomOptions { link, live_link, .. } = &mut self.options;
        let news = match live_link.problem() {
            Some(_) => "Friends elsewhere cannot join".into(),
            None => live_link.news(link.as_deref()),
        };
        // At a new address, friends' clients have no tokens to show.
        if live_link.has_moved_from(link.as_deref()) && scene.is_owner() {
            self.outbox.send(Request::ReopenSeats);
        }
        *link = live_link.link();
        let news = news.trim_end_matches('.');
        self.say(news, scene);
        // It may come while the host is away, so it outlasts the toast.
        if !matches!(self.feed.last(), Some(Item::Notice(last)) if last == news) {
            self.feed.push(Item::Notice(news.into()));
        }
        if matches!(self.overlay, Some(Overlay::Invitation(_))) {
            self.show_invitation(scene);
        }
    }

    fn show_invitation(&mut self, scene: Scene) {
        let RoomOptions { link: Some(link), link_notes, live_link, .. } = &self.options else {
            return self.say("this game has no link; cosweep host makes one that has", scene);
        };
        let link_notes = &[self.options.ssh_command.as_slice(), link_notes].concat();
        self.overlay = Some(Overlay::Invitation(match live_link.problem() {
            Some(problem) => pages::link_problem(problem, link, link_notes, self.theme),
            None => pages::invitation(link, link_notes, self.theme, self.charset),
        }));
    }

    fn say(&mut self, text: &str, scene: Scene) {
        let line = Line::styled(crate::describe::sentence(text), self.theme.accent());
        self.toast = Some((line, scene.now + TOAST_TIME));
    }

    /// The last game to have ended, which may have been while the user was not there.
    fn last_game(&self, scene: Scene) -> Option<u64> {
        self.ended.as_ref().map(|ended| ended.game).or(scene.state().previous_game)
    }

    fn is_offline(&self) -> bool {
        matches!(self.outage, Some(Outage::Dropped { .. } | Outage::ClosedByHost))
    }

    /// The player whose cursor the camera is with.
    fn followed(&self, scene: Scene) -> Option<PlayerId> {
        match self.following {
            Following::Nobody => None,
            Following::Player(id) if scene.others().any(|other| other.id == id) => Some(id),
            // The choice is kept while that player is away, as all are after a restart.
            Following::Player(id) if scene.me().is_some() => scene.mirror.player(id).map(|_| id),
            _ => most_worth_seeing(scene).filter(|_| scene.me().is_none()),
        }
    }

    /// Brings what depends on both the cursor and the room up to date, after either has changed.
    fn settle(&mut self, scene: Scene) {
        self.settle_watched(scene);
        match self.followed(scene) {
            _ if self.watched.is_some() => {}
            Some(id) => scene.cursor_of(id).into_iter().for_each(|pos| self.board.go_to(pos)),
            None if scene.me().is_some() => self.following = Following::Nobody,
            None => {}
        }
        self.recogniser.observe(&self.board, scene);
        self.hint.take_if(|hint| {
            let cell = scene.mirror.cell(Pos::new(hint.row, hint.col));
            scene.state().status.has_ended() || matches!(cell, Some(Cell::Open(_) | Cell::Exploded))
        });
    }

    fn let_time_pass(&mut self, now: Instant) {
        self.toast.take_if(|(_, until)| *until <= now);
        self.notice.take_if(|(_, until)| *until <= now);
        self.points.retain(|(_, until)| *until > now);
        if let Some(Overlay::Replay(replay)) = &mut self.overlay {
            replay.let_time_pass(now);
        }
    }

    /// What is now to be done.
    fn actions(&mut self, scene: Scene) -> Vec<Action> {
        if !self.is_offline() {
            self.follow_the_day(scene);
            // On the same board, where a racer points is nobody's business.
            let is_seen = !scene.is_race() || scene.state().settings.options.own_boards;
            let is_own = self.following == Following::Nobody && self.watched.is_none();
            let points = scene.me().is_some() && is_own && is_seen;
            self.outbox.keep_server_posted(&self.board, points, scene);
        }
        self.outbox.take()
    }

    /// When the screen next changes with no input and no message, if ever.
    fn next_change(&self, scene: Scene) -> Option<Instant> {
        let has_clock = scene.state().status == Status::Playing || scene.is_counting_down();
        let counting = (has_clock && !scene.state().paused)
            || !self.points.is_empty()
            || self.toast.is_some()
            || self.notice.is_some()
            || scene.mirror.starts_in(scene.now).is_some()
            || matches!(self.outage, Some(Outage::Dropped { .. }));
        let replay = match &self.overlay {
            Some(Overlay::Replay(replay)) => replay.next_change(),
            _ => None,
        };
        let outbox = self.outbox.due().filter(|_| !self.is_offline());
        [counting.then(|| scene.now + TICK), outbox, replay, self.day_end(scene)]
            .into_iter()
            .flatten()
            .min()
    }
}

fn is_covered(scene: Scene) -> bool {
    scene.state().paused || scene.is_counting_down()
}

/// On a large board: where one was before, or else where the others are.
fn starting_point(scene: Scene, last_place: Option<Pos>) -> Pos {
    let (state, size) = (scene.state(), scene.state().settings.size());
    let company = most_worth_seeing(scene).and_then(|id| scene.cursor_of(id)).or(state.last_move);
    last_place
        .or(company)
        .filter(|_| size.rows.max(size.cols) > EASILY_CROSSED)
        .unwrap_or(size.centre())
}

/// The first of the others to point somewhere, with those who have scored before the idle.
fn most_worth_seeing(scene: Scene) -> Option<PlayerId> {
    let pointing = scene.others().filter(|player| scene.cursor_of(player.id).is_some());
    pointing.min_by_key(|player| player.score == 0).map(|player| player.id)
}
