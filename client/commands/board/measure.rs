//! `cosweep board plus` and `cosweep board stats`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use cosweep::board::{Plus, Pos, largest_plus};

use super::json::write_json;
use crate::args::board_file;

#[derive(clap::Args)]
pub struct Args {
    /// A grid, mine list, .mbf, RAWVF or game ID of Tatham's Mines; - for standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn plus(self, out: &mut dyn Write) -> Result<()> {
        let mines = board_file::read_mines(&self.file)?;
        let plus = largest_plus(mines.size(), mines.positions())?;
        if self.json {
            return write_json(out, &plus);
        }
        Ok(writeln!(out, "{}\n{}", plus.order, place(plus))?)
    }

    pub fn stats(self, out: &mut dyn Write) -> Result<()> {
        let mines = board_file::read_mines(&self.file)?;
        let stats = mines.stats();
        if self.json {
            return write_json(out, &stats);
        }
        let plus = stats.largest_plus;
        writeln!(out, "size          {} rows x {} columns", stats.rows, stats.cols)?;
        writeln!(out, "mines         {}", stats.mines)?;
        if let Some(Pos { row, col }) = mines.opening() {
            writeln!(out, "opened at     row {row}, column {col}")?;
        }
        writeln!(out, "3BV           {}", stats.three_bv)?;
        writeln!(out, "openings      {}", stats.openings)?;
        Ok(writeln!(out, "largest plus  order {}, {}", plus.order, place(plus))?)
    }
}

fn place(Plus { order, row, col }: Plus) -> String {
    match order {
        0 => "every cell is a mine".to_owned(),
        _ => format!("centred on row {row}, column {col}"),
    }
}
