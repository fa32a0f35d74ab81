//! This process's own terminal: taken over, read, and always given back.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use crossterm::{cursor, event, execute, style::Print, terminal};
use ratatui::layout::Size;
use tokio::{sync::mpsc, time::interval};

#[cfg(unix)]
use super::input::Suspension;
use super::{
    charset::Charset,
    input::Input,
    paste,
    screen::{Device, RESTORE_TITLE, SAVE_TITLE, Screen},
    theme::Theme,
};
use crate::signals::StopSignals;

/// A closed terminal does not always send a signal, so it is looked for this often.
const HANG_UP_CHECK: Duration = Duration::from_secs(1);
const INPUT_BACKLOG: usize = 256;
/// A whole frame in one write does not flicker.
const FRAME_BYTES: usize = 1 << 16;

/// Takes the terminal over. Once for each process, since the reader keeps standard input.
pub fn open(ascii: bool) -> Result<Screen> {
    let (sender, inputs) = mpsc::channel(INPUT_BACKLOG);
    tokio::spawn(interrupt_on_stop(StopSignals::listen()?, sender.clone()));
    #[cfg(unix)]
    tokio::spawn(suspend_on_signal(crate::signals::suspensions()?, sender.clone()));
    restore_on_panic();
    let tty = Tty(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
    take_over().context("cannot use this terminal; try --plain")?;
    read_inputs(sender);
    let charset = match Charset::of_locale(|name| std::env::var(name).ok()) {
        Charset::Unicode if ascii => Charset::AsciiSymbols,
        charset => charset,
    };
    Ok(Screen::new(Box::new(tty), Theme::of_terminal(), inputs).with_charset(charset))
}

struct Tty(BufWriter<Stdout>);

impl Write for Tty {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Device for Tty {
    fn size(&self) -> Size {
        terminal::size().unwrap_or_default().into()
    }

    fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        if wanted {
            execute!(self.0, event::EnableMouseCapture)
        } else {
            execute!(self.0, event::DisableMouseCapture)
        }
    }

    #[cfg(unix)]
    fn suspend(&mut self, cause: Suspension) -> io::Result<()> {
        use rustix::process::{self, Signal};
        // The session's first job was started by no shell, so nobody could type `fg`.
        if cause == Suspension::Key && process::getsid(None)? == process::getpgrp() {
            return Ok(());
        }
        restore();
        match cause {
            // The shell waits for the whole job, which may include a script that started this.
            Suspension::Key => process::kill_current_process_group(Signal::STOP)?,
            Suspension::Signal => process::kill_process(process::getpid(), Signal::STOP)?,
        }
        take_over()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
    // Old Windows consoles lack these.
    let _ = execute!(
        io::stdout(),
        event::EnableBracketedPaste,
        event::EnableFocusChange,
        Print(SAVE_TITLE)
    );
    Ok(())
}

/// Each step is tried whatever became of the one before, and there is nobody to tell of a failure.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(
            io::stdout(),
            event::DisableBracketedPaste,
            event::DisableFocusChange,
            Print(RESTORE_TITLE)
        );
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Restores before the message is printed, or it would vanish with the alternate screen.
/// A panic on another thread ends only its task, and the screen goes on.
fn restore_on_panic() {
    let (owner, report) = (thread::current().id(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == owner {
            restore();
        }
        report(panic);
    }));
}

/// On a thread of its own, since crossterm's read never returns from a closed terminal.
fn read_inputs(sender: mpsc::Sender<Input>) {
    thread::spawn(move || {
        let within = |wait| event::poll(wait).ok()?.then(event::read)?.ok();
        let events = std::iter::from_fn(|| event::read().ok()).flat_map(|first| {
            if cfg!(windows) { paste::gather(first, within) } else { vec![first] }
        });
        let inputs = events.filter_map(Input::of);
        inputs.chain([Input::Interrupt]).try_for_each(|input| sender.blocking_send(input))
    });
}

async fn interrupt_on_stop(mut stop: StopSignals, sender: mpsc::Sender<Input>) {
    let hang_up = async {
        let mut check = interval(HANG_UP_CHECK);
        while io::stdin().is_terminal() {
            check.tick().await;
        }
    };
    tokio::select! {
        () = stop.requested() => {}
        () = hang_up => {}
    }
    // It fails only where the screen has closed already.
    let _ = sender.send(Input::Interrupt).await;
}

#[cfg(unix)]
async fn suspend_on_signal(mut signal: tokio::signal::unix::Signal, sender: mpsc::Sender<Input>) {
    while signal.recv().await.is_some()
        && sender.send(Input::Suspend(Suspension::Signal)).await.is_ok()
    {}
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    /// Runs itself again in a pseudo-terminal, and panics there.
    #[tokio::test]
    async fn a_panic_gives_the_terminal_back_before_its_message() {
        use rustix::termios::{LocalModes, tcgetattr};
        const INNER: &str = "COSWEEP_TEST_PANIC";
        if std::env::var_os(INNER).is_some() {
            let _screen = open(false).unwrap();
            panic!("on purpose");
        }
        let (mut pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = pty_process::blocking::Command::new(std::env::current_exe().unwrap());
        let command =
            command.args(["a_panic_gives_the_terminal_back", "--nocapture"]).env(INNER, "");
        let mut process = command.spawn(pts).unwrap();
        let mut written = Vec::new();
        // Reading fails once the process has gone.
        let _ = io::Read::read_to_end(&mut pty, &mut written);
        process.wait().unwrap();

        let written = String::from_utf8_lossy(&written);
        let (before_message, _) = written.split_once("on purpose").unwrap();
        for mode in ["1049", "1000", "1003", "2004"] {
            let [set, reset] =
                ['h', 'l'].map(|end| before_message.rfind(&format!("\x1b[?{mode}{end}")));
            assert!(set.is_some() && reset > set, "mode {mode} in {written:?}");
        }
        assert!(tcgetattr(&pty).unwrap().local_modes.contains(LocalModes::ICANON));
    }
}
