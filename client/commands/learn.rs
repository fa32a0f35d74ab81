//! `cosweep learn`: the lesson.

use std::io::Write;

use anyhow::Result;

use super::runtime::block_on;
use crate::{
    frontend::{DisplayArgs, Frontend},
    plain,
    tui::LessonScreen,
};

pub fn run(display: DisplayArgs, out: &mut dyn Write) -> Result<()> {
    if block_on(async { learn(&mut Frontend::open(display, out)?).await })? {
        writeln!(out, "Well done. For a first game: cosweep play --preset beginner --no-guess")?;
    }
    Ok(())
}

/// Whether the lesson was played to its end.
pub async fn learn(frontend: &mut Frontend<'_>) -> Result<bool> {
    match frontend {
        Frontend::Screen(screen) => Ok(screen.ask(LessonScreen::new()).await.is_some()),
        Frontend::Lines(console) => plain::learn(console).await,
    }
}
