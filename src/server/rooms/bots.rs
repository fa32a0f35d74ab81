//! Running the bots that rooms ask for, each as an ordinary client inside this process.

use std::{collections::HashMap, sync::Arc, thread, time::Duration};

use tokio::{
    sync::{Semaphore, mpsc},
    time::sleep,
};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    bot::{self, Bot},
    game::PlayerId,
    protocol::{Join, RoomName},
    remote::{Endpoint, Session},
    room::BotSeat,
};

/// A bot that cannot go on, as when no board can be dealt, rests this long and tries again.
const RETRY: Duration = Duration::from_secs(3);

/// A bot to run until `stop` is cancelled.
struct Launch {
    room: RoomName,
    seat: BotSeat,
    stop: CancellationToken,
}

/// Where rooms ask for their bots. The runner never waits on one, so the queue stays short.
pub struct BotLauncher {
    launches: mpsc::UnboundedSender<Launch>,
    stopping: CancellationToken,
}

/// The other end of a [`BotLauncher`]. It is apart because it needs a server that is complete.
pub struct BotRunner(mpsc::UnboundedReceiver<Launch>);

/// The running bots of one room. They stop when this is dropped.
pub struct RoomBots {
    launcher: Arc<BotLauncher>,
    room: RoomName,
    running: HashMap<PlayerId, DropGuard>,
}

impl BotLauncher {
    pub fn new(stopping: CancellationToken) -> (Arc<Self>, BotRunner) {
        let (launches, receiver) = mpsc::unbounded_channel();
        (Arc::new(Self { launches, stopping }), BotRunner(receiver))
    }

    pub fn for_room(self: &Arc<Self>, room: RoomName) -> RoomBots {
        RoomBots { launcher: self.clone(), room, running: HashMap::new() }
    }
}

impl RoomBots {
    /// Starts and stops bots until just those of `seats` run.
    pub fn set(&mut self, seats: &[BotSeat]) {
        self.running.retain(|&id, _| seats.iter().any(|seat| seat.id == id));
        for seat in seats {
            self.running.entry(seat.id).or_insert_with(|| {
                let stop = self.launcher.stopping.child_token();
                let launch =
                    Launch { room: self.room.clone(), seat: seat.clone(), stop: stop.clone() };
                // Only a server that is shutting down has no runner.
                let _ = self.launcher.launches.send(launch);
                stop.drop_guard()
            });
        }
    }
}

impl BotRunner {
    pub async fn run(mut self, server: Endpoint) {
        // Bots may think on half the cores, so that people's moves always have the rest.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers = Arc::new(Semaphore::new(cores.div_ceil(2)));
        while let Some(Launch { room, seat, stop }) = self.0.recv().await {
            let playing = keep_playing(server.clone(), room, seat, workers.clone());
            tokio::spawn(stop.run_until_cancelled_owned(playing));
        }
    }
}

/// Only the room says when a bot is done, so no error ends this.
async fn keep_playing(server: Endpoint, room: RoomName, seat: BotSeat, workers: Arc<Semaphore>) {
    let join = Join { name: "bot".into(), token: Some(seat.token), ..Join::default() };
    loop {
        let error: bot::Error =
            match Session::join(server.clone(), room.clone(), join.clone()).await {
                Ok(session) => Bot::at_level(session, seat.level, workers.clone()).play().await,
                Err(error) => error.into(),
            };
        tracing::debug!(%room, %error, "a bot stopped, and will try again");
        sleep(RETRY).await;
    }
}
