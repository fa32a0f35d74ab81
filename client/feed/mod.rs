//! What is worth telling a person about the messages that arrive, each thing once.

mod changes;
mod item;

use std::collections::HashMap;

use cosweep::{
    board::Pos,
    game::{PlayerId, Status},
    protocol::{NoticeKind, ServerMessage},
    remote::Mirror,
};

use crate::describe;
use changes::RoomFacts;
pub use item::Item;

/// Remembers what has been told, since every `state` repeats it.
#[derive(Default)]
pub struct FeedTracker {
    present: Vec<(PlayerId, String)>,
    facts: RoomFacts,
    /// The number of the last line of chat; 0 before the first.
    last_line: u64,
    /// The game of the last `state`, and whether a reconnect has begun since.
    game: u64,
    has_reconnected: bool,
    hits: Vec<(PlayerId, u32, u32)>,
    /// The hints heard of, by game and player.
    hints: HashMap<(u64, PlayerId), u64>,
}

impl FeedTracker {
    /// The feed of someone who has just come in: the recent chat.
    pub fn on_arrival(mirror: &Mirror) -> (Self, Vec<Item>) {
        let (state, present) = (mirror.state(), present(mirror));
        let last_line = state.chat.last().map_or(0, |chat| chat.line);
        let (facts, hits) = (RoomFacts::of(mirror), state.hits.clone());
        let tracker = Self { present, facts, last_line, hits, game: state.game, ..Self::default() };
        (tracker, state.chat.iter().cloned().map(Item::Chat).collect())
    }

    /// What is new in `message`, which `mirror` has already taken in.
    pub fn read(&mut self, message: &ServerMessage, mirror: &Mirror) -> Vec<Item> {
        match message {
            ServerMessage::Chat(_) => self.new_chat(mirror),
            ServerMessage::State(_) => {
                self.hits.clone_from(&mirror.state().hits);
                let changes =
                    self.comings_and_goings(mirror).into_iter().chain(self.facts.update(mirror));
                let missed = self.missed_game(mirror).into_iter().chain(self.missed_chat(mirror));
                changes.chain(missed).chain(self.new_chat(mirror)).collect()
            }
            ServerMessage::Welcome(_) => {
                self.has_reconnected = true;
                Vec::new()
            }
            // The line above the board shows whether a game is ranked.
            ServerMessage::Notice(notice) if notice.what == NoticeKind::Unranked => {
                vec![Item::Shown(notice.message.clone())]
            }
            ServerMessage::Notice(notice) => vec![Item::Notice(notice.message.clone())],
            ServerMessage::Player(_)
            | ServerMessage::Left { .. }
            | ServerMessage::Race(_)
            | ServerMessage::Standings(_) => self
                .comings_and_goings(mirror)
                .into_iter()
                .chain(self.facts.update(mirror))
                .collect(),
            ServerMessage::Point(point) => vec![Item::Shown(describe::point(mirror, point))],
            ServerMessage::Removed(removed) => {
                // So that they are not said to have left as well.
                self.present.retain(|(id, _)| *id != removed.id);
                let host = describe::name(mirror, removed.by);
                vec![Item::Notice(format!("{host} removed {}", removed.name))]
            }
            // Alone, one knows.
            ServerMessage::Abandoned(abandoned)
                if mirror.state().players.len() > 1 || mirror.state().spectators > 0 =>
            {
                let host = describe::name(mirror, abandoned.by);
                vec![Item::Notice(format!("{host} abandoned game {}", abandoned.game))]
            }
            ServerMessage::Hinted { by } => {
                let game = mirror.state().game;
                self.hints.retain(|&(of_game, _), _| of_game == game);
                let hints = match *self
                    .hints
                    .entry((game, *by))
                    .and_modify(|count| *count += 1)
                    .or_insert(1)
                {
                    1 => "a hint".to_owned(),
                    count => describe::count(count, "hint"),
                };
                vec![Item::Hinted(*by, format!("{} took {hints}", describe::name(mirror, *by)))]
            }
            // The hit that loses a game is the summary's to tell.
            ServerMessage::Diff(diff) if !diff.hits.is_empty() && diff.status != Status::Lost => {
                let told = std::mem::replace(&mut self.hits, mirror.state().hits.clone());
                let tell = |&(by, row, col): &(PlayerId, u32, u32)| {
                    let (name, place) =
                        (describe::name(mirror, by), describe::place(Pos::new(row, col)));
                    Item::Notice(format!("{name} hit a mine at {place}"))
                };
                diff.hits.iter().filter(|hit| !told.contains(hit)).map(tell).collect()
            }
            _ => Vec::new(),
        }
    }

    fn missed_game(&mut self, mirror: &Mirror) -> Option<Item> {
        let before = std::mem::replace(&mut self.game, mirror.state().game);
        (std::mem::take(&mut self.has_reconnected) && before != self.game).then(|| {
            Item::Notice(format!("game {before} ended meanwhile; this is game {}", self.game))
        })
    }

    /// A room keeps only its latest lines, so a long absence leaves a gap before them. Other gaps
    /// are asides.
    fn missed_chat(&self, mirror: &Mirror) -> Option<Item> {
        let gap = mirror.state().chat.first()?.line.checked_sub(self.last_line)?.checked_sub(1)?;
        let is_missed = gap > 0 && !mirror.new_chat().is_empty();
        is_missed.then(|| {
            Item::Notice(format!("{} of chat went by meanwhile", describe::count(gap, "line")))
        })
    }

    fn new_chat(&mut self, mirror: &Mirror) -> Vec<Item> {
        self.last_line =
            mirror.new_chat().iter().map(|chat| chat.line).fold(self.last_line, u64::max);
        mirror.new_chat().iter().cloned().map(Item::Chat).collect()
    }

    fn comings_and_goings(&mut self, mirror: &Mirror) -> Vec<Item> {
        let before = std::mem::replace(&mut self.present, present(mirror));
        let gone = before.iter().filter(|player| !self.present.contains(player));
        let come = self.present.iter().filter(|player| !before.contains(player));
        let gone = gone.map(|(_, name)| format!("{name} left"));
        gone.chain(come.map(|(_, name)| format!("{name} joined"))).map(Item::Notice).collect()
    }
}

fn present(mirror: &Mirror) -> Vec<(PlayerId, String)> {
    let connected = mirror.state().players.iter().filter(|player| player.connected);
    connected.map(|player| (player.id, player.name.clone())).collect()
}
