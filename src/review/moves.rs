//! Plays each board of a replay through, and gives each move its verdict.

use std::collections::BTreeMap;

use super::{
    ReviewError,
    error::require,
    figures::{Pace, estimated_s},
    minefield::Minefield,
    pair,
    playback::{Click, Playback},
    rounded, steps_on,
};
use crate::{
    board::Pos,
    game::{Mode, PlayerId, Status, limits::MAX_RACERS},
    protocol::{Replay, Review, ReviewedChord, ReviewedMove, StepKind, Verdict},
    solver::{Gamble, GameBudget},
};

/// Judges every reveal and chord of `replay`, and measures each player's pace.
pub fn review(replay: &Replay) -> Result<Review, ReviewError> {
    let field = Minefield::of(replay, None)?;
    let paces = replay.players.iter().map(|player| (player.id, Pace::new(player, replay)));
    let mut reviewer = Reviewer {
        replay,
        budget: GameBudget::default(),
        paces: paces.collect(),
        moves: Vec::new(),
        // The one cell that is known to open every racer's board.
        opening: replay.settings.options.own_boards.then(|| field.size.centre()),
    };
    let mut took_part: Vec<PlayerId> = replay.summary.players.iter().map(|it| it.id).collect();
    took_part.extend(replay.steps.iter().filter_map(|step| step.by));
    took_part.sort_unstable();
    took_part.dedup();
    reviewer.paces.retain(|id, _| took_part.binary_search(id).is_ok());

    let mut solved_three_bv = 0;
    if replay.settings.mode == Mode::Race {
        require!(took_part.len() <= MAX_RACERS, "a race has at most {MAX_RACERS} racers");
        for racer in took_part {
            let own = Minefield::of(replay, Some(racer))?;
            solved_three_bv = solved_three_bv.max(reviewer.play_through(&own)?);
        }
    } else {
        solved_three_bv = reviewer.play_through(&field)?;
    }

    let Reviewer { paces, mut moves, opening, .. } = reviewer;
    moves.sort_by_key(|the_move| the_move.step);
    let (three_bv, summary) = (field.three_bv, &replay.summary);
    Ok(Review {
        three_bv,
        solved_three_bv,
        estimated_s: estimated_s(summary.seconds, solved_three_bv, three_bv)
            .filter(|_| summary.status == Status::Lost),
        opening: opening.map(pair),
        players: paces.into_values().map(|pace| pace.figures(three_bv)).collect(),
        moves,
    })
}

struct Reviewer<'a> {
    replay: &'a Replay,
    budget: GameBudget,
    paces: BTreeMap<PlayerId, Pace<'a>>,
    moves: Vec<ReviewedMove>,
    opening: Option<Pos>,
}

impl Reviewer<'_> {
    /// Reviews a racer's copy, or the board that all share. Returns how much 3BV is solved on it.
    fn play_through(&mut self, field: &Minefield) -> Result<u64, ReviewError> {
        let copy = field.racer;
        let mut playback = Playback::new(self.replay, field);
        let (mut is_solved, mut solved) = (vec![false; field.three_bv as usize], 0);

        for (index, step) in steps_on(self.replay, copy) {
            let mut targets = Vec::new();
            if let Some(by) = step.by {
                require!(self.paces.contains_key(&by), "step {index} is by {by}, who has no seat");
                if let Some(click) = playback.click(index, step)? {
                    let gamble = playback.weigh(&click, &mut self.budget)?;
                    let hit = click.targets.iter().any(|&target| field.is_mine(target));
                    let chord =
                        (step.kind == StepKind::Chord).then(|| chord(field, &playback, &click));
                    self.moves
                        .push(ReviewedMove { chord, ..judged(index, by, click.pos, gamble, hit) });
                    targets = click.targets;
                }
            }

            let learnt = playback.apply(index, step)?;
            let are_opened = targets.iter().all(|target| learnt.contains(target));
            require!(are_opened, "step {index} does not open the cells that it clicks");
            self.opening = self.opening.or_else(|| opening_among(field, &targets, &learnt));

            let reveals = learnt.iter().filter_map(|&pos| field.reveal_of(pos));
            let newly = reveals.filter(|&at| !std::mem::replace(&mut is_solved[at], true)).count();
            solved += newly as u64;
            if let Some(pace) = step.by.or(copy).and_then(|id| self.paces.get_mut(&id)) {
                // A wrong claim in versus opens its cell for nobody.
                let is_wrong_claim =
                    step.kind == StepKind::Flag && learnt.iter().any(|&pos| !field.is_mine(pos));
                let freezes = is_wrong_claim || targets.iter().any(|&pos| field.is_mine(pos));
                pace.solve(if is_wrong_claim { 0 } else { newly as u64 });
                if step.by.is_some() {
                    pace.click(step.at_ms, freezes);
                }
            }
        }
        Ok(solved)
    }
}

fn chord(field: &Minefield, playback: &Playback, click: &Click) -> ReviewedChord {
    let flags = || playback.shown.flags_beside(click.pos);
    ReviewedChord {
        cells: click.targets.iter().copied().map(pair).collect(),
        flags: flags().map(pair).collect(),
        wrong_flags: flags().filter(|&flag| !field.is_mine(flag)).map(pair).collect(),
    }
}

fn judged(step: usize, by: PlayerId, pos: Pos, gamble: Option<Gamble>, hit: bool) -> ReviewedMove {
    let verdict = match gamble {
        None => Verdict::Proved,
        Some(Gamble { risk: 1.0, .. }) => Verdict::Blunder,
        Some(Gamble { least_risk: 0.0, .. }) => Verdict::Needless,
        Some(_) => Verdict::Forced,
    };
    let risk = gamble.map_or(0.0, |gamble| rounded(gamble.risk));
    let riskiest = gamble.map(|gamble| gamble.riskiest).filter(|&(_, own)| rounded(own) == risk);
    ReviewedMove {
        step,
        by,
        row: pos.row,
        col: pos.col,
        chord: None,
        risk,
        least_risk: gamble.map_or(0.0, |gamble| rounded(gamble.least_risk)),
        verdict,
        hit,
        exact: gamble.is_none_or(|gamble| gamble.exact),
        riskiest: riskiest.map(|(pos, _)| pair(pos)),
        safest: gamble.map(|gamble| pair(gamble.safest)),
    }
}

/// The safe cell whose reveal opens what a step did: the one clicked, or else any of its blanks.
fn opening_among(field: &Minefield, targets: &[Pos], learnt: &[Pos]) -> Option<Pos> {
    let blanks = learnt.iter().filter(|&&pos| field.is_blank(pos));
    targets.iter().chain(blanks).chain(learnt).copied().find(|&pos| !field.is_mine(pos))
}
