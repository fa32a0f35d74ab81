//! What the admin asks of the registry: commands to rooms, deleting one, and the permanent ones.

use std::sync::Arc;

use futures_util::future::join_all;
use tokio::{
    sync::{mpsc, oneshot},
    task::yield_now,
};

use super::{Registration, Registry, RoomHandle, lock};
use crate::{
    game::Rules,
    protocol::{Refusal, RoomName, admin::Person},
    room::{AdminCommand, Declined, Mail, Mailbox},
    store::{ProfileChange, StoreError},
};

/// Who answers to a room's name.
enum Holder {
    Room(Mailbox),
    /// Nobody did, so now the caller does. Mail waits unread, and is sent again after the drop.
    Caller(Registration, mpsc::Receiver<Mail>),
}

impl Registry {
    /// Loads the room if need be. `None` where the server is shutting down.
    pub async fn command(
        self: &Arc<Self>,
        name: &RoomName,
        command: &AdminCommand,
    ) -> Option<Result<Vec<Person>, Declined>> {
        Some(self.ask(name, |reply| Mail::admin(command, reply)).await?.0)
    }

    /// Gives `command` to every room in memory, and returns the answers of those that obeyed.
    pub async fn command_all(&self, command: &AdminCommand) -> Vec<Vec<Person>> {
        let mailboxes: Vec<_> =
            lock(&self.rooms).iter().flatten().map(|(_, room)| room.mailbox.clone()).collect();
        let ask = async |mailbox: Mailbox| {
            let (reply, answer) = oneshot::channel();
            mailbox.send(Mail::admin(command, reply)).await.ok()?;
            answer.await.ok()?.ok()
        };
        join_all(mailboxes.into_iter().map(ask)).await.into_iter().flatten().collect()
    }

    /// Sends everyone away with `why`, and deletes the room without loading it, which may be
    /// impossible. Returns how many were there, if there was such a room.
    pub async fn delete(
        self: &Arc<Self>,
        name: &RoomName,
        why: &Refusal,
    ) -> Result<Option<usize>, StoreError> {
        let mut sent_away = None;
        loop {
            match self.hold(name).ok_or(StoreError::Closed)? {
                Holder::Room(mailbox) => {
                    let (reply, answer) = oneshot::channel();
                    // A failure drops the reply, which the wait for it notices.
                    let _ = mailbox.send(Mail::Close(Box::new((why.clone(), reply)))).await;
                    if let Ok(count) = answer.await {
                        *sent_away.get_or_insert(0) += count;
                    }
                    yield_now().await;
                }
                Holder::Caller(_registration, _unread) => {
                    let was_stored = self.services.store.delete(name).await?;
                    self.services
                        .store
                        .profiles()
                        .change(ProfileChange::GiveUpAttempts { room: name.to_string() })
                        .await?;
                    return Ok(sent_away.or(was_stored.then_some(0)));
                }
            }
        }
    }

    fn hold(self: &Arc<Self>, name: &RoomName) -> Option<Holder> {
        let mut rooms = lock(&self.rooms);
        let rooms = rooms.as_mut()?;
        if let Some(room) = rooms.get(name) {
            return Some(Holder::Room(room.mailbox.clone()));
        }
        let ((mailbox, unread), status) = (mpsc::channel(1), Arc::default());
        rooms.insert(name.clone(), RoomHandle { mailbox, status: Arc::clone(&status) });
        let (registry, bots) = (self.clone(), self.bots.for_room(name.clone()));
        let registration = Registration { registry, name: name.clone(), status, bots };
        Some(Holder::Caller(registration, unread))
    }

    /// In the order of the configuration.
    pub fn permanent_rooms(&self) -> &[(RoomName, Rules)] {
        &self.config.permanent_rooms
    }

    /// Loads or makes each permanent room. They then stay in memory, and so never expire.
    pub async fn open_permanent_rooms(self: &Arc<Self>) {
        for (room, _) in self.permanent_rooms() {
            if let Some(Err(Declined::Refused(reason))) =
                self.command(room, &AdminCommand::Who).await
            {
                tracing::error!(%room, %reason, "could not open a permanent room");
            }
        }
    }
}
