//! Scripted races through real sockets, with `cosweep::remote` as the client.

use std::{net::SocketAddr, time::Duration};

use anyhow::{Context, Result};
use cosweep::{
    board::{Cell, Pos},
    game::Settings,
    protocol::{Join, Request},
    remote::{Link, Session, Shown},
    server::{Config, Server, listen},
};
use futures_util::future::try_join_all;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::mpsc,
    time::{Instant, sleep_until, timeout_at},
};

const CONFIG: &str = "storage.in_memory = true
limits.connections_per_ip = 1000
limits.new_rooms_per_minute = 1000";

/// A race for one, and the clicks that clear its board.
pub struct Script {
    pub settings: Settings,
    pub clicks: Vec<Pos>,
}

/// Prints the races' time by the server's clock, at `round_trip` against loopback.
#[tokio::main(flavor = "current_thread")]
pub async fn compare(scripts: &[Script], round_trip: Duration) -> Result<()> {
    let config = tempfile::NamedTempFile::new()?;
    std::fs::write(&config, CONFIG)?;
    let server = Server::open(Config::load(config.path())?)?;
    let listener = listen(([127, 0, 0, 1], 0).into()).await?;
    let near = listener.local_addr()?;
    tokio::spawn(async move { server.serve(listener).await });
    let proxy = TcpListener::bind("127.0.0.1:0").await?;
    let far = proxy.local_addr()?;
    tokio::spawn(relay(proxy, near, round_trip / 2));

    // All at once, so that whatever else the machine does slows them alike.
    let lines = try_join_all([5, 10].map(async |per_second| {
        let ways = [(near, true), (far, true), (far, false)].map(async |(address, asks)| {
            let races = scripts.iter().enumerate().map(|(index, script)| {
                let room = format!("{}-{asks}-{per_second}-{index}", address.port());
                let link = format!("http://{address}/r/{room}");
                race(link, script, asks, Duration::from_secs(1) / per_second)
            });
            anyhow::Ok(try_join_all(races).await?.iter().sum::<f64>() / scripts.len() as f64)
        });
        let seconds = try_join_all(ways).await?;
        let [with, without] = [seconds[1] / seconds[0], seconds[2] / seconds[0]];
        let loopback = format!("{per_second:>2} clicks a second: {:.1} s on loopback", seconds[0]);
        anyhow::Ok(format!("{loopback}, {with:.3}x with `ahead`, {without:.3}x without"))
    }));
    println!("{}", lines.await?.join("\n"));
    Ok(())
}

/// Makes each click `gap` after the last one's number has shown, and gives the race's seconds.
async fn race(link: String, script: &Script, asks: bool, gap: Duration) -> Result<f64> {
    let (link, mut join): (Link, _) = (link.parse()?, Join::default());
    (join.name, join.ahead) = ("ada".into(), Some(asks));
    join.create = Some(script.settings.clone());
    let mut session = Session::join(link.server, link.room.context("no room")?, join).await?;
    session.ask(Request::Start { date: None }).await?;
    for &pos in &script.clicks {
        let due = Instant::now() + gap;
        while let Ok(event) = timeout_at(due, session.next_event()).await {
            event?;
        }
        session.send(Request::reveal(pos)).context("the connection broke")?;
        while !matches!(session.mirror().shown(pos), Some(Shown::Known(Cell::Open(_)))) {
            session.next_event().await?;
        }
    }
    loop {
        match session.mirror().summary() {
            Some(summary) => return Ok(summary.seconds),
            None => session.next_event().await?,
        };
    }
}

async fn relay(proxy: TcpListener, server: SocketAddr, delay: Duration) -> Result<()> {
    loop {
        let (near, far) = (proxy.accept().await?.0, TcpStream::connect(server).await?);
        near.set_nodelay(true).and(far.set_nodelay(true))?;
        let (near, far) = (near.into_split(), far.into_split());
        tokio::spawn(pass_on(near.0, far.1, delay));
        tokio::spawn(pass_on(far.0, near.1, delay));
    }
}

async fn pass_on(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay: Duration) {
    let (sender, mut held) = mpsc::unbounded_channel();
    let read = async move {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer).await {
            let _ = sender.send((Instant::now() + delay, buffer[..count].to_vec()));
        }
    };
    let write = async {
        while let Some((due, bytes)) = held.recv().await {
            sleep_until(due).await;
            let _ = to.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}
