//! A review in words.

use cosweep::{
    board::Pos,
    game::{Mode, PlayerId},
    protocol::{Replay, Review, ReviewedChord, ReviewedMove, ReviewedPlayer, Verdict},
};

use super::{chance, count, number, place, seconds, winning_time};

/// What a move was, and what came of it.
pub fn verdict(the_move: &ReviewedMove) -> String {
    let (risk, least) = (the_move.risk, the_move.least_risk);
    let [risk, least] = [risk, least].map(|risk| chance(risk, the_move.exact));
    let guess = if the_move.chord.is_some() { "guess by a chord" } else { "guess" };
    let luck = if the_move.hit { "It hit a mine." } else { "It was lucky." };
    let verdict = match the_move.verdict {
        Verdict::Forced if risk == least => {
            format!("A forced {guess}, and the best one, at {risk}. {luck}")
        }
        Verdict::Forced => {
            format!("A forced {guess} at {risk}, where the best had {least}. {luck}")
        }
        Verdict::Needless => format!("A needless {guess} at {risk}: another cell was safe. {luck}"),
        Verdict::Blunder if the_move.chord.is_some() => {
            "A blunder: a chord on flags that could not all be right.".to_owned()
        }
        Verdict::Blunder => "A blunder: it was certain to hit a mine.".to_owned(),
        _ if the_move.chord.is_some() => "The chord was safe.".to_owned(),
        _ => "It was safe.".to_owned(),
    };
    verdict + &the_move.chord.as_ref().and_then(wrong_flag).unwrap_or_default()
}

fn wrong_flag(chord: &ReviewedChord) -> Option<String> {
    let &(row, col) = chord.wrong_flags.first()?;
    Some(format!(" The flag at {} was wrong.", place(Pos::new(row, col))))
}

/// How many of the moves got each verdict.
pub fn tally<'a>(moves: impl Iterator<Item = &'a ReviewedMove> + Clone) -> String {
    let kinds = [Verdict::Proved, Verdict::Forced, Verdict::Needless, Verdict::Blunder];
    let counts = kinds.into_iter().filter_map(|verdict| {
        match moves.clone().filter(|the_move| the_move.verdict == verdict).count() as u64 {
            0 => None,
            moves if verdict == Verdict::Blunder => Some(count(moves, "blunder")),
            moves => Some(format!("{} {verdict}", number(moves))),
        }
    });
    Some(Vec::from_iter(counts).join(", ")).filter(|it| !it.is_empty()).unwrap_or("no moves".into())
}

/// How far the game got, and how long all of it would have taken.
pub fn headline(replay: &Replay, review: &Review) -> String {
    let (summary, three_bv) = (&replay.summary, number(review.three_bv));
    let outcome = match replay.settings.mode {
        Mode::Coop => summary.status.to_string(),
        _ => "over".to_owned(),
    };
    let solved = match review.solved_three_bv {
        solved if solved == review.three_bv => format!("3BV {three_bv}"),
        solved => format!("3BV {} of {three_bv}", number(solved)),
    };
    let estimate = review.estimated_s.map(estimate).unwrap_or_default();
    format!(
        "Game {}, {outcome} in {}: {solved}{estimate}.",
        replay.game,
        seconds(winning_time(summary))
    )
}

pub fn pace(player: &ReviewedPlayer) -> String {
    let efficiency = player.efficiency.map(|share| format!(", {:.0}% efficient", 100.0 * share));
    format!(
        "3BV {} in {}{}, {} in long pauses{}",
        number(player.solved_three_bv),
        count(player.clicks, "click"),
        efficiency.unwrap_or_default(),
        seconds(player.pauses_s),
        player.estimated_s.map(estimate).unwrap_or_default(),
    )
}

fn estimate(time: f64) -> String {
    format!(", on pace for {}", seconds(time))
}

pub fn name(review: &Review, id: PlayerId) -> &str {
    review.players.iter().find(|player| player.id == id).map_or("someone", |player| &player.name)
}
