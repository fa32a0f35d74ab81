//! `cosweep daily`: the board of the day.

use std::io::Write;

use anyhow::Result;
use cosweep::{
    game::{Preset, Settings},
    protocol::{Attempt, RoomName},
    remote::Link,
};

use super::{
    home::Home,
    runtime::block_on,
    user::{self, UserArgs},
};
use crate::{
    describe::{daily::DailyTerms, records},
    frontend::Frontend,
    local::short_room_name,
    tui::room::RoomOptions,
};

#[derive(clap::Args)]
pub struct Args {
    /// The server, as HOST[:PORT] or any link to it [default: a board of this machine's own]
    server: Option<Link>,
    /// beginner, intermediate or expert [default: a choice; in a script, intermediate]
    #[arg(long, ignore_case = true)]
    preset: Option<Preset>,
    /// Print the rankings and your places, and do not play
    #[arg(long, conflicts_with = "preset")]
    ranking: bool,
    /// With --ranking: another day than today, in UTC
    #[arg(long, value_name = "YYYY-MM-DD", requires = "ranking")]
    date: Option<String>,
    #[command(flatten)]
    user: UserArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        block_on(Home::visit(self.server, async |home| {
            if self.ranking {
                let daily = home.server.daily_on(self.date.as_deref(), Some(&home.secret)).await?;
                return Ok(writeln!(out, "{}", records::daily(&daily).join("\n"))?);
            }
            play(&mut Frontend::open(self.user.display, out)?, home, self.preset, &self.user).await
        }))
    }
}

pub async fn play(
    frontend: &mut Frontend<'_>,
    home @ Home { server, secret, .. }: &Home,
    preset: Option<Preset>,
    user: &UserArgs,
) -> Result<()> {
    let asking = async {
        tokio::try_join!(server.daily_on(None, Some(secret)), server.profile(secret, Some(0)))
    };
    let Some(answers) = frontend.wait_for("Loading…", asking).await else { return Ok(()) };
    let (daily, profile) = answers?;
    let preset = match preset {
        Some(preset) => preset,
        None if !frontend.has_person() => Preset::Intermediate,
        None => {
            let offer =
                |(preset, board): (Preset, _)| (preset.to_string(), records::standing(board));
            let offers: Vec<_> = daily.boards.each().map(offer).collect();
            let question = format!("The daily board of {}", daily.date);
            let Some(chosen) = frontend.choose(&question, &offers).await? else { return Ok(()) };
            Preset::CLASSIC[chosen]
        }
    };
    let attempt = daily
        .boards
        .each()
        .find(|(each, _)| *each == preset)
        .and_then(|(_, board)| board.you.as_ref());

    let (mut join, mut settings) = (user.join(), Settings::default());
    settings.daily = Some(preset);
    (join.create, join.profile) = (Some(settings), Some(secret.clone()));
    let profile_is_new = profile.is_none();
    join.name = profile.filter(|_| user.name.is_none()).map_or(join.name, |profile| profile.name);
    if profile_is_new && !home.is_local() && !user.ask_name(frontend, &mut join).await {
        return Ok(());
    }
    let Some(mut session) = user::enter(frontend, server, &room_for(attempt)?, &mut join).await?
    else {
        return Ok(());
    };
    // The day may have turned while the user chose.
    let terms = DailyTerms::new(&daily, preset, home.is_local());
    let daily = Some(terms.renewed(server, secret).await.unwrap_or(terms));
    let options = RoomOptions { title: "The daily board", daily, ..RoomOptions::default() };
    let outcome = frontend.run_room(&mut session, options).await;
    session.leave().await;
    outcome.map(drop)
}

/// The room of the day's attempt has it to go on with, or its result.
fn room_for(attempt: Option<&Attempt>) -> Result<RoomName> {
    match attempt {
        Some(attempt) => Ok(attempt.room.parse()?),
        None => Ok(format!("daily-{}", short_room_name()?).parse()?),
    }
}
