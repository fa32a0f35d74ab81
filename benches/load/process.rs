//! A server's process: starting it on its core, and reading what it uses from /proc.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::Path,
    process::{self, Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};

use crate::contender::{Contender, PATHS};

/// The unit of times in /proc, which Linux fixes at a hundredth of a second.
const TICK_SECONDS: f64 = 0.01;
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// Raised, not removed: the server still does the work of checking them.
pub const RAISED_LIMITS: &str = "[limits]
connections_per_ip = 20000
new_rooms_per_minute = 100000
messages_per_second = 10000000
";
pub const BEHIND_A_PROXY: &str = "trusted_proxies = ['127.0.0.1']\n";

/// Killed when dropped.
pub struct Process(Child);

impl Process {
    /// Returns once the server listens. Its data, configuration and log go into `scratch`.
    pub fn start(
        contender: &Contender,
        keys: &str,
        database: &str,
        core: usize,
        scratch: &Path,
    ) -> Result<(Self, SocketAddr)> {
        let (config, log) = (scratch.join("config.toml"), scratch.join("log"));
        fs::write(&config, keys)?;
        let child = Command::new("taskset")
            .args(["-c", &core.to_string(), "sh", "-c", &format!("exec {}", contender.command)])
            .envs(PATHS)
            .env("DATABASE", database)
            .envs([("CONFIG", config), ("DATA_DIR", scratch.join("data"))])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(File::create(&log)?)
            .spawn()?;
        let mut process = Self(child);
        let address = process.announced_address().with_context(|| {
            let log = fs::read_to_string(&log).unwrap_or_default();
            format!("the server did not start (its log: {:?})", log.trim())
        })?;
        ensure!(address.ip().is_loopback(), "load goes to loopback only, not to {address}");
        Ok((process, address))
    }

    fn announced_address(&mut self) -> Result<SocketAddr> {
        let output = BufReader::new(self.0.stdout.take().context("its output is not piped")?);
        let (sender, addresses) = mpsc::channel();
        // Reads to the end, so that a talkative server never waits for its pipe.
        thread::spawn(move || {
            for line in output.lines().map_while(Result::ok) {
                if let Some(address) = line.strip_prefix("listening on http://") {
                    let _ = sender.send(address.trim().parse());
                }
            }
        });
        let address = addresses.recv_timeout(START_TIMEOUT).ok();
        Ok(address.context("it did not print `listening on http://ADDRESS`")??)
    }

    /// Of all its threads. On loopback, the kernel's part includes delivery to the client.
    pub fn cpu(&self) -> Result<Cpu> {
        cpu_of(self.0.id())
    }

    /// Leaves out the kernel's memory for sockets.
    pub fn resident_bytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        Ok(number(line.context("the server has exited")?, 0)? * 1024.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only where it has gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Seconds of CPU time.
#[derive(Clone, Copy)]
pub struct Cpu {
    pub total: f64,
    pub kernel: f64,
}

pub fn cpu_of(pid: u32) -> Result<Cpu> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    // The process's name, in brackets, may hold spaces.
    let (_, fields) = stat.rsplit_once(')').context("/proc has no name for the process")?;
    let (user, kernel) = (number(fields, 11)? * TICK_SECONDS, number(fields, 12)? * TICK_SECONDS);
    Ok(Cpu { total: user + kernel, kernel })
}

/// Seconds for which a core has had nothing to do.
pub fn idle_seconds(core: usize) -> Result<f64> {
    let (stat, name) = (fs::read_to_string("/proc/stat")?, format!("cpu{core} "));
    let fields = stat.lines().find_map(|line| line.strip_prefix(&name));
    let fields = fields.with_context(|| format!("there is no core {core}"))?;
    let (idle, waiting_for_disk) = (number(fields, 3)?, number(fields, 4)?);
    Ok((idle + waiting_for_disk) * TICK_SECONDS)
}

pub fn pin_self(core: usize) -> Result<()> {
    let status = Command::new("taskset")
        .args(["-pc", &core.to_string(), &process::id().to_string()])
        .stdout(Stdio::null())
        .status()
        .context("cannot run taskset; install util-linux")?;
    ensure!(status.success(), "cannot run on core {core}; choose another with --generator-core");
    Ok(())
}

fn number(fields: &str, index: usize) -> Result<f64> {
    Ok(fields.split_whitespace().nth(index).context("a line of /proc is too short")?.parse()?)
}
