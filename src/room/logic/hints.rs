//! The best cell to reveal, and why a mine went off, both from the open cells alone.

use super::{
    members::Members,
    notices,
    output::{Context, Member},
};
use crate::{
    board::Cell,
    game::{Game, Illegal},
    protocol::{Hint, Refusal, ServerMessage},
    room::{
        cells::on_board,
        durable::{DurableState, Event, Spoiler},
    },
    solver::{self, Advice},
};

pub(super) fn hint(
    state: &mut DurableState,
    members: &mut Members,
    member: Member,
    id: Option<i64>,
    context: &mut Context,
) -> Result<(), Refusal> {
    let (game, by) = (state.game(), member.id);
    let asker = members
        .players
        .get(by)
        .zip(game.common_side())
        .filter(|_| game.rules.mode.features().allows_hints);
    let (player, side) = asker
        .ok_or_else(|| Refusal::not_allowed(format!("a {} game has no hints", game.rules.mode)))?;
    if game.state.clock.pause.is_some() {
        return Err(Illegal::Paused.into());
    } else if game.is_held() {
        return Err(Illegal::NotStarted.into());
    }
    let view = player.view();
    let near = player.cursor().filter(|&pos| view.contains(pos)).unwrap_or(view.centre());
    let is_safe_start = !game.is_dealt() && game.rules.layout.is_none();
    let advice = (!game.status().has_ended())
        .then(|| solver::hint(&side.board, game.rules.mines, view, near, is_safe_start));
    let hint = answer(id, advice.flatten().ok_or(Illegal::GameOver)?);
    state.log.record(Event::Hint(by));
    context.out.tell(member.connection, &ServerMessage::Hint(hint));
    members.announce(ServerMessage::Hinted { by }, Some(by), context);
    notices::unrank(state, members, Spoiler::Hint, context);
    Ok(())
}

/// It counts as no hint. A ranked game has one life, so there it comes after the end.
pub(super) fn why(game: &Game, id: Option<i64>, row: i64, col: i64) -> Result<Hint, Refusal> {
    let (pos, mode) = (on_board(game, row, col)?, game.rules.mode);
    let side = game.common_side().filter(|_| mode.features().allows_hints).ok_or_else(|| {
        Refusal::not_allowed(format!("in a {mode} game, the review at its end explains the mines"))
    })?;
    if side.board.cell(pos) != Cell::Exploded {
        return Err(Refusal::not_allowed("no mine has gone off there"));
    } else if game.state.clock.pause.is_some() {
        return Err(Illegal::Paused.into());
    }
    let hit = game.hits.at(pos).ok_or_else(|| {
        Refusal::not_allowed("only each player's latest mine is explained; the review has them all")
    })?;
    Ok(answer(id, solver::why(&hit.position(&game.rules), &hit.targets, pos, hit.is_chord)))
}

fn answer(id: Option<i64>, Advice { pos, risk, exact, proof, because }: Advice) -> Hint {
    Hint { id, row: pos.row, col: pos.col, risk, exact, proof: proof.map(Into::into), because }
}
