//! One file for each mode, behind one interface. Nothing else tells the modes apart.

mod coop;
mod features;
mod flags;
mod interface;
mod race;
mod versus;

use self::interface::ModeRules;
use super::{state::Game, types::Mode};

impl Game {
    pub(super) fn mode_rules(&self) -> &'static dyn ModeRules {
        match self.rules.mode {
            Mode::Coop => &coop::Coop,
            Mode::Versus => &versus::Versus,
            Mode::Race => &race::Race,
            Mode::Flags => &flags::Flags,
        }
    }
}
