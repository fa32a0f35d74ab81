//! A hint: the best cell to reveal, worked out from the open cells alone.

use super::{
    members::Members,
    notices,
    output::{Context, Member},
};
use crate::{
    game::Illegal,
    protocol::{Hint, Refusal, ServerMessage},
    room::durable::{DurableState, Event, Spoiler},
    solver,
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
    let solver::Advice { pos, risk, exact, proof, because } =
        advice.flatten().ok_or(Illegal::GameOver)?;
    state.log.record(Event::Hint(by));
    let hint =
        Hint { id, row: pos.row, col: pos.col, risk, exact, proof: proof.map(Into::into), because };
    context.out.tell(member.connection, &ServerMessage::Hint(hint));
    members.announce(ServerMessage::Hinted { by }, Some(by), context);
    notices::unrank(state, members, Spoiler::Hint, context);
    Ok(())
}
