//! One run: one case on one fresh server.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::{
    cases::{Case, Trial},
    contender::Contender,
    deployment::Deployment,
    figures::{Figures, Metric},
    options::Options,
    process::{self, Cpu},
    swarm::Swarm,
};

/// Lets a server finish starting, or collect its garbage, before its memory is read.
const REST_BEFORE: Duration = Duration::from_millis(500);
const REST_AFTER: Duration = Duration::from_secs(2);

pub fn run(case: &Case, contender: &Contender, options: &Options) -> Result<Figures> {
    // Beside the build, since the system's temporary directory may be in memory.
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let keys = if case.greed.is_some() { process::BEHIND_A_PROXY } else { process::RAISED_LIMITS };
    let start =
        || Deployment::start(contender, case.rooms, keys, options.server_core, scratch.path());
    let server = start()?;
    match case.trial {
        Trial::Flat => play(case, &server, None, options),
        Trial::Paced { per_second } => play(case, &server, Some(per_second), options),
        Trial::Idle => idle(case, &server),
        Trial::Restart => restart(case, server, start),
    }
}

fn play(
    case: &Case,
    server: &Deployment,
    per_second: Option<u32>,
    options: &Options,
) -> Result<Figures> {
    let mut swarm = Swarm::gather(case, server.address)?;
    swarm.play_prelude()?;
    // A greedy address stores a large board only every few seconds, and a window must hold several.
    let window = options.window() * if case.greed.is_some() { 4 } else { 1 };
    let start = Instant::now() + options.window() / 2;
    let end = start + window;
    match per_second {
        Some(_) => swarm.tally.window = Some(start..end),
        None => swarm.open_throttle()?,
    }
    let mut measure = || {
        swarm.play_until(start, per_second)?;
        let before = Reading::take(&swarm, server, options)?;
        swarm.play_until(end, per_second)?;
        Ok((before, Reading::take(&swarm, server, options)?))
    };
    let (before, after) = match case.greed {
        Some(greed) => greed.beside(server.address, measure)?,
        None => measure()?,
    };
    swarm.verify()?;

    let seconds = (after.at - before.at).as_secs_f64();
    let moves = (after.moves - before.moves) as f64;
    let cpu = after.server.total - before.server.total;
    ensure!(moves > 0.0, "the server answered no move in the window");
    let unused = after.idle - before.idle;
    let database = after.database.zip(before.database).map(|(after, before)| after - before);
    let others = 2.0 * seconds
        - unused
        - cpu
        - database.unwrap_or(0.0)
        - (after.generator - before.generator);
    let tally = &mut swarm.tally;
    let figures = [
        (Metric::MovesPerCpuSecond, per_second.is_none().then_some(moves / cpu)),
        (Metric::MovesPerSecond, Some(moves / seconds)),
        (Metric::CpuPerMove, per_second.map(|_| cpu * 1e6 / moves)),
        (Metric::DatabaseCpuPerMove, database.map(|cpu| cpu * 1e6 / moves)),
        (Metric::BytesPerMove, Some((after.bytes - before.bytes) as f64 / moves)),
        (Metric::MedianLatency, tally.latency_ms(50)),
        (Metric::TailLatency, tally.latency_ms(99)),
        (Metric::TailStaleness, tally.staleness_ms(99)),
        (Metric::KernelShare, Some(100.0 * (after.server.kernel - before.server.kernel) / cpu)),
        (Metric::ServerBusy, Some(100.0 * cpu / seconds)),
        (Metric::GeneratorBusy, Some(100.0 * (after.busy - before.busy).as_secs_f64() / seconds)),
        (Metric::OthersBusy, Some(100.0 * others.max(0.0) / seconds)),
    ];
    Ok(figures.into_iter().filter_map(|(metric, value)| Some((metric, value?))).collect())
}

fn idle(case: &Case, server: &Deployment) -> Result<Figures> {
    std::thread::sleep(REST_BEFORE);
    let empty = server.resident_bytes()?;
    let mut swarm = Swarm::gather(case, server.address)?;
    swarm.play_until(Instant::now() + REST_AFTER, None)?;
    let each = (server.resident_bytes()? - empty) / (case.rooms * case.players) as f64;
    swarm.verify()?;
    Ok(Figures::from_iter([(Metric::BytesPerConnection, each)]))
}

/// The server is killed outright, so it has no chance to prepare a quick start.
fn restart(
    case: &Case,
    server: Deployment,
    start: impl Fn() -> Result<Deployment>,
) -> Result<Figures> {
    let mut before = Swarm::gather(case, server.address)?;
    before.play_prelude()?;
    before.verify()?;
    drop(server);

    let started = Instant::now();
    let server = start()?;
    let mut after = before.successor()?;
    after.join(0, server.address)?;
    after.settle()?;
    let milliseconds = started.elapsed().as_secs_f64() * 1e3;

    (1..case.players).try_for_each(|_| after.join(0, server.address))?;
    after.settle()?;
    for (old, new) in before.rooms[0].clients.iter().zip(&after.rooms[0].clients) {
        ensure!(old.picture == new.picture, "the restart changed the board");
    }
    Ok(Figures::from_iter([(Metric::RestartTime, milliseconds)]))
}

/// The counters at one end of the window.
struct Reading {
    at: Instant,
    moves: u64,
    bytes: usize,
    busy: Duration,
    server: Cpu,
    database: Option<f64>,
    generator: f64,
    idle: f64,
}

impl Reading {
    fn take(swarm: &Swarm, server: &Deployment, options: &Options) -> Result<Self> {
        Ok(Self {
            at: Instant::now(),
            moves: swarm.tally.moves,
            bytes: swarm.tally.bytes,
            busy: swarm.tally.busy,
            server: server.cpu()?,
            database: server.database_cpu()?,
            generator: process::cpu_of(std::process::id())?.total,
            idle: process::idle_seconds(options.server_core)?
                + process::idle_seconds(options.generator_core)?,
        })
    }
}
