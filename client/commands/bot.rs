//! `cosweep bot`

use std::{io::Write, time::Duration};

use anyhow::{Result, bail};
use cosweep::{
    bot::{Bot, Options, Pace},
    game::{PlayerId, Status},
    protocol::Summary,
    remote::{Link, Session},
};

use super::{
    usage::WrongUsage,
    user::{self, UserArgs},
};
use crate::{args::SettingsArgs, describe, frontend::Frontend, plain::Console};

/// An hour: anything longer is a slip of the finger.
const LONGEST_DELAY_MS: u64 = 3_600_000;
/// A contest needs someone to play against.
const FEWEST_CONTESTANTS: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    /// The room's link, HOST[:PORT]/ROOM, or a server to pick a room from
    link: Link,
    /// Ask for each next game, and exit after this many [default: stay, and let others ask]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Wait this long before each move [default: about a second, unevenly, like a person]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST_DELAY_MS))]
    delay_ms: Option<u64>,
    #[command(flatten)]
    user: UserArgs,
    /// Make the room, with the settings below, where it does not exist
    #[arg(long)]
    create: bool,
    /// Keep the new room out of the server's list
    #[arg(long, requires = "create")]
    unlisted: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl Args {
    pub async fn run(self, out: &mut dyn Write) -> Result<()> {
        let Some(session) = self.enter(&mut Frontend::Lines(Console::standard(out))).await? else {
            return Ok(());
        };
        let mut bot = Bot::new(session, self.options());
        for _ in 0..self.games.unwrap_or(u64::MAX) {
            let summary = bot.play_a_game().await?;
            writeln!(out, "{}", report(&summary, bot.session().you()))?;
        }
        bot.leave().await;
        Ok(())
    }

    async fn enter(&self, frontend: &mut Frontend<'_>) -> Result<Option<Session>> {
        if self.settings.any() && !self.create {
            bail!(WrongUsage("settings are for a new room; add --create, or leave them out"));
        }
        if self.create && self.link.room.is_none() {
            bail!(WrongUsage("--create needs a link that names the room, as in HOST/ROOM"));
        }
        let mut join = self.user.join();
        join.create = self.create.then(|| self.settings.settings()).transpose()?;
        join.unlisted = Some(self.unlisted);
        let Some(room) = user::find_room(frontend, &self.link).await? else { return Ok(None) };
        user::enter(frontend, &self.link.server, &room, &mut join).await
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.pace =
            self.delay_ms.map_or(Pace::Human, |ms| Pace::Fixed(Duration::from_millis(ms)));
        options.start_with = Some(FEWEST_CONTESTANTS);
        options.rematch_after = self.games.map(|_| options.pace.before_rematch());
        options
    }
}

/// As in `game 2 won in 12.3 s with a score of 41`.
fn report(summary: &Summary, you: PlayerId) -> String {
    let outcome = match summary.winners.as_slice() {
        [] if summary.status == Status::Won => "won",
        [winner] if *winner == you => "won",
        winners if winners.contains(&you) => "tied",
        _ => "lost",
    };
    let score = summary.players.iter().find(|player| player.id == you).map_or(0, |of| of.score);
    let time = describe::seconds(describe::winning_time(summary));
    format!("game {} {outcome} in {time} with a score of {score}", summary.game)
}
