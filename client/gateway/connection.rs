//! One SSH connection, from its handshake to the end of its game.

use std::{
    io::{LineWriter, Write},
    net::IpAddr,
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, anyhow};
use cosweep::protocol::printable;
use russh::{
    Channel, ChannelReadHalf, MethodKind, kex,
    server::{Config, Msg, start_stream},
};
use tokio::{
    io::DuplexStream,
    net::TcpStream,
    runtime::Handle,
    sync::oneshot,
    task::spawn_blocking,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{
    handler::{Handler, Visitor},
    host_key::HostKey,
    output::Output,
    terminal,
    visit::{Destination, Visit},
};
use crate::{
    frontend::Frontend,
    plain::{Console, LineReader},
};

/// For a greeting, which no person has a part in.
const GREETING_TIME: Duration = Duration::from_secs(20);
/// For the rest of the way in: a person may be checking the host key, or typing a passphrase.
const LOGIN_TIME: Duration = Duration::from_secs(120);
/// Three of these without an answer end a connection.
const KEEPALIVE: Duration = Duration::from_secs(20);
/// How long a client may take to hang up after its game.
const CLOSING_TIME: Duration = Duration::from_secs(10);
/// How much input may be waiting. A client that has more waits too.
const INPUT_WINDOW: u32 = 64 << 10;
/// Unread messages other than input. russh stalls when they fill up, and a client that reads a
/// lot of output while its input waits sends one for each 100 KiB or so.
const UNREAD_MESSAGES: usize = 4096;

pub struct Shared {
    config: Arc<Config>,
    key: HostKey,
    destination: Destination,
    stopping: CancellationToken,
}

impl Shared {
    pub fn new(key: HostKey, destination: Destination, stopping: CancellationToken) -> Self {
        let mut config = Config::default();
        config.keys = key.keys();
        // russh offers these only when asked, and some clients have no other.
        let nist_curves =
            [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
        config.preferred.kex.to_mut().extend(nist_curves);
        config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
        // There is no secret to guess, so no refusal needs to be slow.
        config.auth_rejection_time = Duration::ZERO;
        config.keepalive_interval = Some(KEEPALIVE);
        (config.max_channels, config.window_size) = (1, INPUT_WINDOW);
        config.channel_buffer_size = UNREAD_MESSAGES;
        Self { config: config.into(), key, destination, stopping }
    }
}

pub async fn serve(shared: Arc<Shared>, stream: TcpStream, address: IpAddr) {
    // Without it the game is only slower.
    let _ = stream.set_nodelay(true);
    let (sender, arrival) = oneshot::channel();
    let greeting = start_stream(shared.config.clone(), stream, Handler::new(sender));
    let greeting = shared.stopping.run_until_cancelled(timeout(GREETING_TIME, greeting));
    let Some(Ok(Ok((_, transport)))) = greeting.await else { return };

    let hung_up = CancellationToken::new();
    let carry = async {
        hung_up.run_until_cancelled(Box::pin(transport)).await;
        hung_up.cancel();
    };
    let play = async {
        let login = shared.stopping.run_until_cancelled(timeout(LOGIN_TIME, arrival));
        if let Some(Ok(Ok((visitor, channel)))) = login.await {
            let (shared, hang_up) = (shared.clone(), hung_up.clone());
            // On a thread of its own, so that neither drawing nor a slow reader holds up others.
            let game = spawn_blocking(move || {
                let session = run_session(&shared, &visitor, address, channel, hang_up);
                Handle::current().block_on(Box::pin(session));
            });
            if game.await.is_ok() {
                hung_up.run_until_cancelled(sleep(CLOSING_TIME)).await;
            }
        }
        hung_up.cancel();
    };
    tokio::join!(carry, play);
}

async fn run_session(
    shared: &Shared,
    visitor: &Visitor,
    address: IpAddr,
    channel: Channel<Msg>,
    hung_up: CancellationToken,
) {
    let (input, output) = channel.split();
    let output = Output::new(output, hung_up.clone());
    let visit = Visit { visitor, address, key: &shared.key, destination: &shared.destination };
    let outcome = tokio::select! {
        // What has come from the room is shown before a shutdown is.
        biased;
        outcome = play(visit, input, output.clone()) => outcome,
        () = shared.stopping.cancelled() => Err(anyhow!(shared.destination.farewell)),
        () = hung_up.cancelled() => return,
    };
    if let Err(error) = &outcome {
        let line_end = if visitor.window.is_some() { "\r\n" } else { "\n" };
        let line = format!("cosweep: {}{line_end}", printable(&format!("{error:#}")));
        // Where this fails, nobody is there to tell.
        let _ = output.standard_error().write_all(line.as_bytes());
    }
    output.exit(outcome.is_err().into()).await;
}

async fn play(visit: Visit<'_>, input: ChannelReadHalf, output: Output) -> Result<()> {
    if let Some(window) = visit.visitor.window {
        let screen = terminal::open(visit.visitor, window, input, output)?;
        return visit.run(&mut Frontend::Screen(screen.into())).await;
    }
    let (near, far) = tokio::io::duplex(INPUT_WINDOW as usize);
    tokio::spawn(pass_on(input, far));
    let console = Console {
        input: LineReader::new(near),
        remarks: Box::new(output.standard_error()),
        out: &mut LineWriter::new(output),
        has_person: false,
    };
    visit.run(&mut Frontend::Lines(console)).await
}

/// Copies input to `lines`, until it ends or line mode does.
async fn pass_on(mut input: ChannelReadHalf, mut lines: DuplexStream) {
    let _ = tokio::io::copy(&mut input.make_reader(), &mut lines).await;
}
