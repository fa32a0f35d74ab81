//! A pseudo-terminal with the client in it, and the screen that a person would see.

use std::{
    io::{Read, Write},
    num::NonZeroU16,
    process::{Child, Command},
    time::{Duration, Instant},
};

use pty_process::{Size, blocking::Pty};
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::retry_on_intr,
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};

use super::{TEST_TIMEOUT, User};

const ROWS: NonZeroU16 = NonZeroU16::new(24).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();

pub struct Terminal {
    /// `None` once the window is closed.
    pty: Option<Pty>,
    process: Child,
    parser: vt100::Parser,
}

impl User {
    /// As someone who has been asked for their name before.
    pub fn open(&self, args: &str) -> Terminal {
        std::fs::create_dir_all(self.file("data")).unwrap();
        std::fs::write(self.file("data/name"), "sam").unwrap();
        self.open_as_is(args)
    }

    pub fn open_as_is(&self, args: &str) -> Terminal {
        let mut command = self.command(args);
        command.env("TERM", "xterm-256color").env_remove("NO_COLOR");
        Terminal::running(command)
    }
}

impl Terminal {
    pub fn running(command: Command) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(ROWS.get(), COLUMNS.get())).unwrap();
        let process = pty_process::blocking::Command::from(command).spawn(pts).unwrap();
        Self { pty: Some(pty), process, parser: vt100::Parser::new(ROWS, COLUMNS, 0) }
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.pty().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses and releases a button, 0 for left and 2 for right, at a row and column from 0.
    pub fn click(&mut self, button: u8, (row, column): (usize, usize)) -> &mut Self {
        let report = format!("\x1b[<{button};{};{}", column + 1, row + 1);
        self.press(&format!("{report}M{report}m"))
    }

    /// Takes in what is written within `wait`, and tells whether there was anything.
    pub fn read_within(&mut self, wait: Duration) -> bool {
        let mut ready = [PollFd::new(self.pty(), PollFlags::IN)];
        let mut bytes = [0; 1 << 14];
        let wait = wait.try_into().unwrap();
        let count = match retry_on_intr(|| poll(&mut ready, Some(&wait))).unwrap() {
            0 => 0,
            // Reading fails once the process has gone.
            _ => self.pty().read(&mut bytes).unwrap_or(0),
        };
        self.parser.process(&bytes[..count]);
        count > 0
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + TEST_TIMEOUT;
        while !self.screen().contents().contains(text) {
            let goes_on = self.read_within(deadline.duration_since(Instant::now()));
            assert!(goes_on, "no {text:?} on the screen:\n{}", self.screen().contents());
        }
        self
    }

    /// The row and column where `text` begins.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (usize, usize) {
        self.wait_for(text);
        let mut rows = self.screen().rows(0, COLUMNS.get()).enumerate();
        rows.find_map(|(row, line)| Some((row, line[..line.find(text)?].chars().count()))).unwrap()
    }

    pub fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        self.pty().resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
    }

    pub fn close(&mut self) {
        self.pty = None;
    }

    pub fn is_raw(&self) -> bool {
        !tcgetattr(self.pty()).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        let deadline = Instant::now() + TEST_TIMEOUT;
        while self.pty.is_some() && self.read_within(TEST_TIMEOUT) && Instant::now() < deadline {}
        while self.process.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "it still runs:\n{}", self.screen().contents());
            std::thread::sleep(Duration::from_millis(10));
        }
        self.process.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
