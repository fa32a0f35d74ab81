//! Threads for work that can pass a millisecond.
//!
//! Small and big jobs have threads of their own. No payer holds all of either, or more than its
//! share, and a thread that comes free goes to the payer that has lately used the least time.

use std::{
    collections::{HashMap, VecDeque},
    panic,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use tokio::{sync::oneshot, task::spawn_blocking, time::timeout};

use super::{Budget, Meter, Payer, Reservation, lock};
use crate::protocol::{ErrorCode, Refusal};

/// Past this much recent time, a payer's big jobs get only the processor that others leave.
const HEAVY_USE_US: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum JobSize {
    /// Some milliseconds.
    Small,
    Big,
}

impl JobSize {
    /// An ordinary game is far below this, both as a board and as a journal.
    const SMALL_BYTES: usize = 128 << 10;

    /// Of a job that goes through this much data.
    pub const fn of_bytes(bytes: usize) -> Self {
        if bytes <= Self::SMALL_BYTES { Self::Small } else { Self::Big }
    }
}

pub(crate) struct BlockingPool {
    small: Arc<Queue>,
    big: Arc<Queue>,
    max_wait: Duration,
}

struct Queue {
    size: JobSize,
    threads: Arc<Budget>,
    most_for_one: usize,
    waiting: Mutex<HashMap<Payer, VecDeque<oneshot::Sender<Permit>>>>,
    microseconds: Arc<Meter>,
}

/// The right to run one job. The time for which it is held is charged.
pub(crate) struct Permit {
    queue: Arc<Queue>,
    thread: Reservation,
    since: Instant,
}

impl BlockingPool {
    /// `max_wait` is how long `try_acquire` waits for one of the `count` threads to come free.
    /// Jobs' time is charged to `microseconds`.
    pub fn new(count: usize, max_wait: Duration, microseconds: &Arc<Meter>) -> Self {
        let [small, big] = [JobSize::Small, JobSize::Big].map(|size| {
            let (threads, microseconds) = (Budget::new(count), microseconds.clone());
            Arc::new(Queue {
                size,
                threads,
                most_for_one: (count - 1).max(1),
                waiting: Mutex::default(),
                microseconds,
            })
        });
        Self { small, big, max_wait }
    }

    fn queue(&self, size: JobSize) -> &Arc<Queue> {
        match size {
            JobSize::Small => &self.small,
            JobSize::Big => &self.big,
        }
    }

    /// For work that cannot be refused. Each caller waits for its job, which bounds the queue.
    pub async fn acquire(&self, payer: Payer, size: JobSize) -> Permit {
        let (queue, (sender, permit)) = (self.queue(size), oneshot::channel());
        lock(&queue.waiting).entry(payer).or_default().push_back(sender);
        queue.hand_out();
        permit.await.expect("the queue outlives those who wait in it")
    }

    pub async fn try_acquire(&self, payer: Payer, size: JobSize) -> Result<Permit, Refusal> {
        self.unless_busy(self.acquire(payer, size)).await
    }

    /// Gives up a wait for this pool that takes too long.
    pub async fn unless_busy<T>(&self, wait: impl Future<Output = T>) -> Result<T, Refusal> {
        let busy = || Refusal::new(ErrorCode::RateLimited, "the server is busy; try again shortly");
        timeout(self.max_wait, wait).await.map_err(|_| busy())
    }

    /// For a job whose size shows only in its input. Permits also bound how many inputs are in
    /// memory, so a big one that has to wait is dropped, and read again in its turn.
    pub async fn acquire_with_input<T, E, Read: Future<Output = Result<Option<T>, E>>>(
        &self,
        payer: Payer,
        read: impl Fn() -> Read,
        size_of: impl Fn(&T) -> JobSize,
    ) -> Result<Option<(Permit, T)>, E> {
        let small = self.acquire(payer, JobSize::Small).await;
        let Some(input) = read().await? else { return Ok(None) };
        if size_of(&input) == JobSize::Small {
            return Ok(Some((small, input)));
        } else if let Some(big) = self.acquire(payer, JobSize::Big).now_or_never() {
            return Ok(Some((big, input)));
        }
        drop((small, input));
        let big = self.acquire(payer, JobSize::Big).await;
        Ok(read().await?.map(|input| (big, input)))
    }
}

impl Queue {
    fn hand_out(self: &Arc<Self>) {
        while let Some((sender, thread)) = self.next_in_line() {
            // Should the asker leave just now, dropping the permit passes it on.
            let _ = sender.send(Permit { queue: self.clone(), thread, since: Instant::now() });
        }
    }

    fn next_in_line(&self) -> Option<(oneshot::Sender<Permit>, Reservation)> {
        let mut waiting = lock(&self.waiting);
        waiting.retain(|_, senders| {
            while senders.pop_front_if(|sender| sender.is_closed()).is_some() {}
            !senders.is_empty()
        });
        let (&payer, senders) = (waiting.iter_mut())
            .filter(|&(&payer, _)| self.threads.has_room_for(payer, 1))
            .filter(|&(&payer, _)| {
                payer.is_none() || self.threads.held_by(payer) < self.most_for_one
            })
            .min_by_key(|&(&payer, _)| self.microseconds.read(payer))?;
        let mut thread = Reservation::empty(&self.threads, payer);
        thread.resize(1);
        Some((senders.pop_front()?, thread))
    }
}

impl Permit {
    /// Runs `job` off the async threads. A panic in it goes on in the caller.
    pub async fn run<T: Send + 'static>(self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let holding_permit = move || if self.is_heavy() { at_low_priority(job) } else { job() };
        match spawn_blocking(holding_permit).await.map_err(|error| error.try_into_panic()) {
            Ok(value) => value,
            Err(Ok(payload)) => panic::resume_unwind(payload),
            // The runtime is going away, and this task with it.
            Err(Err(_cancelled)) => std::future::pending().await,
        }
    }

    fn is_heavy(&self) -> bool {
        let (payer, Queue { size, threads, microseconds, .. }) =
            (self.thread.payer(), &*self.queue);
        (*size == JobSize::Big && payer.is_some())
            && (threads.held_by(payer) > 1 || microseconds.read(payer) > HEAVY_USE_US)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.queue.microseconds.add(self.thread.payer(), self.since.elapsed().as_micros() as u64);
        self.thread.resize(0);
        self.queue.hand_out();
    }
}

/// A thread cannot raise its priority again, so the job gets a new one.
#[cfg(target_os = "linux")]
fn at_low_priority<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    /// About a tenth of a core that is also wanted at the usual priority.
    const NICENESS: i32 = 10;
    let lowered = || {
        // Where that is forbidden, the job runs as any other does.
        let _ = rustix::process::nice(NICENESS);
        job()
    };
    std::thread::scope(|scope| scope.spawn(lowered).join())
        .unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Elsewhere niceness belongs to the whole process.
#[cfg(not(target_os = "linux"))]
fn at_low_priority<T>(job: impl FnOnce() -> T) -> T {
    job()
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::poll;

    use super::{JobSize::*, *};

    const ADA: Payer = Some(std::net::IpAddr::V4(std::net::Ipv4Addr::new(10, 0, 0, 1)));
    const BOB: Payer = Some(std::net::IpAddr::V4(std::net::Ipv4Addr::new(10, 0, 0, 2)));

    #[test]
    fn one_address_leaves_a_thread_to_others_and_holds_up_no_small_job() {
        for threads in [2, 3, 4] {
            let pool = BlockingPool::new(threads, Duration::ZERO, &Arc::default());
            let at_once = |payer, size| pool.acquire(payer, size).now_or_never();
            let held: Vec<_> = (0..10).filter_map(|_| at_once(ADA, Big)).collect();
            assert_eq!(held.len(), threads - 1);
            assert!(at_once(BOB, Big).is_some());
            assert!(at_once(ADA, Small).is_some());
        }
    }

    #[tokio::test]
    async fn a_free_thread_goes_to_the_lightest_user_who_still_waits() {
        let meter = Arc::default();
        let pool = BlockingPool::new(1, Duration::ZERO, &meter);
        meter.add(ADA, 5_000_000);
        meter.add(BOB, 1_000_000);
        let running = pool.acquire(ADA, Big).await;
        let (mut ada, mut bob) = (pin!(pool.acquire(ADA, Big)), pin!(pool.acquire(BOB, Big)));
        assert!(poll!(&mut ada).is_pending() && poll!(&mut bob).is_pending());
        assert!(pool.acquire(None, Big).now_or_never().is_none());
        drop(running);
        assert!(poll!(&mut ada).is_pending());
        assert!(poll!(&mut bob).is_ready());
        assert!(poll!(&mut ada).is_ready());
    }

    #[tokio::test]
    async fn a_big_input_waits_without_holding_up_small_ones() {
        let pool = BlockingPool::new(1, Duration::ZERO, &Arc::default());
        let of = |bytes: usize| {
            let read = move || async move { Ok::<_, ()>(Some(bytes)) };
            pool.acquire_with_input(ADA, read, |&bytes| JobSize::of_bytes(bytes))
        };
        let (running, mut waiting) = (of(1 << 20).await, pin!(of(1 << 20)));
        assert!(poll!(&mut waiting).is_pending());
        assert!(of(1).now_or_never().is_some());
        drop(running);
        assert!(poll!(&mut waiting).is_ready());
    }
}
