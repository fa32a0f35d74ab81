//! Telling a person what was done to them, and by whom: at once, or when they return.

use std::mem;

use super::{
    members::Members,
    output::{Context, Member},
};
use crate::{
    protocol::{Notice, NoticeKind, ServerMessage},
    room::durable::{DurableState, Identity, Spoiler},
};

/// `by` is a host's name, and `None` for the admin or the rules.
pub(super) fn tell(
    state: &mut DurableState,
    members: &Members,
    who: Identity,
    what: NoticeKind,
    by: Option<&str>,
    context: &mut Context,
) {
    let present = members.of_person(&state.roster, who);
    if present.is_empty() {
        state.roster.people.update(who, |person| {
            person.untold.retain(|&(earlier, _)| topic(earlier) != topic(what));
            person.untold.push((what, by.map(Into::into)));
        });
    }
    let message = ServerMessage::Notice(notice(what, by));
    present.into_iter().for_each(|member| context.out.tell(member.connection, &message));
}

/// After a `welcome`: what they have missed, and the sanctions that still hold.
pub(super) fn tell_on_arrival(
    state: &mut DurableState,
    member: Member,
    who: Identity,
    context: &mut Context,
) {
    let Some(person) = state.roster.people.get(who) else { return };
    let muted =
        if person.is_muted_by_admin { Some(None) } else { person.muted_by.clone().map(Some) };
    let standing =
        [(NoticeKind::Muted, muted), (NoticeKind::Benched, person.benched_by.clone().map(Some))];
    let mut untold = Vec::new();
    if !person.untold.is_empty() {
        state.roster.people.update(who, |person| untold = mem::take(&mut person.untold));
    }
    let reminders =
        standing.into_iter().filter(|(what, _)| !untold.iter().any(|(new, _)| new == what));
    let reminders = reminders
        .filter_map(|(what, by)| Some(Notice { again: true, ..notice(what, by?.as_deref()) }));
    for notice in untold.iter().map(|(what, by)| notice(*what, by.as_deref())).chain(reminders) {
        context.out.tell(member.connection, &ServerMessage::Notice(notice));
    }
}

/// Takes a running game's rank, and tells its player why.
pub(super) fn unrank(
    state: &mut DurableState,
    members: &Members,
    why: Spoiler,
    context: &mut Context,
) {
    let Some(member) = state.log.ranked().and_then(|id| members.get(id)) else {
        return state.unrank_in_absence(why);
    };
    let cause = match why {
        Spoiler::Hint => "With a hint",
        Spoiler::Pause => "With a pause",
        Spoiler::Company => "With company",
        Spoiler::Absence | Spoiler::Restart => "After a break",
    };
    if state.unrank(why).is_some() {
        let message = format!("{cause}, this game sets no record, and your streak ends.");
        context.out.tell(
            member.connection,
            &ServerMessage::Notice(Notice { message, ..notice(NoticeKind::Unranked, None) }),
        );
    }
}

/// A notice outdates an earlier one of the same topic.
fn topic(what: NoticeKind) -> NoticeKind {
    match what {
        NoticeKind::Unmuted => NoticeKind::Muted,
        NoticeKind::Unbenched => NoticeKind::Benched,
        other => other,
    }
}

fn notice(what: NoticeKind, by: Option<&str>) -> Notice {
    let doer = match by {
        None => "The server's admin",
        Some("") => "The host",
        Some(name) => name,
    };
    let message = match what {
        NoticeKind::Muted => format!("{doer} has muted you, so you cannot chat or point."),
        NoticeKind::Unmuted => format!("{doer} has let you chat again."),
        NoticeKind::Benched => {
            format!("{doer} has benched you. You sit out until the host lets you back.")
        }
        NoticeKind::Unbenched => format!("{doer} has let you play again."),
        NoticeKind::MadeHost => format!("{doer} has handed the room to you. You are its host."),
        NoticeKind::LetBackIn => format!("{doer} has let you back in."),
        NoticeKind::Renamed => format!("{doer} has changed your name."),
        NoticeKind::MissedTurns => {
            "You missed two turns in a row, so you sit out until you take your seat again.".into()
        }
        NoticeKind::LeftOut => {
            "This game has no place for you. You are first in line for the next.".into()
        }
        NoticeKind::Unranked => {
            "After a break, this game sets no record, and your streak ends.".into()
        }
        NoticeKind::Unknown => String::new(),
    };
    Notice { what, by: by.filter(|name| !name.is_empty()).map(Into::into), message, again: false }
}
