//! The loop that joins a room's screen to the terminal and the session.

use std::{
    fs::File,
    io::Write,
    time::{Duration, Instant},
};

use anyhow::Result;
use cosweep::{
    board::Pos,
    protocol::{GameList, Replay, Request, RoomName},
    remote::{Endpoint, Session},
};
use tokio::task::JoinSet;

use super::{Action, LastGameView, RoomOptions, RoomScreen, overlays::Overlay};
use crate::{
    describe::{self, daily::DailyTerms},
    tui::{Screen, scene::Scene, screen::wake_at},
};

/// However fast the mouse or the room, a frame is drawn no more often than this.
const FRAME_TIME: Duration = Duration::from_millis(16);

/// What has come by HTTP. Of what the user has asked for, only the latest is awaited.
enum Fetched {
    Replay(Box<Replay>, LastGameView),
    Games(GameList),
    News(u64, Vec<String>),
    Terms(DailyTerms),
}

/// How the user left a room.
#[derive(Clone, Copy)]
pub struct Exit {
    pub cursor: Pos,
    pub wants_next_race: bool,
}

/// Shows the room until the user leaves, or the session ends for good.
pub async fn run(screen: &mut Screen, session: &mut Session, options: RoomOptions) -> Result<Exit> {
    let options = RoomOptions { returns: screen.has_menu, ..options };
    let mut room = RoomScreen::new(options, screen.theme(), screen.charset(), scene(session));
    let mut fetches: JoinSet<_> = JoinSet::new();
    let exit = |room: &RoomScreen, wants_next_race| {
        Ok(Exit { cursor: room.board.cursor(), wants_next_race })
    };
    let mut next_frame = Instant::now();
    loop {
        room.let_time_pass(Instant::now());
        // A move goes out first, so that the frame of its click shows it.
        let drawn = Instant::now() >= next_frame && room.outbox.moves().next().is_none();
        if drawn {
            screen.capture_mouse(!matches!(room.overlay, Some(Overlay::Invitation(_))));
            screen.draw(|canvas| room.draw(canvas, scene(session)));
            next_frame = Instant::now() + FRAME_TIME;
        }
        screen.set_title(room.attention.title());
        if room.attention.take_bell() {
            screen.ring_bell();
        }
        for action in room.actions(scene(session)) {
            match action {
                Action::Send(cursor @ Request::Cursor { .. }) => session.notify(cursor),
                Action::Send(Request::Chat { text }) => {
                    room.unanswered_chat.push((session.say(&text), text));
                }
                Action::Send(request) => {
                    let done = describe::done(&request);
                    let id = session.send(request);
                    room.unconfirmed = id.zip(done).or(room.unconfirmed);
                }
                Action::FetchReplay { game, view } => {
                    let (server, name, token) = address(session);
                    fetches = JoinSet::new();
                    fetches.spawn(async move {
                        let replay = server.replay(&name, game, token.as_deref()).await;
                        replay.map(|replay| Fetched::Replay(replay.into(), view))
                    });
                }
                Action::FetchGames { before } => {
                    let (server, name, token) = address(session);
                    fetches = JoinSet::new();
                    fetches.spawn(async move {
                        server.games(&name, before, token.as_deref()).await.map(Fetched::Games)
                    });
                }
                Action::FetchNews { game } => {
                    let (server, name, _) = address(session);
                    let Some(secret) = session.profile().map(str::to_owned) else { continue };
                    fetches.spawn(async move {
                        // The result stands without it, so a failure is not worth a message.
                        let news =
                            describe::records::news(&server, &secret, name.as_str(), game).await;
                        Ok(Fetched::News(game, news.unwrap_or_default()))
                    });
                }
                Action::RenewTerms(terms) => {
                    let server = session.server().clone();
                    let Some(secret) = session.profile().map(str::to_owned) else { continue };
                    fetches.spawn(async move {
                        terms.renewed(&server, &secret).await.map(Fetched::Terms)
                    });
                }
                Action::CountClick(request) => session.notify(request),
                Action::SaveReplay(replay) => {
                    room.say(&save(&replay, session.room()), scene(session))
                }
                Action::NextRace => return exit(&room, true),
                Action::Quit => return exit(&room, false),
            }
        }

        let wake = if drawn { room.next_change(scene(session)) } else { Some(next_frame) };
        tokio::select! {
            input = screen.input() => match input {
                Some(input) => room.on_input(&input, scene(session)),
                None => return exit(&room, false),
            },
            event = session.next_event() => room.on_event(&event?, scene(session)),
            Some(fetched) = fetches.join_next() => match fetched? {
                Ok(Fetched::Replay(replay, view)) => room.on_replay(*replay, view, scene(session)),
                Ok(Fetched::Games(list)) => room.on_games(&list, scene(session)),
                Ok(Fetched::News(game, lines)) => room.on_news(game, lines),
                Ok(Fetched::Terms(terms)) => room.options.daily = Some(terms),
                Err(error) => room.say(&error.to_string(), scene(session)),
            },
            () = room.options.live_link.changed() => room.on_link_change(scene(session)),
            () = wake_at(wake) => {}
        }
    }
}

/// Writes a new file in the working directory, and says what came of it.
fn save(replay: &Replay, room: &RoomName) -> String {
    let name = format!("{room}-{}.json", replay.game);
    let write = || File::create_new(&name)?.write_all(&serde_json::to_vec(replay)?);
    match write() {
        Ok(()) => format!("saved as {name}, which cosweep replay plays"),
        Err(cause) => format!("cannot save {name}: {cause}"),
    }
}

/// What it takes to fetch something of the room.
fn address(session: &Session) -> (Endpoint, RoomName, Option<String>) {
    (session.server().clone(), session.room().clone(), session.credential().map(str::to_owned))
}

fn scene(session: &Session) -> Scene<'_> {
    Scene { mirror: session.mirror(), you: Some(session.you()), now: Instant::now() }
}
