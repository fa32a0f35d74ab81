//! The `ahead` message: which players are told what lies under provably safe cells, and when.

use std::{collections::BTreeMap, mem, time::Duration};

use super::{
    config::RoomConfig,
    output::{Context, Encoded, Member},
    players::Players,
};
use crate::{
    board::{Changes, Pos, Rect},
    game::{Action, Game, Illegal, Millis, Move, Payer, PlayerId},
    protocol::{Run, ServerMessage},
    solver::Ahead,
};

/// The work that comes with a move or a `state`, enough for the presets. The rest is put off, and
/// done in slices of [`Ahead::WORK`].
const WORK_AT_ONCE: usize = Ahead::WORK / 4;
const SLICE_INTERVAL: Duration = Duration::from_millis(10);
/// A slice whose time is this long past shows that the server is busy, and is left out.
const MAX_SLICE_DELAY_MS: u64 = 20;
/// As a meter reads it, this is a twentieth of a core for one address.
const MAX_RECENT_SLICES: u64 = 750;
/// How long a room goes without once memory was short, so that it does not flip with every move.
const SHORTAGE_PAUSE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Lookahead {
    askers: Vec<Asker>,
    /// Only the sides on which someone is being told.
    sides: BTreeMap<u8, Ahead>,
    /// When work that was put off goes on, and who caused it.
    put_off: Option<(Millis, Payer)>,
    next_slice: Millis,
    /// When a freeze or a shortage of memory ends.
    resumes_at: Option<Millis>,
    short_until: Millis,
}

struct Asker {
    member: Member,
    /// Their side and view, while they may be told.
    place: Option<(u8, Rect)>,
    /// `None` while they have all that is known. Else the cells that they have, in reading order.
    has_only: Option<Vec<Pos>>,
}

/// What a round of telling follows.
#[derive(Clone, Copy)]
pub(super) enum Cause<'a> {
    Move(u8, &'a Changes),
    /// A `state` to one player, which voids what they were told.
    State(PlayerId),
    /// A `state` to everyone. The boards may have changed in ways that no diff tells.
    States,
    /// Anything else, after which someone may have come to be allowed to move.
    Tick {
        has_slice: bool,
    },
}

impl Lookahead {
    /// A `state` must follow.
    pub fn add(&mut self, member: Member) {
        self.askers.reserve_exact(1);
        self.askers.push(Asker { member, place: None, has_only: Some(Vec::new()) });
    }

    /// When `tick` next has something to do.
    pub fn due(&self) -> Option<Millis> {
        self.put_off.map(|(at, _)| at).into_iter().chain(self.resumes_at).min()
    }

    pub fn memory_bytes(&self) -> usize {
        let cells = self.askers.iter().flat_map(|asker| &asker.has_only).map(Vec::capacity);
        let sides = self.sides.values().map(Ahead::memory_bytes);
        // In steps, so that few moves change what is charged.
        (cells.sum::<usize>() * size_of::<Pos>() + sides.sum::<usize>()).next_multiple_of(4096)
    }

    /// Gives up what the server cannot spare, and goes on with what was put off. `holder` pays for
    /// the room's memory.
    pub fn tick(
        &mut self,
        (game, players): (&Game, &Players),
        (config, holder): (&RoomConfig, Payer),
        context: &mut Context,
    ) {
        let now = context.now;
        if self.askers.is_empty() {
            return;
        } else if !config.memory.has_plenty_for(holder) {
            self.short_until = now + SHORTAGE_PAUSE;
        }
        let mut has_slice = false;
        if let Some((due, payer)) = self.put_off.filter(|&(due, _)| due <= now) {
            self.next_slice = now + SLICE_INTERVAL;
            self.put_off = Some((self.next_slice, payer));
            has_slice = now.since(due) <= MAX_SLICE_DELAY_MS
                && config.ahead_slices.read(payer) < MAX_RECENT_SLICES;
            if has_slice {
                config.ahead_slices.add(payer, 1);
            }
        }
        self.tell((game, players), Cause::Tick { has_slice }, context);
    }

    /// Every change to a board must come by here, right after its `diff` or `state`.
    #[inline]
    pub fn tell(&mut self, room: (&Game, &Players), cause: Cause, context: &mut Context) {
        if !self.askers.is_empty() {
            let has_moved = self.place_askers(room, cause, context.now);
            self.deduce_and_send(room.0, cause, has_moved, context);
        }
    }

    /// Works out who may be told of what, and watches that. Says whether any of it has changed.
    fn place_askers(
        &mut self,
        (game, players): (&Game, &Players),
        cause: Cause,
        now: Millis,
    ) -> bool {
        let Self { askers, sides, resumes_at, short_until, .. } = self;
        let mut has_moved = false;
        *resumes_at = None;
        if let Cause::States = cause {
            sides.clear();
        }
        askers.retain_mut(|asker| {
            let id = asker.member.id;
            let Some(player) = players.get(id).filter(|it| it.member == asker.member) else {
                has_moved = true;
                return false;
            };
            if matches!(cause, Cause::States) || matches!(cause, Cause::State(to) if to == id) {
                (asker.has_only, has_moved) = (Some(Vec::new()), true);
            }
            let turn = side_and_time(game, id, now).map(|(side, at)| (side, at.max(*short_until)));
            let later = turn.map(|(_, at)| at).filter(|&at| at > now);
            *resumes_at = resumes_at.iter().copied().chain(later).min();
            let place = turn.filter(|_| later.is_none()).map(|(side, _)| (side, player.view()));
            let before = mem::replace(&mut asker.place, place);
            if let Some((side, view)) = before.filter(|_| place != before) {
                let may_go_on = game.can_still_play(id) && !game.status().has_ended();
                let ahead = sides.get(&side).filter(|_| may_go_on && *short_until <= now);
                asker.has_only.get_or_insert_with(|| known_cells(ahead, view));
            }
            has_moved |= place != before;
            true
        });
        if has_moved {
            let places = askers.iter().filter_map(|asker| asker.place);
            sides.retain(|&side, _| places.clone().any(|(wanted, _)| wanted == side));
            for (side, _) in places.clone() {
                sides.entry(side).or_insert_with(|| Ahead::new(game.rules.size, game.rules.mines));
            }
            for (&side, ahead) in sides {
                ahead.watch(places.clone().filter(|it| it.0 == side).map(|(_, view)| view));
            }
        }
        has_moved
    }

    fn deduce_and_send(
        &mut self,
        game: &Game,
        cause: Cause,
        has_moved: bool,
        context: &mut Context,
    ) {
        let (no_changes, count) = (Changes::default(), self.sides.len());
        for (&side, ahead) in &mut self.sides {
            // A side's part is the same whatever the others' boards hold, so it tells nothing of them.
            let (changes, work) = match cause {
                Cause::Move(moved, changes) if moved == side => (changes, WORK_AT_ONCE),
                Cause::Tick { has_slice: true } => (&no_changes, Ahead::WORK / count),
                _ if has_moved => (&no_changes, WORK_AT_ONCE.min(Ahead::WORK / count)),
                _ => continue,
            };
            ahead.update(&game.sides[usize::from(side)].board, changes, work);
            send(side, ahead, &mut self.askers, context);
        }
        let (due, payer) =
            self.put_off.unwrap_or((self.next_slice.max(context.now), context.payer));
        let payer = if let Cause::Tick { .. } = cause { payer } else { context.payer };
        self.put_off = self.sides.values().any(Ahead::is_behind).then_some((due, payer));
    }
}

/// The side that `id` may be told of, and from when: now, or the end of a freeze.
fn side_and_time(game: &Game, id: PlayerId, now: Millis) -> Option<(u8, Millis)> {
    let side = game.player(id)?.side.filter(|_| game.rules.mode.features().tells_ahead)?;
    match game.check(Move { by: id, action: Action::Reveal, pos: Pos::new(0, 0), at: now }) {
        Ok(_) => Some((side, now)),
        Err(Illegal::Frozen(ms)) => Some((side, now + Duration::from_millis(ms))),
        Err(_) => None,
    }
}

fn known_cells(ahead: Option<&Ahead>, view: Rect) -> Vec<Pos> {
    let mut cells = Vec::new();
    if let Some(ahead) = ahead {
        ahead.known(view, |start, run| cells.extend(cells_of(start, run).map(|(pos, _)| pos)));
    }
    cells
}

fn cells_of(start: Pos, run: &[u8]) -> impl Iterator<Item = (Pos, u8)> {
    (start.col..).zip(run).map(move |(col, &cell)| (Pos::new(start.row, col), cell))
}

/// Sends each asker on `side` what they lack after its latest update.
fn send(side: u8, ahead: &Ahead, askers: &mut [Asker], context: &mut Context) {
    // As with diffs, neighbours in the list nearly always share their view.
    let mut latest: Option<(Rect, Option<Encoded>)> = None;
    for asker in askers {
        let Some((_, view)) = asker.place.filter(|place| place.0 == side) else { continue };
        let mut runs = Vec::new();
        let message = match (asker.has_only.take(), latest) {
            (Some(had), _) => {
                ahead.known(view, |start, run| add(&mut runs, start, run, &had));
                encode(runs, context)
            }
            (None, Some((same, message))) if same == view => message,
            (None, _) => {
                ahead.news(view, |start, run| add(&mut runs, start, run, &[]));
                latest.insert((view, encode(runs, context))).1
            }
        };
        message.into_iter().for_each(|it| context.out.send(asker.member.connection, it));
    }
}

/// Adds the cells of `run` to `runs`, but for those in `except`.
fn add(runs: &mut Vec<Run>, start: Pos, run: &[u8], except: &[Pos]) {
    for (pos, cell) in cells_of(start, run).filter(|(pos, _)| except.binary_search(pos).is_err()) {
        match runs.last_mut() {
            Some((row, col, cells)) if Pos::new(*row, *col + cells.len() as u32) == pos => {
                cells.push(cell.into());
            }
            _ => runs.push((pos.row, pos.col, char::from(cell).into())),
        }
    }
}

fn encode(cells: Vec<Run>, context: &mut Context) -> Option<Encoded> {
    (!cells.is_empty()).then(|| context.out.encode(&ServerMessage::Ahead { cells }))
}
