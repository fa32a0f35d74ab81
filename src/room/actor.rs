//! The task that owns a room: it drains the mailbox, stores what happened, and only then tells.

use std::{
    future::poll_fn,
    mem,
    sync::{Arc, atomic::Ordering::Relaxed},
    task::Poll,
    time::Duration,
};

use tokio::{
    sync::mpsc,
    task::{coop::unconstrained, yield_now},
    time::{Instant, timeout_at},
};

use super::{
    Closing, Declined, Headline, JoinRequest, Letter, Mail, ReplayRequest, Services, Ticket,
    commands::Effort, journal::Journal, state::Room,
};
use crate::{
    game::Millis,
    protocol::{ClientMessage, ErrorCode, Refusal, Request},
    store::StoreError,
};

/// After this much mail, or this many bytes to send, other tasks get their turn.
const MAX_BATCH_MAIL: usize = 128;
const MAX_BATCH_BYTES: usize = 128 << 10;
/// Undoing a failed write means loading the room, so for this long moves are not even tried.
const REST_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// The room is boxed and passed by value, so that slow work can take it to another thread.
/// `None` means that the room has closed.
type Open = Option<Box<Room>>;

pub(super) struct Actor {
    mailbox: mpsc::Receiver<Mail>,
    journal: Journal,
    services: Arc<Services>,
    /// Who is owed an error, and for which `id`, should this batch fail to be stored.
    askers: Vec<(Ticket, Option<i64>)>,
    /// When the batch's first move was read, and how many it has.
    moves: Option<(Instant, u64)>,
    /// The last write that failed, and until when no move is tried.
    failure: Option<Box<(Refusal, Millis)>>,
}

impl Actor {
    pub fn new(mailbox: mpsc::Receiver<Mail>, journal: Journal, services: Arc<Services>) -> Self {
        Self { mailbox, journal, services, askers: Vec::new(), moves: None, failure: None }
    }

    pub async fn run(
        &mut self,
        mut room: Box<Room>,
        first_mail: Mail,
        mut publish: impl FnMut(Option<Headline>),
    ) -> Option<()> {
        let mut next = Some(first_mail);
        let mut headline = None;
        let mut empty_since = None;
        loop {
            let now = self.services.clock.now();
            room = match next.take() {
                Some(mail) if !mail.shares_a_batch() => {
                    Box::pin(self.alone(room, mail, now)).await?
                }
                mail => {
                    next = mail;
                    self.batch(room, &mut next, now).await?
                }
            };
            if headline != room.headline() {
                headline = room.headline();
                publish(headline);
            }
            empty_since = room.is_empty().then(|| empty_since.unwrap_or(now));
            let closing_time = empty_since.map(|since| since + self.services.idle_time);
            if closing_time.is_some_and(|time| time <= now)
                && self.mailbox.is_empty()
                && next.is_none()
            {
                tracing::info!(room = %room.name, "idle room closed");
                return None;
            }

            if room.crowd.serve_a_few() {
                // This polls the sockets too, so that players never wait for the rest of the crowd.
                yield_now().await;
                next = next.or_else(|| self.mailbox.try_recv().ok());
                continue;
            }
            if next.is_none() {
                next = match room.deadline().or(closing_time) {
                    None => Some(self.mailbox.recv().await?),
                    Some(deadline) => Box::pin(self.receive_until(deadline)).await,
                };
            }
            let_others_run().await;
        }
    }

    async fn receive_until(&mut self, deadline: Millis) -> Option<Mail> {
        let deadline = self.services.clock.instant(deadline);
        timeout_at(deadline, self.mailbox.recv()).await.ok().flatten()
    }

    /// Handles the moves that are waiting, and what is due. Leaves other mail in `next`.
    async fn batch(
        &mut self,
        mut room: Box<Room>,
        next: &mut Option<Mail>,
        mut now: Millis,
    ) -> Open {
        let mut count = 0;
        while count < MAX_BATCH_MAIL
            && room.frames.len() < MAX_BATCH_BYTES
            && let Some(mail) = next.take_if(|mail| mail.shares_a_batch())
        {
            match mail {
                Mail::Message(letter) => {
                    if letter.message.request.is_move() {
                        self.moves.get_or_insert((letter.received, 0)).1 += 1;
                    }
                    room = self.handle(room, letter, &mut now).await;
                }
                Mail::Refuse(refused) => {
                    let (ticket, refusal) = *refused;
                    self.expect_answer(ticket, refusal.id);
                    room.refuse(ticket, refusal);
                }
                _ => {}
            }
            count += 1;
            *next = self.mailbox.try_recv().ok();
        }
        room.tick(now);
        self.settle(room, now).await
    }

    /// Handles mail that is stored, and if need be undone, by itself.
    async fn alone(&mut self, mut room: Box<Room>, mail: Mail, mut now: Millis) -> Open {
        match mail {
            Mail::Message(letter) => room = self.handle(room, letter, &mut now).await,
            Mail::Join(request) => return self.join(room, *request, now).await,
            Mail::CaughtUp(ticket) => {
                self.services.meters.resyncs.fetch_add(1, Relaxed);
                room.resync(ticket, now);
            }
            Mail::Leave(ticket) => room.leave(ticket, now),
            Mail::Replay(request) => self.locate_replay(&room, *request),
            Mail::Refuse(refused) => room.refuse(refused.0, refused.1),
            Mail::ShutDown => {
                room.close(Closing::Restart, now);
                return None;
            }
            #[cfg(test)]
            Mail::Panic => panic!("a test asked for this"),
        }
        // Timers get their turn here too, or a stream of such mail would starve them.
        let mut room = self.settle(room, now).await?;
        room.tick(now);
        self.settle(room, now).await
    }

    /// Moves `now` on where the message was slow.
    async fn handle(
        &mut self,
        mut room: Box<Room>,
        letter: Box<Letter>,
        now: &mut Millis,
    ) -> Box<Room> {
        let (ticket, message) = (letter.ticket, &letter.message);
        if message.id.is_some() || !matches!(message.request, Request::Cursor { .. }) {
            self.expect_answer(ticket, message.id);
        }
        if let Some((refusal, until)) = self.failure.as_deref()
            && *now < *until
            && message.request.is_move()
        {
            room.refuse(ticket, refusal.clone().answering(message.id));
            return room;
        }
        match room.effort(ticket, message, *now) {
            Effort::Light => room.handle(ticket, letter.message, *now),
            effort => {
                room = Box::pin(self.offload(room, effort, ticket, letter.message)).await;
                *now = self.services.clock.now();
            }
        }
        if room.table.owes_summary() {
            room = Box::pin(self.conclude(room, *now)).await;
        }
        room
    }

    fn expect_answer(&mut self, ticket: Ticket, id: Option<i64>) {
        if self.journal.is_stored() {
            self.askers.push((ticket, id));
        }
    }

    /// Handles a slow message on a worker thread. This room waits; the others do not.
    async fn offload(
        &self,
        mut room: Box<Room>,
        effort: Effort,
        ticket: Ticket,
        message: ClientMessage,
    ) -> Box<Room> {
        let worker = match effort {
            Effort::Dealing => self.services.dealers.try_hire().await,
            Effort::Advising => self.services.advisers.try_hire().await,
            Effort::Light | Effort::Labour => Ok(self.services.labourers.hire().await),
        };
        let now = self.services.clock.now();
        match worker {
            Ok(worker) => {
                let handle = move || {
                    room.handle(ticket, message, now);
                    room
                };
                worker.run(handle).await
            }
            Err(busy) => {
                room.refuse(ticket, busy.answering(message.id));
                room
            }
        }
    }

    async fn conclude(&self, mut room: Box<Room>, now: Millis) -> Box<Room> {
        let is_slow = room.table.summary_is_slow();
        let conclude = move || {
            room.conclude(now);
            room
        };
        if is_slow { self.services.labourers.hire().await.run(conclude).await } else { conclude() }
    }

    async fn join(&mut self, mut room: Box<Room>, request: JoinRequest, now: Millis) -> Open {
        let admitted = room.admit(request.applicant, now);
        if let Err(error) = self.journal.commit(&mut room.table, now).await {
            if let Ok(ticket) = admitted {
                room.turn_away(ticket);
            }
            let _ = request.reply.send(Err(storage_failed(&error).into()));
            return self.roll_back(room, &error).await;
        }
        room.release();
        if let Err(Ok(ticket)) = request.reply.send(admitted) {
            room.leave(ticket, now);
        }
        self.settle(room, now).await
    }

    fn locate_replay(&self, room: &Room, request: ReplayRequest) {
        let is_known = request.token.is_some_and(|token| room.knows_token(&token));
        let source = match &room.table.roster.password {
            Some(hash) if !is_known => Err(Declined::Locked(hash.clone())),
            _ => Ok(self.journal.replay_source(request.game)),
        };
        let _ = request.reply.send(source);
    }

    /// Stores what has happened, then lets everyone know of it.
    async fn settle(&mut self, mut room: Box<Room>, now: Millis) -> Open {
        if let Err(error) = self.journal.commit(&mut room.table, now).await {
            return Box::pin(self.roll_back(room, &error)).await;
        }
        // Tokio would otherwise fail writes past its budget for one task, to make that task yield.
        unconstrained(async { room.release() }).await;
        self.askers.clear();
        if let Some((first_read, count)) = self.moves.take() {
            self.services.meters.record_moves(count, first_read.elapsed());
        }
        room.settle_lease(self.journal.memory_bytes());
        if self.journal.is_stored() && room.table.wants_checkpoint() {
            room = Box::pin(self.checkpoint(room)).await;
        }
        Some(room)
    }

    async fn checkpoint(&self, mut room: Box<Room>) -> Box<Room> {
        let encode = move || (room.table.checkpoint().encode(), room);
        let (data, room) = self.services.labourers.hire().await.run(encode).await;
        self.journal.checkpoint(data).await;
        room
    }

    /// Undoes a batch that could not be stored, by loading the room as it was before.
    async fn roll_back(&mut self, mut room: Box<Room>, error: &StoreError) -> Open {
        tracing::error!(room = %room.name, %error, "a write failed, so its moves were refused");
        self.services.meters.storage_failures.fetch_add(1, Relaxed);
        let stored = self.journal.load(&self.services).await.ok()??;
        let (refusal, now) = (storage_failed(error), self.services.clock.now());
        room.roll_back(stored, now);
        for (ticket, id) in self.askers.drain(..) {
            room.refuse(ticket, refusal.clone().answering(id));
        }
        room.sync_all(now);
        room.release();
        self.moves = None;
        self.failure = Some(Box::new((refusal, now + REST_AFTER_FAILURE)));
        Some(room)
    }
}

fn storage_failed(error: &StoreError) -> Refusal {
    let message = format!("the server could not store that ({error}), so it was not done");
    Refusal::new(ErrorCode::StorageFailed, message)
}

/// Goes to the back of the run queue, so that the room's other players are read before it writes
/// to each. Unlike `yield_now`, this does not wait for a poll of the sockets, a system call.
async fn let_others_run() {
    let mut has_yielded = false;
    poll_fn(|context| {
        if mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
