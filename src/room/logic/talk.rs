//! Chat and pointing, and who may hear them.

use super::{
    members::{Known, Members},
    output::Context,
};
use crate::{
    game::{PlayerId, Sight},
    protocol::{Chat, Point, Refusal, ServerMessage, clean_chat},
    room::{
        cells::on_board,
        durable::{DurableState, Line},
    },
};

pub(super) fn say(
    state: &mut DurableState,
    members: &mut Members,
    by: PlayerId,
    text: &str,
    context: &mut Context,
) -> Result<(), Refusal> {
    let (Known { who, name, address }, text) = (speaker(state, members, by)?, clean_chat(text)?);
    let aside = state.game().is_contest_on() && !state.game().can_still_play(by);
    let chat = Chat { line: state.chat.next_line(), by, name, text, aside };
    state.chat.push(Line { chat: chat.clone(), address, profile: who.profile });
    let allows = if aside { |sight: Sight| !sight.is_competing } else { |_| true };
    members.announce_where(state.game(), ServerMessage::Chat(chat), allows, context);
    Ok(())
}

pub(super) fn point(
    state: &DurableState,
    members: &mut Members,
    by: PlayerId,
    (row, col): (i64, i64),
    context: &mut Context,
) -> Result<(), Refusal> {
    speaker(state, members, by)?;
    let (game, pos) = (state.game(), on_board(state.game(), row, col)?);
    if game.is_contest_on() && (game.common_side().is_none() || !game.can_still_play(by)) {
        return Err(Refusal::not_allowed(
            "pointing would give an answer away; wait for the game's end",
        ));
    }
    members.announce(ServerMessage::Point(Point { by, row: pos.row, col: pos.col }), None, context);
    Ok(())
}

fn speaker(state: &DurableState, members: &Members, id: PlayerId) -> Result<Known, Refusal> {
    let known = members.find(state, id)?;
    match state.roster.people.get(known.who) {
        Some(person) if person.is_muted_by_admin => {
            Err(Refusal::not_allowed("the server's admin has muted you"))
        }
        Some(person) if person.is_muted() => Err(Refusal::not_allowed("the host has muted you")),
        _ => Ok(known),
    }
}
