//! Reading a board from a file or from standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use cosweep::board::{BoardFile, Cell, MineList};

const MAX_MIB: u64 = 64;

/// The board in the file at `path`, or on standard input for `-`.
pub fn read(path: &Path) -> Result<BoardFile> {
    let is_stdin = path == Path::new("-");
    let parse = || {
        let source: Box<dyn Read> =
            if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let (mut bytes, limit) = (Vec::new(), MAX_MIB << 20);
        source.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= limit,
            "it is over the limit of {MAX_MIB} MiB; a huge board fits as a JSON mine list"
        );
        Ok(match extension(path).as_str() {
            "mbf" => BoardFile::Mines(MineList::from_mbf(&bytes)?),
            _ => BoardFile::parse(&bytes)?,
        })
    };
    let name = if is_stdin { Path::new("standard input") } else { path };
    parse().with_context(|| format!("cannot read a board from {}", name.display()))
}

/// The mines of the board at `path`.
pub fn read_mines(path: &Path) -> Result<MineList> {
    let file = read(path)?;
    if matches!(&file, BoardFile::Grid(grid) if grid.cells().contains(&Cell::Flag)) {
        super::note("F counts as a safe cell; write M where it is a mine");
    }
    Ok(file.into_mines())
}

/// In lower case, and empty where there is none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
