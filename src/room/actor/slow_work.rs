//! Work that may pass a millisecond. It takes the whole room to a worker: this room waits, and
//! the others do not.

use std::mem;

use tokio::time::Instant;

use super::{inbox::Inbox, live_room::LiveRoom, mail::Incoming};
use crate::{
    game::{Millis, NoGuessFailed, Payer},
    protocol::Refusal,
    room::{
        logic::{Context, Effort, Room, deal_size, job_size},
        services::Services,
    },
    shares::{JobSize, Permit},
};

/// A search for a no-guess board that found none. It answers all who asked while it ran.
pub(super) struct FailedSearch {
    game: u64,
    ended: Instant,
}

/// Handles a message that is not quick.
pub(super) async fn offload(
    mut live: Box<LiveRoom>,
    (effort, incoming): (Effort, Box<Incoming>),
    inbox: &mut Inbox,
    failed_search: &mut Option<Box<FailedSearch>>,
    services: &Services,
) -> Box<LiveRoom> {
    let (room, payer) = (&live.room, live.room.payer_for(incoming.member.id));
    let is_expendable = match effort {
        Effort::Hint => true,
        Effort::Deal => deal_size(room.state.game()) == JobSize::Big,
        Effort::Quick | Effort::Slow => false,
    };
    let has_failed = |search: &FailedSearch| {
        search.game == room.state.log.number() && incoming.received < search.ended
    };
    let permit = match effort {
        Effort::Deal if failed_search.as_deref().is_some_and(has_failed) => {
            Some(Err(NoGuessFailed.into()))
        }
        _ => services.stopping.run_until_cancelled(permit(room, effort, payer, services)).await,
    };
    let (Incoming { member, message, .. }, now) = (*incoming, services.clock.now());
    match permit {
        None => {
            inbox.skip_to_shutdown();
            return live;
        }
        Some(_) if is_expendable && inbox.has_left(member) => {}
        Some(Ok(permit)) => {
            let handle = move || {
                live.act(now, payer, |room, context| room.handle(member, &message, context));
                live
            };
            live = permit.run(handle).await;
        }
        Some(Err(refusal)) => live.act(now, payer, |room, context| {
            room.refuse(member, refusal.answering(message.id), context)
        }),
    }
    if mem::take(&mut live.room.search_has_failed) {
        *failed_search = Some(Box::new(FailedSearch {
            game: live.room.state.log.number(),
            ended: Instant::now(),
        }));
    }
    inbox.let_joins_pass();
    live
}

async fn permit(
    room: &Room,
    effort: Effort,
    payer: Payer,
    services: &Services,
) -> Result<Permit, Refusal> {
    match effort {
        Effort::Deal => services.deal_pool.try_acquire(payer, deal_size(room.state.game())).await,
        // What a hint will take does not show in advance.
        Effort::Hint => services.hint_pool.try_acquire(payer, JobSize::Big).await,
        Effort::Quick | Effort::Slow => {
            Ok(services.general_pool.acquire(payer, job_size(room.state.game())).await)
        }
    }
}

/// Does work that cannot be refused, on a worker if it `is_slow`.
pub(super) async fn act<T: Send + 'static>(
    mut live: Box<LiveRoom>,
    (now, payer, is_slow): (Millis, Payer, bool),
    services: &Services,
    job: impl FnOnce(&mut Room, &mut Context) -> T + Send + 'static,
) -> (T, Box<LiveRoom>) {
    if !is_slow {
        return (live.act(now, payer, job), live);
    }
    let game = live.room.state.game();
    let permit = match game.is_dealt() {
        true => services.general_pool.acquire(payer, job_size(game)).await,
        false => services.deal_pool.acquire(payer, deal_size(game)).await,
    };
    permit.run(move || (live.act(now, payer, job), live)).await
}
