//! A bot in a seat. It speaks the protocol like anyone, and sees only what players see.
//!
//! ```no_run
//! # async fn example(session: cosweep::remote::Session) -> Result<(), cosweep::bot::Error> {
//! use cosweep::bot::{Bot, Options};
//!
//! let summary = Bot::new(session, Options::default()).play_a_game().await?;
//! println!("the game took {} s", summary.seconds);
//! # Ok(())
//! # }
//! ```

mod error;
mod moves;
mod pace;
mod planner;
mod player;
mod racer;
mod simulation;
mod skill;
mod strategy;
#[cfg(test)]
mod tests;

pub use error::Error;
pub use pace::Pace;
pub use player::{Bot, Options};
#[doc(hidden)]
pub use simulation::{SimulatedRace, SimulatedRacer};
