//! Consistent copies of the database.

use std::{
    fs::{self, File},
    path::Path,
};

use rusqlite::Connection;

use crate::store::error::StoreError;

pub(in crate::store) const FILE: &str = "cosweep.db";

/// Writes a copy to `path`, over what is there, and gives it open for reading.
pub(super) fn copy_to(database: &Connection, path: &Path) -> Result<File, StoreError> {
    // SQLite writes only into an empty file.
    let file = File::options().read(true).write(true).create(true).truncate(true).open(path)?;
    database.execute("VACUUM INTO CAST(? AS TEXT)", (path.as_os_str().as_encoded_bytes(),))?;
    Ok(file)
}

/// A copy that takes its space only until it is closed. It is made through a connection of its
/// own, so that rooms go on loading meanwhile.
pub(super) fn temporary_copy(directory: &Path) -> Result<File, StoreError> {
    let path = directory.join("cosweep.backup.unfinished");
    let copy = copy_to(&Connection::open(directory.join(FILE))?, &path);
    let removed = fs::remove_file(path);
    let copy = copy?;
    removed?;
    Ok(copy)
}
