//! Whether `/api/me` and `/api/daily` slow down, or slow moves down, as a server's past grows.
//!
//! ```sh
//! cargo bench --bench profiles
//! ```

use std::{
    path::Path,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Result, ensure};
use cosweep::{
    board::{Pos, Size},
    protocol::{Join, Request},
    remote::{Endpoint, Session},
    server::{Config, Server},
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const SAMPLES: u32 = 2000;
const RESULTS_EACH: u32 = 10;

fn secret(number: u32) -> String {
    format!("{number:032}")
}

fn open(directory: &Path) -> Result<Server> {
    let mut config = Config::default();
    config.storage.data_dir = Some(directory.into());
    config.limits.messages_per_second = 1_000_000;
    Ok(Server::open(config)?)
}

/// A row's `data`, with the checksum that the store gives it.
fn sealed(table: &str, key: &[&[u8]], value: &Value) -> Vec<u8> {
    let (payload, key) = (value.to_string().into_bytes(), key.join(&0));
    let checksum = crc32fast::hash(&[table.as_bytes(), &key, &[0], &payload].concat());
    [payload, checksum.to_le_bytes().into()].concat()
}

/// Everyone has finished today's expert board, in one to five minutes.
fn fill(directory: &Path, profiles: u32) -> Result<()> {
    let mut database = rusqlite::Connection::open(directory.join("cosweep.db"))?;
    let transaction = database.transaction()?;
    let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as i64;
    let (day, guest) = (now / 86_400_000, json!({"name": "guest"}));
    let result = json!({
        "room": "den", "game": 1, "ended_at": now, "mode": "coop", "size": Size::new(16, 30),
        "mines": 99, "no_guess": false, "players": 1, "won": true, "ms": 99_000, "three_bv": 170,
        "clicks": 200, "mines_hit": 0, "ranked": true,
    });
    for number in 0..profiles {
        let id = &Sha256::digest(secret(number))[..];
        let sql = "INSERT INTO profiles VALUES (?1, ?2, ?2, '', ?3)";
        transaction.prepare_cached(sql)?.execute((id, now, sealed("profiles", &[id], &guest)))?;
        for game in 1..=i64::from(RESULTS_EACH) {
            let data = sealed("results", &[id, &game.to_le_bytes()], &result);
            let sql = "INSERT INTO results VALUES (?, ?, '', ?)";
            transaction.prepare_cached(sql)?.execute((id, game, data))?;
        }
        let ms = 65_536 + i64::from(number) * 7919 % 234_464;
        let data =
            sealed("attempts", &[id, &day.to_le_bytes(), b"expert", &ms.to_le_bytes()], &guest);
        let sql = "INSERT INTO attempts VALUES (?, ?, 'expert', ?, '', ?)";
        transaction.prepare_cached(sql)?.execute((id, day, ms, data))?;
    }
    transaction.execute_batch(
        "INSERT INTO finishes SELECT day, preset, span, count(*), count(*) * (day + span + length(preset))
        FROM (SELECT *, ms - ms % iif(ms < 131072, 1024, iif(ms < 262144, 2048, 4096)) AS span FROM attempts)
        GROUP BY day, preset, span",
    )?;
    Ok(transaction.commit()?)
}

/// The median and the 99th percentile.
async fn time(mut work: impl AsyncFnMut(u32) -> Result<()>) -> Result<[Duration; 2]> {
    let mut times = Vec::new();
    for sample in 0..SAMPLES {
        let began = Instant::now();
        work(sample).await?;
        times.push(began.elapsed());
    }
    times.sort();
    Ok([times[times.len() / 2], times[times.len() * 99 / 100]])
}

async fn measure(profiles: u32) -> Result<()> {
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    open(directory.path())?.shut_down().await;
    fill(directory.path(), profiles)?;
    let server = open(directory.path())?;
    let connecting = server.clone();
    let endpoint = Endpoint::in_process(move || connecting.connect());
    let someone = |sample: u32| secret(sample * 7919 % profiles);

    let me = async |sample| {
        let profile = endpoint.profile(&someone(sample), None).await?;
        ensure!(profile.is_some_and(|profile| profile.games.len() == RESULTS_EACH as usize));
        Ok(())
    };
    let daily = async |sample| {
        let expert = endpoint.daily_on(None, Some(&someone(sample))).await?.boards.expert;
        ensure!(expert.finishers == u64::from(profiles) && expert.you.is_some());
        Ok(())
    };
    println!("{profiles} profiles: median and p99");
    println!("  /api/me     {:.2?}", time(&me).await?);
    println!("  /api/daily  {:.2?}", time(&daily).await?);

    let mut join = Join::default();
    (join.name, join.create) = ("ada".into(), Some(Default::default()));
    let mut session = Session::join(endpoint.clone(), "den".parse()?, join).await?;
    let mut flag = async |sample: u32| {
        session.ask(Request::flag(Pos::new(0, 0), sample.is_multiple_of(2))).await?;
        Ok(())
    };
    println!("  a move      {:.2?}", time(&mut flag).await?);
    let asking = async {
        loop {
            time(async |sample| me(sample).await.and(daily(sample).await)).await?;
        }
    };
    tokio::select! {
        times = time(&mut flag) => println!("  beside them {:.2?}", times?),
        failure = asking => return failure,
    }
    session.leave().await;
    server.shut_down().await;
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    // `cargo test --all-targets` runs benchmarks too, but without this flag.
    if std::env::args().any(|argument| argument == "--bench") {
        for profiles in [10_000, 100_000] {
            measure(profiles).await?;
        }
    }
    Ok(())
}
