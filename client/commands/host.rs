//! `cosweep host`: a room in this process that friends can join.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use anyhow::{Result, anyhow};
use cosweep::{
    protocol::{DEFAULT_PORT, RoomName},
    server::{WebUrl, listen},
};
use tokio::net::TcpListener;

use super::{
    local_game::{GameArgs, Plan, Seated},
    runtime::block_on,
};
use crate::{
    frontend::Frontend,
    gateway,
    local::{Access, LiveLink, short_room_name, ssh_command},
    plain::remark,
    signals::StopSignals,
    tui::room::RoomOptions,
};

const EXAMPLE_ADDRESS: SocketAddr =
    SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), DEFAULT_PORT);

#[derive(clap::Args)]
pub struct Args {
    /// The room's name [default: an unlisted one that is hard to guess]
    room: Option<RoomName>,
    /// Let friends join from anywhere, through the installed cloudflared
    #[arg(long)]
    tunnel: bool,
    /// The address at which your own tunnel or forwarded port leads here
    #[arg(long, value_name = "URL", conflicts_with = "tunnel")]
    public_url: Option<WebUrl>,
    /// The address to listen on [default: 0.0.0.0:7529; with --public-url 127.0.0.1:7529; with
    /// --tunnel a free port of 127.0.0.1]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    bind: Option<SocketAddr>,
    /// Also let friends join with ssh, at this address, such as 0.0.0.0:2222
    #[arg(long, value_name = "ADDR", value_parser = address)]
    ssh: Option<SocketAddr>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn address(text: &str) -> Result<SocketAddr> {
    text.parse()
        .map_err(|_| anyhow!("expected an IP address and a port, such as {EXAMPLE_ADDRESS}"))
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let plan = Plan::from_flags(self.game, self.room)?;
        let access = match self.public_url {
            Some(url) => Access::PublicUrl(url),
            None if self.tunnel => Access::Tunnel,
            None => Access::Lan,
        };
        block_on(async {
            let listener = listen(self.bind.unwrap_or(access.default_bind())).await?;
            let ssh = match self.ssh {
                Some(address) => Some(listen_for_ssh(address, &plan).await?),
                None => None,
            };
            let mut frontend = Frontend::open(plan.display(), out)?;
            host(&mut frontend, plan, listener, &access, ssh).await
        })
    }
}

async fn listen_for_ssh(address: SocketAddr, plan: &Plan) -> Result<gateway::Listener> {
    // Advice on an address names --bind, which here is the page's.
    let advise = |error| anyhow!(format!("{error:#}").replace("--bind", "--ssh"));
    gateway::Listener::open(address, plan.data_dir()).await.map_err(advise)
}

pub async fn host(
    frontend: &mut Frontend<'_>,
    mut plan: Plan,
    listener: TcpListener,
    access: &Access,
    ssh: Option<gateway::Listener>,
) -> Result<()> {
    // Each friend takes an open file, and macOS starts with 256. Failing that, fewer fit.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    plan.is_hosted = true;
    if let Access::Tunnel = access {
        plan.make_name = short_room_name;
    }
    let bound = listener.local_addr()?;
    let local = plan.open_server(access.config(bound), "host")?;
    // Outlives the server's close, which friends hear of through it.
    let mut tunnel = None;
    let mut gateway = None;
    let game = async {
        let Some(Seated { mut session, notice, old_bots: _playing }) =
            plan.take_seat(frontend, &local).await?
        else {
            return Ok(());
        };
        let is_line_mode = matches!(frontend, Frontend::Lines(_));
        let play = async {
            // Only now, so that no guest can make the room first and own it.
            let opening = access.open(&local.server, listener, bound, session.room());
            let Some(opened) = frontend.wait_for("Opening the tunnel…", opening).await else {
                return Ok(());
            };
            let mut invitation;
            (invitation, tunnel) = opened;
            local.invite_again(&mut session, &invitation.link).await?;
            let ssh_command = ssh.as_ref().map(|ssh| ssh_command(ssh.address(), session.room()));
            if let Some(ssh) = ssh {
                invitation.notes.push(format!("The SSH host key is {}.", ssh.fingerprint()));
                let (server, room) = (local.server.clone(), session.room().clone());
                let (first, live) = (invitation.link.clone(), invitation.live_link.clone());
                let link = move || live.link().unwrap_or_else(|| first.clone());
                gateway = Some(ssh.serve_hosted(server, room, link));
            }
            let options = RoomOptions {
                link: Some(invitation.link.clone()),
                link_notes: invitation.notes,
                live_link: invitation.live_link.clone(),
                ssh_command,
                hosting: true,
                notice,
                ..RoomOptions::default()
            };
            tokio::select! {
                biased;
                error = follow_link(invitation.link, invitation.live_link), if is_line_mode => Err(error.into()),
                outcome = frontend.run_room(&mut session, options) => outcome.map(drop),
            }
        };
        // The screen takes a signal as a key. Line mode would die of it, with no word to friends.
        let mut stop = StopSignals::listen()?;
        let outcome = tokio::select! {
            outcome = play => outcome,
            () = stop.requested(), if is_line_mode => Ok(()),
        };
        session.leave().await;
        outcome
    };
    let outcome = game.await;
    local.server.close().await;
    if let Some(gateway) = gateway {
        gateway.shut_down().await;
    }
    if let Some(tunnel) = tunnel {
        tunnel.close().await;
    }
    outcome
}

/// Tells line mode what becomes of the link that it has `shown`, for as long as it can print.
async fn follow_link(mut shown: String, mut live: LiveLink) -> io::Error {
    live.problem().into_iter().for_each(remark);
    loop {
        live.changed().await;
        remark(live.news(Some(&shown)));
        if let Some(link) = live.link().filter(|_| live.has_moved_from(Some(&shown))) {
            if let Err(error) = writeln!(io::stdout(), "invite: {link}") {
                return error;
            }
            shown = link;
        }
    }
}
