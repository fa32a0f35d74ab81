//! `cosweep stats`: the user's records and latest games.

use std::io::Write;

use anyhow::{Context, Result};
use cosweep::{game::Preset, protocol::Profile, remote::Link};
use serde_json::json;

use super::{home::Home, runtime::block_on};
use crate::describe::records;

const NOTHING_YET: &str =
    "No games yet. A game alone on beginner, intermediate or expert sets a record.";

#[derive(clap::Args)]
pub struct Args {
    /// The server, as HOST[:PORT] or any link to it [default: the games of cosweep play]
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
        let text = block_on(Home::visit(self.server, async |Home { server, secret, .. }| {
            let profile = server.profile(secret, None).await?;
            if let Some(preset) = self.best {
                let mut records = profile.iter().flat_map(|profile| &profile.records);
                let record = records.find(|it| (it.preset, it.no_guess) == (preset, self.no_guess));
                let none = "that board has no best game yet";
                let replay = server.best_game(secret, record.context(none)?).await?;
                return Ok(serde_json::to_string(&replay.context(none)?)?);
            }
            Ok(match profile {
                Some(profile) if self.json => serde_json::to_string(&profile)?,
                None if self.json => {
                    json!({"name": null, "records": [], "games": [], "next": null}).to_string()
                }
                profile => in_words(profile).join("\n"),
            })
        }))?;
        Ok(writeln!(out, "{text}")?)
    }
}

pub fn in_words(profile: Option<Profile>) -> Vec<String> {
    let played = profile.filter(|profile| !profile.games.is_empty());
    played.as_ref().map_or(vec![NOTHING_YET.to_owned()], records::profile)
}
