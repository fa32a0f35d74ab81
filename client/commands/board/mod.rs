//! `cosweep board`: the toolbox for board files.

mod click;
mod convert;
mod json;
mod measure;
mod new;
mod solve;
mod winrate;

use std::io::{BufWriter, Write};

use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    tool: Tool,
}

#[derive(clap::Subcommand)]
enum Tool {
    /// Print random boards, as a room would deal them
    New(new::Args),
    /// Print a board after one click, as in LeetCode 529
    Click(click::Args),
    /// Find the largest plus sign of safe cells, as in LeetCode 764
    Plus(measure::Args),
    /// Print a board's size, mines, 3BV, openings and largest plus sign
    Stats(measure::Args),
    /// Print each hidden cell's exact chance of a mine
    Solve(solve::Args),
    /// Measure the share of games that the bot wins, on all cores
    Winrate(winrate::Args),
    /// Write a board in another format
    Convert(convert::Args),
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let out = &mut BufWriter::new(out);
        match self.tool {
            Tool::New(args) => args.run(out),
            Tool::Click(args) => args.run(out),
            Tool::Plus(args) => args.plus(out),
            Tool::Stats(args) => args.stats(out),
            Tool::Solve(args) => args.run(out),
            Tool::Winrate(args) => args.run(out),
            Tool::Convert(args) => args.run(),
        }?;
        Ok(out.flush()?)
    }
}
