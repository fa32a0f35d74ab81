//! What `play` and `host` share: a server in this process, whose games are stored.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cosweep::{
    bot,
    game::Settings,
    protocol::{BotLevel, GameSettings, Join, RoomName},
    remote::Session,
    server::Config,
};
use tokio::task::JoinSet;

use super::{home, user::UserArgs};
use crate::{
    args::SettingsArgs,
    frontend::{DisplayArgs, Frontend},
    local::{GameFilter, LocalServer, Unfinished, add_bots, resume_old_bots, room_name},
    profiles, seats,
    tui::{SettingsForm, for_friends},
};

#[derive(Clone, Default, clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    pub user: UserArgs,
    /// Bots that play with you, or against you
    #[arg(long, value_name = "N", default_value_t, value_parser = clap::value_parser!(u64).range(..=7))]
    bots: u64,
    /// How well and how fast those bots play
    #[arg(long, value_name = "LEVEL", default_value_t, ignore_case = true, requires = "bots")]
    bot_level: BotLevel,
    /// Go on with an unfinished game
    #[arg(long, conflicts_with_all = ["new", "in_memory"])]
    resume: bool,
    /// Start a new game without offering to resume one
    #[arg(long)]
    new: bool,
    /// Where games are stored [default: $COSWEEP_DATA_DIR, or the user's data directory]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Store nothing
    #[arg(long)]
    in_memory: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

/// A game that was asked for, with its settings checked.
pub struct Plan {
    args: GameArgs,
    room: Option<RoomName>,
    settings: Option<Settings>,
    /// Whether a new game's settings are asked for in a form.
    asks_settings: bool,
    /// Whether friends are invited, which brings other defaults and the offer of an evening.
    pub is_hosted: bool,
    /// Names a new room that the user has not named.
    pub make_name: fn() -> Result<RoomName>,
    /// Where a board is tried again, the settings of the game that had it.
    pub before_retry: Option<GameSettings>,
}

/// The user's seat.
pub struct Seated {
    pub session: Session,
    /// They play until this is dropped.
    pub old_bots: JoinSet<bot::Error>,
    pub notice: Option<String>,
}

enum Decision {
    Resume(RoomName),
    /// An evening goes on, whose last game is over or not begun.
    NextGame(RoomName),
    /// An unfinished game was turned down.
    StartOver,
    NothingToResume,
}

impl Plan {
    pub fn from_flags(args: GameArgs, room: Option<RoomName>) -> Result<Self> {
        let settings = args.settings.any().then(|| args.settings.settings()).transpose()?;
        Ok(Self {
            args,
            room,
            settings,
            asks_settings: false,
            is_hosted: false,
            make_name: room_name,
            before_retry: None,
        })
    }

    pub fn from_menu(user: UserArgs) -> Self {
        let args = GameArgs { user, ..GameArgs::default() };
        Self {
            args,
            room: None,
            settings: None,
            asks_settings: true,
            is_hosted: false,
            make_name: room_name,
            before_retry: None,
        }
    }

    pub fn retry(user: UserArgs, settings: Settings, played: GameSettings) -> Self {
        let args = GameArgs { user, new: true, ..GameArgs::default() };
        Self {
            args,
            room: None,
            settings: Some(settings),
            asks_settings: false,
            is_hosted: false,
            make_name: room_name,
            before_retry: Some(played),
        }
    }

    pub fn display(&self) -> DisplayArgs {
        self.args.user.display
    }

    /// Each `command` keeps its own games.
    pub fn open_server(&self, config: Config, command: &str) -> Result<LocalServer> {
        LocalServer::open(
            config,
            self.data_dir().filter(|_| !self.args.in_memory).as_deref(),
            command,
        )
    }

    pub fn data_dir(&self) -> Option<PathBuf> {
        self.args.data_dir.clone().or_else(seats::data_dir)
    }

    /// Resumes a game or begins one, unless the user backs out.
    pub async fn take_seat(
        mut self,
        frontend: &mut Frontend<'_>,
        local: &LocalServer,
    ) -> Result<Option<Seated>> {
        let mut join = self.args.user.join();
        join.unlisted = Some(self.room.is_none());
        join.profile = (!self.args.in_memory).then(|| profiles::secret(home::LOCAL).ok()).flatten();
        let usual = if self.is_hosted { for_friends() } else { Settings::default() };
        if self.is_hosted
            && !self.args.in_memory
            && !self.args.user.ask_name(frontend, &mut join).await
        {
            return Ok(None);
        }
        let mut notice = local.notice.clone();
        match self.decide(frontend, local, &join).await? {
            None => return Ok(None),
            Some(Decision::Resume(room)) => {
                (self.room, self.settings, self.asks_settings) = (Some(room), None, false);
                notice = notice.or(Some("the game goes on where it was left".to_owned()));
            }
            Some(Decision::NextGame(room)) => {
                (self.room, self.asks_settings) = (Some(room), false);
                notice = notice.or(Some("the evening goes on, with everyone's points".to_owned()));
            }
            Some(Decision::StartOver) => drop(self.settings.get_or_insert_with(|| usual.clone())),
            Some(Decision::NothingToResume) => {}
        }
        if let (true, Frontend::Screen(screen)) = (self.asks_settings, &mut *frontend) {
            let defaults = GameSettings::from(&Settings::default().resolve()?);
            let form = SettingsForm::new("New game", defaults, Some(0));
            let form = if self.is_hosted { form.for_friends() } else { form };
            let Some((settings, bots)) = screen.ask(form).await else { return Ok(None) };
            (self.settings, self.args.bots) = (Some(settings), bots);
        }

        let room = self.room.map_or_else(self.make_name, Ok)?;
        let notice = local.check_password(&room, &join).await?.or(notice);
        join.create = Some(usual);
        let mut session = local.enter(&room, join, self.settings).await?;
        let old_bots = resume_old_bots(&session, &local.history).await?;
        let wanted = (self.args.bots as usize).saturating_sub(old_bots.len());
        add_bots(&mut session, wanted, self.args.bot_level).await?;
        Ok(Some(Seated { session, old_bots, notice }))
    }

    /// A person is asked. A script gets a new game, unless it names the room or says `--resume`.
    async fn decide(
        &self,
        frontend: &mut Frontend<'_>,
        local: &LocalServer,
        join: &Join,
    ) -> Result<Option<Decision>> {
        let (asks, resume) = (frontend.has_person(), self.args.resume);
        let is_named = self.room.is_some();
        if self.args.new {
            return Ok(Some(Decision::StartOver));
        } else if !(asks || resume || is_named) {
            return Ok(Some(Decision::NothingToResume));
        }
        let filter = GameFilter {
            room: self.room.clone(),
            // A new game would replace the named room's, whatever its settings.
            settings: self.settings.clone().filter(|_| !(asks && is_named)),
            even_declined: resume || is_named,
            // A named room goes on anyway.
            with_evenings: self.is_hosted && !is_named,
        };
        let Some(games) = frontend.wait_for("Loading…", local.unfinished(&filter, join)).await
        else {
            return Ok(None);
        };
        let games = games?;
        let Some(latest) = games.first() else {
            ensure!(!resume, "no such game is unfinished; leave out --resume to start one");
            return Ok(Some(Decision::NothingToResume));
        };
        let go_on = |game: &Unfinished| match game.is_playing {
            true => Decision::Resume(game.room.clone()),
            false => Decision::NextGame(game.room.clone()),
        };
        if !asks || (resume && games.len() == 1) {
            return Ok(Some(go_on(latest)));
        }

        let offers = games.iter().map(|game| (game.offer.clone(), game.progress.clone()));
        let fate = if is_named { "in its place" } else { "the old one stays saved" };
        let offers: Vec<_> = offers.chain([("New game".to_owned(), fate.to_owned())]).collect();
        let Some(chosen) = frontend.choose("Go on where you left off?", &offers).await? else {
            return Ok(None);
        };
        if let Some(game) = games.get(chosen) {
            return Ok(Some(go_on(game)));
        }
        for game in games.iter().rev() {
            local.history.update(&game.room, |known| known.declined = true)?;
        }
        Ok(Some(Decision::StartOver))
    }
}
