//! The review on top of a replay: verdicts, odds and proofs.

use cosweep::{
    board::Pos,
    game::PlayerId,
    protocol::{Replay, Review, ReviewedMove, StepOdds, Verdict},
    review::{self, ReviewError},
};
use ratatui::text::Line;

use crate::{
    describe::{self, review as words},
    tui::theme::Theme,
};

/// How many steps are done, whose board is shown, and the cell under the cursor.
type Viewpoint = (usize, Option<PlayerId>, Pos);

pub struct Reviewer {
    pub review: Review,
    odds: Option<(Viewpoint, Option<StepOdds>)>,
}

impl Reviewer {
    pub fn of(replay: &Replay) -> Result<Self, ReviewError> {
        Ok(Self { review: review::review(replay)?, odds: None })
    }

    /// The guesses and blunders, in order.
    pub fn marked(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> + Clone {
        self.review.moves.iter().filter(|the_move| the_move.verdict != Verdict::Proved)
    }

    pub fn look_from(&mut self, replay: &Replay, viewpoint @ (steps, racer, cell): Viewpoint) {
        if self.odds.as_ref().is_none_or(|(known, _)| *known != viewpoint) {
            self.odds = Some((viewpoint, review::odds(replay, steps, racer, Some(cell)).ok()));
        }
    }

    pub fn odds(&self) -> Option<&StepOdds> {
        self.odds.as_ref()?.1.as_ref()
    }

    /// The move that comes next, if it is on the board that is shown.
    pub fn next_move(&self) -> Option<&ReviewedMove> {
        let ((steps, racer, _), _) = *self.odds.as_ref()?;
        let next = self.review.moves.iter().find(|the_move| the_move.step == steps);
        next.filter(|the_move| racer.is_none_or(|racer| racer == the_move.by))
    }

    /// The verdict on the move that comes next, or at the end the figures; then the cursor's odds.
    pub fn lines(&self, replay: &Replay, theme: Theme) -> Vec<Line<'static>> {
        let Some(((steps, racer, cell), _)) = self.odds else { return Vec::new() };
        if steps == replay.steps.len() {
            let is_shown = |id| racer.is_none_or(|racer| racer == id);
            let players = self.review.players.iter().filter(|player| is_shown(player.id));
            let player = players.max_by_key(|player| player.clicks).map(|player| {
                let tally = words::tally(self.review.moves.iter().filter(|it| it.by == player.id));
                Line::styled(
                    format!("{}: {tally}; {}.", player.name, words::pace(player)),
                    theme.muted(),
                )
            });
            return [words::headline(replay, &self.review).into()]
                .into_iter()
                .chain(player)
                .collect();
        }
        let next = self.next_move().map(|it| {
            let style = if it.verdict == Verdict::Proved { theme.muted() } else { theme.bad() };
            Line::styled(
                format!("Next, {}: {}", words::name(&self.review, it.by), words::verdict(it)),
                style,
            )
        });
        next.into_iter()
            .chain(self.odds().and_then(|odds| explain(odds, cell)).map(Line::from))
            .collect()
    }
}

fn explain(odds: &StepOdds, cell: Pos) -> Option<String> {
    let risk = (*odds.risk.get(cell.row as usize)?.get(cell.col as usize)?)?;
    if odds.before_deal {
        return Some("Every cell is safe: the mines are drawn around the first reveal.".to_owned());
    }
    let Some(proof) = &odds.proof else {
        return Some(describe::sentence(&format!(
            "{}: {} risk",
            describe::place(cell),
            describe::chance(risk, odds.exact)
        )));
    };
    let grounds = match (proof.numbers.is_empty(), proof.needs_total) {
        (true, _) => "the count of mines",
        (false, true) => "the lit numbers and the count of mines",
        (false, false) => "the lit numbers",
    };
    let what = if risk == 0.0 { "safe" } else { "a mine" };
    Some(describe::sentence(&format!("{} is {what}, by {grounds}", describe::place(cell))))
}
