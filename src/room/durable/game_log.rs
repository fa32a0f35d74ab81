//! A game, and its journal. Every change to the game goes through here, so that it is stored.

use std::mem;

use serde::{Deserialize, Serialize};

use super::{
    events::{Entrant, Event, Header},
    summary::summarise,
};
use crate::{
    board::{Board, Changes, Layout, Pos},
    game::{Day, Game, Millis, Move, Payer, PlayerId, Rules},
    protocol::Summary,
    store::{
        Batch, StoreError, Unstored,
        format::{self, Entry, encode, from_json, to_json},
    },
};

/// Room for some twenty moves, so that a batch is not grown step by step.
const USUAL_BATCH_BYTES: usize = 256;

/// What a side under these rules is charged from the start, so that its game can be played out.
pub(crate) fn memory_reserved(rules: &Rules) -> usize {
    Board::memory_needed(rules.size, rules.mines)
}

pub(crate) struct GameLog {
    pub(super) game: Game,
    pub(super) notes: Notes,
    /// The player for whose record the game counts.
    pub(super) ranked: Option<PlayerId>,
    pub(super) unstored: Unstored,
    pub(super) entries_since_checkpoint: usize,
}

/// What is known of a game beside its play.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Notes {
    pub number: u64,
    pub seq: u64,
    pub previous_game: Option<u64>,
    pub index_in_series: u64,
    /// The latest moment at which the game is known to have been on a running server.
    pub latest: Millis,
    pub day: Option<Day>,
    pub attempt: Option<Millis>,
    pub summary: Option<Box<Summary>>,
}

impl GameLog {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn number(&self) -> u64 {
        self.notes.number
    }

    pub fn previous_game(&self) -> Option<u64> {
        self.notes.previous_game
    }

    pub fn index_in_series(&self) -> u64 {
        self.notes.index_in_series
    }

    /// The count of the changes that one who follows `side` may know of.
    #[inline]
    pub fn seq(&self, side: Option<u8>) -> u64 {
        self.notes.seq - self.game.unseen_moves(side)
    }

    pub fn summary(&self) -> Option<&Summary> {
        self.notes.summary.as_deref()
    }

    pub fn owes_summary(&self) -> bool {
        self.game.status().has_ended() && self.notes.summary.is_none()
    }

    pub fn ranked(&self) -> Option<PlayerId> {
        self.ranked
    }

    pub(super) fn from_header(header: Header) -> Self {
        let Header { number, seq, previous_game, index_in_series, rules, players } = header;
        let notes = Notes { number, seq, previous_game, index_in_series, ..Notes::default() };
        let mut log = Self {
            game: Game::new(rules),
            notes,
            ranked: None,
            unstored: Unstored::default(),
            entries_since_checkpoint: 0,
        };
        log.game.state.players.reserve_exact(players.len());
        players.into_iter().for_each(|entrant| log.seat(entrant));
        log
    }

    /// A new game. `earlier` is what is unstored of the room, and may hold nothing of another game.
    pub(super) fn begin(header: Header, earlier: Unstored) -> Self {
        debug_assert!(earlier.entries.is_empty(), "a commit is of one game");
        let entries = header.clone().encode(|header| encode(&Entry::Begin(header), Vec::new()));
        Self {
            unstored: Unstored { entries, begins: true, ..earlier },
            ..Self::from_header(header)
        }
    }

    fn push(&mut self, entry: &Entry) {
        let unstored = &mut self.unstored;
        if unstored.entries.is_empty() {
            unstored.entries.reserve(USUAL_BATCH_BYTES);
        }
        unstored.entries = encode(entry, mem::take(&mut unstored.entries));
        self.entries_since_checkpoint += 1;
    }

    /// Charges the entries since the last call to `payer`.
    #[inline]
    pub(super) fn settle(&mut self, payer: Payer) {
        let Unstored { entries, batches, .. } = &mut self.unstored;
        match batches.last_mut() {
            Some(last) if last.payer == payer => last.end = entries.len(),
            last if last.as_ref().map_or(0, |last| last.end) < entries.len() => {
                batches.push(Batch { payer, end: entries.len() })
            }
            _ => {}
        }
    }

    /// Stores `event`, and does what it says. Once a game has its result, only a name can change.
    pub fn record(&mut self, event: Event) {
        if self.notes.summary.is_none() || matches!(event, Event::Rename { .. }) {
            self.push(&Entry::Event(&to_json(&event)));
            self.apply_event(event, &mut Changes::default());
        }
    }

    pub fn deal(&mut self, layouts: &[Layout]) {
        self.push(&Entry::Deal(layouts.iter().map(Layout::to_stored).collect()));
        self.unstored.deals = true;
        self.game.deal(layouts);
    }

    pub(super) fn start(&mut self, at: Millis, is_present: impl Fn(PlayerId) -> bool) {
        self.start_play(at, is_present, &mut Changes::default());
        self.push(&Entry::Event(&to_json(&Event::Start { at, turn: self.game.state.turn })));
    }

    pub fn pass(&mut self, at: Millis, is_present: impl Fn(PlayerId) -> bool) {
        self.game.pass_turn(is_present);
        self.record(Event::Pass { at, turn: self.game.state.turn });
    }

    /// Makes a legal move, and says whether it changed anything.
    #[inline]
    pub fn play(
        &mut self,
        the_move: Move,
        is_present: impl Fn(PlayerId) -> bool,
        changes: &mut Changes,
    ) -> bool {
        if !self.game.play(the_move, is_present, changes) {
            return false;
        }
        let Move { by, action, pos, at } = the_move;
        (self.notes.seq, self.notes.latest) = (self.notes.seq + 1, at);
        self.push(&Entry::Move(format::Move {
            by: by.0,
            action,
            pos: (pos.row, pos.col),
            at: at.0,
            turn: self.game.state.turn.map(|id| id.0),
            idle_clicks: self.game.player(by).map_or(0, |player| player.idle_clicks),
        }));
        true
    }

    /// Works out the result of a game that has just ended, and stores it.
    pub(super) fn conclude(&mut self) {
        self.unstored.ends = true;
        self.record(Event::Summary(self.summarise()));
    }

    fn summarise(&self) -> Box<Summary> {
        Box::new(summarise(self.notes.number, &self.game, self.ranked.is_some()))
    }

    /// Formats 1 and 2 stored no summary, so theirs is worked out as soon as it is missed.
    pub(super) fn summarise_if_owed(&mut self) {
        if self.owes_summary() {
            self.apply_event(Event::Summary(self.summarise()), &mut Changes::default());
        }
    }

    /// Does again what a stored entry says was done, and leaves in `changes` what that changed.
    /// Returns when it was, and its move or its event, where it is a step of a replay.
    pub(super) fn replay(
        &mut self,
        entry: Entry,
        changes: &mut Changes,
    ) -> Result<Option<Step>, StoreError> {
        changes.clear();
        self.entries_since_checkpoint += 1;
        let require = |is_sound: bool| is_sound.then_some(()).ok_or(StoreError::Damaged);
        match entry {
            Entry::Begin(_) => Err(StoreError::Damaged),
            Entry::Deal(stored) => {
                let layouts: Vec<_> = stored.into_iter().map(Layout::from_stored).collect();
                require(
                    !self.game.is_dealt()
                        && layouts.iter().all(|layout| layout.fits(self.game.rules.size)),
                )?;
                self.game.deal(&layouts);
                Ok(None)
            }
            Entry::Move(format::Move { by, action, pos: (row, col), at, turn, idle_clicks }) => {
                let the_move =
                    Move { by: PlayerId(by), action, pos: Pos::new(row, col), at: Millis(at) };
                require(
                    self.game.check(the_move).is_ok()
                        && self.game.play(the_move, |id| Some(id.0) == turn, changes),
                )?;
                self.game
                    .player_mut(the_move.by)
                    .into_iter()
                    .for_each(|player| player.idle_clicks = idle_clicks);
                (self.notes.seq, self.notes.latest) = (self.notes.seq + 1, the_move.at);
                Ok(Some(Step::Move(the_move)))
            }
            Entry::Event(json) => {
                let event = from_json(json)?;
                let step = match event {
                    Event::Start { at, .. } => Some(Step::Start(at)),
                    Event::Pass { at, .. } | Event::End(at) => Some(Step::Pass(at)),
                    _ => None,
                };
                if !matches!(event, Event::Summary(_)) {
                    self.summarise_if_owed();
                }
                self.apply_event(event, changes);
                Ok(step)
            }
        }
    }

    fn seat(&mut self, Entrant { id, name, sitting_out, payer }: Entrant) {
        self.game.seat(id, name, sitting_out);
        self.game.player_mut(id).into_iter().for_each(|player| player.payer = payer);
    }

    /// The opening of a game that needs no `start` is there before anyone sees it, and is no change.
    fn start_play(
        &mut self,
        at: Millis,
        is_present: impl Fn(PlayerId) -> bool,
        changes: &mut Changes,
    ) {
        self.notes.seq += u64::from(self.game.is_held());
        self.notes.latest = at;
        self.game.start(at, is_present, changes);
    }

    fn apply_event(&mut self, event: Event, changes: &mut Changes) {
        let Self { game, notes, ranked, .. } = self;
        match event {
            Event::Seat(entrant) => self.seat(entrant),
            Event::Unseat(id) => game.unseat(id),
            Event::Forget(id) => drop(game.state.former.remove(&id)),
            Event::SitOut { id, on } => {
                game.player_mut(id).into_iter().for_each(|player| player.sitting_out = on)
            }
            Event::Rename { id, name } => {
                let results = notes.summary.iter_mut().flat_map(|summary| &mut summary.players);
                results
                    .filter(|result| result.id == id)
                    .for_each(|result| result.name = name.to_string());
                game.player_mut(id).into_iter().for_each(|player| player.name.clone_from(&name));
            }
            Event::Payer { id, payer } => {
                game.player_mut(id).into_iter().for_each(|player| player.payer = payer)
            }
            Event::Bench(id) => {
                game.player_mut(id).into_iter().for_each(|player| player.benched = true)
            }
            Event::Countdown(until) => {
                (game.state.clock.countdown, notes.seq) = (Some(until), notes.seq + 1)
            }
            Event::Start { at, turn } => self.start_play(at, |id| Some(id) == turn, changes),
            Event::Pass { at, turn } => {
                (game.state.turn, notes.latest, notes.seq) = (turn, at, notes.seq + 1)
            }
            Event::Pause(pause) => game.set_pause(Some(pause), pause.since),
            Event::Resume(at) => {
                notes.latest = at;
                game.set_pause(None, at);
            }
            Event::Hint(id) => game.player_mut(id).into_iter().for_each(|player| player.hints += 1),
            Event::Clear(tiles) => {
                notes.seq += 1;
                game.clear(&tiles);
            }
            Event::Day(day) => notes.day = Some(day),
            Event::Attempt(at) => notes.attempt = Some(at),
            Event::Ranked(id) => *ranked = Some(id),
            Event::Unranked(_) => *ranked = None,
            Event::End(at) => {
                notes.seq += 1;
                game.end(at, changes);
            }
            Event::Summary(summary) => notes.summary = Some(summary),
        }
    }
}

/// An entry that a replay shows.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Start(Millis),
    Move(Move),
    /// A turn passed, or the game ended, with no move.
    Pass(Millis),
}
