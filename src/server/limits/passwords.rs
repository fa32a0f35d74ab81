//! Hashing and checking room passwords, off the async threads and within a limit on guesses.

use std::{
    collections::HashSet,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use sha2::{Digest, Sha256};

use super::rate::PerMinute;
use crate::{
    protocol::{ErrorCode, Refusal},
    shares::{BlockingPool, JobSize, Meter, lock},
};

const WRONG_PER_MINUTE: usize = 10;
const CHANGES_PER_MINUTE: usize = 10;
/// Each hash holds 19 MiB, and a core for some tens of milliseconds.
const HASHES_AT_ONCE: usize = 2;
/// Enough for a hundred friends who all join at once.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(5);
const MOST_REMEMBERED: usize = 4096;

pub struct Passwords {
    workers: BlockingPool,
    wrong: Arc<PerMinute>,
    changes: PerMinute,
    verified: Arc<Verified>,
}

/// Digests of passwords that were right, so that a crowd's one password is hashed once.
#[derive(Default)]
struct Verified(Mutex<HashSet<[u8; 32]>>);

impl Verified {
    fn is_right(&self, password: &str, hash: &str) -> bool {
        let digest = Sha256::new().chain_update(hash).chain_update(password).finalize().into();
        if lock(&self.0).contains::<[u8; 32]>(&digest) {
            return true;
        }
        let is_right = Argon2::default().verify_password(password.as_bytes(), hash).is_ok();
        if is_right {
            let mut digests = lock(&self.0);
            if digests.len() == MOST_REMEMBERED {
                digests.clear();
            }
            digests.insert(digest);
        }
        is_right
    }
}

impl Passwords {
    pub fn new(worker_time: &Arc<Meter>) -> Self {
        let workers = BlockingPool::new(HASHES_AT_ONCE, QUEUE_TIMEOUT, worker_time);
        let wrong = Arc::new(PerMinute::new(WRONG_PER_MINUTE));
        Self {
            workers,
            wrong,
            changes: PerMinute::new(CHANGES_PER_MINUTE),
            verified: Arc::default(),
        }
    }

    pub async fn hash(
        &self,
        password: String,
        address: Option<IpAddr>,
    ) -> Result<Box<str>, Refusal> {
        let hash = move || Argon2::default().hash_password(password.as_bytes());
        let permit = self.workers.try_acquire(address, JobSize::Small).await?;
        let hash = permit.run(hash).await.map_err(|error| {
            Refusal::new(ErrorCode::ServerFull, format!("could not hash the password: {error}"))
        })?;
        Ok(hash.to_string().into())
    }

    /// As `hash`, for a room that exists, and so is under no limit on new rooms.
    pub async fn hash_change(
        &self,
        password: String,
        address: Option<IpAddr>,
    ) -> Result<Box<str>, Refusal> {
        if !self.changes.spend(address) {
            return Err(Refusal::new(
                ErrorCode::RateLimited,
                "too many new passwords; wait a minute",
            ));
        }
        self.hash(password, address).await
    }

    pub async fn verify(
        &self,
        password: Option<String>,
        hash: Box<str>,
        address: Option<IpAddr>,
    ) -> Result<(), Refusal> {
        let wrong = |message| Refusal::new(ErrorCode::WrongPassword, message);
        let too_many =
            || Refusal::new(ErrorCode::RateLimited, "too many wrong passwords; wait a minute");
        // Asking without one is how a client learns that it needs one, so that is no guess.
        let password = password.ok_or_else(|| wrong("this room needs a password; ask its host"))?;
        if self.wrong.is_spent(address) {
            return Err(too_many());
        }
        let (guesses, verified) = (self.wrong.clone(), self.verified.clone());
        // Even a remembered password waits its turn, or guesses sent at once would pass the limit.
        let verify = move || {
            let is_right = !guesses.is_spent(address) && verified.is_right(&password, &hash);
            match is_right {
                true => Ok(()),
                false if guesses.spend(address) => {
                    Err(wrong("that is not this room's password; ask its host"))
                }
                false => Err(too_many()),
            }
        };
        self.workers.try_acquire(address, JobSize::Small).await?.run(verify).await
    }
}
