//! How a command talks to its user: on the full screen, or line by line.

use std::{
    env,
    io::{self, IsTerminal, Write},
};

use anyhow::{Context, Result, bail};
use cosweep::{
    protocol::{clean_name, printable},
    remote::Session,
};

use crate::{
    describe,
    plain::{self, Console, remark_to},
    tui::{
        self, Choice, Picker, Prompt, Screen,
        room::{Exit, RoomOptions},
    },
};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct DisplayArgs {
    /// Line mode, for scripts and screen readers: commands in, boards out
    #[arg(long)]
    pub plain: bool,
    /// Draw with ASCII, for a terminal that lacks the symbols or draws them wide
    #[arg(long)]
    pub ascii: bool,
}

pub enum Frontend<'a> {
    Screen(Box<Screen>),
    Lines(Console<'a>),
}

/// Whether there is a terminal to draw on.
pub fn has_screen() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// A person's name, as typed.
pub fn parse_name(text: &str) -> Result<String> {
    Ok(clean_name(text)?)
}

impl<'a> Frontend<'a> {
    pub fn open(display: DisplayArgs, out: &'a mut dyn Write) -> Result<Self> {
        if display.plain || !has_screen() {
            return Ok(Self::Lines(Console::standard(out)));
        }
        Ok(Self::Screen(tui::tty::open(display.ascii)?.into()))
    }

    /// Whether a person is there to answer questions, and not a script.
    pub fn has_person(&self) -> bool {
        match self {
            Self::Screen(_) => true,
            Self::Lines(console) => console.has_person,
        }
    }

    /// Awaits `work`, unless the user gives up first.
    pub async fn wait_for<T>(&mut self, text: &str, work: impl Future<Output = T>) -> Option<T> {
        match self {
            Self::Screen(screen) => screen.wait_for(text, work).await,
            Self::Lines(_) => Some(work.await),
        }
    }

    /// The index of the chosen one among `offers`, each a label and its detail. Line mode takes a
    /// number or a label from the first line of its input.
    pub async fn choose(
        &mut self,
        question: &str,
        offers: &[(String, String)],
    ) -> Result<Option<usize>> {
        let console = match self {
            Self::Lines(console) => console,
            Self::Screen(screen) => {
                let choices = offers.iter().enumerate();
                let choices =
                    choices.map(|(at, (label, detail))| Choice::new(at, label).detail(detail));
                return Ok(screen.ask(Picker::new(question, choices)).await);
            }
        };
        remark_to(&mut console.remarks, question);
        for (number, (label, detail)) in (1..).zip(offers) {
            remark_to(&mut console.remarks, format_args!("{number}. {label}: {detail}"));
        }
        let answer = console.input.next().await?.unwrap_or_default();
        let answer = answer.trim();
        let by_label = offers.iter().position(|(label, _)| label.eq_ignore_ascii_case(answer));
        let by_number = (1..=offers.len()).position(|number| number.to_string() == answer);
        match by_label.or(by_number) {
            None => bail!(
                "\"{:.32}\" is not on the list; answer with a name, or a number from 1 to {}",
                printable(answer),
                offers.len()
            ),
            chosen => Ok(chosen),
        }
    }

    /// Tells `news`, and whether the user then wants to do `deed` rather than leave.
    pub async fn confirm(&mut self, title: &str, news: &str, deed: &str) -> Result<bool> {
        let Self::Screen(screen) = self else {
            let offers =
                [("yes", deed), ("no", "leave")].map(|(word, it)| (word.into(), it.into()));
            return Ok(self.choose(news, &offers).await? == Some(0));
        };
        let choices = [Choice::new(true, deed).key('y'), Choice::new(false, "Leave").key('n')];
        Ok(screen.ask(Picker::new(title, choices).asking(news)).await == Some(true))
    }

    pub async fn password(&mut self, question: &str) -> Result<Option<String>> {
        match self {
            Self::Screen(screen) => {
                let prompt = Prompt::new("Password", question, |text| Ok(text.to_owned()));
                Ok(screen.ask(prompt.masked()).await)
            }
            Self::Lines(_) => rpassword::prompt_password(format!("{question} Password: "))
                .map(Some)
                .context("cannot ask for the password; give it with --password"),
        }
    }

    /// Plays or watches in the room until the user quits, or the session ends for good.
    /// Line mode has no [`Exit`] to give.
    pub async fn run_room(
        &mut self,
        session: &mut Session,
        options: RoomOptions,
    ) -> Result<Option<Exit>> {
        match self {
            Self::Screen(screen) => tui::room::run(screen, session, options).await.map(Some),
            Self::Lines(console) => {
                if let Some(link) = options.link.filter(|_| options.hosting) {
                    writeln!(console.out, "invite: {link}")?;
                }
                if let Some(command) = options.ssh_command {
                    writeln!(console.out, "ssh: {command}")?;
                }
                let notice = options.notice.iter().map(|notice| describe::sentence(notice));
                for note in options.link_notes.into_iter().chain(notice) {
                    remark_to(&mut console.remarks, note);
                }
                plain::run(session, console, options.daily, options.live_link).await.map(|()| None)
            }
        }
    }
}
