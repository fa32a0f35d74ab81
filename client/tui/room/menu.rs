//! The room's menu, with all that a newcomer can do without.

use cosweep::{
    game::Status,
    protocol::{GameList, Request, SitOut},
};

use super::{
    outbox::{Action, LastGameView},
    overlays::{Answer, Group, Overlay, confirmation},
};
use crate::{
    describe,
    tui::{
        dialog::{Choice, Picker, Prompt},
        scene::Scene,
    },
};

/// `is_open` says whether others can come. No key is a vowel, so that a word that begins with the
/// menu's `m` chooses nothing.
pub fn menu(scene: Scene, is_open: bool) -> Overlay {
    let (state, me, is_host) = (scene.state(), scene.me(), scene.is_host());
    let (is_playing, is_solo) = (state.status == Status::Playing, scene.is_solo());
    let is_daily = state.settings.options.daily;
    let has_standings = !is_daily && (!is_solo || !describe::places(state).is_empty());
    let may_pause = is_host && !is_daily;
    let send = |request, label| Choice::new(Answer::Send(request), label);
    let seat = match me.map(|me| me.sit_out) {
        Some(Some(SitOut::Benched)) => None,
        Some(None) => (!is_solo)
            .then(|| send(Request::SitOut, "Sit out").detail("keeps your seat and points")),
        _ => Some(send(Request::TakeSeat, "Take a seat")),
    };
    let choices = [
        has_standings.then(|| Choice::new(Answer::ShowStandings, "Standings").key('t')),
        Some(
            Choice::new(Answer::Do(Action::FetchGames { before: None }), "Past games")
                .key('g')
                .detail("each with its replay"),
        ),
        me.filter(|me| is_open && !is_solo && !is_playing && !me.sitting_out).map(|me| {
            let label = if me.ready { "I am not ready" } else { "I am ready" };
            send(Request::Ready { on: !me.ready }, label).key('r')
        }),
        seat.map(|seat| seat.key('s')),
        (may_pause && (is_playing || scene.is_counting_down() || state.paused)).then(|| {
            let label = if state.paused { "Go on" } else { "Pause" };
            let cost = if state.ranked { "this game then sets no record" } else { "" };
            send(Request::Pause { on: !state.paused }, label).key('p').detail(cost)
        }),
        (is_host && has_standings && !is_playing).then(|| {
            send(Request::EndEvening, "End the evening")
                .key('d')
                .detail("shows everyone the podium")
        }),
        (is_host && is_open)
            .then(|| Choice::new(Answer::ListPeople(Group::Removed), "Undo a removal").key('x')),
        (scene.is_owner() && has_standings).then(|| {
            let question = "Set everyone's points back to nothing?";
            let reset = confirmation("Reset", question, Answer::Send(Request::ResetStandings));
            Choice::new(Answer::Open(reset), "Reset the standings").key('z')
        }),
        (scene.is_owner() && is_open).then(|| {
            let lock = if state.locked { "the room has one" } else { "the room has none" };
            Choice::new(Answer::AskPassword, "Change the password").key('w').detail(lock)
        }),
    ];
    Overlay::Picker(Picker::new("Menu", choices.into_iter().flatten()))
}

pub fn password() -> Overlay {
    let question = "The password for newcomers. Those who have a seat need none.";
    let answer = |text: &str| {
        let password = (!text.is_empty()).then(|| text.to_owned());
        let (opens, set) = (password.is_none(), Answer::Send(Request::SetPassword { password }));
        let question = "With no password, anyone who has the link can join. Go on?";
        Ok(if opens { Answer::Open(confirmation("Password", question, set)) } else { set })
    };
    Overlay::Prompt(Prompt::new("Password", question, answer))
}

pub fn past_games(list: &GameList) -> Overlay {
    let games = list.games.iter().map(|summary| {
        let fetch = Action::FetchReplay { game: summary.game, view: LastGameView::Replay };
        Choice::new(Answer::Do(fetch), summary.game.to_string())
            .detail(describe::past_game(summary))
    });
    let older = list.next.map(|before| {
        Choice::new(Answer::Do(Action::FetchGames { before: Some(before) }), "Older").key('o')
    });
    Overlay::Picker(Picker::new("Past games and their replays", games.chain(older)))
}
