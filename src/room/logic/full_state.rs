//! The `state` message, and a seat's entry in it.

use bytes::Bytes;

use super::{
    diff::frozen,
    output::{Context, Encoded},
    players::Players,
    race_feed::race,
};
use crate::{
    board::{Board, Rect},
    game::{Millis, PlayerId, Side, SideState, Sight},
    protocol::{Player, Race, ServerMessage, Standings, State},
    room::{
        cells::{fits_one_view, latest_hits, owners},
        durable::{DurableState, Seat},
    },
};

pub(super) struct FullState<'a> {
    pub state: &'a DurableState,
    pub players: &'a Players,
    pub spectators: usize,
    pub turn_ms: Option<u64>,
    pub starts_at: Option<Millis>,
    /// For those who may see every side.
    pub whole_boards: Option<Bytes>,
}

impl FullState<'_> {
    /// The `state` of `view`, and after it the summary where the game has ended.
    pub fn encode(&self, sight: Sight, view: Rect, context: &mut Context) -> Encoded {
        let message = ServerMessage::State(Box::new(self.build(sight, view, context.now)));
        let encoded = match self.whole_boards.as_ref().filter(|_| sight.sees_all) {
            Some(boards) => context.out.encode_with_ending(&message, boards),
            None => context.out.encode(&message),
        };
        let summary =
            self.state.log.summary().map(|summary| ServerMessage::Summary(summary.clone().into()));
        summary.map_or(encoded, |summary| encoded.through(context.out.encode(&summary)))
    }

    fn build(&self, sight: Sight, view: Rect, now: Millis) -> State {
        let Self { state, players, .. } = *self;
        let (game, roster, log, host) =
            (state.game(), &state.roster, &state.log, players.host(&state.roster));
        let hidden = Side::new(
            Board::new(game.rules.size),
            SideState { lives: game.rules.lives, ..SideState::default() },
        );
        let (seen, clock) = (game.shown_side(sight).unwrap_or(&hidden), &game.state.clock);
        let Standings { standings, coop, podium } = state.standings();
        let Race { racers, overtime_ms } = race(game, now);
        let would_be_ranked = |id| state.can_be_ranked(id, |other| players.contains(other));
        State {
            seq: log.seq(sight.side),
            game: log.number(),
            settings: (&game.rules).into(),
            status: game.status(),
            lives: seen.state.lives,
            revealed: seen.board.revealed(),
            flags: seen.board.flags(),
            exploded: seen.board.exploded(),
            players: roster.seats.iter().map(|seat| entry(state, players, seat, host)).collect(),
            spectators: self.spectators as u32,
            view,
            board: seen.board.render(view),
            elapsed_ms: game.elapsed_ms(now),
            turn: game.state.turn,
            turn_ms: self.turn_ms,
            frozen: frozen(game, |player| player.side == sight.side, now),
            owners: owners(seen, None, view),
            hits: latest_hits(seen, u64::MAX),
            cursors: if sight.sees_all { players.cursors() } else { Vec::new() },
            last_move: seen.state.last_move,
            chat: state
                .chat
                .lines()
                .filter(|line| !(line.aside && sight.is_competing))
                .cloned()
                .collect(),
            previous_game: log.previous_game(),
            has_map: !fits_one_view(game.rules.size),
            permanent: roster.is_permanent,
            public_race: roster.is_public_race,
            locked: roster.password().is_some(),
            needs_start: game.needs_start(),
            countdown_ms: clock.countdown_ms(now),
            paused: clock.pause.is_some(),
            standings,
            coop,
            podium,
            racers,
            overtime_ms,
            ranked: log.ranked().is_some()
                || players.people().next().is_some_and(|first| would_be_ranked(first.member.id)),
            starts_in_ms: self.starts_at.map(|at| at.since(now)),
            boards: Vec::new(),
        }
    }
}

pub(super) fn entry(
    state: &DurableState,
    players: &Players,
    seat: &Seat,
    host: Option<PlayerId>,
) -> Player {
    let (roster, stats, sit_out) =
        (&state.roster, state.game().player(seat.id), state.roster.sit_out(seat));
    Player {
        id: seat.id,
        name: seat.name.to_string(),
        score: stats.map_or(0, |stats| stats.score),
        connected: players.contains(seat.id),
        host: host == Some(seat.id),
        benched: sit_out.is_some() || stats.is_some_and(|stats| stats.benched),
        owner: roster.is_owner(seat.id),
        bot: seat.bot.is_some(),
        ready: seat.ready,
        sitting_out: sit_out.is_some(),
        sit_out,
        muted: roster.is_muted(seat.identity()),
        lives: stats.and_then(|stats| stats.lives),
    }
}
