//! `cosweep rooms`: a server's listed rooms.

use std::io::Write;

use anyhow::Result;
use cosweep::remote::Link;

use super::lobby;
use super::runtime::block_on;
use crate::describe;

#[derive(clap::Args)]
pub struct Args {
    /// The server, as HOST[:PORT] or any link to it
    server: Link,
    /// Print the list as the server's /api/rooms gives it
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let server = self.server.server;
        block_on(async {
            let mut list = server.rooms().await?;
            if self.json {
                return Ok(writeln!(out, "{}", serde_json::to_string(&list)?)?);
            }
            if list.rooms.is_empty() {
                writeln!(out, "{server} lists no rooms")?;
            }
            list.rooms.sort_by_key(|room| !lobby::has_people(room));
            let width = list.rooms.iter().map(|room| room.name.len()).max().unwrap_or(0);
            for room in &list.rooms {
                writeln!(out, "{:width$}  {}", room.name, describe::room(room))?;
            }
            Ok(())
        })
    }
}
