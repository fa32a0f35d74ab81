//! `cosweep` alone: the menu.

use std::{io::Write, net::SocketAddr};

use anyhow::Result;
use cosweep::{
    remote::Link,
    server::{StartError, listen},
};

use super::{
    daily, demo,
    home::Home,
    host, join, learn,
    local_game::Plan,
    play,
    runtime::block_on,
    stats,
    user::{UserArgs, choose_name},
};
use crate::{
    describe,
    frontend::Frontend,
    local::Access,
    plain::remark,
    tui::{Choice, Page, Picker, Prompt},
};

#[derive(Clone, Copy)]
enum Entry {
    Play,
    Host,
    Join,
    Watch,
    Demo,
    Daily,
    Records,
    Name,
    Learn,
}

const ENTRIES: [(Entry, char, &str, &str); 9] = [
    (Entry::Play, '1', "Play alone", "or against bots"),
    (Entry::Host, '2', "Host a game", "for friends, near or far"),
    (Entry::Join, '3', "Join a game", "paste a friend's link"),
    (Entry::Watch, '4', "Watch a game", "without taking a seat"),
    (Entry::Demo, '5', "See a demo", "bots at play"),
    (Entry::Daily, '6', "The daily board", "one attempt counts"),
    (Entry::Records, '7', "Your records", "of games on this machine"),
    (Entry::Name, '8', "Your name", "as the others see it"),
    (Entry::Learn, '9', "Learn to play", "a lesson of one minute"),
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    user: UserArgs,
    /// The address on which the menu hosts a game [default: as for cosweep host]
    #[arg(long, value_name = "ADDR", value_parser = host::address)]
    bind: Option<SocketAddr>,
}

/// Line mode has no menu, and plays alone at once.
pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    block_on(async {
        let mut frontend = Frontend::open(args.user.display, out)?;
        let mut typed_link = String::new();
        while let Frontend::Screen(screen) = &mut frontend {
            let choices = ENTRIES.map(|(entry, key, label, detail)| {
                Choice::new(entry, label).key(key).detail(detail)
            });
            screen.has_menu = true;
            let menu = Picker::new("Minesweeper with friends", choices).with_logo();
            let Some(entry) = screen.ask(menu).await else { return Ok(()) };
            match (follow(entry, &mut frontend, &args, &mut typed_link).await, &mut frontend) {
                (Ok(()), _) => {}
                (Err(error), Frontend::Screen(screen)) => {
                    let page = Page::saying(
                        "That did not work",
                        &describe::sentence(&format!("{error:#}")),
                    );
                    screen.ask(page).await;
                }
                (outcome, _) => return outcome,
            }
        }
        remark("Playing alone in line mode; type help for the commands, or see cosweep --help.");
        play::play(&mut frontend, Plan::from_menu(args.user)).await
    })
}

/// `typed_link` is kept, so that a typo can be mended.
async fn follow(
    entry: Entry,
    frontend: &mut Frontend<'_>,
    Args { user, bind }: &Args,
    typed_link: &mut String,
) -> Result<()> {
    match entry {
        Entry::Play => play::play(frontend, Plan::from_menu(user.clone())).await,
        Entry::Host => {
            let offers = [("On your network", "the same Wi-Fi"), ("Anywhere", "needs cloudflared")];
            let offers = offers.map(|(label, detail)| (label.to_owned(), detail.to_owned()));
            let access = match frontend.choose("Where are your friends?", &offers).await? {
                None => return Ok(()),
                Some(0) => Access::Lan,
                Some(_) => Access::Tunnel,
            };
            // Any port will do, since the link shows it.
            let listener = match listen(bind.unwrap_or(access.default_bind())).await {
                Err(StartError::PortTaken { address }) => {
                    listen(SocketAddr::new(address.ip(), 0)).await
                }
                listening => listening,
            };
            host::host(frontend, Plan::from_menu(user.clone()), listener?, &access, None).await
        }
        Entry::Join | Entry::Watch => {
            let Frontend::Screen(screen) = frontend else { return Ok(()) };
            let question = "Paste a room's link, or type a server's address to see its rooms.";
            let prompt = Prompt::new("Link", question, |text| {
                let link = text.parse::<Link>().map_err(|error| error.to_string())?;
                Ok((link, text.to_owned()))
            });
            let Some((link, text)) = screen.ask(prompt.filled_with(typed_link)).await else {
                return Ok(());
            };
            *typed_link = text;
            match entry {
                Entry::Join => join::play(frontend, link, user, None).await,
                _ => join::watch(frontend, link, user).await,
            }
        }
        Entry::Learn => learn::learn(frontend).await.map(drop),
        Entry::Daily => {
            Home::visit(None, async |home| daily::play(frontend, home, None, user).await).await
        }
        Entry::Records => {
            let (profile, gap) = stats::profile(None).await?;
            let lines = stats::in_words(profile).into_iter().chain(gap.map(str::to_owned));
            let lines = lines.map(Into::into).collect();
            if let Frontend::Screen(screen) = frontend {
                screen.ask(Page::new("Your records", lines)).await;
            }
            Ok(())
        }
        Entry::Name => {
            if let Frontend::Screen(screen) = frontend {
                choose_name(screen).await;
            }
            Ok(())
        }
        Entry::Demo => demo::demo(frontend, user, None).await,
    }
}
