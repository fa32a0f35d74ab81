//! The commands that line mode reads.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use cosweep::{
    game::PlayerId,
    protocol::{BotLevel, MAX_CHAT_CHARS, Request, printable},
};

use crate::args::SettingsArgs;

const COMMANDS: &str = "the commands are reveal, chord, flag, unflag and point ROW COL, say TEXT, \
                        view ROW COL ROWS COLS, hint, why ROW COL, new, ready, unready, sitout, play, \
                        who, follow ID, standings, games, replay GAME and quit; the host also has \
                        start, pause, resume, new SETTINGS, bot LEVEL, podium, reset, password \
                        TEXT, unlock, and kick, unkick, mute, unmute, bench, unbench and host ID";

#[derive(PartialEq)]
pub enum Command {
    Send(Request),
    Who,
    /// Prints this racer's board from now on, or one's own again.
    Follow(Option<PlayerId>),
    Standings,
    Games {
        before: Option<u64>,
    },
    Replay(u64),
    Quit,
}

/// An empty line or a comment is no command.
pub fn parse(line: &str) -> Result<Option<Command>> {
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = word.to_lowercase();
    let cell = || numbers(rest, &format!("{word} ROW COL"));
    let alone = |request| numbers(rest, &word).map(|[]| request);
    let number = |usage: &str| {
        numbers(rest, &format!("{word} {usage}")).map(|[n]| u64::try_from(n).unwrap_or_default())
    };
    let player = || number("ID, with an id that who lists").map(PlayerId);
    let on = !word.starts_with("un");
    let request = match word.as_str() {
        "reveal" => cell().map(|[row, col]| Request::Reveal { row, col })?,
        "chord" => cell().map(|[row, col]| Request::Chord { row, col })?,
        "flag" | "unflag" => cell().map(|[row, col]| Request::Flag { row, col, on })?,
        "view" => {
            let [row, col, rows, cols] = numbers(rest, "view ROW COL ROWS COLS")?;
            Request::View { row, col, rows, cols }
        }
        "say" => {
            let fits = (1..=MAX_CHAT_CHARS).contains(&rest.trim().chars().count());
            ensure!(fits, "say takes a text of 1 to {MAX_CHAT_CHARS} characters");
            Request::Chat { text: rest.trim().to_owned() }
        }
        "hint" => alone(Request::Hint)?,
        "why" => cell().map(|[row, col]| Request::Why { row, col })?,
        "start" => alone(Request::Start { date: None })?,
        "new" if rest.is_empty() => Request::NewGame { settings: None },
        "new" => Request::NewGame { settings: Some(SettingsArgs::from_line(rest)?.into()) },
        "point" => cell().map(|[row, col]| Request::Point { row, col })?,
        "ready" | "unready" => alone(Request::Ready { on })?,
        "sitout" => alone(Request::SitOut)?,
        "play" => alone(Request::TakeSeat)?,
        "pause" | "resume" => alone(Request::Pause { on: word == "pause" })?,
        "podium" => alone(Request::EndEvening)?,
        "reset" => alone(Request::ResetStandings)?,
        "password" => {
            ensure!(!rest.is_empty(), "write: password TEXT, or unlock for no password");
            Request::SetPassword { password: Some(rest.trim().to_owned()) }
        }
        "unlock" => alone(Request::SetPassword { password: None })?,
        "kick" => Request::Kick { player: player()? },
        "unkick" => Request::Unkick { player: player()? },
        "mute" | "unmute" => Request::Mute { player: player()?, on },
        "bench" | "unbench" => Request::Bench { player: player()?, on },
        "host" => Request::MakeHost { player: player()? },
        "bot" if rest.is_empty() => Request::AddBot { level: BotLevel::default() },
        "bot" => match BotLevel::from_str(rest.trim(), true) {
            Ok(level) => Request::AddBot { level },
            Err(_) => bail!("a bot is easy, normal or hard, and not \"{:.32}\"", printable(rest)),
        },
        "who" => return numbers(rest, &word).map(|[]| Some(Command::Who)),
        "follow" => return Ok(Some(Command::Follow((!rest.is_empty()).then(player).transpose()?))),
        "standings" => return numbers(rest, &word).map(|[]| Some(Command::Standings)),
        "games" => {
            let before =
                (!rest.is_empty()).then(|| number("GAME, for those before it")).transpose()?;
            return Ok(Some(Command::Games { before }));
        }
        "replay" => {
            return Ok(Some(Command::Replay(number("GAME, with a number that games lists")?)));
        }
        "quit" => return Ok(Some(Command::Quit)),
        "help" | "?" => bail!(COMMANDS),
        _ => bail!("\"{:.32}\" is no command; {COMMANDS}", printable(&word)),
    };
    Ok(Some(Command::Send(request)))
}

fn numbers<const N: usize>(text: &str, usage: &str) -> Result<[i64; N]> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let numbers: Option<Vec<i64>> = words.map(|word| word.parse().ok()).collect();
    match numbers.map(<[i64; N]>::try_from) {
        Some(Ok(numbers)) => Ok(numbers),
        _ => bail!("cannot read \"{:.32}\"; write: {usage}", printable(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_as_people_type_it_reads_like_a_clean_one() {
        let meant = Some(Command::Send(Request::Reveal { row: 3, col: 4 }));
        for line in ["reveal 3 4", "\u{feff}Reveal  3,4\r\n", "\tREVEAL\t3, 4 "] {
            assert!(parse(line).unwrap() == meant, "{line:?}");
        }
    }

    #[test]
    fn a_bad_line_is_answered_with_the_right_form() {
        for (line, advice) in [
            ("flag 3", "write: flag ROW COL"),
            ("reveal a b", "cannot read \"a b\""),
            ("new expert", "write: new"),
            ("new --mode relay", "invalid value 'relay'"),
            ("new --board den.txt", "takes no --board"),
            ("password", "or unlock"),
            ("dig 1 1", "\"dig\" is no command"),
            ("say", "1 to 500"),
            ("bot expert", "easy, normal or hard"),
            ("kick bob", "that who lists"),
        ] {
            let error = parse(line).err().unwrap().to_string();
            assert!(error.contains(advice), "{error}");
        }
    }
}
