//! `cosweep board new`

use std::io::Write;

use anyhow::{Context, Result};
use cosweep::{
    board::{MineList, Pos},
    game::{Mode, Rules},
};

use super::json::write_json;
use crate::args::SettingsArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The first reveal, which is safe, counted from 0,0 at the top left [default: the centre]
    #[arg(long, value_name = "ROW,COL", value_parser = parse_place, allow_hyphen_values = true)]
    first: Option<(i64, i64)>,
    /// How many boards to print; with --seed, those of a game and its rematches
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Print one mine list per line; with --no-guess it keeps the first reveal, as its opening
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

fn parse_place(text: &str) -> Result<(i64, i64), &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let place = text.split_once(',').and_then(|(row, col)| number(row).zip(number(col)));
    place.ok_or("give a row and a column with a comma between them, such as 0,5")
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let rules = self.settings.settings()?.resolve()?;
        let first = self.first_reveal(&rules)?;
        // A board needs no guess only from the reveal that it was dealt for.
        let opening = rules.opening.or(first.filter(|_| rules.options.no_guess));
        for index_in_series in 0..self.count {
            let mines = rules.deal(index_in_series, first)?.positions().with_context(|| {
                format!(
                    "a board this large with {} mines can be played but not printed; ask for at \
                     most 1000000 mines, or at most 4096 x 4096 cells",
                    rules.mines
                )
            })?;
            let mines = MineList::new(rules.size, mines)?.with_opening(opening)?;
            if self.json {
                write_json(out, &mines)?;
            } else {
                let grid = mines.to_grid().context("cannot print the board without --json")?;
                write!(out, "{}{grid}", if index_in_series == 0 { "" } else { "\n" })?;
            }
        }
        Ok(())
    }

    fn first_reveal(&self, rules: &Rules) -> Result<Option<Pos>> {
        Ok(match self.first {
            Some((row, col)) => Some(rules.size.locate("the first reveal", row, col)?),
            // There the aim is to find mines, so a room keeps no cell safe.
            None if rules.mode == Mode::Flags => None,
            None => Some(rules.size.centre()),
        })
    }
}
