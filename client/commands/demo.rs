//! `cosweep demo`: bots play, and the user watches.

use std::{io::Write, time::Duration};

use anyhow::Result;
use cosweep::{
    bot::{self, Bot, Pace},
    game::{Preset, Settings},
    protocol::{Join, Role, RoomName},
    remote::Session,
};
use tokio::task::JoinSet;

use super::{runtime::block_on, user::UserArgs};
use crate::{
    args::SettingsArgs,
    frontend::Frontend,
    local::{LocalServer, private_config},
    tui::room::RoomOptions,
};

const BOTS: [&str; 3] = ["ada-bot", "bob-bot", "cy-bot"];
/// Brisk, and still slow enough to follow.
const PACE: Pace = Pace::Fixed(Duration::from_millis(450));

#[derive(Default, clap::Args)]
pub struct Args {
    #[command(flatten)]
    user: UserArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let settings = self.settings.any().then(|| self.settings.settings()).transpose()?;
        block_on(async {
            demo(&mut Frontend::open(self.user.display, out)?, &self.user, settings).await
        })
    }
}

/// By default the bots clear no-guess expert boards.
pub async fn demo(
    frontend: &mut Frontend<'_>,
    user: &UserArgs,
    settings: Option<Settings>,
) -> Result<()> {
    let mut settings = settings.unwrap_or_else(|| {
        let mut settings = Settings::default();
        (settings.preset, settings.no_guess) = (Some(Preset::Expert), Some(true));
        settings
    });
    settings.show_boards = Some(true);
    let local = LocalServer::open(private_config(), None, "demo")?;
    let room: RoomName = "demo".parse()?;
    let mut options = bot::Options::default();
    options.pace = PACE;
    options.start_with = Some(BOTS.len());
    options.rematch_after = Some(PACE.before_rematch());
    let mut players = JoinSet::new();
    for name in BOTS {
        let mut join = Join::default();
        (join.name, join.create) = (name.to_owned(), Some(settings.clone()));
        let session = Session::join(local.endpoint(), room.clone(), join).await?;
        players.spawn(Bot::new(session, options).play());
    }

    let mut join = user.join();
    join.role = Some(Role::Spectator);
    let mut session = Session::join(local.endpoint(), room, join).await?;
    let room_options = RoomOptions { title: "Demo: bots at play", ..RoomOptions::default() };
    let outcome = tokio::select! {
        outcome = frontend.run_room(&mut session, room_options) => outcome.map(drop),
        Some(stopped) = players.join_next() => Err(stopped?.into()),
    };
    players.shutdown().await;
    session.leave().await;
    local.server.shut_down().await;
    outcome
}
