//! `cosweep board convert`

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use cosweep::board::{BoardFile, Cell, MineList};

use super::json::write_json;
use crate::args::board_file::{self, note};

#[derive(clap::Args)]
pub struct Args {
    /// A grid, mine list, .mbf, RAWVF or game ID of Tatham's Mines; - for standard input
    file: PathBuf,
    /// The file to write: .txt for a grid, .json for a mine list, or .mbf
    #[arg(value_parser = parse_target)]
    out: Target,
    /// Changes nothing, since nothing is printed
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Target {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Grid,
    MineList,
    Mbf,
}

fn parse_target(text: &str) -> Result<Target, &'static str> {
    let path = PathBuf::from(text);
    let format = match board_file::extension(&path).as_str() {
        "txt" => Format::Grid,
        "json" => Format::MineList,
        "mbf" => Format::Mbf,
        _ => return Err("the name must end in .txt, .json or .mbf, which gives the format"),
    };
    Ok(Target { path, format })
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Target { path, format } = self.out;
        let may_be_mine = match format {
            // A position stays a position, whose mines may lie under any closed cell.
            Format::Grid => |cell| !matches!(cell, Cell::Open(_)),
            Format::MineList | Format::Mbf => board_file::is_marked,
        };
        let board = board_file::read_plausible(&self.file, may_be_mine)?;
        let has_opening = matches!(&board, BoardFile::Mines(mines) if mines.opening().is_some());
        if has_opening && !matches!(format, Format::MineList) {
            note("this format drops the board's opening; .json keeps it");
        }
        // Made whole first, so that a board which does not fit leaves an existing file alone.
        let mut bytes = Vec::new();
        match format {
            Format::Grid => bytes = board.into_grid()?.to_string().into(),
            Format::MineList => write_json(&mut bytes, &only_mines(board))?,
            Format::Mbf => bytes = only_mines(board).to_mbf()?,
        }
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }
}

fn only_mines(board: BoardFile) -> MineList {
    let is_played = |cell: &Cell| !matches!(cell, Cell::Hidden | Cell::Mine);
    if matches!(&board, BoardFile::Grid(grid) if grid.cells().iter().any(is_played)) {
        note("this format holds only the mines; .txt keeps open cells and flags too");
    }
    board.into_mines()
}
