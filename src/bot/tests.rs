//! How bots race, in simulation.

use std::{collections::HashSet, time::Duration};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{
    SimulatedRace, SimulatedRacer,
    racer::{Habits, Racer},
    skill::{RaceSkill, Skill},
    strategy::Sight,
};
use crate::{
    board::Pos,
    game::{Rules, Settings},
    protocol::BotLevel,
};

fn rules(settings: Value) -> Rules {
    serde_json::from_value::<Settings>(settings).unwrap().resolve().unwrap()
}

/// Twelve bots' races on one intermediate board, quickest first.
fn races(level: BotLevel) -> Vec<SimulatedRace> {
    let rules =
        rules(json!({"mode": "race", "preset": "intermediate", "no_guess": true, "seed": 1}));
    let (layout, first) = (rules.deal(0, None).unwrap(), rules.size.centre());
    let race = |seed| {
        SimulatedRacer { level, seed, is_average: false }.race((&rules).into(), &layout, first)
    };
    let mut races: Vec<_> = (0..12).map(race).collect();
    races.sort_by_key(|race| race.time);
    races
}

/// The first click of each of twenty bots who see `rows`, and the time that they take in all.
fn first_clicks(
    skill: RaceSkill,
    rows: &[&str],
    mines: u64,
    may_err: bool,
) -> (Vec<Pos>, Duration) {
    let rules =
        rules(json!({"mode": "race", "rows": rows.len(), "cols": rows[0].len(), "mines": mines}));
    let (view, latest) = (rules.size.rect(), Pos::default());
    let rows = rows.iter().map(|&row| row.to_owned()).collect();
    let sight = Sight { settings: (&rules).into(), view, rows, latest };
    let click = |seed| {
        let mut racer = Racer::new(skill, Habits::AVERAGE, ChaCha8Rng::seed_from_u64(seed));
        racer.next_click(&sight, latest, may_err).unwrap().unwrap()
    };
    let (clicks, times): (Vec<_>, Vec<_>) = (0..20).map(click).unzip();
    (clicks.iter().map(|click| click.pos).collect(), times.iter().sum())
}

#[test]
fn each_level_is_slower_than_the_next_and_only_the_easier_ones_hit_mines() {
    let [easy, normal, hard] = [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard].map(races);
    assert!(easy[0].time > normal[11].time && normal[0].time > hard[11].time);
    assert!(easy[6].time > Duration::from_secs(240), "{:?}", easy[6].time);
    let erring = |races: &[SimulatedRace]| races.iter().filter(|race| race.mines_hit > 0).count();
    assert!(erring(&easy) > erring(&normal) && erring(&easy) < 12 && erring(&hard) == 0);
}

#[test]
fn bots_of_one_level_have_their_own_paces_and_paths() {
    let races = races(BotLevel::Hard);
    assert!(races[11].time > races[0].time.mul_f32(1.15));
    let beginnings: HashSet<_> = races.iter().map(|race| &race.path[..20]).collect();
    assert_eq!(beginnings.len(), races.len());
}

#[test]
fn a_bot_takes_longer_over_two_numbers_than_one_and_longest_over_a_guess() {
    let time = |rows| first_clicks(Skill::STANDALONE.in_races, rows, 2, true).1;
    let [one, two, guess] = [&["X1EE"][..], &["EEEE", "11EE"], &["E1EEE"]].map(time);
    assert!(two > 2 * one && guess > 2 * two, "{one:?}, {two:?} and {guess:?}");
}

#[test]
fn a_careless_bot_does_not_err_on_its_last_life() {
    let careless = RaceSkill { misreads_two: 1.0, ..Skill::of(BotLevel::Easy).in_races };
    let is_sure = |may_err| {
        first_clicks(careless, &["EEEE", "11EE"], 2, may_err).0.iter().all(|pos| pos.col == 2)
    };
    assert_eq!([true, false].map(is_sure), [false, true]);
}
