//! A room with no socket, and time only as the test moves it.

mod actor;
mod ahead;
mod arbitrary;
mod client;
mod clocks;
mod faulty_store;
mod harness;
mod outcomes;
mod prediction;
mod waiting;
