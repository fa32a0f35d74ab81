//! Whether a socket still leads anywhere, judged by its answers to moves and pings.

use std::{collections::VecDeque, time::Duration};

use tokio::time::Instant;

use super::Error;
use crate::{
    game::PlayerId,
    protocol::{ClientMessage, ServerMessage},
};

/// A terminal is not told when the network comes and goes, so a quiet socket is tested this often.
const PING_AFTER: Duration = Duration::from_secs(2);
/// Several round trips on a poor link, and still before a person wonders.
const STALL_TIMEOUT: Duration = Duration::from_millis(1500);
/// A socket that has not answered a ping by then is dropped, even with no other in sight.
pub(super) const MAX_SILENCE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(super) struct Liveness {
    last_ping: Option<Instant>,
    /// The id of each unanswered move, and when it was sent; oldest first.
    moves: VecDeque<(i64, Instant)>,
}

pub(super) struct Health {
    /// Nothing at all comes back, so another socket is worth trying.
    pub is_silent: bool,
    /// Silent, or a move is overdue, as it also is in a room that is busy.
    pub is_stalled: bool,
    pub next_check: Instant,
}

impl Liveness {
    pub fn sent(&mut self, message: &ClientMessage, now: Instant) {
        self.moves.extend(message.id.filter(|_| message.request.is_move()).map(|id| (id, now)));
    }

    pub fn received(&mut self, message: &ServerMessage, you: PlayerId) {
        if let Some(answered) = answered_id(message, you) {
            self.moves.retain(|&(id, _)| id > answered);
        } else if matches!(message, ServerMessage::State(_)) {
            // It may stand in for a backlog that was dropped, answers and all.
            self.moves.clear();
        }
    }

    pub fn check(&self, last_heard: Instant, now: Instant) -> Health {
        let ping = self.unanswered_ping(last_heard);
        let oldest_move = self.moves.front().map(|&(_, sent)| sent);
        let due = [ping, oldest_move].map(|sent| sent.map(|sent| sent + STALL_TIMEOUT));
        let [is_silent, is_slow] = due.map(|due| due.is_some_and(|due| due <= now));
        let latest = ping.map_or(last_heard + PING_AFTER, |sent| sent + MAX_SILENCE);
        let next_check = due.into_iter().flatten().filter(|&due| due > now).fold(latest, Ord::min);
        Health { is_silent, is_stalled: is_silent || is_slow, next_check }
    }

    /// Whether to send a ping now; an error where the last one is past hope.
    pub fn wants_ping(&mut self, last_heard: Instant, now: Instant) -> Result<bool, Error> {
        match self.unanswered_ping(last_heard) {
            Some(sent) if now >= sent + MAX_SILENCE => Err(Error::silent()),
            None if now >= last_heard + PING_AFTER => {
                self.last_ping = Some(now);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn unanswered_ping(&self, last_heard: Instant) -> Option<Instant> {
        self.last_ping.filter(|&sent| sent > last_heard)
    }
}

/// The `id` of the request of `you` that `message` answers, if it answers one.
pub(super) fn answered_id(message: &ServerMessage, you: PlayerId) -> Option<i64> {
    match message {
        ServerMessage::Diff(diff) if diff.by == Some(you) => diff.id,
        ServerMessage::Ack { id } => *id,
        ServerMessage::Error(refusal) => refusal.id,
        ServerMessage::Hint(hint) | ServerMessage::Why(hint) => hint.id,
        ServerMessage::SpectatorList(list) => list.id,
        ServerMessage::Map(map) => map.id,
        ServerMessage::Edge(edge) => edge.id,
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{board::Pos, protocol::Request};

    #[test]
    fn an_unanswered_move_stalls_within_three_seconds_whatever_else_is_heard() {
        let (mut liveness, start) = (Liveness::default(), Instant::now());
        let request = Request::reveal(Pos::new(0, 0));
        liveness.sent(&ClientMessage { request, id: Some(7), game: None }, start);
        assert!(!liveness.check(start, start).is_stalled);

        let woken = liveness.check(start, start).next_check;
        let health = liveness.check(woken, woken);
        assert!(woken - start < Duration::from_secs(3) && health.is_stalled && !health.is_silent);
        liveness.received(&ServerMessage::Ack { id: Some(7) }, PlayerId(1));
        assert!(!liveness.check(woken, woken).is_stalled);
    }

    #[test]
    fn a_quiet_room_whose_pings_are_answered_is_never_left() {
        let (mut liveness, mut last_heard) = (Liveness::default(), Instant::now());
        for _ in 0..100 {
            let now = liveness.check(last_heard, last_heard).next_check;
            assert!(!liveness.check(last_heard, now).is_stalled);
            assert_eq!(liveness.wants_ping(last_heard, now), Ok(true));
            last_heard = now + Duration::from_millis(300);
        }
    }

    #[test]
    fn an_unanswered_ping_is_silence_and_then_the_end() {
        let (mut liveness, start) = (Liveness::default(), Instant::now());
        assert_eq!(liveness.wants_ping(start, start + PING_AFTER), Ok(true));
        let overdue = liveness.check(start, start + PING_AFTER).next_check;
        let health = liveness.check(start, overdue);
        assert!(health.is_silent && liveness.wants_ping(start, overdue) == Ok(false));
        assert!(liveness.wants_ping(start, health.next_check).is_err());
    }
}
