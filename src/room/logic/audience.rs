//! A room's spectators. They hear of the game in rounds, with one merged diff for each view.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    mem,
    time::Duration,
};

use super::{
    diff::{Before, Diff, Update, progress},
    output::{ConnectionId, Context, Encoded, Member},
};
use crate::{
    board::{Changes, Rect},
    game::{Millis, Payer, PlayerId},
    protocol::{NameKey, ServerMessage},
    room::durable::{DurableState, Identity, TokenHash},
};

/// Spectators may be 100 ms behind; what is left of that is for writing to a large crowd.
const ROUND_INTERVAL: Duration = Duration::from_millis(60);
/// The protocol allows ten a second of `cursors`, `progress` and `spectators`.
pub(super) const PRESENCE_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Spectator {
    pub name: String,
    pub connection: ConnectionId,
    pub address: Payer,
    /// Boxed, since a crowd is gone through in every round.
    pub profile: Option<Box<TokenHash>>,
    /// For when they take a seat.
    pub wants_ahead: bool,
    view: Rect,
    /// The last `seq` that this spectator was sent.
    seq: u64,
    /// How many of the waiting messages its last `state` made stale.
    messages_seen: usize,
}

impl Spectator {
    /// A `state` must follow.
    pub fn new(name: String, connection: ConnectionId, address: Payer, view: Rect) -> Self {
        let (profile, wants_ahead) = (None, false);
        Self { name, connection, address, profile, wants_ahead, view, seq: 0, messages_seen: 0 }
    }

    pub fn view(&self) -> Rect {
        self.view
    }

    pub fn member(&self, id: PlayerId) -> Member {
        Member { id, connection: self.connection }
    }

    pub fn identity(&self, id: PlayerId) -> Identity {
        Identity { id, profile: self.profile.as_deref().copied() }
    }
}

#[derive(Default)]
pub(super) struct Audience {
    spectators: BTreeMap<PlayerId, Spectator>,
    names: HashSet<NameKey>,
    /// Someone came or went since the count was told. Comparing counts would not do, since a
    /// `state` may have told another in between.
    has_turnover: bool,
    /// The game as of the last round, and what has changed on the board since.
    before: Before,
    changes: Changes,
    /// Messages for everyone, such as chat, that go out with the next round.
    messages: Vec<ServerMessage>,
    wants_round: bool,
    next_round: Millis,
    next_progress: Millis,
}

/// What a round has for those with one view.
#[derive(Clone, Copy)]
enum ViewNews {
    Nothing,
    /// For those who are not at the round's `seq` yet.
    Update(Encoded),
    /// For all.
    State(Encoded),
}

impl Audience {
    pub fn len(&self) -> usize {
        self.spectators.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spectators.is_empty()
    }

    pub fn has_name(&self, name: &NameKey) -> bool {
        self.names.contains(name)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Spectator> {
        self.spectators.get(&id)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = (PlayerId, &Spectator)> + Clone {
        self.spectators.iter().rev().map(|(&id, spectator)| (id, spectator))
    }

    pub fn insert(&mut self, id: PlayerId, spectator: Spectator, state: &DurableState) {
        if self.is_empty() {
            // Nothing is gathered for an empty audience, so its rounds start over from here.
            self.discard();
            self.before = Before::of(state.game(), 0);
        }
        self.has_turnover = true;
        self.names.insert(NameKey::of(&spectator.name));
        self.spectators.insert(id, spectator);
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Spectator> {
        let spectator = self.spectators.remove(&id)?;
        self.has_turnover = true;
        self.names.remove(&NameKey::of(&spectator.name));
        Some(spectator)
    }

    pub fn rename(&mut self, id: PlayerId, name: &str) {
        if let Some(spectator) = self.spectators.get_mut(&id) {
            self.names.remove(&NameKey::of(&mem::replace(&mut spectator.name, name.into())));
            self.names.insert(NameKey::of(name));
        }
    }

    pub fn has_turnover(&self) -> bool {
        self.has_turnover
    }

    pub fn take_turnover(&mut self) -> bool {
        mem::take(&mut self.has_turnover)
    }

    pub fn set_all_views(&mut self, view: Rect) {
        self.spectators.values_mut().for_each(|spectator| spectator.view = view);
    }

    /// Notes that a spectator is sent a `state` of `view` at `seq`.
    pub fn mark_synced(&mut self, id: PlayerId, view: Rect, seq: u64) {
        let Some(spectator) = self.spectators.get_mut(&id) else { return };
        (spectator.view, spectator.seq) = (view, seq);
        spectator.messages_seen = self.messages.len();
    }

    pub fn note_changes(&mut self, changes: &Changes) {
        if !self.is_empty() {
            self.changes.merge(changes);
            self.wants_round = true;
        }
    }

    pub fn notify(&mut self, message: ServerMessage) {
        if !self.is_empty() {
            self.messages.push(message);
            self.wants_round = true;
        }
    }

    /// Forgets all that is gathered.
    pub fn discard(&mut self) {
        self.messages.clear();
        self.changes.clear();
        self.spectators.values_mut().for_each(|spectator| spectator.messages_seen = 0);
    }

    /// The first round after a quiet spell goes at once.
    pub fn round_due(&self) -> Option<Millis> {
        self.wants_round.then_some(self.next_round)
    }

    pub fn run_round(&mut self, state: &DurableState, turn_ms: Option<u64>, context: &mut Context) {
        self.next_round = context.now + ROUND_INTERVAL;
        self.catch_up(state, turn_ms, context);
    }

    /// Sends the messages, then one merged diff of all since the last, or else a `progress`.
    pub fn catch_up(&mut self, state: &DurableState, turn_ms: Option<u64>, context: &mut Context) {
        let (changes, now) = (mem::take(&mut self.changes), context.now);
        let (side, before) = (state.game().followed_side(None), self.before);
        let update = side.map(|side| Update {
            state,
            side,
            changes: &changes,
            before,
            mover: None,
            turn_ms,
            now,
        });
        let (may_send_progress, mut encoded) = (self.next_progress <= now, None);
        self.send(state, context, |view, context| {
            let Some(update) = &update else { return ViewNews::Nothing };
            if update.concerns(view) {
                ViewNews::Update(context.out.encode(&Diff(update, view)))
            } else if may_send_progress {
                ViewNews::Update(
                    *encoded.get_or_insert_with(|| context.out.encode(&progress(state))),
                )
            } else {
                ViewNews::Nothing
            }
        });
        if encoded.is_some() {
            self.next_progress = now + PRESENCE_INTERVAL;
        }
    }

    /// Sends the messages, then what `encode` makes of each view in place of all that is gathered.
    pub fn send_states(
        &mut self,
        state: &DurableState,
        context: &mut Context,
        mut encode: impl FnMut(Rect, &mut Context) -> Encoded,
    ) {
        self.changes.clear();
        self.send(state, context, |view, context| ViewNews::State(encode(view, context)));
    }

    /// Another round is wanted while anyone is short of the room's `seq`.
    fn send(
        &mut self,
        state: &DurableState,
        context: &mut Context,
        mut news_for: impl FnMut(Rect, &mut Context) -> ViewNews,
    ) {
        (self.before, self.wants_round) = (Before::of(state.game(), 0), false);
        let messages: Vec<_> =
            self.messages.drain(..).map(|message| context.out.encode(&message)).collect();
        let (seq, mut by_view, mut latest) = (state.seq_for(None), HashMap::new(), None);
        for spectator in self.spectators.values_mut() {
            let unseen = &messages[mem::take(&mut spectator.messages_seen)..];
            if let Some((first, &last)) = unseen.first().zip(unseen.last()) {
                context.out.send(spectator.connection, first.through(last));
            }
            // Nearly always a view is the last one again, which saves hashing it.
            let view = spectator.view;
            latest.take_if(|(latest_view, _)| *latest_view != view);
            let look_up =
                || (view, *by_view.entry(view).or_insert_with(|| news_for(view, context)));
            match latest.get_or_insert_with(look_up).1 {
                ViewNews::Update(_) if spectator.seq == seq => {}
                ViewNews::Update(messages) | ViewNews::State(messages) => {
                    spectator.seq = seq;
                    context.out.send(spectator.connection, messages);
                }
                ViewNews::Nothing => self.wants_round |= spectator.seq < seq,
            }
        }
    }
}
