//! `cosweep play`: a room in this process that nobody else can reach.

use std::io::Write;

use anyhow::Result;

use super::{
    block_on,
    stored::{GameArgs, Plan, Table},
};
use crate::{front::Front, local::private_config, tui::room::Venue};

pub fn run(args: GameArgs, out: &mut dyn Write) -> Result<()> {
    let plan = Plan::from_flags(args, None)?;
    block_on(async { play(&mut Front::open(plan.is_plain(), out)?, plan).await.map(drop) })
}

/// Whether the user got as far as the room.
pub async fn play(front: &mut Front<'_>, plan: Plan) -> Result<bool> {
    let local = plan.open_server(private_config(), "play")?;
    let game = async {
        let Some(Table { mut session, mut bots, notice }) = plan.sit_down(front, &local).await?
        else {
            return Ok(false);
        };
        let venue = Venue { title: "Playing on this machine", notice, ..Venue::default() };
        let outcome = front.attend(&mut session, venue, &mut bots).await;
        session.leave().await;
        outcome.map(|_| true)
    };
    let outcome = game.await;
    local.server.shut_down().await;
    outcome
}
