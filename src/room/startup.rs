//! The start of a room's task: the room is loaded, or founded, or found not to exist.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, mpsc};

use super::{
    Declined, Founding, Headline, Mail, Services,
    actor::Actor,
    budget::Lease,
    commands::out_of_memory,
    journal::Journal,
    state::{Room, memory_reserved},
    table::Table,
};
use crate::{
    protocol::{ErrorCode, Refusal, RoomName},
    store::{Opening, Roster},
};

/// Runs the room `name` until it has been empty for a while, or the server shuts down.
///
/// `mailbox` must hold the mail that the room was started for. `publish` is called whenever
/// the room's line in the list of rooms changes.
pub(crate) async fn run(
    name: RoomName,
    mut mailbox: mpsc::Receiver<Mail>,
    services: Arc<Services>,
    publish: impl FnMut(Option<Headline>),
) {
    let journal = Journal::new(services.store.as_ref(), name.as_str());
    // Boxed, so that a room does not carry what its start needed for all of its life.
    let started = Box::pin(start(name, &mut mailbox, &journal, &services)).await;
    let Some((room, first_mail, _place)) = started else { return };
    Actor::new(mailbox, journal, services).run(room, first_mail, publish).await;
}

/// Answers mail until some of it has a room to go to. `None` once none is waiting.
async fn start(
    name: RoomName,
    mailbox: &mut mpsc::Receiver<Mail>,
    journal: &Journal,
    services: &Services,
) -> Option<(Box<Room>, Mail, OwnedSemaphorePermit)> {
    journal.touch(services.clock.now()).await;
    let mut stored = journal.load(services).await.map_err(|error| {
        tracing::error!(room = %name, %error, "could not load the room");
        let message = format!("the room could not be loaded: {error}; tell the server's owner");
        Refusal::new(ErrorCode::StorageFailed, message)
    });
    loop {
        let mut mail = mailbox.try_recv().ok()?;
        let founding = match &mut mail {
            Mail::Join(request) => request.founding.take(),
            Mail::Replay(_) => None,
            _ => return None,
        };
        let outcome = match (&mut stored, founding) {
            (Err(refusal), _) => Err(refusal.clone().into()),
            (Ok(table @ Some(_)), _) => house(&name, table, services),
            (Ok(None), Some(founding)) => house(&name, &mut Some(found(founding)), services),
            (Ok(None), None) => Err(Declined::NoSuchRoom),
        };
        // A reply fails only where the asker has gone.
        match (outcome, mail) {
            (Ok((room, place)), mail) => return Some((room, mail, place)),
            (Err(declined), Mail::Join(request)) => drop(request.reply.send(Err(declined))),
            (Err(declined), Mail::Replay(request)) => drop(request.reply.send(Err(declined))),
            (Err(_), _) => {}
        }
    }
}

fn found(Founding { rules, password, unlisted }: Founding) -> Table {
    let roster = Roster { password, unlisted, ..Roster::default() };
    Table::open(Opening { roster, seq: 0, number: 1, rules, index_in_series: 0 })
}

/// Takes `table` into a room, where the server has a place and the memory for it.
fn house(
    name: &RoomName,
    table: &mut Option<Table>,
    services: &Services,
) -> Result<(Box<Room>, OwnedSemaphorePermit), Declined> {
    let place = services.places.clone().try_acquire_owned().map_err(|_| {
        Refusal::new(ErrorCode::ServerFull, "the server is at its limit of rooms; try again later")
    })?;
    let mut lease = Lease::empty(&services.memory);
    let table = table.take_if(|table| lease.try_resize(memory_reserved(&table.game.rules)));
    let room = Room::new(name.clone(), services.limits, table.ok_or_else(out_of_memory)?, lease);
    tracing::info!(room = %name, rules = ?room.table.game.rules, "room opened");
    Ok((Box::new(room), place))
}
