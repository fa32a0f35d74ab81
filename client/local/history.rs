//! The rooms that this user made on a stored server, with the tokens that lead back in.

use std::{fs, io, path::PathBuf};

use anyhow::{Context, Result};
use cosweep::{game::PlayerId, protocol::RoomName};
use serde::{Deserialize, Serialize};

use crate::seats::open_private;

/// By then the server has long let the oldest rooms expire.
const MAX_ROOMS: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct KnownRoom {
    pub room: String,
    pub token: Option<String>,
    /// The seat and token of each bot that version 0.1 added; the server now keeps its own.
    pub bots: Vec<(PlayerId, String)>,
    /// A digest of the seed or layout that was asked for, which the room itself never tells.
    pub custom: Option<String>,
    /// Whether the room was found with nothing to resume, so that it need not be loaded again.
    pub finished: bool,
    /// Whether the user chose a new game over this one, and so is not asked again.
    pub declined: bool,
    /// The link that friends were last given, under which their clients keep their tokens.
    pub link: Option<String>,
}

/// Only the process that holds the server's folder uses its history, so no lock is needed.
#[derive(Clone, Default)]
pub struct History {
    /// `None` where nothing is stored.
    pub file: Option<PathBuf>,
}

impl History {
    /// Latest first.
    pub fn rooms(&self) -> Result<Vec<KnownRoom>> {
        let Some(file) = self.file.as_ref().filter(|file| file.exists()) else {
            return Ok(Vec::new());
        };
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(file)?)?);
        read().with_context(|| {
            format!("cannot read {}; delete it, or use --in-memory", file.display())
        })
    }

    pub fn room(&self, room: &RoomName) -> Result<KnownRoom> {
        Ok(self.rooms()?.into_iter().find(|known| known.room == room.as_str()).unwrap_or_default())
    }

    /// Changes what is known of `room`, which becomes the latest.
    pub fn update(&self, room: &RoomName, change: impl FnOnce(&mut KnownRoom)) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut known = KnownRoom { room: room.to_string(), ..self.room(room)? };
        change(&mut known);
        let others = self.rooms()?.into_iter().filter(|other| other.room != room.as_str());
        let rooms: Vec<KnownRoom> = [known].into_iter().chain(others).take(MAX_ROOMS).collect();

        // Renamed into place, so that a crash leaves the old list and never half of the new.
        let draft = file.with_extension("new");
        let write = || {
            let mut out = open_private(&draft)?;
            out.set_len(0)?;
            io::Write::write_all(&mut out, &serde_json::to_vec(&rooms)?)?;
            fs::rename(&draft, file)
        };
        write().with_context(|| format!("cannot write {}; try --in-memory", file.display()))
    }
}
