//! A room with its way out. It is boxed and passed by value, so that slow work can take it to
//! another thread.

use crate::{
    game::{Millis, Payer},
    room::{
        logic::{Context, Member, Room},
        outbox::Outbox,
        services::Services,
    },
};

pub(super) struct LiveRoom {
    pub room: Room,
    pub outbox: Outbox,
}

impl LiveRoom {
    pub fn new(room: Room, services: &Services) -> Box<Self> {
        Box::new(Self { room, outbox: Outbox::new(services.memory.clone()) })
    }

    /// The only way to change a room, so that nothing is stored or kept without a payer.
    #[inline]
    pub fn act<T>(
        &mut self,
        now: Millis,
        payer: Payer,
        act: impl FnOnce(&mut Room, &mut Context) -> T,
    ) -> T {
        let outcome = act(&mut self.room, &mut Context { now, payer, out: &mut self.outbox });
        self.room.settle(payer);
        outcome
    }

    /// For what no message has caused.
    pub fn act_by_itself<T>(
        &mut self,
        now: Millis,
        act: impl FnOnce(&mut Room, &mut Context) -> T,
    ) -> T {
        self.act(now, self.room.payer_for_timers(), act)
    }

    pub fn leave(&mut self, member: Member, now: Millis) {
        self.act(now, self.room.payer_for(member.id), |room, context| room.leave(member, context));
        self.outbox.disconnect(member.connection);
    }
}
