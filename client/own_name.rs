//! The name that this user goes by, once they have been asked for it.

use std::{fs, io, path::PathBuf};

use cosweep::protocol::clean_name;

use crate::seats::data_dir;

fn path() -> Option<PathBuf> {
    Some(data_dir()?.join("name"))
}

pub fn stored() -> Option<String> {
    clean_name(fs::read_to_string(path()?).ok()?.trim_start_matches('\u{feff}')).ok()
}

/// The stored name, or else the login name.
pub fn usual() -> String {
    let login = || clean_name(&whoami::username().ok()?).ok();
    stored().or_else(login).unwrap_or_else(|| "player".to_owned())
}

pub fn store(name: &str) -> io::Result<()> {
    let Some(path) = path() else { return Ok(()) };
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, name)
}
