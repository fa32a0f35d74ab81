//! The gateway's one secret: its SSH host key, from which a second host key and visitors' tokens
//! are derived.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result};
use cosweep::protocol::RoomName;
use hmac::{Hmac, KeyInit, Mac};
use russh::keys::{
    HashAlg, PrivateKey, PublicKey,
    ssh_key::{
        LineEnding,
        private::{EcdsaKeypair, Ed25519Keypair},
    },
};
use sha2::Sha256;

use crate::seats::open_private;

pub struct HostKey {
    key: PrivateKey,
    /// For clients that know only NIST's curves.
    ecdsa_key: PrivateKey,
    tokens: Hmac<Sha256>,
}

impl HostKey {
    /// Reads the key at `path`, and makes it first where there is none.
    pub fn open(path: &Path) -> Result<Self> {
        let text = match fs::read_to_string(path) {
            Ok(text) if !text.is_empty() => Ok(text),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => create(path),
        };
        let key = text.and_then(|text| Self::parse(&text));
        key.with_context(|| format!("cannot use {} as the SSH host key", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let wanted = "it must be an OpenSSH private key, of type Ed25519, with no passphrase";
        let key = PrivateKey::from_openssh(text.trim_start_matches('\u{feff}').trim());
        let key = key.ok().context(wanted)?;
        let secret = key.key_data().ed25519().context(wanted)?.private.to_bytes();
        let tokens = Hmac::<Sha256>::new_from_slice(&secret)?;
        let scalar = tokens.clone().chain_update("ecdsa host key").finalize().into_bytes();
        let scalar = p256::SecretKey::from_slice(&scalar)?;
        let pair =
            EcdsaKeypair::NistP256 { public: scalar.public_key().into(), private: scalar.into() };
        Ok(Self { key, ecdsa_key: pair.into(), tokens })
    }

    pub(super) fn keys(&self) -> Vec<PrivateKey> {
        vec![self.key.clone(), self.ecdsa_key.clone()]
    }

    /// As `ssh` shows it on a first visit.
    pub fn fingerprint(&self) -> String {
        let [usual, ecdsa] =
            [&self.key, &self.ecdsa_key].map(|key| key.fingerprint(HashAlg::Sha256));
        format!("{usual}, or with ECDSA {ecdsa}")
    }

    /// The token of the seat that `visitor` has in `room`. It is the same each time, so nothing
    /// need be saved, and a server that sees it learns nothing of any other.
    pub(super) fn seat_token(&self, server: &str, room: &RoomName, visitor: &PublicKey) -> String {
        self.secret(&format!("seat\n{server}\n{room}"), visitor)
    }

    /// The secret of the profile that `visitor` has on `server`, made in the same way.
    pub(super) fn profile(&self, server: &str, visitor: &PublicKey) -> String {
        self.secret(&format!("profile\n{server}"), visitor)
    }

    fn secret(&self, purpose: &str, visitor: &PublicKey) -> String {
        let input = format!("{purpose}\n{}", visitor.fingerprint(HashAlg::Sha256));
        hex::encode(self.tokens.clone().chain_update(input).finalize().into_bytes())
    }
}

/// Under a lock, so that two gateways that start together agree on one key.
fn create(path: &Path) -> Result<String> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let (mut file, mut text) = (open_private(path)?, String::new());
    file.lock()?;
    if file.read_to_string(&mut text)? == 0 {
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
        text.push_str(&key.to_openssh(LineEnding::LF)?);
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_token_depends_on_the_host_the_server_the_room_and_the_visitor() {
        let folder = tempfile::tempdir().unwrap();
        let open = |name| HostKey::open(&folder.path().join("new").join(name)).unwrap();
        let token = |host, server, room: &str, visitor| {
            open(host).seat_token(server, &room.parse().unwrap(), open(visitor).key.public_key())
        };
        let tokens = [
            token("host", "a", "den", "ada"),
            token("other", "a", "den", "ada"),
            token("host", "b", "den", "ada"),
            token("host", "a", "hall", "ada"),
            token("host", "a", "den", "bob"),
        ];
        assert_eq!(tokens.iter().collect::<HashSet<_>>().len(), tokens.len());
        assert_eq!(tokens[0], token("host", "a", "DEN", "ada"));
    }

    #[test]
    fn a_key_that_an_editor_has_saved_is_the_same_key() {
        let folder = tempfile::tempdir().unwrap();
        let text = create(&folder.path().join("key")).unwrap();
        let edited = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        let [first, second] = [text, edited].map(|text| HostKey::parse(&text).unwrap());
        assert_eq!(first.fingerprint(), second.fingerprint());
    }
}
