//! The list of who is in the room, and what can be done about each.

use clap::ValueEnum;
use cosweep::{
    board::Pos,
    game::PlayerId,
    protocol::{BotLevel, Request, SitOut, SpectatorList},
};

use super::overlays::{Answer, Group, Overlay, confirmation};
use crate::{
    describe,
    feed::Item,
    tui::{
        dialog::{Choice, Picker},
        scene::Scene,
    },
};

/// Every seat. The host also gets those who chatted without one, the spectators, and bots.
pub fn list(scene: Scene, feed: &[Item], own_place: Pos) -> Overlay {
    let state = scene.state();
    let mut seats: Vec<_> = state.players.iter().collect();
    seats.sort_by_key(|player| Some(player.id) == scene.you);
    let seats = seats.into_iter().map(|player| {
        let is_me = Some(player.id) == scene.you;
        let mut notes = describe::player(player, is_me);
        notes.extend(scene.cursor_of(player.id).map(describe::place));
        let answer = match is_me {
            true => Answer::GoTo(own_place),
            false => Answer::Open(person(player.id, &player.name, player.muted, scene)),
        };
        Choice::new(answer, &player.name).detail(notes.join(", "))
    });
    let mut choices: Vec<_> = seats.collect();
    if scene.is_host() && !state.settings.options.daily {
        let mut listed: Vec<_> = state.players.iter().map(|player| player.id).collect();
        for item in feed {
            if let Item::Chat(chat) = item
                && !listed.contains(&chat.by)
                && chat.by != PlayerId(0)
            {
                listed.push(chat.by);
                choices.push(seatless(chat.by, &chat.name, false, scene).detail("has no seat"));
            }
        }
        let spectators = Choice::new(Answer::ListPeople(Group::Spectators), "Spectators").key('s');
        let watching = format!("{} watching", describe::number(state.spectators));
        choices.extend((state.spectators > 0).then(|| spectators.detail(watching)));
        choices.push(Choice::new(Answer::Open(bot_levels()), "Add a bot").key('b'));
    }
    Overlay::Picker(Picker::new("Players", choices))
}

pub fn group(group: Group, list: &SpectatorList, scene: Scene) -> Overlay {
    let back = Choice::new(Answer::Nothing, "Back");
    Overlay::Picker(match group {
        Group::Spectators => {
            let choices = list.spectators.iter().map(|spectator| {
                let note = if spectator.muted { "muted" } else { "" };
                seatless(spectator.id, &spectator.name, spectator.muted, scene).detail(note)
            });
            Picker::new("Spectators, newest first", choices.chain([back]))
        }
        Group::Removed => {
            let choices = list.removed.iter().map(|person| {
                Choice::new(Answer::Send(Request::Unkick { player: person.id }), &person.name)
            });
            let question = match list.removed.len() {
                0 => "Nobody is being kept out.",
                _ => "Who may join again?",
            };
            Picker::new("Undo a removal", choices.chain([back])).asking(question)
        }
    })
}

fn seatless(id: PlayerId, name: &str, is_muted: bool, scene: Scene) -> Choice<Answer> {
    Choice::new(Answer::Open(person(id, name, is_muted, scene)), name)
}

fn person(id: PlayerId, name: &str, is_muted: bool, scene: Scene) -> Picker<Answer> {
    let (seat, has_cursor) = (scene.mirror.player(id), scene.cursor_of(id).is_some());
    let is_bot = seat.is_some_and(|player| player.bot);
    let has_say = scene.is_host() && !seat.is_some_and(|seat| seat.owner);
    let send = |request, label, key| Choice::new(Answer::Send(request), label).key(key);
    let kick = send(Request::Kick { player: id }, "Kick them out", 'x');
    let choices = [
        has_cursor.then(|| Choice::new(Answer::GoToPlayer(id), "Go to their cursor").key('g')),
        has_cursor.then(|| Choice::new(Answer::Follow(id), "Follow them").key('f')),
        scene
            .mirror
            .has_copy_of(id)
            .then(|| Choice::new(Answer::Watch(id), "See their board").key('s')),
        Some(Choice::new(Answer::Nothing, "Back")),
        (has_say && !is_bot).then(|| {
            let label = if is_muted { "Let them chat" } else { "Mute them" };
            send(Request::Mute { player: id, on: !is_muted }, label, 'm')
        }),
        seat.filter(|_| has_say).map(|seat| {
            let is_benched = seat.sit_out == Some(SitOut::Benched);
            let label = if is_benched { "Let them play" } else { "Bench them" };
            send(Request::Bench { player: id, on: !is_benched }, label, 'b')
        }),
        seat.filter(|_| has_say && scene.is_owner() && !is_bot).map(|seat| {
            let absence = if seat.connected { "" } else { " is away. They" };
            let question = format!(
                "{name}{absence} will own the room, and only they can give it back. Go on?"
            );
            let hand_over = confirmation(
                "Hand over",
                &question,
                Answer::Send(Request::MakeHost { player: id }),
            );
            Choice::new(Answer::Open(hand_over), "Hand the room over").key('h')
        }),
        scene.may_kick(id).then(|| if is_bot { kick } else { kick.detail("for 10 minutes") }),
    ];
    Picker::new(name, choices.into_iter().flatten())
}

fn bot_levels() -> Picker<Answer> {
    let choices = BotLevel::value_variants().iter().zip('1'..).map(|(&level, key)| {
        let help = level.to_possible_value().and_then(|value| Some(value.get_help()?.to_string()));
        let choice = Choice::new(Answer::Send(Request::AddBot { level }), level.to_string());
        choice.key(key).detail(help.unwrap_or_default().to_lowercase())
    });
    Picker::new("Add a bot", choices)
}
