//! The start of a room's task: the room is loaded, or created, or found not to exist.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::{
    journal::JournalWriter,
    live_room::LiveRoom,
    mail::Mail,
    task::{Actor, Observer},
};
use crate::{
    protocol::{ErrorCode, Refusal, RoomName},
    room::{
        durable::{DurableState, NewRoom, memory_reserved},
        logic::{Declined, Room, RoomConfig},
        services::Services,
    },
    shares::{JobSize, Payer},
    store::StoreError,
};

/// Runs the room `name` until it has been empty for a while, or the server shuts down.
///
/// `mailbox` must hold the mail that the room was started for.
pub(crate) async fn run(
    name: RoomName,
    mut mailbox: mpsc::Receiver<Mail>,
    services: Arc<Services>,
    config: Arc<RoomConfig>,
    observer: impl Observer,
) {
    // Boxed, so that a room does not carry what its start needed for all of its life.
    let started = Box::pin(services.stopping.run_until_cancelled(start(
        name,
        &mut mailbox,
        &services,
        config,
    )));
    let Some((live, journal, first_mail)) = started.await.flatten() else { return };
    Actor::new(mailbox, journal, services).run(live, first_mail, observer).await;
}

/// Answers mail until some of it has a room to go to. `None` once none is waiting.
async fn start(
    name: RoomName,
    mailbox: &mut mpsc::Receiver<Mail>,
    services: &Services,
    config: Arc<RoomConfig>,
) -> Option<(Box<LiveRoom>, JournalWriter, Mail)> {
    let mut mail = mailbox.try_recv().ok()?;
    let (journal, mut stored) = match JournalWriter::open(&name, mail.payer(), services).await {
        Ok(opened) => opened,
        Err(error) => loop {
            decline(mail, not_loaded(&error))?;
            mail = mailbox.try_recv().ok()?;
        },
    };
    if let (None, Some(rules)) = (&stored, config.permanent_rules(&name).cloned()) {
        let new_room = NewRoom {
            rules,
            password: None,
            unlisted: false,
            secret: rand::random(),
            private_to: None,
        };
        stored = Some(create(new_room, None, services).await);
    }
    loop {
        let (payer, mut created) = (mail.payer(), None);
        if let (Mail::Join(request), None) = (&mut mail, &stored)
            && let Some(new_room) = request.new_room.take()
        {
            request.exclusive = false;
            if let Err(shortage) = services.check_shares(payer, true) {
                decline(mail, shortage.into())?;
                mail = mailbox.try_recv().ok()?;
                continue;
            }
            created = Some(create(new_room, payer, services).await);
        }
        let state = if created.is_some() { &mut created } else { &mut stored };
        match open(&name, state, payer, services, &config).await {
            Ok(room) => return Some((LiveRoom::new(room, services), journal, mail)),
            Err(declined) => decline(mail, declined)?,
        }
        mail = mailbox.try_recv().ok()?;
    }
}

fn not_loaded(error: &StoreError) -> Declined {
    if let StoreError::NotOwner = error {
        return Declined::Elsewhere;
    }
    let message =
        format!("the room could not be loaded: {}; tell the server's admin", error.for_visitors());
    Refusal::new(ErrorCode::StorageFailed, message).into()
}

/// `None` for mail that asks nothing: the room or the server is closing.
fn decline(mail: Mail, declined: Declined) -> Option<()> {
    // A reply fails only where the asker has gone.
    match mail {
        Mail::Join(request) => drop(request.reply.send(Err(declined))),
        Mail::Authorize(request) => drop(request.reply.send(Err(declined))),
        Mail::Admin(command) => drop(command.1.send(Err(declined))),
        Mail::Preview(_) => {}
        _ => return None,
    }
    Some(())
}

async fn create(new_room: NewRoom, payer: Payer, services: &Services) -> DurableState {
    let (now, floods) = (services.clock.now(), new_room.rules.opening.is_some());
    let size = JobSize::of_bytes(memory_reserved(&new_room.rules));
    let create = move || DurableState::create(new_room, now);
    if floods {
        services.general_pool.acquire(payer, size).await.run(create).await
    } else {
        create()
    }
}

/// Takes `state` into a room, where the server has a place and the memory for it.
async fn open(
    name: &RoomName,
    state: &mut Option<DurableState>,
    payer: Payer,
    services: &Services,
    config: &Arc<RoomConfig>,
) -> Result<Room, Declined> {
    let bytes = memory_reserved(&state.as_ref().ok_or(Declined::NoSuchRoom)?.game().rules);
    services.make_way(payer, 1, bytes).await;
    let room = Room::new(name.clone(), config.clone(), state, payer, services.clock.now())?;
    tracing::info!(room = %name, rules = ?room.state.game().rules, "room opened");
    Ok(room)
}
