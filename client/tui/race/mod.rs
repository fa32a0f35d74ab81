//! A race as it is watched: the racers' boards side by side, or a track where those are hidden.

mod places;
mod thumbnail;
mod tiles;
pub mod track;

pub use places::Places;
pub use tiles::{Tiles, caption};
