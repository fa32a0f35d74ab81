//! The score of an evening, which lasts from game to game. Each person's points are in their row.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use serde::{Deserialize, Serialize};

use super::{
    people::{Alias, Identity, Person},
    roster::Roster,
    table::{Row, Table},
};
use crate::{
    game::{Status, is_default},
    protocol::{CoopRecord, PlayerResult, Standing, Standings, Summary},
};

/// Of those who have points and no longer a seat, the standings show this many.
const ABSENT_ROWS: usize = 50;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Totals {
    coop: CoopRecord,
    #[serde(skip_serializing_if = "is_default")]
    podium: bool,
    /// Left by a migration, which cannot count a game that had ended.
    #[serde(skip_serializing_if = "is_default")]
    lacks_current_game: bool,
}

impl Row for Totals {
    const KIND: &str = "evening";

    fn id(&self) -> u64 {
        0
    }
}

/// Has no row until there is something to count.
#[derive(Default)]
pub(crate) struct Evening(pub(super) Table<Totals>);

impl Evening {
    fn totals(&self) -> Totals {
        self.0.get(0).copied().unwrap_or_default()
    }

    fn set(&mut self, totals: Totals) {
        if totals != self.totals() {
            self.0.insert(totals);
        }
    }

    pub fn set_podium(&mut self, podium: bool) {
        self.set(Totals { podium, ..self.totals() });
    }

    pub(super) fn take_lacks_current_game(&mut self) -> bool {
        let totals = self.totals();
        self.set(Totals { lacks_current_game: false, ..totals });
        totals.lacks_current_game
    }

    pub(super) fn standings(&self, roster: &Roster) -> Standings {
        let row = |person: &Person| Standing {
            id: person.id,
            other_seats: Vec::new(),
            name: person.name.to_string(),
            points: person.points,
            wins: person.wins,
            rounds: person.rounds,
        };
        let (mut standings, mut places) = (Vec::<Standing>::new(), HashMap::new());
        for seat in roster.seats.iter() {
            let place =
                *places.entry(roster.people.key(seat.identity())).or_insert(standings.len());
            match standings.get_mut(place) {
                Some(first) => first.other_seats.push(seat.id),
                None => {
                    let score =
                        row(roster.people.get(seat.identity()).unwrap_or(&Person::default()));
                    standings.push(Standing { id: seat.id, name: seat.name.to_string(), ..score });
                }
            }
        }
        let is_absent = |person: &&Person| {
            person.points > 0
                && person.removal.is_none()
                && !places.contains_key(&Alias::Member(person.id))
        };
        let mut absent: Vec<_> = roster.people.iter().filter(is_absent).collect();
        absent.sort_by_key(|person| Reverse((person.points, person.wins)));
        standings.extend(absent.into_iter().take(ABSENT_ROWS).map(row));
        standings.sort_by_key(|row| Reverse((row.points, row.wins)));
        Standings { standings, coop: self.totals().coop, podium: self.totals().podium }
    }

    /// A person with several seats in a contest has the place of the best.
    pub(super) fn count(&mut self, summary: &Summary, is_contest: bool, roster: &mut Roster) {
        if !is_contest {
            // Coop has no `start`, which is what takes the podium down before a contest.
            let mut totals = Totals { podium: false, ..self.totals() };
            *(if summary.status == Status::Won {
                &mut totals.coop.won
            } else {
                &mut totals.coop.lost
            }) += 1;
            return self.set(totals);
        }
        let identified = |player: &PlayerResult| {
            let gone = Identity { id: player.id, profile: None };
            roster.seats.get_any(player.id).map_or(gone, |seat| seat.identity())
        };
        let mut by_place: Vec<_> =
            summary.players.iter().map(|player| (identified(player), player)).collect();
        by_place.sort_by_key(|(_, player)| player.place);
        let mut seen = HashSet::new();
        by_place.retain(|&(who, _)| seen.insert(roster.people.key(who)));
        for &(who, player) in by_place
            .iter()
            .filter(|(who, _)| roster.seats.get_any(who.id).is_some())
            .collect::<Vec<_>>()
        {
            let beaten = by_place.iter().filter(|(_, rival)| rival.place > player.place).count();
            roster.people.update(who, |person| {
                person.points += beaten as u32;
                person.wins += u32::from(summary.winners.contains(&player.id));
                person.rounds += 1;
                person.name = player.name.as_str().into();
            });
        }
    }

    pub(super) fn reset(&mut self, roster: &mut Roster) {
        self.set(Totals::default());
        let scored: Vec<_> = roster
            .people
            .iter()
            .filter(|person| person.rounds > 0)
            .map(|person| person.id)
            .collect();
        for id in scored {
            roster
                .people
                .update_by_id(id, |person| (person.points, person.wins, person.rounds) = (0, 0, 0));
        }
    }
}
