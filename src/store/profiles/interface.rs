//! What routes and joins ask of profiles.

use super::{
    changes::ProfileChange,
    daily, people,
    result::{ProfileId, RecordBoard},
};
use crate::{
    game::{Day, Preset},
    protocol::{Daily, Finisher, Profile},
    store::{
        error::{Reply, StoreError},
        tables::sql::Sql,
    },
};

pub(crate) trait Profiles: Send + Sync {
    fn change(&self, change: ProfileChange) -> Reply<'_, ()>;

    /// With the latest games numbered below `before`.
    fn profile(&self, id: ProfileId, before: u64) -> Reply<'_, Option<Profile>>;

    /// The room and the entries of a record's game.
    fn best_game(&self, id: ProfileId, board: RecordBoard) -> Reply<'_, Option<(String, Vec<u8>)>>;

    fn daily(&self, day: Day, asker: Option<ProfileId>) -> Reply<'_, Daily>;

    /// The best entry of a ranking that has this name.
    fn finisher(
        &self,
        day: Day,
        preset: Preset,
        name: String,
    ) -> Reply<'_, Option<(ProfileId, Finisher)>>;

    /// The secret behind the daily boards.
    fn daily_key(&self) -> [u8; 32];
}

/// A store's way to the tables.
pub(in crate::store) trait Tables: Send + Sync {
    fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&dyn Sql) -> Result<T, StoreError> + Send + 'static,
    ) -> Reply<'_, T>;

    fn write(&self, change: ProfileChange) -> Reply<'_, ()>;

    fn daily_key(&self) -> [u8; 32];
}

impl<T: Tables> Profiles for T {
    fn change(&self, change: ProfileChange) -> Reply<'_, ()> {
        self.write(change)
    }

    fn profile(&self, id: ProfileId, before: u64) -> Reply<'_, Option<Profile>> {
        self.read(move |database| people::read(database, &id, before))
    }

    fn best_game(&self, id: ProfileId, board: RecordBoard) -> Reply<'_, Option<(String, Vec<u8>)>> {
        self.read(move |database| people::best_game(database, &id, &board.name()))
    }

    fn daily(&self, day: Day, asker: Option<ProfileId>) -> Reply<'_, Daily> {
        self.read(move |database| daily::read(database, day, asker.as_ref()))
    }

    fn finisher(
        &self,
        day: Day,
        preset: Preset,
        name: String,
    ) -> Reply<'_, Option<(ProfileId, Finisher)>> {
        self.read(move |database| daily::find(database, day, preset, &name))
    }

    fn daily_key(&self) -> [u8; 32] {
        Tables::daily_key(self)
    }
}
