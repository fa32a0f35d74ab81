//! The loads that make up each workload.

use crate::{
    greed::Greed,
    options::{Options, Workload},
};

/// One load, measured by one run.
#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub rooms: usize,
    /// In each room, as are the spectators.
    pub players: usize,
    pub spectators: usize,
    pub ground: Ground,
    pub trial: Trial,
    pub asks_ahead: bool,
    /// With this, each room has an address of its own and the server has its default limits.
    pub greed: Option<Greed>,
    /// The case whose cost per move and recipient this one's is held against.
    pub against: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    /// Scripted games on 16 x 30 with 99 mines, which everyone in the room sees whole.
    Expert,
    /// One race on such a board. Each racer has a board and a `seq`, and so counts as a room.
    Race,
    /// The `world` preset, each player in a view of their own, after this many moves in the room.
    World { played: u64 },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    /// Closed loop: each answer is followed by another move.
    Flat,
    /// Open loop: moves fall due at random, whether or not the server keeps up.
    Paced { per_second: u32 },
    /// Nobody moves.
    Idle,
    /// The server is killed, and started again.
    Restart,
}

const SATURATE: Case = Case {
    name: "saturate",
    rooms: 200,
    players: 4,
    spectators: 0,
    ground: Ground::Expert,
    trial: Trial::Flat,
    asks_ahead: false,
    greed: None,
    against: None,
};
const IDLE: Case = Case { name: "idle", rooms: 2500, trial: Trial::Idle, ..SATURATE };

const FEW_ROOMS: Case =
    Case { name: "100 rooms", rooms: 100, trial: Trial::Paced { per_second: 5000 }, ..SATURATE };
const ROOMS: Case = Case { name: "rooms", rooms: 1000, against: Some(FEW_ROOMS.name), ..FEW_ROOMS };
const AHEAD: Case =
    Case { name: "rooms with ahead", asks_ahead: true, against: Some(ROOMS.name), ..ROOMS };

const SMALL_CROWD: Case = Case {
    name: "200 spectators",
    rooms: 1,
    players: 8,
    spectators: 200,
    trial: Trial::Paced { per_second: 200 },
    ..SATURATE
};
const CROWD: Case =
    Case { name: "crowd", spectators: 2000, against: Some(SMALL_CROWD.name), ..SMALL_CROWD };

const WORLDS: Case = Case {
    name: "200 worlds of 1 player",
    rooms: 200,
    players: 1,
    ground: Ground::World { played: 0 },
    ..FEW_ROOMS
};
const WORLD: Case = Case {
    name: "1 world of 200 players",
    rooms: 1,
    players: 200,
    against: Some(WORLDS.name),
    ..WORLDS
};
const YOUNG_WORLD: Case = Case {
    name: "world after 100,000 moves",
    ground: Ground::World { played: 100_000 },
    against: None,
    ..WORLD
};
const OLD_WORLD: Case = Case {
    name: "world after 1,000,000 moves",
    ground: Ground::World { played: 1_000_000 },
    against: Some(YOUNG_WORLD.name),
    ..WORLD
};
const RESTART: Case = Case {
    name: "restart after 1,000,000 moves",
    trial: Trial::Restart,
    against: None,
    ..OLD_WORLD
};

/// At this rate a race's script lasts for 7 s.
const SOLO_ROOMS: Case = Case {
    name: "64 rooms of 1 player",
    rooms: 64,
    players: 1,
    trial: Trial::Paced { per_second: 1280 },
    ..SATURATE
};
const RACE: Case =
    Case { name: "race of 64", ground: Ground::Race, against: Some(SOLO_ROOMS.name), ..SOLO_ROOMS };

/// At this rate the script lasts for 14 s. Each racer's "room" has a sixteenth of the spectators.
const UNWATCHED_RACE: Case = Case {
    name: "race of 16",
    rooms: 16,
    trial: Trial::Paced { per_second: 160 },
    against: None,
    ..RACE
};
const WATCHED_RACE: Case =
    Case { name: "race of 16, 2,000 watching", spectators: 125, ..UNWATCHED_RACE };

const fn beside(greed: Greed, name: &'static str) -> (Case, &'static [Workload]) {
    let trial = Trial::Paced { per_second: 2000 };
    (Case { name, trial, greed: Some(greed), ..FEW_ROOMS }, &[Workload::Neighbours])
}

const ALL: &[(Case, &[Workload])] = &[
    (SATURATE, &[Workload::Saturate]),
    (ROOMS, &[Workload::Rooms, Workload::Scaling, Workload::Ahead]),
    (AHEAD, &[Workload::Ahead]),
    (FEW_ROOMS, &[Workload::Scaling]),
    (CROWD, &[Workload::Crowd, Workload::Scaling]),
    (SMALL_CROWD, &[Workload::Scaling]),
    (IDLE, &[Workload::Idle]),
    (OLD_WORLD, &[Workload::Scaling]),
    (YOUNG_WORLD, &[Workload::Scaling]),
    (WORLD, &[Workload::World]),
    (WORLDS, &[Workload::World]),
    (RESTART, &[Workload::World]),
    (RACE, &[Workload::Race]),
    (SOLO_ROOMS, &[Workload::Race]),
    (WATCHED_RACE, &[Workload::Watched]),
    (UNWATCHED_RACE, &[Workload::Watched]),
    beside(Greed::None, "quiet neighbours"),
    beside(Greed::EmptyRooms, "beside empty rooms"),
    beside(Greed::Rematches, "beside rematches"),
    beside(Greed::HopelessDeals, "beside hopeless deals"),
    beside(Greed::Chat, "beside chat"),
    beside(Greed::Ground, "beside scattered flags"),
    beside(Greed::Results, "beside results"),
];

pub fn chosen(options: &Options) -> Vec<Case> {
    let wanted = |workload| options.workloads.is_empty() || options.workloads.contains(workload);
    ALL.iter()
        .filter(|(_, workloads)| workloads.iter().any(wanted))
        .map(|(case, _)| case.shrunk(options.shrink))
        .collect()
}

impl Case {
    /// How many clients are told of each move.
    pub fn recipients(&self) -> usize {
        match self.ground {
            Ground::Expert => self.players + self.spectators,
            Ground::Race | Ground::World { .. } => 1,
        }
    }

    fn shrunk(mut self, divisor: u32) -> Self {
        self.spectators = self.spectators.div_ceil(divisor as usize);
        if self.ground == Ground::Race {
            return self;
        }
        self.rooms = self.rooms.div_ceil(divisor as usize);
        if let Ground::World { played } = &mut self.ground {
            *played /= u64::from(divisor);
            self.players = self.players.div_ceil(divisor as usize);
        }
        if let Trial::Paced { per_second } = &mut self.trial {
            // A window of one second should still see moves.
            *per_second = (*per_second / divisor).max(100);
        }
        self
    }
}
