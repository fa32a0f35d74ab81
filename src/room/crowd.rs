//! A room's spectators. They hear of the game in rounds, and are written to a few at a time.

use std::{
    collections::{BTreeMap, HashMap, HashSet, VecDeque},
    mem,
    net::IpAddr,
    sync::Arc,
};

use bytes::Bytes;

use super::{Link, link::Tether, state::Pace};
use crate::{
    board::{Changes, Rect},
    game::{Millis, PlayerId, Status},
};

/// How many sockets are written to before the players get their turn again.
const SERVING: usize = 16;

pub(super) struct Spectator {
    pub name: String,
    pub link: Tether,
    pub address: Option<IpAddr>,
    pub view: Rect,
    /// The last `seq` that this spectator was sent.
    pub seq: u64,
    /// How much of the crowd's `notices` its last `state` made stale.
    pub notices_seen: usize,
}

#[derive(Default)]
pub(super) struct Crowd {
    spectators: BTreeMap<PlayerId, Spectator>,
    names: HashSet<String>,
    /// Someone came or went since the count was told. Comparing counts would not do, since a
    /// `state` may have told another in between.
    pub has_turnover: bool,
    /// What has changed on the board since the last round.
    pub changes: Changes,
    /// Something has changed that concerns every view: whose turn it is.
    pub owes_diff: bool,
    /// Frames for everyone, such as chat, that go out with the next round.
    notices: Vec<u8>,
    pub rounds: Pace,
    pub progress_not_before: Millis,
    /// The status and the count of exploded mines, as of the last round.
    pub told: (Status, u64),
    staged: Vec<(Arc<dyn Link>, Bytes)>,
    unflushed: VecDeque<Arc<dyn Link>>,
}

/// What a round has for those with one view.
pub(super) enum News {
    Nothing,
    /// For those who are not at the round's `seq` yet.
    Update(Bytes),
    /// For all.
    Reset(Bytes),
}

impl Crowd {
    pub fn len(&self) -> usize {
        self.spectators.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spectators.is_empty()
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Spectator> {
        self.spectators.get(&id)
    }

    pub fn spectators(&self) -> impl Iterator<Item = &Spectator> {
        self.spectators.values()
    }

    pub fn insert(&mut self, id: PlayerId, spectator: Spectator) {
        self.has_turnover = true;
        self.names.insert(spectator.name.clone());
        self.spectators.insert(id, spectator);
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Spectator> {
        let spectator = self.spectators.remove(&id)?;
        self.has_turnover = true;
        self.names.remove(&spectator.name);
        Some(spectator)
    }

    pub fn set_all_views(&mut self, view: Rect) {
        self.spectators.values_mut().for_each(|spectator| spectator.view = view);
    }

    /// Notes that a spectator is sent a `state` of `view` at `seq`.
    pub fn mark_synced(&mut self, id: PlayerId, view: Rect, seq: u64) {
        let Some(spectator) = self.spectators.get_mut(&id) else { return };
        (spectator.view, spectator.seq) = (view, seq);
        spectator.notices_seen = self.notices.len();
    }

    pub fn note_changes(&mut self, changes: &Changes) {
        if !self.is_empty() {
            self.changes.merge(changes);
            self.rounds.wanted = true;
        }
    }

    pub fn notify(&mut self, frames: &[u8]) {
        if !self.is_empty() {
            self.notices.extend_from_slice(frames);
            self.rounds.wanted = true;
        }
    }

    pub fn stage(&mut self, id: PlayerId, frames: Bytes) {
        if let Some(spectator) = self.spectators.get(&id) {
            self.staged.push((spectator.link.clone(), frames));
        }
    }

    pub fn distinct_views(&self) -> HashSet<Rect> {
        let mut latest = None;
        let views = self.spectators.values().map(|spectator| spectator.view);
        // Nearly always a view is the last one again, which saves hashing it.
        views.filter(|&view| latest.replace(view) != Some(view)).collect()
    }

    /// Stages the notices, then the news. Another round is wanted while anyone is short of `seq`.
    pub fn stage_round(&mut self, seq: u64, news: &HashMap<Rect, News>) {
        let notices = Bytes::from(mem::take(&mut self.notices));
        self.changes.clear();
        self.owes_diff = false;
        self.rounds.wanted = false;
        let mut latest = None;
        for spectator in self.spectators.values_mut() {
            let unseen = notices.slice(mem::take(&mut spectator.notices_seen)..);
            if !unseen.is_empty() {
                self.staged.push((spectator.link.clone(), unseen));
            }
            let view = spectator.view;
            latest.take_if(|(latest_view, _)| *latest_view != view);
            match latest.get_or_insert_with(|| (view, &news[&view])).1 {
                News::Update(_) if spectator.seq == seq => {}
                News::Update(frames) | News::Reset(frames) => {
                    spectator.seq = seq;
                    self.staged.push((spectator.link.clone(), frames.clone()));
                }
                News::Nothing => self.rounds.wanted |= spectator.seq < seq,
            }
        }
    }

    /// Forgets all that has not been released.
    pub fn discard(&mut self) {
        self.staged.clear();
        self.notices.clear();
        self.changes.clear();
        self.spectators.values_mut().for_each(|spectator| spectator.notices_seen = 0);
    }

    pub fn release(&mut self) {
        for (link, frames) in mem::take(&mut self.staged) {
            if link.queue(frames) {
                self.unflushed.push_back(link);
            }
        }
    }

    /// Writes to the next few spectators, and says whether more are waiting.
    pub fn serve_a_few(&mut self) -> bool {
        let count = self.unflushed.len().min(SERVING);
        self.unflushed.drain(..count).for_each(|link| link.flush());
        !self.unflushed.is_empty()
    }
}
