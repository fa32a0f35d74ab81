//! What the generator counts and times.

use std::{
    collections::HashMap,
    ops::Range,
    time::{Duration, Instant},
};

#[derive(Default)]
pub struct Tally {
    /// Moves that changed a board.
    pub moves: u64,
    /// Of all messages, to all clients.
    pub bytes: usize,
    /// The generator's time on anything but polling in vain.
    pub busy: Duration,
    /// Moves that fall due in this time are timed, however late their answers come.
    pub window: Option<Range<Instant>>,
    latencies: Vec<Duration>,
    /// When each timed move fell due, by room and `seq`.
    dues: HashMap<(usize, u64), Instant>,
    /// A spectator may hear of a move before its mover does, so these are matched at the end.
    sightings: Vec<(usize, Range<u64>, Instant)>,
}

impl Tally {
    pub fn record_move(&mut self, room: usize, seq: u64, due: Instant) {
        self.moves += 1;
        if self.window.as_ref().is_some_and(|window| window.contains(&due)) {
            self.latencies.push(due.elapsed());
            self.dues.insert((room, seq), due);
        }
    }

    pub fn record_sighting(&mut self, room: usize, seqs: Range<u64>) {
        if self.window.is_some() && !seqs.is_empty() {
            self.sightings.push((room, seqs, Instant::now()));
        }
    }

    /// From a move's falling due to its mover's `diff`.
    pub fn latency_ms(&mut self, percent: usize) -> Option<f64> {
        percentile_ms(&mut self.latencies, percent)
    }

    /// From a move's falling due until a spectator has it, over every spectator and move.
    pub fn staleness_ms(&self, percent: usize) -> Option<f64> {
        let ages = self.sightings.iter().flat_map(|(room, seqs, seen)| {
            seqs.clone().filter_map(|seq| Some(*seen - *self.dues.get(&(*room, seq))?))
        });
        percentile_ms(&mut ages.collect::<Vec<_>>(), percent)
    }
}

fn percentile_ms(times: &mut [Duration], percent: usize) -> Option<f64> {
    let rank = (times.len() * percent).div_ceil(100).checked_sub(1)?;
    Some(times.select_nth_unstable(rank).1.as_secs_f64() * 1e3)
}
