//! One WebSocket, from its upgrade to its close.

mod context;
mod fast_parse;
mod join;
mod parse;
mod reader;
mod relayed;
mod socket;
mod task;

use std::{sync::Arc, time::Duration};

use hyper::upgrade::OnUpgrade;
use tokio::time::timeout;

use self::task::Connection;
pub(super) use self::{context::Context, relayed::serve_link};
use super::limits::Permit;
use crate::protocol::{Refusal, RoomName};

/// How long a closing socket waits for its client to read the last frames.
const LINGER: Duration = Duration::from_secs(2);

pub(super) async fn serve(
    context: Arc<Context>,
    upgrade: OnUpgrade,
    room: Result<RoomName, Box<Refusal>>,
    permit: Permit,
) {
    // The start and the end are boxed, so that an idle connection does not hold their memory.
    let Some(mut connection) =
        Box::pin(Connection::open(context, upgrade, room.as_ref().ok(), permit)).await
    else {
        return;
    };
    let ending = match Box::pin(join::wait_for_join(&mut connection, room)).await {
        Ok((mailbox, member)) => connection.relay(&mailbox, member).await,
        Err(ending) => ending,
    };
    let _ = Box::pin(timeout(LINGER, connection.close(ending))).await;
}
