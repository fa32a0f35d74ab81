//! `cosweep-server` as a process of its own.

use std::{ops::Deref, path::Path, process::Stdio};

use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use super::Door;

/// The server's command, to run in `directory` and free of the caller's variables.
pub fn command(directory: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cosweep-server"));
    for variable in [
        "COSWEEP_CONFIG",
        "COSWEEP_BIND",
        "COSWEEP_DATA_DIR",
        "COSWEEP_DATABASE",
        "COSWEEP_ADVERTISE",
        "COSWEEP_ADMIN_TOKEN",
        "RUST_LOG",
    ] {
        command.env_remove(variable);
    }
    for (variable, _) in
        std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PG"))
    {
        command.env_remove(variable);
    }
    command.current_dir(directory).kill_on_drop(true);
    command
}

pub struct Process {
    door: Door,
    pub child: Child,
}

impl Process {
    /// Keeps its data in `directory`'s `data`, and logs nothing.
    pub async fn start(directory: &Path) -> Self {
        let flags = ["--bind", "127.0.0.1:0", "--data-dir", "data"];
        Self::spawn(command(directory).args(flags).env("RUST_LOG", "error")).await
    }

    pub async fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = lines.next_line().await.unwrap().expect("the server did not start");
        let address = line.strip_prefix("listening on http://").unwrap();
        Self { door: Door::new(address.parse().unwrap()), child }
    }

    /// A figure of the process's `status` file, such as `RssAnon:`.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    pub fn memory_kib(&self, figure: &str) -> u64 {
        let file = format!("/proc/{}/status", self.child.id().unwrap());
        let status = std::fs::read_to_string(file).unwrap();
        status
            .split_whitespace()
            .skip_while(|&word| word != figure)
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    }
}

impl Deref for Process {
    type Target = Door;

    fn deref(&self) -> &Door {
        &self.door
    }
}
