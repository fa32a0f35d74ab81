//! One profile out of those that `play` and `host` keep apart.

use cosweep::protocol::{PastGame, Profile, Record};

/// All their games and records together, under the latest name.
pub fn merge_profiles(mut profiles: Vec<Profile>) -> Option<Profile> {
    profiles.sort_by_key(|profile| profile.games.first().map(|game| game.ended.clone()));
    profiles.into_iter().reduce(|earlier, mut later| {
        for (record, other) in later.records.iter_mut().zip(&earlier.records) {
            if last_played(other, &earlier.games) > last_played(record, &later.games) {
                record.streak = other.streak;
            }
            add(record, other);
        }
        later.games.extend(earlier.games);
        later.games.sort_by(|one, other| other.ended.cmp(&one.ended));
        // It would lead on in only one of them.
        later.next = None;
        later
    })
}

/// Orders two records of one board by their latest game. One that was never played is last.
fn last_played(record: &Record, games: &[PastGame]) -> (bool, Option<String>) {
    let counts = |game: &&PastGame| {
        (game.ranked && game.daily.is_none())
            && (game.preset, game.no_guess) == (Some(record.preset), record.no_guess)
    };
    (record.played > 0, games.iter().find(counts).map(|game| game.ended.clone()))
}

fn add(record: &mut Record, other: &Record) {
    let (ours, theirs) = (totals(record), totals(other));
    let [seconds, three_bv, clicks] = [0, 1, 2].map(|index| ours[index] + theirs[index]);
    let ratio = |above: f64, below: f64| (below > 0.0).then(|| above / below);
    let either = |one: Option<f64>, other: Option<f64>| one.into_iter().chain(other);
    record.played += other.played;
    record.won += other.won;
    record.best_streak = record.best_streak.max(other.best_streak);
    record.best_s = either(record.best_s, other.best_s).reduce(f64::min);
    record.best_three_bv_per_s =
        either(record.best_three_bv_per_s, other.best_three_bv_per_s).reduce(f64::max);
    record.average_s = ratio(seconds, record.won as f64);
    record.three_bv_per_s = ratio(three_bv, seconds);
    record.efficiency = ratio(three_bv, clicks);
    record.replay = record.replay.take().or_else(|| other.replay.clone());
}

/// The seconds, 3BV and clicks of all its wins.
fn totals(record: &Record) -> [f64; 3] {
    let seconds = record.average_s.unwrap_or(0.0) * record.won as f64;
    let three_bv = record.three_bv_per_s.unwrap_or(0.0) * seconds;
    let clicks = record.efficiency.filter(|&share| share > 0.0).map(|share| three_bv / share);
    [seconds, three_bv, clicks.unwrap_or(0.0)]
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn profile(won: u64, average_s: f64, rate: f64, efficiency: f64) -> Profile {
        let record = json!({
            "preset": "expert", "no_guess": false, "played": 4, "won": won, "best_s": average_s,
            "average_s": average_s, "three_bv_per_s": rate, "efficiency": efficiency,
            "streak": 0, "best_streak": won,
        });
        serde_json::from_value(json!({"name": "ada", "records": [record], "games": []})).unwrap()
    }

    #[test]
    fn figures_are_those_of_all_the_wins_together() {
        // 100 s, 200 3BV and 400 clicks; then 600 s, 150 3BV and 100 clicks.
        let both = vec![profile(1, 100.0, 2.0, 0.5), profile(3, 200.0, 0.25, 1.5)];
        let record = merge_profiles(both).unwrap().records.remove(0);
        assert_eq!((record.played, record.won, record.best_streak), (8, 4, 3));
        let figures = [record.best_s, record.average_s, record.three_bv_per_s, record.efficiency];
        assert_eq!(figures, [100.0, 175.0, 0.5, 0.7].map(Some));
    }
}
