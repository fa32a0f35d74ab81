//! Each hidden cell's chance of a mine at one step of a replay, and the proof of a cell.

use super::{ReviewError, minefield::Minefield, playback::Playback, rounded, steps_on};
use crate::{
    board::{Cell, Pos},
    game::{Mode, PlayerId},
    protocol::{Replay, Step, StepKind, StepOdds},
    solver::{GameBudget, Position},
};

/// The odds once `steps` of `replay` are done, with the proof of `cell` if it has one.
///
/// A race needs the `player` whose copy is meant. Other games ignore it.
pub fn odds(
    replay: &Replay,
    steps: usize,
    player: Option<PlayerId>,
    cell: Option<Pos>,
) -> Result<StepOdds, ReviewError> {
    let mode = replay.settings.mode;
    let copy = player.filter(|_| mode == Mode::Race);
    let field = Minefield::of(replay, copy)?;
    let size = field.size;
    let absent = |what: String| Err(ReviewError::NotInReplay(what));
    if steps > replay.steps.len() {
        return absent(format!("step must be 0 to {}, not {steps}", replay.steps.len()));
    }
    if mode == Mode::Race && !replay.players.iter().any(|seated| Some(seated.id) == player) {
        return absent("each racer has a board; give the id of one as player".into());
    }
    if let Some(Err(error)) =
        cell.map(|pos| size.locate("the cell", pos.row.into(), pos.col.into()))
    {
        return absent(error.to_string());
    }

    let playback = play_up_to(replay, &field, copy, steps, None)?;
    let before_deal = is_before_deal(replay, &playback, copy, steps);
    let Playback { shown, knowledge, .. } = playback;
    let mut odds = knowledge.odds()?;
    if !odds.is_exact() {
        // The review remembers what the counts for earlier moves proved, and so may know more.
        let budget = Some(GameBudget::default());
        odds = play_up_to(replay, &field, copy, steps, budget)?.knowledge.odds()?;
    }

    let risk = |pos| {
        let risk = odds.risk(pos).filter(|_| shown.known(pos) == Cell::Hidden)?;
        Some(if before_deal { 0.0 } else { rounded(risk) })
    };
    let prove = |pos| {
        let certainty = risk(pos).filter(|&risk| !before_deal && (risk == 0.0 || risk == 1.0))?;
        let position = Position::new(size, field.mines, size.rect(), |pos| shown.known(pos));
        Some(position.proof(pos, certainty == 1.0).into())
    };
    let row = |row| (0..size.cols).map(|col| risk(Pos::new(row, col))).collect();
    Ok(StepOdds {
        risk: (0..size.rows).map(row).collect(),
        exact: odds.is_exact(),
        before_deal,
        proof: cell.and_then(prove),
    })
}

/// With a `budget`, it weighs each move on the way as the review does, while that lasts.
fn play_up_to<'a>(
    replay: &'a Replay,
    field: &'a Minefield,
    copy: Option<PlayerId>,
    steps: usize,
    mut budget: Option<GameBudget>,
) -> Result<Playback<'a>, ReviewError> {
    let mut playback = Playback::new(replay, field);
    for (index, step) in steps_on(replay, copy).take_while(|&(index, _)| index < steps) {
        if let Some(left) = &mut budget
            && let Some(click) = playback.click(index, step)?
            && playback.weigh(&click, left).is_err()
        {
            budget = None;
        }
        playback.apply(index, step)?;
    }
    Ok(playback)
}

/// Whether the first cells are still to be opened, by a reveal that the deal spared.
fn is_before_deal(
    replay: &Replay,
    playback: &Playback,
    copy: Option<PlayerId>,
    steps: usize,
) -> bool {
    let opens = |step: &Step| {
        matches!(step.kind, StepKind::Reveal | StepKind::Start) && !step.cells_of(copy).is_empty()
    };
    let first = steps_on(replay, copy).find(|&(index, step)| index >= steps && opens(step));
    let click = first.and_then(|(index, step)| playback.click(index, step).ok()?);
    click.is_some_and(|click| click.is_spared)
}
