//! `cosweep play`: a room in this process that nobody else can reach.

use std::io::Write;

use anyhow::Result;

use super::{
    local_game::{GameArgs, Plan, Seated},
    runtime::block_on,
};
use crate::{frontend::Frontend, local::private_config, tui::room::RoomOptions};

pub fn run(args: GameArgs, out: &mut dyn Write) -> Result<()> {
    let plan = Plan::from_flags(args, None)?;
    block_on(async { play(&mut Frontend::open(plan.display(), out)?, plan).await })
}

pub async fn play(frontend: &mut Frontend<'_>, plan: Plan) -> Result<()> {
    let local = plan.open_server(private_config(), "play")?;
    let before_retry = plan.before_retry;
    let game = async {
        let Some(Seated { mut session, notice, old_bots: _playing }) =
            plan.take_seat(frontend, &local).await?
        else {
            return Ok(());
        };
        let options = RoomOptions {
            title: "Playing on this machine",
            notice,
            before_retry,
            ..RoomOptions::default()
        };
        let outcome = frontend.run_room(&mut session, options).await;
        session.leave().await;
        outcome.map(drop)
    };
    let outcome = game.await;
    local.server.shut_down().await;
    outcome
}
