//! What the user is to do or wait for, said under the board or in its place.

use cosweep::{
    game::{Mode, Status},
    protocol::{Player, SitOut},
};
use ratatui::text::{Line, Span};

use crate::{
    describe::{self, daily::DailyTerms},
    tui::{scene::Scene, theme::Theme},
};

const DAILY_RULES: &str = "There is no pause. Each mine freezes you for longer.";

pub fn lines(scene: Scene, theme: Theme) -> Vec<Line<'static>> {
    let muted = |text: &str| Line::styled(text.to_owned(), theme.muted());
    let state = scene.state();
    if state.paused {
        return vec![Line::styled(pause(scene), theme.accent())];
    } else if scene.is_lobby() {
        return vec![Line::styled(call_to_start(scene), theme.accent()), muted(rules(scene))];
    }
    let mut lines = Vec::new();
    if let Some(player) = scene.turn() {
        let left =
            scene.mirror.turn_left(scene.now).map(describe::seconds_left).unwrap_or_default();
        let whose = if Some(player) == scene.you {
            "Your turn: find a mine!".to_owned()
        } else {
            format!("{}'s turn", describe::name(scene.mirror, player))
        };
        let whose = Span::styled(whose, scene.colour(player, theme).bold());
        lines.push(vec![whose, Span::styled(format!("  {left}"), theme.muted())].into());
    }
    if let Some(left) = scene.mirror.overtime_left(scene.now) {
        let text = format!("The race ends in {}.", describe::seconds_left(left));
        lines.push(Line::styled(text, theme.accent()));
    }
    match scene.me() {
        Some(me) if let Some(why) = why_idle(me, scene) => lines.push(muted(&why)),
        Some(_) if state.status == Status::Waiting && !state.settings.custom => {
            lines.push(muted("Reveal any cell to begin. The first is always safe."));
        }
        _ => {}
    }
    lines
}

/// What a press on Start would begin, most important first.
pub fn daily_card(terms: &DailyTerms, game: u64, theme: Theme) -> Vec<Line<'static>> {
    let call = Line::styled(format!("{} Press s to start.", terms.headline(game)), theme.accent());
    let notes = terms.day_turn().into_iter().chain([DAILY_RULES]);
    [call]
        .into_iter()
        .chain(notes.map(|note| Line::styled(note.to_owned(), theme.muted())))
        .collect()
}

/// Why a player can make no move in this game, if that is so.
pub fn why_idle(me: &Player, scene: Scene) -> Option<String> {
    let racer = scene.mirror.racer(me.id);
    Some(match racer.and_then(|racer| racer.seconds) {
        Some(time) => {
            format!("You finished in {}. Tab shows the other boards.", describe::seconds(time))
        }
        None if let Some(why) = me.sit_out => match why {
            SitOut::Chosen => "You are sitting out. Press s to play again.",
            SitOut::MissedTurns => "You missed two turns, and sit out. Press s to play again.",
            SitOut::Benched => "The host has benched you, and only they can let you play.",
        }
        .to_owned(),
        None if me.benched && scene.state().public_race => {
            "This race began without you.".to_owned()
        }
        None if me.benched => "This game began without you. You play in the next.".to_owned(),
        None if !scene.mirror.is_in_play(me.id) => "You have no lives left.".to_owned(),
        None => return None,
    })
}

/// What stands in the place of the board's cells, where they are not to be seen.
pub fn cover(scene: Scene) -> Option<String> {
    if scene.state().paused {
        return Some("Paused".to_owned());
    }
    let left = scene.mirror.countdown_left(scene.now)?;
    Some(left.as_millis().div_ceil(1000).max(1).to_string())
}

fn pause(scene: Scene) -> String {
    match scene.host() {
        _ if scene.is_host() => "Paused. Press s to go on.".to_owned(),
        Some(host) => format!("Paused, until {} goes on.", host.name),
        None => "Paused, until a player is back.".to_owned(),
    }
}

fn call_to_start(scene: Scene) -> String {
    let needs_rival = scene.is_contest() && !scene.is_race();
    let guests = || scene.others().filter(|player| !player.sitting_out && !player.bot);
    let (ready, guests) = (guests().filter(|player| player.ready).count(), guests().count());
    match (scene.host(), scene.me()) {
        _ if scene.is_counting_down() => "Get ready!".to_owned(),
        (_, me)
            if scene.state().public_race
                && let Some(left) = scene.mirror.starts_in(scene.now) =>
        {
            let own = match me {
                Some(me) if me.ready => " You are ready.",
                Some(_) => " Press s if you are ready sooner.",
                None => "",
            };
            format!("Starts in {}; bots make up four racers.{own}", describe::seconds_left(left))
        }
        (None, Some(me)) if scene.state().permanent && !me.sitting_out => {
            let own = if me.ready { "You are ready." } else { "Press s when you are." };
            let left = scene.mirror.starts_in(scene.now).map(describe::seconds_left);
            let latest = left.map(|left| format!(", or in {left}")).unwrap_or_default();
            format!("The game starts once most are ready{latest}. {own}")
        }
        _ if scene.is_host() => match (ready, guests) {
            _ if needs_rival && scene.others().next().is_none() => {
                "Press b to add a bot, then s to start.".to_owned()
            }
            (0, _) => "Press s to start once everyone is here.".to_owned(),
            _ if ready == guests => "Everyone is ready. Press s to start.".to_owned(),
            _ => format!("Ready: {ready} of {guests}. Press s to start."),
        },
        (_, Some(me)) if me.sitting_out => why_idle(me, scene).unwrap_or_default(),
        (Some(host), Some(me)) if !me.ready => {
            format!("Waiting for {} to start. Press s when you are ready.", host.name)
        }
        (Some(host), _) => format!("Waiting for {} to start.", host.name),
        (None, _) => "Waiting for players.".to_owned(),
    }
}

fn rules(scene: Scene) -> &'static str {
    match scene.mode() {
        _ if scene.state().settings.options.daily => DAILY_RULES,
        Mode::Coop => "Clear the board together.",
        Mode::Flags => "Take turns to find the mines. A mine scores 1, and you go again.",
        Mode::Race if scene.state().settings.options.own_boards => {
            "Clear your board first; all are as hard. Each mine freezes you for longer."
        }
        Mode::Race => "Clear your own copy of the board first. Each mine freezes you for longer.",
        _ => "A safe cell scores 1 and a mine -10. A flag on a mine scores 3, else -3.",
    }
}
