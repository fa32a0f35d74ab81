//! `cosweep stats`: the user's records and latest games.

use std::io::Write;

use anyhow::{Context, Result};
use cosweep::{
    game::Preset,
    protocol::{Profile, Replay},
    remote::Link,
};
use serde_json::json;

use super::{home::Home, runtime::block_on};
use crate::{describe::records, local::merge_profiles, plain::remark};

const NOTHING_YET: &str =
    "No games yet. A game alone on beginner, intermediate or expert sets a record.";

const LEFT_OUT: &str = "Another cosweep is running, and the games that it stores are left out.";

#[derive(clap::Args)]
pub struct Args {
    /// The server, as HOST[:PORT] or any link to it [default: the games played or hosted here]
    server: Option<Link>,
    /// Print them as the server's /api/me gives them
    #[arg(long)]
    json: bool,
    /// Print the replay of the best game on this board, for cosweep replay or review
    #[arg(long, value_name = "PRESET", conflicts_with = "json", ignore_case = true)]
    best: Option<Preset>,
    /// With --best: the no-guess record
    #[arg(long, requires = "best")]
    no_guess: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let text = block_on(async {
            if let Some(preset) = self.best {
                return Ok(serde_json::to_string(
                    &best_game(self.server, preset, self.no_guess).await?,
                )?);
            }
            let (profile, gap) = profile(self.server).await?;
            gap.into_iter().for_each(remark);
            Ok(match profile {
                Some(profile) if self.json => serde_json::to_string(&profile)?,
                None if self.json => {
                    json!({"name": null, "records": [], "games": [], "next": null}).to_string()
                }
                profile => in_words(profile).join("\n"),
            })
        })?;
        Ok(writeln!(out, "{text}")?)
    }
}

/// On the server that `link` names, or else of the games played and hosted on this machine.
/// With it comes a line on what is missing, if anything is.
pub async fn profile(link: Option<Link>) -> Result<(Option<Profile>, Option<&'static str>)> {
    let ask = async |home: &Home| Ok(home.server.profile(&home.secret, None).await?);
    let profiles = Home::visit_each(link, ask).await?;
    let gap = profiles.iter().any(Option::is_none).then_some(LEFT_OUT);
    Ok((merge_profiles(profiles.into_iter().flatten().flatten().collect()), gap))
}

async fn best_game(link: Option<Link>, preset: Preset, no_guess: bool) -> Result<Replay> {
    let ask = async |Home { server, secret, .. }: &Home| {
        let profile = server.profile(secret, None).await?;
        let mut records = profile.iter().flat_map(|profile| &profile.records);
        match records.find(|it| (it.preset, it.no_guess) == (preset, no_guess)) {
            Some(record) => Ok(server.best_game(secret, record).await?),
            None => Ok(None),
        }
    };
    let games = Home::visit_each(link, ask).await?;
    if games.iter().any(Option::is_none) {
        remark(LEFT_OUT);
    }
    let games = games.into_iter().flatten().flatten();
    let best = games.min_by(|one, other| one.summary.seconds.total_cmp(&other.summary.seconds));
    best.context("that board has no best game yet")
}

pub fn in_words(profile: Option<Profile>) -> Vec<String> {
    let played = profile.filter(|profile| !profile.games.is_empty());
    played.as_ref().map_or(vec![NOTHING_YET.to_owned()], records::profile)
}
