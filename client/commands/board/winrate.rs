//! `cosweep board winrate`

use std::io::Write;

use anyhow::{Context, Result, ensure};
use cosweep::{
    game::{Mode, Rules},
    solver::{bot_wins, first_reveal},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;

use super::json::write_json;
use crate::args::SettingsArgs;

/// The bot solves the whole board before each guess, which takes too long on more than 256 x 256.
const MAX_CELLS: u64 = 1 << 16;
/// The standard deviations either side that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_964;

#[derive(clap::Args)]
pub struct Args {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Print {"games", "wins"}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let rules = self.settings.settings()?.resolve()?;
        ensure!(rules.mode == Mode::Coop, "only coop is won or lost alone; leave out --mode");
        ensure!(
            rules.size.cells() <= MAX_CELLS,
            "winrate plays boards of at most {MAX_CELLS} cells (256 x 256); choose a smaller one"
        );
        let (games, wins) = (self.games, count_wins(&rules, self.games)?);
        if self.json {
            return write_json(out, &json!({ "games": games, "wins": wins }));
        }
        let share = 100.0 * f64::from(wins) / f64::from(games);
        let [low, high] = interval(wins, games).map(|bound| 100.0 * bound);
        writeln!(out, "won {wins} of {games}: {share:.2}% (95% interval {low:.2}% to {high:.2}%)")?;
        Ok(())
    }
}

fn count_wins(rules: &Rules, games: u32) -> Result<u32> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress =
        ProgressBar::new(games.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    let first = rules.opening.unwrap_or(first_reveal(rules.size));
    let play = |game: u32| {
        let layout = rules.deal(game.into(), Some(first))?;
        let mines = layout.positions().context("the board has too many mines to list")?;
        let is_won = bot_wins(rules.size, &mines, first, rules.lives);
        progress.inc(1);
        Ok(u32::from(is_won))
    };
    (0..games).into_par_iter().map(play).sum()
}

/// Wilson's interval, which stays within 0 and 1 and is honest about a handful of games.
fn interval(wins: u32, games: u32) -> [f64; 2] {
    let (wins, games, z2) = (f64::from(wins), f64::from(games), Z_95 * Z_95);
    let spread = Z_95 * (wins * (games - wins) / games + z2 / 4.0).sqrt();
    [-spread, spread].map(|side| ((wins + z2 / 2.0 + side) / (games + z2)).clamp(0.0, 1.0))
}
