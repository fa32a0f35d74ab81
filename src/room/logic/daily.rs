//! The room of a daily board: one profile's, with the same terms for everyone.

use crate::{
    game::{Day, PlayerId, Rules, SettingsError},
    protocol::{ErrorCode, Refusal, Request, Role},
    room::durable::{Roster, TokenHash},
};

/// In a private room, the token of its one seat, which the profile takes from any device.
pub(super) fn private_token(
    roster: &Roster,
    profile: Option<TokenHash>,
    role: Role,
) -> Result<Option<String>, Refusal> {
    match roster.private_to() {
        None => Ok(None),
        owner if owner != profile => {
            Err(Refusal::not_allowed("this is someone else's daily board; play your own"))
        }
        _ if role != Role::Player => Err(Refusal::not_allowed("a daily board has no spectators")),
        _ => Ok(Some(roster.signed_token(PlayerId(0)))),
    }
}

pub(super) fn check_terms(
    rules: &Rules,
    request: &Request,
    today: fn() -> Day,
) -> Result<(), Refusal> {
    match request {
        Request::NewGame { settings: Some(settings) } if settings.daily.is_some() => {
            Err(SettingsError("daily is for a new room of its own".into()).into())
        }
        _ if !rules.options.daily => Ok(()),
        Request::Start { date: Some(date) } if **date != today().to_string() => Err(Refusal::new(
            ErrorCode::StaleGame,
            format!("the day has turned: the board is now that of {}", today()),
        )),
        Request::Pause { .. } => Err(Refusal::not_allowed("the daily board has no pause")),
        Request::NewGame { settings: Some(_) }
        | Request::AddBot { .. }
        | Request::SitOut
        | Request::Bench { .. }
        | Request::Kick { .. }
        | Request::MakeHost { .. }
        | Request::SetPassword { .. } => Err(Refusal::not_allowed(
            "this room is for the daily board alone; make another for that",
        )),
        _ => Ok(()),
    }
}
