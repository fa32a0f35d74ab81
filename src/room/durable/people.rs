//! What a room knows of a person, across all their seats and tabs: points, and what was done to them.

use std::net::IpAddr;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    table::{Row, Table},
    token::TokenHash,
};
use crate::{
    game::{Millis, PlayerId, is_default},
    protocol::NoticeKind,
    store::{Part, StoreError},
};

/// Each visit as a spectator may add one, so past this the oldest go.
const MAX_ALIASES: usize = 32;

/// A player or a spectator, with the profile that they came with.
#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub id: PlayerId,
    pub profile: Option<TokenHash>,
}

/// Something that a person is known by.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Alias {
    Member(PlayerId),
    Profile(TokenHash),
}

impl Identity {
    fn aliases(self) -> impl Iterator<Item = Alias> {
        [Alias::Member(self.id)].into_iter().chain(self.profile.map(Alias::Profile))
    }
}

/// Only someone with something to remember has one.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Person {
    /// The id under which they first had one.
    pub id: PlayerId,
    aliases: Vec<Alias>,
    /// As of their latest contest.
    pub name: Box<str>,
    pub points: u32,
    pub wins: u32,
    pub rounds: u32,
    /// The latest game that had no place for them.
    #[serde(skip_serializing_if = "is_default")]
    pub left_out_of: u64,
    /// How many in a row had none.
    #[serde(skip_serializing_if = "is_default")]
    pub games_waited: u32,
    /// The name of the host who did it; empty where that is not known.
    #[serde(skip_serializing_if = "is_default")]
    pub muted_by: Option<Box<str>>,
    #[serde(skip_serializing_if = "is_default")]
    pub benched_by: Option<Box<str>>,
    /// No host can undo these two.
    #[serde(skip_serializing_if = "is_default")]
    pub is_muted_by_admin: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub imposed_name: Option<Box<str>>,
    /// It stays after its time is up, until they have come in as a newcomer does.
    #[serde(skip_serializing_if = "is_default")]
    pub removal: Option<Removal>,
    /// What they have yet to be told, and who did it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub untold: Vec<(NoticeKind, Option<Box<str>>)>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Removal {
    /// The id and the name that the host chose.
    pub id: PlayerId,
    pub name: Box<str>,
    pub by: Option<Box<str>>,
    pub address: Option<IpAddr>,
    /// `None` until the person has been told.
    pub until: Option<Millis>,
}

impl Removal {
    pub fn is_in_force(&self, now: Millis) -> bool {
        self.until.is_none_or(|until| until > now)
    }
}

impl Row for Person {
    const KIND: &str = "person";

    fn id(&self) -> u64 {
        self.id.0
    }
}

impl Person {
    pub fn is_muted(&self) -> bool {
        self.muted_by.is_some() || self.is_muted_by_admin
    }

    pub fn is_restricted(&self) -> bool {
        self.is_muted() || self.benched_by.is_some() || self.removal.is_some()
    }

    fn is_blank(&self) -> bool {
        let Self { id, aliases, name, .. } = self.clone();
        *self == Self { id, aliases, name, ..Self::default() }
    }
}

#[derive(Default)]
pub(crate) struct People {
    pub(super) table: Table<Person>,
    index: FxHashMap<Alias, PlayerId>,
}

impl People {
    pub(super) fn load(parts: &[Part]) -> Result<Self, StoreError> {
        let table = Table::<Person>::load(parts)?;
        let index = table
            .iter()
            .flat_map(|person| person.aliases.iter().map(|&alias| (alias, person.id)))
            .collect();
        Ok(Self { table, index })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Person> {
        self.table.iter()
    }

    /// An id counts before a profile, so that nobody sheds a sanction by changing profiles.
    pub fn get(&self, who: Identity) -> Option<&Person> {
        self.table.get(who.aliases().find_map(|alias| self.index.get(&alias))?.0)
    }

    pub(super) fn with_profile(&self, profile: TokenHash) -> Option<&Person> {
        self.table.get(self.index.get(&Alias::Profile(profile))?.0)
    }

    /// The same for all that are one person's, and for no others.
    pub fn key(&self, who: Identity) -> Alias {
        match (self.get(who), who.profile) {
            (Some(person), _) => Alias::Member(person.id),
            (None, Some(profile)) => Alias::Profile(profile),
            (None, None) => Alias::Member(who.id),
        }
    }

    pub fn update(&mut self, who: Identity, change: impl FnOnce(&mut Person)) {
        let id = self.get(who).map(|person| person.id).unwrap_or_else(|| {
            self.table.insert(Person { id: who.id, ..Person::default() });
            who.id
        });
        self.add_aliases(id, who);
        self.update_by_id(id, change);
    }

    pub fn update_by_id(&mut self, id: PlayerId, change: impl FnOnce(&mut Person)) {
        let Some(person) = self.table.get_mut(id.0) else { return };
        change(person);
        if person.is_blank() {
            person.aliases.iter().for_each(|alias| _ = self.index.remove(alias));
            self.table.remove(id.0);
        }
    }

    /// Keeps nothing of a person but the sanctions that a new seat would be under.
    pub(super) fn forget(&mut self, who: Identity) {
        self.update(who, |person| {
            let Person {
                id,
                aliases,
                muted_by,
                benched_by,
                is_muted_by_admin,
                imposed_name,
                removal,
                ..
            } = std::mem::take(person);
            let sanctions = Person {
                muted_by,
                benched_by,
                is_muted_by_admin,
                imposed_name,
                removal,
                ..Person::default()
            };
            *person = Person {
                id,
                aliases,
                ..if who.profile.is_some() { sanctions } else { Person::default() }
            };
        });
    }

    /// Makes `who` one with `known`, if that has a row, and as far as `who` is not known as another.
    pub fn link(&mut self, known: Identity, who: Identity) {
        self.get(known)
            .map(|person| person.id)
            .into_iter()
            .for_each(|id| self.add_aliases(id, who));
    }

    fn add_aliases(&mut self, id: PlayerId, who: Identity) {
        for alias in who.aliases() {
            if !self.index.contains_key(&alias)
                && let Some(person) = self.table.get_mut(id.0)
            {
                self.index.insert(alias, id);
                person.aliases.push(alias);
                // The first two are the id that the row goes by, and its profile.
                if person.aliases.len() > MAX_ALIASES {
                    self.index.remove(&person.aliases.remove(2));
                }
            }
        }
    }
}
