//! What is kept of a token, or of a profile's secret.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Such secrets are long and random, so a fast hash is enough.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TokenHash(#[serde(with = "hex")] pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}
