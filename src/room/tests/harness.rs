//! Drives a room's logic with no actor, for tests that need time to the millisecond.

use std::{
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde_json::Value;

use super::client::FakeClient;
use crate::{
    game::{Millis, Settings},
    protocol::{Role, State},
    room::{
        Applicant, Declined, Member, NewRoom, RoomConfig,
        durable::{DurableState, TokenHash},
        logic::{Context, Room},
        outbox::Outbox,
    },
    shares::Budget,
};

pub struct Harness {
    room: Room,
    outbox: Outbox,
    pub now: Millis,
}

#[derive(Clone)]
pub struct Visitor {
    pub member: Member,
    pub client: Arc<FakeClient>,
}

impl Visitor {
    pub fn is_present(&self) -> bool {
        !self.client.seen().is_closed
    }

    pub fn state(&self) -> State {
        *self.client.seen().state.clone().unwrap()
    }
}

pub fn config(server_started: Millis) -> Arc<RoomConfig> {
    Arc::new(RoomConfig {
        daily_key: [7; 32],
        today: || crate::game::Day(0),
        ahead_slices: Default::default(),
        max_players: 4,
        max_spectators: 3,
        max_bots: 1,
        board_growth_bytes: 16 << 10,
        places: Budget::new(usize::MAX),
        memory: Budget::new(usize::MAX),
        bots: Budget::new(usize::MAX),
        server_started,
        is_node: false,
        permanent_rooms: Vec::new(),
    })
}

pub fn new_room(settings: Value) -> NewRoom {
    let rules = serde_json::from_value::<Settings>(settings).unwrap().resolve().unwrap();
    NewRoom { rules, password: None, unlisted: false, secret: [7; 32], private_to: None }
}

pub fn applicant(role: Role) -> Applicant {
    static TOKENS: AtomicU64 = AtomicU64::new(0);
    let new_token = TOKENS.fetch_add(1, Relaxed).to_string();
    Applicant { name: "ada".into(), role, new_token, wants_ahead: true, ..Applicant::default() }
}

impl Harness {
    pub fn new(settings: Value) -> Self {
        Self::open(new_room(settings), |_| {})
    }

    pub fn permanent(settings: Value) -> Self {
        let new_room = new_room(settings);
        let declared = ("den".parse().unwrap(), new_room.rules.clone());
        Self::open(new_room, |config| config.permanent_rooms.push(declared))
    }

    pub fn open(new_room: NewRoom, adjust: impl FnOnce(&mut RoomConfig)) -> Self {
        let now = Millis(1_000_000);
        let (mut state, mut config) = (Some(DurableState::create(new_room, now)), config(now));
        adjust(Arc::get_mut(&mut config).unwrap());
        let outbox = Outbox::new(config.memory.clone());
        Self {
            room: Room::new("den".parse().unwrap(), config, &mut state, None, now).unwrap(),
            outbox,
            now,
        }
    }

    /// As the actor does for one piece of mail.
    fn act<T>(
        &mut self,
        payer: Option<IpAddr>,
        act: impl FnOnce(&mut Room, &mut Context) -> T,
    ) -> T {
        let (room, context) =
            (&mut self.room, &mut Context { now: self.now, payer, out: &mut self.outbox });
        let outcome = act(room, context);
        for step in [|_: &mut Room, _: &mut Context| {}, Room::run_task] {
            step(room, context);
            if room.state.log.owes_summary() {
                room.conclude(context);
            }
            room.tick(context);
            room.settle(payer);
            room.state.take_unstored();
        }
        self.outbox.release();
        while self.outbox.flush_some() {}
        outcome
    }

    pub fn join(
        &mut self,
        role: Role,
        token: Option<String>,
        address: Option<IpAddr>,
    ) -> Result<Visitor, Declined> {
        self.admit(Applicant { token, address, ..applicant(role) })
    }

    pub fn seat_with_profile(&mut self, token: Option<String>) -> Visitor {
        let profile = Some(TokenHash::of("a profile"));
        self.admit(Applicant { token, profile, ..applicant(Role::Player) }).ok().unwrap()
    }

    fn admit(&mut self, applicant: Applicant) -> Result<Visitor, Declined> {
        let (client, address) = (Arc::new(FakeClient::default()), applicant.address);
        let connection = self.outbox.connect(client.clone(), applicant.role);
        let member =
            self.act(address, |room, context| room.admit(applicant, connection, context))?;
        Ok(Visitor { member, client })
    }

    pub fn seat(&mut self) -> Visitor {
        self.join(Role::Player, None, None).ok().unwrap()
    }

    pub fn leave(&mut self, member: Member) {
        self.act(None, |room, context| room.leave(member, context));
    }

    pub fn send(&mut self, member: Member, message: Value) {
        let message = serde_json::from_value(message).unwrap();
        self.act(self.room.payer_for(member.id), |room, context| {
            room.handle(member, &message, context)
        });
    }

    /// Lets time pass, and wakes the room only when it has asked to be.
    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        while let Some(deadline) = self.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            self.act(None, |_, _| {});
        }
        self.now = end;
    }

    pub fn seq(&self) -> u64 {
        self.room.state.seq_for(None)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.room.deadline(Millis(0))
    }
}
