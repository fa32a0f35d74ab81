//! The actor's loop: a batch of mail, one commit, then the messages.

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
    inbox::Inbox,
    journal::JournalWriter,
    live_room::LiveRoom,
    mail::{AdminReply, Incoming, JoinRequest, Mail},
    slow_work::{self, FailedSearch},
};
use crate::{
    game::{Millis, Payer},
    protocol::{ErrorCode, Refusal, Request},
    room::{
        durable::Spoiler,
        logic::{AdminCommand, BotSeat, Context, Effort, Growth, Member, Room, RoomStatus},
        outbox::CloseCode,
        services::{IdleGuard, Services},
    },
    store::StoreError,
};

/// After this much mail, or this many bytes to send, other tasks get their turn.
const MAX_BATCH_MAIL: usize = 128;
const MAX_BATCH_BYTES: usize = 128 << 10;
/// A batch that slow moves have kept open this long ends, so that their answers go out.
const MAX_BATCH_MS: u64 = 10;
/// Undoing a failed write means loading the room, so for this long moves are not even tried.
const REST_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// Hears of what the rest of the server must know of a room, once it is stored.
pub(crate) trait Observer: Send {
    fn status_changed(&mut self, status: RoomStatus);
    /// These bots, and no others, should now be playing.
    fn bots_changed(&mut self, bots: &[BotSeat]);
}

/// `None` means that the room has closed.
type StillOpen = Option<Box<LiveRoom>>;

pub(super) struct Actor {
    inbox: Inbox,
    journal: JournalWriter,
    services: Arc<Services>,
    failed_search: Option<Box<FailedSearch>>,
    /// Set while the room is empty. It outlives the room, whose memory another may be waiting for.
    idle: Option<Box<IdleGuard>>,
    /// Who is owed an error, and for which `id`, should this batch fail to be stored.
    askers: Vec<(Member, Option<i64>)>,
    /// When the batch's first move was read, and how many it has.
    moves: Option<(Instant, u64)>,
    /// The last write that failed, and until when no move or task is tried.
    failure: Option<Box<(Refusal, Millis)>>,
}

impl Actor {
    pub fn new(
        mailbox: mpsc::Receiver<Mail>,
        journal: JournalWriter,
        services: Arc<Services>,
    ) -> Self {
        Self {
            inbox: Inbox::new(mailbox),
            journal,
            services,
            failed_search: None,
            idle: None,
            askers: Vec::new(),
            moves: None,
            failure: None,
        }
    }

    pub async fn run(
        &mut self,
        mut live: Box<LiveRoom>,
        first_mail: Mail,
        mut observer: impl Observer,
    ) -> Option<()> {
        let mut next = Some(first_mail);
        let (mut status, mut bots, mut empty_since) = (None, Vec::new(), None);
        loop {
            let now = self.services.clock.now();
            if let Some(mail) = next.take_if(|mail| !mail.shares_a_batch()) {
                live = Box::pin(self.alone(live, mail, now)).await?;
                if mem::replace(&mut bots, live.room.bots_to_run()) != bots {
                    observer.bots_changed(&bots);
                }
            } else {
                live = self.batch(live, &mut next, now).await?;
            }
            // After any mail, or a stream of it would starve the timers.
            if live.room.has_task(now) && self.resting_until() <= now {
                live = Box::pin(self.run_task(live)).await?;
                if mem::replace(&mut bots, live.room.bots_to_run()) != bots {
                    observer.bots_changed(&bots);
                }
            }
            let latest = live.room.status();
            if status.replace(latest) != status {
                observer.status_changed(latest);
            }
            let is_idle = live.room.is_empty() && !live.room.state.roster.is_permanent;
            empty_since = is_idle.then(|| empty_since.unwrap_or(now));
            let closing_time = empty_since.map(|since| since + self.services.idle_time);
            if (self.must_give_way(&live.room) || closing_time.is_some_and(|time| time <= now))
                && self.inbox.is_empty()
                && next.is_none()
            {
                tracing::info!(room = %live.room.name, "idle room closed");
                live.act_by_itself(now, |room, context| {
                    room.give_up_on_player(Spoiler::Absence, context)
                });
                Box::pin(self.last_commit(&mut live, now)).await;
                return None;
            }

            if live.outbox.flush_some() {
                // This polls the sockets too, so that players never wait for the rest of a crowd.
                yield_now().await;
                next = next.or_else(|| self.inbox.try_next());
                continue;
            }
            if next.is_none() {
                next = match live
                    .room
                    .deadline(self.resting_until())
                    .into_iter()
                    .chain(closing_time)
                    .min()
                {
                    None => Some(self.inbox.next().await?),
                    Some(deadline) => Box::pin(self.receive_until(deadline)).await,
                };
            }
            let_others_run().await;
        }
    }

    fn resting_until(&self) -> Millis {
        self.failure.as_deref().map_or(Millis(0), |&(_, until)| until)
    }

    /// Keeps an empty room listed as such, and says whether a live one needs what it holds.
    fn must_give_way(&mut self, room: &Room) -> bool {
        if !room.is_empty() || room.state.roster.is_permanent {
            self.idle = None;
            return false;
        }
        let list = || Box::new(self.services.idle_rooms.list(room.payer(), room.memory_charged()));
        self.idle.get_or_insert_with(list).asked.is_cancelled()
    }

    /// Also ends where the room is asked to give way.
    async fn receive_until(&mut self, deadline: Millis) -> Option<Mail> {
        let deadline = self.services.clock.instant(deadline);
        let mail = timeout_at(deadline, self.inbox.next());
        let mail = match &self.idle {
            Some(idle) => idle.asked.run_until_cancelled(mail).await,
            None => Some(mail.await),
        };
        mail.and_then(Result::ok).flatten().or_else(|| self.inbox.try_next())
    }

    /// Handles the moves that are waiting. Leaves other mail in `next`.
    async fn batch(
        &mut self,
        mut live: Box<LiveRoom>,
        next: &mut Option<Mail>,
        mut now: Millis,
    ) -> StillOpen {
        let (began, mut count) = (now, 0);
        while count < MAX_BATCH_MAIL
            && now.since(began) < MAX_BATCH_MS
            && live.outbox.staged_bytes() < MAX_BATCH_BYTES
            && let Some(mail) = next.take_if(|mail| mail.shares_a_batch())
        {
            match mail {
                Mail::Message(incoming) => {
                    if incoming.message.request.is_move() {
                        self.moves.get_or_insert((incoming.received, 0)).1 += 1;
                    }
                    live = self.handle(live, incoming, &mut now).await;
                }
                Mail::Refuse(refused) => {
                    let (member, refusal) = *refused;
                    self.askers.push((member, refusal.id));
                    live.act(now, None, |room, context| room.refuse(member, refusal, context));
                }
                _ => {}
            }
            count += 1;
            *next = self.inbox.try_next();
        }
        self.commit_and_send(live, now).await
    }

    /// Handles mail that is stored, and if need be undone, by itself.
    async fn alone(&mut self, mut live: Box<LiveRoom>, mail: Mail, mut now: Millis) -> StillOpen {
        match mail {
            Mail::Message(incoming) => {
                let (Incoming { member, message, .. }, payer) =
                    (&*incoming, live.room.payer_for(incoming.member.id));
                if live
                    .act(now, payer, |room, context| room.end_race_for(*member, message, context))
                {
                    self.askers.push((*member, message.id));
                    live = self.conclude(live, now, payer).await;
                    if let Err(error) =
                        self.journal.commit(&mut live.room, now, &self.services).await
                    {
                        return self.roll_back(live, &error).await;
                    }
                    self.askers.clear();
                    live.outbox.release();
                }
                live = self.handle(live, incoming, &mut now).await;
            }
            Mail::Join(request) => return self.join(live, *request, now).await,
            Mail::CaughtUp(member) => {
                self.services.metrics.resyncs.fetch_add(1, Relaxed);
                live.outbox.resume(member.connection);
                let terms = (now, live.room.payer_for(member.id), live.room.is_state_slow());
                live = slow_work::act(live, terms, &self.services, move |room, context| {
                    room.sync(member, context)
                })
                .await
                .1;
            }
            Mail::Leave(member) => live.leave(member, now),
            Mail::Authorize(request) => {
                let _ = request.reply.send(Ok(live
                    .room
                    .state
                    .roster
                    .access(request.token.as_deref(), now)));
            }
            Mail::Preview(reply) => drop(reply.send(live.room.preview())),
            Mail::Admin(command) => return self.obey(live, command.0, command.1, now).await,
            Mail::Close(close) => {
                let (why, reply) = *close;
                let count = live.act(now, None, |room, context| room.dismiss_all(&why, context));
                live.outbox.release();
                let _ = reply.send(count);
                return None;
            }
            Mail::Refuse(_) => unreachable!("it shares a batch"),
            Mail::ShutDown => {
                live.act_by_itself(now, Room::catch_audience_up);
                live.outbox.release();
                live.act_by_itself(now, Room::stop);
                self.last_commit(&mut live, now).await;
                live.outbox.close_all(CloseCode::Restart);
                return None;
            }
            #[cfg(test)]
            Mail::Panic => panic!("a test asked for this"),
        }
        self.commit_and_send(live, now).await
    }

    /// A room that is loaded again makes up for this, should it fail.
    async fn last_commit(&mut self, live: &mut LiveRoom, now: Millis) {
        if let Err(error) = self.journal.commit(&mut live.room, now, &self.services).await {
            tracing::warn!(room = %live.room.name, %error, "could not store that the room has stopped");
        }
    }

    async fn run_task(&mut self, live: Box<LiveRoom>) -> StillOpen {
        let (now, payer, is_slow) =
            (self.services.clock.now(), live.room.payer_for_timers(), live.room.is_task_slow());
        let (_, mut live) =
            slow_work::act(live, (now, payer, is_slow), &self.services, Room::run_task).await;
        live.room.search_has_failed = false;
        let live = self.conclude(live, now, payer).await;
        self.commit_and_send(live, now).await
    }

    /// Moves `now` on where the message was slow.
    async fn handle(
        &mut self,
        mut live: Box<LiveRoom>,
        incoming: Box<Incoming>,
        now: &mut Millis,
    ) -> Box<LiveRoom> {
        let (member, message, payer) =
            (incoming.member, &incoming.message, live.room.payer_for(incoming.member.id));
        if message.id.is_some() || !matches!(message.request, Request::Cursor { .. }) {
            self.askers.push((member, message.id));
        }
        if let Err(refusal) = self.check_storable(&live.room, &message.request, payer, *now) {
            live.act(*now, payer, |room, context| {
                room.refuse(member, refusal.answering(message.id), context)
            });
            return live;
        }
        if let Some(bytes) = live.room.memory_wanted(member.id, &message.request) {
            Box::pin(self.services.make_way(payer, 0, bytes)).await;
        }
        match live.room.effort(member.id, &message.request, *now) {
            Effort::Quick => {
                live.act(*now, payer, |room, context| room.handle(member, message, context))
            }
            effort => {
                let Self { inbox, failed_search, services, .. } = self;
                live = Box::pin(slow_work::offload(
                    live,
                    (effort, incoming),
                    inbox,
                    failed_search,
                    services,
                ))
                .await;
                *now = self.services.clock.now();
            }
        }
        if live.room.state.log.owes_summary() {
            live = Box::pin(self.conclude(live, *now, payer)).await;
        }
        live
    }

    /// Works out the result of a game that has just ended.
    async fn conclude(&self, live: Box<LiveRoom>, now: Millis, payer: Payer) -> Box<LiveRoom> {
        if !live.room.state.log.owes_summary() {
            return live;
        }
        let is_slow = live.room.state.game().is_summary_slow() || live.room.is_state_slow();
        slow_work::act(live, (now, payer, is_slow), &self.services, Room::conclude).await.1
    }

    /// Refuses a request whose write is sure to fail, or is more than its address may hold.
    fn check_storable(
        &self,
        room: &Room,
        request: &Request,
        payer: Payer,
        now: Millis,
    ) -> Result<(), Refusal> {
        match (room.growth(request), self.failure.as_deref()) {
            (Growth::Nothing, _) => Ok(()),
            (_, Some((refusal, until))) if now < *until && request.is_move() => {
                Err(refusal.clone())
            }
            _ if self.services.store.is_unreachable() => Err(StoreError::Unreachable.into()),
            (growth, _) => self.services.check_shares(payer, growth == Growth::New),
        }
    }

    async fn join(
        &mut self,
        mut live: Box<LiveRoom>,
        request: JoinRequest,
        now: Millis,
    ) -> StillOpen {
        let JoinRequest { mut applicant, sink, exclusive, reply, .. } = request;
        // One whose `welcome` was lost asks again, for the room that they have made.
        let roster = &live.room.state.roster;
        let is_theirs = || {
            roster.seats.with_token(&applicant.new_token).is_some()
                || roster.private_to().is_some_and(|profile| applicant.profile == Some(profile))
        };
        if exclusive && !is_theirs() {
            let message =
                format!("there is a room {} now; join it, or choose another name", live.room.name);
            let _ = reply.send(Err(Refusal::new(ErrorCode::RoomExists, message).into()));
            return Some(live);
        }
        applicant.shortage = self.services.check_shares(applicant.address, true).err();
        let (connection, terms) = (
            live.outbox.connect(sink, applicant.role),
            (now, applicant.address, live.room.is_state_slow()),
        );
        let admit = move |room: &mut Room, context: &mut Context| {
            room.admit(applicant, connection, context)
        };
        let (admitted, mut live) = slow_work::act(live, terms, &self.services, admit).await;
        let committed = self.journal.commit(&mut live.room, now, &self.services).await;
        if admitted.is_err() || committed.is_err() {
            // The socket stays open for another try.
            live.outbox.disconnect(connection);
        }
        if let Err(error) = committed {
            admitted.iter().for_each(|&member| live.room.undo_admission(member));
            let _ = reply.send(Err(Refusal::from(error.clone()).into()));
            return self.roll_back(live, &error).await;
        }
        live.outbox.release();
        if let Err(Ok(member)) = reply.send(admitted) {
            live.leave(member, now);
        }
        self.commit_and_send(live, now).await
    }

    async fn obey(
        &mut self,
        live: Box<LiveRoom>,
        command: AdminCommand,
        reply: AdminReply,
        now: Millis,
    ) -> StillOpen {
        let terms = (
            now,
            None,
            matches!(command, AdminCommand::Expel { purge: true, .. }) || live.room.is_state_slow(),
        );
        let (outcome, mut live) = slow_work::act(live, terms, &self.services, |room, context| {
            room.obey(command, context)
        })
        .await;
        if let Err(error) = self.journal.commit(&mut live.room, now, &self.services).await {
            let _ = reply.send(Err(Refusal::from(error.clone()).into()));
            return self.roll_back(live, &error).await;
        }
        let _ = reply.send(outcome.map_err(Into::into));
        self.commit_and_send(live, now).await
    }

    /// Stores what has happened, then lets everyone know of it.
    async fn commit_and_send(&mut self, mut live: Box<LiveRoom>, now: Millis) -> StillOpen {
        live.act_by_itself(now, Room::tick);
        if let Err(error) = self.journal.commit(&mut live.room, now, &self.services).await {
            return Box::pin(self.roll_back(live, &error)).await;
        }
        // Tokio would otherwise fail writes past its budget for one task, to make that task yield.
        unconstrained(async { live.outbox.release() }).await;
        self.askers.clear();
        if let Some((first_read, count)) = self.moves.take() {
            self.services.metrics.record_moves(count, first_read.elapsed());
        }
        live.room.count_memory(self.journal.memory_bytes(), self.journal.writer);
        if live.room.state.log.wants_checkpoint(self.services.entries_per_checkpoint) {
            live = Box::pin(self.checkpoint(live, now)).await;
        }
        Some(live)
    }

    async fn checkpoint(&self, live: Box<LiveRoom>, now: Millis) -> Box<LiveRoom> {
        let terms = (now, self.journal.writer, true);
        let (data, live) =
            slow_work::act(live, terms, &self.services, |room, _| room.state.log.checkpoint())
                .await;
        self.journal.checkpoint(&live.room, data).await;
        live
    }

    /// Undoes a batch that could not be stored, by loading the room as it was before.
    async fn roll_back(&mut self, mut live: Box<LiveRoom>, error: &StoreError) -> StillOpen {
        let name = live.room.name.clone();
        self.services.metrics.storage_failures.fetch_add(1, Relaxed);
        if let StoreError::NotOwner | StoreError::OutcomeUnknown(_) = error {
            // Neither a diff nor a refusal is sure to be true, so clients must ask afresh.
            tracing::error!(room = %name, %error, "the room is no longer sure of its journal, and closes");
            live.outbox.close_all(CloseCode::ServerError);
            return None;
        }
        tracing::error!(room = %name, %error, "a write failed, so its moves were refused");
        let stored = self.journal.load(&name, live.room.payer(), &self.services).await;
        let (refusal, now) = (Refusal::from(error.clone()), self.services.clock.now());
        live.outbox.discard();
        // A failure is logged there; a room whose first write failed does not exist.
        let Ok(Some(stored)) = stored else {
            self.refuse_askers(&mut live, &refusal, now);
            live.outbox.release();
            return None;
        };
        for member in live.room.roll_back(stored, now) {
            live.outbox.close(member.connection);
        }
        self.refuse_askers(&mut live, &refusal, now);
        live.act_by_itself(now, Room::sync_all);
        live.outbox.release();
        self.moves = None;
        self.failure = Some(Box::new((refusal, now + REST_AFTER_FAILURE)));
        Some(live)
    }

    fn refuse_askers(&mut self, live: &mut LiveRoom, refusal: &Refusal, now: Millis) {
        for (member, id) in self.askers.drain(..) {
            live.act(now, None, |room, context| {
                room.refuse(member, refusal.clone().answering(id), context)
            });
        }
    }
}

/// Goes to the back of the run queue, so that the room's other players are read before it writes
/// to each. Unlike `yield_now`, this does not wait for a poll of the sockets, a system call.
pub(crate) async fn let_others_run() {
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
