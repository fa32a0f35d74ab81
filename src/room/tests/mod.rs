//! The room as a state machine: no socket, and time only as the test moves it.

mod arbitrary;
mod clocks;
mod guest;
mod stage;
