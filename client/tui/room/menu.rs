//! The room's menu, with all that a newcomer can do without.

use cosweep::{
    game::Status,
    protocol::{GameList, Request},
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

/// No key is a vowel, so that a word that begins with the menu's `m` chooses nothing.
pub fn menu(scene: Scene) -> Overlay {
    let (state, me) = (scene.state(), scene.me());
    let is_playing = state.status == Status::Playing;
    let send = |request, label| Choice::new(Answer::Send(request), label);
    let mut choices = vec![
        Choice::new(Answer::ShowStandings, "Standings").key('t'),
        Choice::new(Answer::Do(Action::FetchGames { before: None }), "Past games")
            .key('g')
            .detail("each with its replay"),
    ];
    if state.settings.options.daily {
        return Overlay::Picker(Picker::new("Menu", choices.into_iter().skip(1)));
    }
    choices.extend(me.filter(|me| !is_playing && !me.sitting_out).map(|me| {
        let label = if me.ready { "I am not ready" } else { "I am ready" };
        send(Request::Ready { on: !me.ready }, label).key('r')
    }));
    choices.push(match me {
        Some(me) if !me.sitting_out => {
            send(Request::SitOut, "Sit out").key('s').detail("keeps your seat and points")
        }
        _ => send(Request::TakeSeat, "Take a seat").key('s'),
    });
    if scene.is_host() {
        choices.extend((is_playing || scene.is_counting_down() || state.paused).then(|| {
            let label = if state.paused { "Go on" } else { "Pause" };
            send(Request::Pause { on: !state.paused }, label).key('p')
        }));
        let end = send(Request::EndEvening, "End the evening").key('d');
        choices.extend((!is_playing).then(|| end.detail("shows everyone the podium")));
        let ask = Answer::ListPeople(Group::Removed);
        choices.push(Choice::new(ask, "Undo a removal").key('x'));
    }
    if scene.is_owner() {
        let question = "Set everyone's points back to nothing?";
        let reset = confirmation("Reset", question, Answer::Send(Request::ResetStandings));
        choices.push(Choice::new(Answer::Open(reset), "Reset the standings").key('z'));
        let lock = if state.locked { "the room has one" } else { "the room has none" };
        choices.push(Choice::new(Answer::AskPassword, "Change the password").key('w').detail(lock));
    }
    Overlay::Picker(Picker::new("Menu", choices))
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
