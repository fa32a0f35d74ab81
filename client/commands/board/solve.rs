//! `cosweep board solve`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use cosweep::{
    board::{Cell, Grid, Pos},
    solver::{Inconsistent, Odds, Position},
};
use serde::Serialize;

use super::json::write_json;
use crate::args::board_file::{self, note};

/// 2048 x 2048: the answer alone is then tens of megabytes.
const MAX_CELLS: u64 = 1 << 22;

#[derive(clap::Args)]
pub struct Args {
    /// A position as a grid, where M and F count as hidden; - for standard input
    file: PathBuf,
    /// The mines on the whole board, exploded ones too [default: the count of M and X]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    mines: Option<u64>,
    /// Print {"risk": rows of chances, with null for open cells, "exact": boolean}
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Solution {
    risk: Vec<Vec<Option<f64>>>,
    exact: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let grid = board_file::read(&self.file)?.into_grid()?;
        let size = grid.size();
        let (rows, cols) = (size.rows, size.cols);
        ensure!(
            size.cells() <= MAX_CELLS,
            "{rows} x {cols} is past the solver's limit of {MAX_CELLS} cells"
        );
        let odds = self.solve(&grid)?;
        if !odds.is_exact() {
            note("too tangled to count in full: what is certain is proved, the rest is estimated");
        }
        let risk = |pos| odds.risk(pos).filter(|_| grid.cell(pos) != Cell::Exploded);
        if self.json {
            let row = |row| (0..cols).map(|col| risk(Pos::new(row, col))).collect();
            let solution = Solution { risk: (0..rows).map(row).collect(), exact: odds.is_exact() };
            return write_json(out, &solution);
        }
        for pos in size.rect().positions() {
            let open = || char::from(grid.cell(pos).to_ascii()).to_string();
            let end = if pos.col + 1 == cols { "\n" } else { " " };
            write!(out, "{:>5}{end}", risk(pos).map_or_else(open, percent))?;
        }
        Ok(writeln!(out, "\n{}", conclusion(&odds))?)
    }

    fn solve(&self, grid: &Grid) -> Result<Odds> {
        let mines = self.mines.unwrap_or_else(|| grid.mines().positions().len() as u64);
        let position = Position::new(grid.size(), mines, grid.size().rect(), |pos| grid.cell(pos));
        let with_advice = |error| match (error, self.mines) {
            (Inconsistent::Total, Some(_)) => anyhow!("{error}; check --mines {mines}"),
            (Inconsistent::Total, None) => {
                anyhow!(
                    "{error}; the file's M and X come to {mines}, so give the total with --mines"
                )
            }
            _ => anyhow!("{error}; check them, counting rows and columns from 0"),
        };
        position.solve().map_err(with_advice).context("the position is impossible")
    }
}

/// Never rounds the merely likely to the certain.
fn percent(risk: f64) -> String {
    match risk {
        0.0 => "safe".to_owned(),
        1.0 => "mine".to_owned(),
        _ => format!("{:.1}%", (100.0 * risk).clamp(0.1, 99.9)),
    }
}

fn conclusion(odds: &Odds) -> String {
    match odds.safe_cells().count() {
        0 => match odds.best_guess(Pos::default()).and_then(|pos| Some((pos, odds.risk(pos)?))) {
            Some((Pos { row, col }, risk)) => format!(
                "No cell is certainly safe. The best guess is row {row}, column {col}, at {}.",
                percent(risk)
            ),
            None => "Every safe cell is open.".to_owned(),
        },
        1 => "1 cell is certainly safe.".to_owned(),
        safe => format!("{safe} cells are certainly safe."),
    }
}
