//! The one place that maps a name to a room.

mod admin;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::{mpsc, oneshot};
use tokio_util::task::TaskTracker;

use super::bots::{BotLauncher, RoomBots};
use crate::{
    protocol::RoomName,
    room::{
        self, BotSeat, MAILBOX_SIZE, Mail, Mailbox, Observer, RoomConfig, RoomStatus, Services,
    },
};

pub struct Registry {
    /// `None` once the server is shutting down.
    rooms: Mutex<Option<HashMap<RoomName, RoomHandle>>>,
    services: Arc<Services>,
    config: Arc<RoomConfig>,
    bots: Arc<BotLauncher>,
    tasks: TaskTracker,
}

struct RoomHandle {
    mailbox: Mailbox,
    /// Has a lock of its own, so that a room never takes the registry's while it plays.
    status: Arc<Mutex<Option<RoomStatus>>>,
}

/// Takes a room's name off the registry when its task ends, by a panic too.
struct Registration {
    registry: Arc<Registry>,
    name: RoomName,
    status: Arc<Mutex<Option<RoomStatus>>>,
    bots: RoomBots,
}

impl Observer for &mut Registration {
    fn status_changed(&mut self, status: RoomStatus) {
        *lock(&self.status) = Some(status);
    }

    fn bots_changed(&mut self, bots: &[BotSeat]) {
        self.bots.set(bots);
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(rooms) = lock(&self.registry.rooms).as_mut() {
            rooms.remove(&self.name);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    pub fn new(services: Arc<Services>, config: RoomConfig, bots: Arc<BotLauncher>) -> Arc<Self> {
        Arc::new(Self {
            rooms: Mutex::new(Some(HashMap::new())),
            services,
            config: Arc::new(config),
            bots,
            tasks: TaskTracker::new(),
        })
    }

    /// Sends `question` to the room `name`, and gives the answer and the room's mailbox.
    ///
    /// A room that closes drops its mail unanswered, and the question goes to the task that
    /// follows it. `None` where the server is shutting down.
    pub async fn ask<T>(
        self: &Arc<Self>,
        name: &RoomName,
        question: impl Fn(oneshot::Sender<T>) -> Mail,
    ) -> Option<(T, Mailbox)> {
        loop {
            let (reply, answer) = oneshot::channel();
            let (mailbox, unsent) = self.find_or_start(name, question(reply))?;
            if let Some(mail) = unsent {
                // A failure drops the mail, which the wait for its answer notices.
                let _ = mailbox.send(mail).await;
            }
            match answer.await {
                Ok(answer) => return Some((answer, mailbox)),
                Err(_) => tokio::task::yield_now().await,
            }
        }
    }

    /// As `ask`, but starts no room: `None` where it is not in memory.
    pub async fn ask_if_open<T>(
        &self,
        name: &RoomName,
        question: impl FnOnce(oneshot::Sender<T>) -> Mail,
    ) -> Option<T> {
        let mailbox = lock(&self.rooms).as_ref()?.get(name)?.mailbox.clone();
        let (reply, answer) = oneshot::channel();
        mailbox.send(question(reply)).await.ok()?;
        answer.await.ok()
    }

    /// A new task starts with `mail` in its mailbox. For one that is running, `mail` comes back.
    fn find_or_start(
        self: &Arc<Self>,
        name: &RoomName,
        mail: Mail,
    ) -> Option<(Mailbox, Option<Mail>)> {
        let mut rooms = lock(&self.rooms);
        let rooms = rooms.as_mut()?;
        if let Some(handle) = rooms.get(name) {
            return Some((handle.mailbox.clone(), Some(mail)));
        }
        let (mailbox, receiver) = mpsc::channel(MAILBOX_SIZE);
        let unsent = mailbox.try_send(mail).err().map(|error| error.into_inner());
        let status = Arc::new(Mutex::new(None));
        rooms.insert(name.clone(), RoomHandle { mailbox: mailbox.clone(), status: status.clone() });

        let (services, config) = (self.services.clone(), self.config.clone());
        let (registry, bots) = (self.clone(), self.bots.for_room(name.clone()));
        let mut registration = Registration { registry, name: name.clone(), status, bots };
        self.tasks.spawn(async move {
            let name = registration.name.clone();
            room::run(name, receiver, services, config, &mut registration).await;
            drop(registration);
        });
        Some((mailbox, unsent))
    }

    #[cfg(test)]
    pub fn mailbox(&self, name: &str) -> Mailbox {
        lock(&self.rooms).as_ref().unwrap()[&name.parse().unwrap()].mailbox.clone()
    }

    /// The rooms in memory.
    pub fn statuses(&self) -> Vec<(String, RoomStatus)> {
        let rooms = lock(&self.rooms);
        rooms
            .iter()
            .flatten()
            .filter_map(|(name, room)| Some((name.to_string(), (*lock(&room.status))?)))
            .collect()
    }

    /// Closes the rooms in memory, so that their clients come back. Others may open afterwards.
    pub fn close_all(&self) {
        self.close(lock(&self.rooms).iter().flat_map(HashMap::values));
    }

    fn close<'a>(&self, rooms: impl Iterator<Item = &'a RoomHandle>) {
        for mailbox in rooms.map(|room| room.mailbox.clone()) {
            self.tasks.spawn(async move { drop(mailbox.send(Mail::ShutDown).await) });
        }
    }

    /// Lets each room finish the mail that it has, and waits until all have closed.
    pub async fn shut_down(&self) {
        let rooms = lock(&self.rooms).take();
        self.close(rooms.iter().flat_map(HashMap::values));
        self.tasks.close();
        self.tasks.wait().await;
    }
}
