//! A `cosweep-server` process on a port of the system's choice.

use std::{fs, process::Command};

use tempfile::TempDir;

use super::Running;

pub struct Server {
    process: Running,
    home: TempDir,
    /// `HOST:PORT`.
    pub address: String,
}

impl Server {
    pub fn start() -> Self {
        Self::with_files(&[])
    }

    /// With these files, by name and contents, in its directory; `config.toml` is read.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let home = TempDir::new().unwrap();
        for (name, contents) in files {
            fs::write(home.path().join(name), contents).unwrap();
        }
        Self::start_in(home)
    }

    fn start_in(home: TempDir) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cosweep-server"));
        command.args(["--bind", "127.0.0.1:0", "--data-dir", "data"]).current_dir(&home);
        command.env_remove("COSWEEP_CONFIG").env("RUST_LOG", "off");
        let mut process = Running::start(command);
        let url = process.value_of("listening on ");
        Self { process, home, address: url.split_once("://").unwrap().1.to_owned() }
    }

    /// Kills it, and starts another on the same data and a new port.
    pub fn crash_and_restart(self) -> Self {
        drop(self.process);
        Self::start_in(self.home)
    }

    /// The link to the room `den`.
    pub fn den(&self) -> String {
        format!("http://{}/r/den", self.address)
    }
}
