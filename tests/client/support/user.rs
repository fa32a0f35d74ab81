//! A person with a home directory of their own, who runs commands through pipes.

use std::{
    fs,
    io::{self, BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
};

use tempfile::TempDir;

use super::{DEN, TEST_TIMEOUT};

pub struct User {
    home: TempDir,
}

/// What a command left behind.
#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl User {
    pub fn new() -> Self {
        let user = Self { home: TempDir::new().unwrap() };
        fs::write(user.file("den.txt"), DEN).unwrap();
        user
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// `cosweep` with `args`, which are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cosweep"));
        command.args(args.split_whitespace()).current_dir(&self.home);
        command.env("COSWEEP_DATA_DIR", self.file("data")).env("LC_ALL", "C.UTF-8");
        command
    }

    /// Runs a command to its end.
    pub fn run(&self, args: &str, input: &str) -> Finished {
        Finished::of(self.command(args), input)
    }

    /// The output of a command that must succeed.
    pub fn output(&self, args: &str, input: &str) -> String {
        let finished = self.run(args, input);
        assert_eq!(finished.status, Some(0), "{finished:?}");
        finished.out
    }

    pub fn start(&self, args: &str) -> Running {
        Running::start(self.command(args))
    }
}

impl Finished {
    pub fn of(command: Command, input: &str) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(input).timeout(TEST_TIMEOUT).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn failed(&self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.err.contains(cause), "{self:?}");
    }
}

/// A process that is talked to line by line. Dropping it is a `kill -9`.
pub struct Running {
    process: Child,
    /// Standard output and standard error together.
    lines: Receiver<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        // One pipe for both keeps their lines in the order that they were written in.
        let (reader, writer) = io::pipe().unwrap();
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let process = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut printed = BufReader::new(reader).lines();
        thread::spawn(move || printed.try_for_each(|line| sender.send(line.ok()?).ok()));
        Self { process, lines }
    }

    pub fn say(&mut self, line: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// What is printed from now up to the first line that holds `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        let mut printed = String::new();
        while let Ok(line) = self.lines.recv_timeout(TEST_TIMEOUT) {
            printed += &format!("{line}\n");
            if line.contains(text) {
                return printed;
            }
        }
        panic!("no line holds {text:?}:\n{printed}");
    }

    /// What follows `label` on the next line that holds it.
    #[track_caller]
    pub fn value_of(&mut self, label: &str) -> String {
        self.until(label).rsplit(label).next().unwrap().trim().to_owned()
    }

    pub fn end_input(&mut self) {
        self.process.stdin.take();
    }

    #[cfg(all(unix, feature = "ssh"))]
    pub fn signal(&mut self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.process), signal)
            .unwrap();
    }

    pub fn exit_status(mut self) -> Option<i32> {
        self.process.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
