//! A child process that ends with this one, even where this one is killed and can do nothing.

use std::{
    io,
    process::{Child, ChildStderr, Command},
};

/// Dropping it ends the process.
pub struct Dependent {
    // First, so that it never names a process id that is free again.
    _guard: Guard,
    process: KillOnDrop,
}

impl Dependent {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let process = KillOnDrop(command.spawn()?);
        // Of no kind, so that a missing shell is not taken for a missing `command`.
        Ok(Self { _guard: guard(&process.0).map_err(io::Error::other)?, process })
    }

    pub fn take_stderr(&mut self) -> Option<ChildStderr> {
        self.process.0.stderr.take()
    }
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[cfg(unix)]
type Guard = KillOnDrop;

/// A shell that waits for the end of a pipe, which the system closes when this process is gone.
#[cfg(unix)]
fn guard(child: &Child) -> io::Result<Guard> {
    use std::{os::unix::process::CommandExt, process::Stdio};
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("read -r line; kill -KILL {}", child.id())]);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // Out of reach of the signals that a terminal sends to this process's group.
    shell.process_group(0).spawn().map(KillOnDrop)
}

#[cfg(windows)]
type Guard = win32job::Job;

/// A job, whose processes the system ends when its last handle is closed.
#[cfg(windows)]
fn guard(child: &Child) -> Result<Guard, win32job::JobError> {
    use std::os::windows::io::AsRawHandle;
    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
    job.assign_process(child.as_raw_handle() as isize)?;
    Ok(job)
}
