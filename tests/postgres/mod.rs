//! A PostgreSQL server of a test's own, from Debian's package.

#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

use std::{
    fs,
    net::{Ipv4Addr, SocketAddr},
    os::unix::{fs::chown, process::CommandExt},
    path::PathBuf,
    process::Command,
};

use tempfile::TempDir;

const NOBODY: u32 = 65_534;

/// Stopped when dropped.
pub struct Postgres {
    pub address: SocketAddr,
    directory: TempDir,
}

/// Linux has all of 127/8 on loopback. With an address of its own, a server keeps its port while
/// it is down.
pub fn private_address() -> SocketAddr {
    let [a, b, c] = [(); 3].map(|()| rand::random_range(2..250));
    (Ipv4Addr::new(127, a, b, c), 5433).into()
}

impl Postgres {
    pub fn start() -> Self {
        let postgres = Self::at(private_address());
        postgres.run(
            "initdb",
            &["--no-sync", "--auth=trust", "--username=cosweep", "--encoding=UTF8", "--no-locale"],
        );
        postgres.resume();
        postgres
    }

    /// Starts a standby of this server at `address`. From now on each commit waits for it.
    pub fn add_standby(&self, address: SocketAddr) -> Self {
        let standby = Self::at(address);
        let copy = [
            "--no-sync",
            "--checkpoint=fast",
            "--write-recovery-conf",
            "--pgdata=data",
            "-d",
            &self.url(),
        ];
        standby.run("pg_basebackup", &copy);
        standby.resume();
        self.set("synchronous_standby_names", "*");
        standby
    }

    pub fn promote(&self) {
        self.run("pg_ctl", &["promote"]);
    }

    fn at(address: SocketAddr) -> Self {
        let directory = TempDir::new().unwrap();
        chown(directory.path(), user(), None).unwrap();
        Self { address, directory }
    }

    pub fn url(&self) -> String {
        format!("postgres://cosweep@{}/postgres", self.address)
    }

    pub fn socket_directory(&self) -> &str {
        self.directory.path().to_str().unwrap()
    }

    pub fn resume(&self) {
        let options = format!(
            "-h {} -p {} -k {}",
            self.address.ip(),
            self.address.port(),
            self.socket_directory()
        );
        self.run("pg_ctl", &["start", "--log=log", "-o", &options]);
    }

    /// As a crash does.
    pub fn stop(&self) {
        self.run("pg_ctl", &["stop", "--mode=immediate"]);
    }

    pub fn set(&self, name: &str, value: &str) {
        self.query(&format!("ALTER SYSTEM SET {name} = '{value}'"));
        self.run("pg_ctl", &["reload"]);
    }

    pub fn query(&self, sql: &str) -> String {
        self.run("psql", &["--no-psqlrc", "--tuples-only", "--no-align", "-c", sql, &self.url()])
    }

    /// All of the database as statements, which `restore` runs.
    pub fn dump(&self) -> String {
        let dump = self.run("pg_dump", &["--inserts", "--no-owner", &self.url()]);
        let is_statement = |line: &&str| !line.is_empty() && !line.starts_with(['-', '\\']);
        dump.lines().filter(is_statement).flat_map(|line| [line, "\n"]).collect()
    }

    pub fn restore(&self, dump: &str) {
        self.put_file("dump.sql", dump);
        self.run(
            "psql",
            &["--no-psqlrc", "-v", "ON_ERROR_STOP=1", "-f", "data/dump.sql", &self.url()],
        );
    }

    /// Writes a file that the server alone can read.
    pub fn put_file(&self, name: &str, text: &str) {
        let file = self.directory.path().join("data").join(name);
        fs::write(&file, text).unwrap();
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
        chown(file, user(), None).unwrap();
    }

    /// Of the process whose children do the work.
    pub fn pid(&self) -> u32 {
        let file = fs::read_to_string(self.directory.path().join("data/postmaster.pid")).unwrap();
        file.lines().next().unwrap().parse().unwrap()
    }

    fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.command(program).args(arguments).output().unwrap();
        let log = || fs::read_to_string(self.directory.path().join("log")).unwrap_or_default();
        assert!(output.status.success(), "{program}: {output:?}\n{}", log());
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(programs().join(program));
        command.env_clear().env("PGDATA", "data").current_dir(self.directory.path());
        user().inspect(|&user| _ = command.uid(user));
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // It may be stopped already.
        let _ = self.command("pg_ctl").args(["stop", "--mode=immediate"]).output();
    }
}

/// PostgreSQL does not run as root.
fn user() -> Option<u32> {
    rustix::process::geteuid().is_root().then_some(NOBODY)
}

fn programs() -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let latest = versions.map(|version| version.path().join("bin")).max();
    latest.expect("the tests of the feature `postgres` need Debian's package postgresql")
}
