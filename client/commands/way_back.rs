//! Back into one's seat: after a removal, and at a host's new address.

use std::time::Duration;

use anyhow::Result;
use cosweep::{
    protocol::{ErrorCode, Join, RoomName},
    remote::{Endpoint, Error},
};

use crate::{describe, frontend::Frontend, tui::Page};

/// How often a room is asked whether a removal still holds.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

/// Where `error` is the removal of the holder of `token`, a person on the screen may wait for it
/// to be undone. Says whether they then want in again. Any other error is passed on.
pub async fn after_removal(
    frontend: &mut Frontend<'_>,
    (server, room): (&Endpoint, &RoomName),
    token: Option<&str>,
    error: anyhow::Error,
) -> Result<bool> {
    let is_removed = async || server.access(room, token).await.ok().map(|access| access.removed);
    let is_kicked = error.downcast_ref().and_then(Error::code) == Some(ErrorCode::Kicked);
    let Frontend::Screen(screen) = frontend else { return Err(error) };
    if !is_kicked || is_removed().await != Some(true) {
        return Err(error);
    }
    let cause = describe::sentence(&error.to_string());
    let text = format!("{cause} If they undo that, you can go back in from here.");
    let undone = async {
        while is_removed().await != Some(false) {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    };
    tokio::select! {
        _ = screen.ask(Page::saying("Removed", &text).closed_only_on_purpose()) => return Ok(false),
        () = undone => {}
    }
    let news = "You may join again, with your seat and your points.";
    frontend.confirm("Welcome back", news, "Join again").await
}

/// Offers the seats that the host has reopened, that of `join`'s name first. `None` where the user
/// backs out, and otherwise whether they took one.
pub async fn pick_open_seat(
    frontend: &mut Frontend<'_>,
    (server, room): (&Endpoint, &RoomName),
    join: &mut Join,
) -> Result<Option<bool>> {
    let Some(access) = frontend.wait_for("Connecting…", server.access(room, None)).await else {
        return Ok(None);
    };
    // The join that follows has the better words for a failure.
    let mut names = access.map(|access| access.open_seats).unwrap_or_default();
    if names.is_empty() {
        return Ok(Some(false));
    }
    names.sort_by_key(|name| *name != join.name);
    let seats = names.iter().map(|name| (name.clone(), "with its points".to_owned()));
    let newcomer = ("None".to_owned(), "I am new here".to_owned());
    let offers: Vec<_> = seats.chain([newcomer]).collect();
    let chosen = frontend.choose("The evening goes on. Which seat is yours?", &offers).await?;
    let Some(seat) = chosen.map(|index| names.get(index)) else { return Ok(None) };
    // A newcomer under an open seat's name would be given that seat.
    let numbered = (2..).map(|number| format!("{:.28}{number}", join.name));
    let unused = [join.name.clone()].into_iter().chain(numbered).find(|it| !names.contains(it));
    join.name = seat.cloned().or(unused).unwrap_or_default();
    Ok(Some(seat.is_some()))
}
