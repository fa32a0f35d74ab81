//! `cosweep review`: how well an ended game was played.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::{Context, Result};
use cosweep::{
    board::Pos,
    protocol::{Replay, Review, StepKind, Verdict},
    review::review,
};

use super::{replay, runtime::block_on};
use crate::describe::{self, review as words};

#[derive(clap::Args)]
pub struct Args {
    /// A replay's file or address, or a room's link for its last ended game
    #[arg(value_name = "FILE_OR_URL")]
    source: String,
    /// Print every move's verdict and each player's figures as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        block_on(async {
            let replay = replay::load(&self.source).await?;
            let review =
                review(&replay).with_context(|| format!("cannot review {}", self.source))?;
            if self.json {
                return Ok(writeln!(out, "{}", serde_json::to_string(&review)?)?);
            }
            Ok(print(out, &replay, &review)?)
        })
    }
}

fn print(out: &mut dyn Write, replay: &Replay, review: &Review) -> io::Result<()> {
    writeln!(out, "{}", words::headline(replay, review))?;
    for player in &review.players {
        let tally = words::tally(review.moves.iter().filter(|it| it.by == player.id));
        writeln!(out, "{}: {tally}; {}.", player.name, words::pace(player))?;
    }
    for the_move in review.moves.iter().filter(|it| it.verdict != Verdict::Proved) {
        let step = &replay.steps[the_move.step];
        let clock = describe::clock(Duration::from_millis(step.at_ms));
        let verb = if step.kind == StepKind::Chord { "chords" } else { "reveals" };
        let place = describe::place(Pos::new(the_move.row, the_move.col));
        writeln!(out, "\n{clock} {} {verb} {place}.", words::name(review, the_move.by))?;
        writeln!(out, "  {}", words::verdict(the_move))?;
        if let Some((row, col)) = the_move.safest.filter(|_| the_move.least_risk == 0.0) {
            writeln!(out, "  The nearest safe cell was {}.", describe::place(Pos::new(row, col)))?;
        }
    }
    Ok(())
}
