//! Reading a board from a file or from standard input.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use cosweep::board::{BoardFile, Cell, Grid, MineList, Pos};

const MAX_MIB: u64 = 64;

/// The board in the file at `path`, or on standard input for `-`, with its cells as they are.
pub fn read(path: &Path) -> Result<BoardFile> {
    read_checked(path, |_| Ok(()))
}

/// As [`read`], but a grid must have enough cells that `may_be_mine` for each of its numbers.
pub fn read_plausible(path: &Path, may_be_mine: fn(Cell) -> bool) -> Result<BoardFile> {
    read_checked(path, |grid| check_numbers(grid, may_be_mine))
}

fn read_checked(path: &Path, check: impl Fn(&Grid) -> Result<()>) -> Result<BoardFile> {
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
        let file = match extension(path).as_str() {
            "mbf" => BoardFile::Mines(MineList::from_mbf(&bytes)?),
            format @ ("avf" | "evf" | "mvf" | "rmv") => bail!(
                "an .{format} is another program's replay, which cosweep does not read; save its \
                 board as .mbf, or convert it to RAWVF"
            ),
            _ => BoardFile::parse(&bytes)?,
        };
        if let BoardFile::Grid(grid) = &file {
            check(grid)?;
        }
        Ok(file)
    };
    let name = if is_stdin { Path::new("standard input") } else { path };
    parse().with_context(|| format!("cannot read a board from {}", name.display()))
}

/// The mines of the board at `path`.
pub fn read_mines(path: &Path) -> Result<MineList> {
    let file = read_plausible(path, is_marked)?;
    if matches!(&file, BoardFile::Grid(grid) if grid.cells().contains(&Cell::Flag)) {
        note("F counts as a safe cell; write M where it is a mine");
    }
    Ok(file.into_mines())
}

/// A flag counts, since the numbers beside it are then explained and a note tells of the rest.
pub fn is_marked(cell: Cell) -> bool {
    matches!(cell, Cell::Mine | Cell::Exploded | Cell::Flag)
}

/// Digits are open cells, so where they were meant as mines or as places, no mines explain them.
fn check_numbers(grid: &Grid, may_be_mine: fn(Cell) -> bool) -> Result<()> {
    const HOW: &str = "write M or * for a mine, and E or . for any other cell";
    let size = grid.size();
    ensure!(
        size.cols != 2 || !grid.cells().iter().all(|cell| matches!(cell, Cell::Open(_))),
        "as a grid, its numbers fit no mines; {HOW}. A mine list needs its size, as in \
         {{\"n\":5,\"mines\":[[4,2]]}}"
    );
    for (pos @ Pos { row, col }, &cell) in size.rect().positions().zip(grid.cells()) {
        if let Cell::Open(number @ 1..) = cell {
            let mines = size.neighbours(pos).filter(|&pos| may_be_mine(grid.cell(pos))).count();
            ensure!(
                mines >= number.into(),
                "its numbers fit no mines: a digit is an open cell, and the {number} at row {row}, \
                 column {col} has {mines} beside it; {HOW}"
            );
        }
    }
    Ok(())
}

/// In lower case, and empty where there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Tells of something that is no failure, apart from the output that scripts read.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "cosweep: note: {message}");
}
