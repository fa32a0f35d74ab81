//! `cosweep board click`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use cosweep::board::{Cell, click};
use serde::Serializer;

use crate::args::board_file;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A grid, mine list, .mbf, RAWVF or game ID of Tatham's Mines; - for standard input
    file: PathBuf,
    /// Counted from 0, at the top
    row: i64,
    /// Counted from 0, at the left
    col: i64,
    /// Print arrays of one-character strings
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut grid = board_file::read(&self.file)?.into_grid()?;
        let pos = grid.size().locate("the click", self.row, self.col)?;
        click(&mut grid, pos)?;
        if !self.json {
            return Ok(write!(out, "{grid}")?);
        }
        let characters =
            |row: &[Cell]| -> Vec<char> { row.iter().map(|cell| cell.to_ascii().into()).collect() };
        serde_json::Serializer::new(&mut *out).collect_seq(grid.rows().map(characters))?;
        Ok(writeln!(out)?)
    }
}
