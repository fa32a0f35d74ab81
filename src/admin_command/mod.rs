//! `cosweep-server admin`: the admin's commands, sent to a running server.

mod backup;
mod report;
mod table;

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, anyhow};
use cosweep::{
    game::Preset,
    protocol::RoomName,
    remote::{Admin, Endpoint, Link},
    server::AdminToken,
};
use serde::Serialize;

const TOKEN_VARIABLE: &str = "COSWEEP_ADMIN_TOKEN";

#[derive(clap::Args)]
pub struct Flags {
    /// The server's address
    #[arg(long, global = true, value_name = "URL", default_value = "http://127.0.0.1:7529")]
    #[arg(value_parser = server)]
    server: Endpoint,
    /// A file with the admin token [default: the variable COSWEEP_ADMIN_TOKEN]
    #[arg(long, global = true, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List every room, unlisted ones too
    Rooms,
    /// Show who is in a room, with their addresses and what they last said
    Who { room: RoomName },
    /// Show the addresses that use most memory, disk, rooms and worker time
    Top,
    /// Send everyone in a room away, and delete it with its replays
    Close {
        room: RoomName,
        /// What they are told
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Keep an address off the whole server, from now
    Ban {
        /// An address as `who` shows it, or a range such as 203.0.113.0/24
        address: String,
        /// How long, such as 30m, 1h or 7d [default: until `unban`]
        #[arg(long = "for", value_name = "TIME", value_parser = ban_time)]
        time: Option<Duration>,
        /// Also delete its rooms, profiles and seats, and the ground that it alone has played on
        #[arg(long)]
        purge: bool,
    },
    /// Lift a ban
    Unban { address: String },
    /// List the bans
    Bans,
    /// Stop a person's chat, and remove their lines
    Mute(Target),
    /// Let a person chat again
    Unmute(Target),
    /// Give a person another name, and remove their lines
    Rename {
        #[command(flatten)]
        target: Target,
        /// The new name
        name: String,
    },
    /// Say something in every room
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Take the best entry with this name off a daily board's ranking
    Strike {
        preset: Preset,
        name: String,
        /// The day, in UTC [default: today]
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<String>,
    },
    /// Save a consistent copy of the database on this machine
    Backup { file: PathBuf },
}

#[derive(clap::Args)]
struct Target {
    room: RoomName,
    /// An id or a name, as `who` shows them
    person: String,
}

fn server(text: &str) -> Result<Endpoint, cosweep::remote::Error> {
    text.parse().map(|link: Link| link.server)
}

fn ban_time(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok();
    time.filter(|time| (1..=u32::MAX.into()).contains(&time.as_secs()))
        .ok_or("expected a time from a second to 100 years, such as 30m, 1h or 7d")
}

/// An empty variable counts as none, as a container's template leaves it.
pub fn token_in_variable() -> anyhow::Result<Option<AdminToken>> {
    let text = env::var_os(TOKEN_VARIABLE).filter(|text| !text.is_empty());
    let token = text.map(|text| text.to_string_lossy().parse()).transpose();
    token.map_err(|reason| anyhow!("cannot use {TOKEN_VARIABLE}: {reason}"))
}

impl Flags {
    pub async fn run(&self) -> anyhow::Result<()> {
        let admin = Admin::new(self.server.clone(), self.token()?.expose());
        let output = match &self.command {
            Command::Rooms => self.show(admin.rooms().await?, report::rooms),
            Command::Who { room } => self.show(admin.who(room).await?, report::people),
            Command::Top => self.show(admin.top().await?, report::top),
            Command::Close { room, reason } => {
                let closed = admin.close(room, reason.as_deref()).await?;
                self.show(closed, |closed| report::closed(room, closed))
            }
            Command::Ban { address, time, purge: true } => {
                self.show(admin.ban_and_purge(address, *time).await?, report::banned)
            }
            Command::Ban { address, time, purge: false } => {
                self.show(admin.ban(address, *time).await?, report::banned)
            }
            Command::Unban { address } => self.show(admin.unban(address).await?, report::lifted),
            Command::Bans => self.show(admin.bans().await?, report::bans),
            Command::Mute(Target { room, person }) => {
                self.show(admin.mute(room, person, true).await?, report::people)
            }
            Command::Unmute(Target { room, person }) => {
                self.show(admin.mute(room, person, false).await?, report::people)
            }
            Command::Rename { target: Target { room, person }, name } => {
                self.show(admin.rename(room, person, name).await?, report::people)
            }
            Command::Announce { text } => {
                self.show(admin.announce(&text.join(" ")).await?, report::announced)
            }
            Command::Strike { preset, name, date } => {
                self.show(admin.strike(*preset, name, date.as_deref()).await?, report::struck)
            }
            Command::Backup { file } => self.show(backup::save(&admin, file).await?, report::saved),
        }?;
        match writeln!(io::stdout(), "{output}") {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn token(&self) -> anyhow::Result<AdminToken> {
        match &self.token_file {
            Some(file) => Ok(AdminToken::read(file)?),
            None => token_in_variable()?.with_context(|| {
                format!("no admin token; set {TOKEN_VARIABLE}, or add --token-file")
            }),
        }
    }

    fn show<T: Serialize>(
        &self,
        answer: T,
        in_words: impl FnOnce(T) -> String,
    ) -> serde_json::Result<String> {
        if self.json { serde_json::to_string(&answer) } else { Ok(in_words(answer)) }
    }
}
