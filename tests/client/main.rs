//! The `cosweep` binary as its users meet it: through pipes and terminals, against real servers.

#![cfg(test)]

mod bots;
mod evenings;
mod failures;
mod hosting;
mod lesson;
mod line_mode;
mod links;
mod network;
mod records;
mod replays;
mod reviews;
#[cfg(unix)]
mod screen;
mod seats;
#[cfg(all(unix, feature = "ssh"))]
mod ssh;
mod support;
#[cfg(unix)]
mod suspension;
#[cfg(unix)]
mod terminal;
mod tunnel;
