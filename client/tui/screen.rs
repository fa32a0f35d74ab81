//! A terminal as the screens see it: somewhere to write, a size, and a stream of input.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use cosweep::protocol::printable;
use crossterm::{
    cursor, execute, queue,
    style::Print,
    terminal::{Clear, ClearType, SetTitle},
};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::Size,
};
use tokio::sync::mpsc;

use super::{
    canvas::Canvas,
    charset::Charset,
    dialog::{Dialog, Page, Reply},
    input::{Input, Suspension},
    theme::Theme,
};

/// Put the window's title on the terminal's stack, and take it back from there.
pub const SAVE_TITLE: &str = "\x1b[22;0t";
pub const RESTORE_TITLE: &str = "\x1b[23;0t";

/// A terminal that has been taken over, and that is given back when this is dropped.
pub trait Device: Write {
    fn size(&self) -> Size;

    fn capture_mouse(&mut self, wanted: bool) -> io::Result<()>;

    /// Where the program can be suspended, gives the terminal back until it is resumed.
    fn suspend(&mut self, _: Suspension) -> io::Result<()> {
        Ok(())
    }
}

pub struct Screen {
    device: Box<dyn Device>,
    theme: Theme,
    charset: Charset,
    shown: Buffer,
    title: String,
    inputs: mpsc::Receiver<Input>,
    stopped: bool,
    has_mouse: bool,
    /// Whether a menu lies under what is shown, for `q` to go back to.
    pub has_menu: bool,
}

impl Screen {
    pub fn new(device: Box<dyn Device>, theme: Theme, inputs: mpsc::Receiver<Input>) -> Self {
        let (charset, shown, title) = Default::default();
        Self {
            device,
            theme,
            charset,
            shown,
            title,
            inputs,
            stopped: false,
            has_mouse: true,
            has_menu: false,
        }
    }

    pub fn with_charset(self, charset: Charset) -> Self {
        Self { charset, ..self }
    }

    pub(super) fn charset(&self) -> Charset {
        self.charset
    }

    pub(super) fn theme(&self) -> Theme {
        self.theme
    }

    /// The next input. After Ctrl-C, a signal or a hang-up it is always `None`, so that every
    /// screen on the way out closes in turn. Cancel safe.
    pub(super) async fn input(&mut self) -> Option<Input> {
        while !self.stopped {
            match self.inputs.recv().await {
                None | Some(Input::Interrupt) => self.stopped = true,
                Some(Input::Repaint) => self.repaint(),
                Some(Input::Suspend(cause)) => self.suspend(cause),
                input => return input,
            }
        }
        None
    }

    /// A terminal that cannot be written to has been closed.
    fn write(&mut self, write: impl FnOnce(&mut Box<dyn Device>) -> io::Result<()>) {
        self.stopped |= write(&mut self.device).is_err();
    }

    pub(super) fn capture_mouse(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.has_mouse, wanted) != wanted {
            self.write(|device| device.capture_mouse(wanted));
        }
    }

    pub fn ring_bell(&mut self) {
        self.write(|device| execute!(device, Print('\x07')));
    }

    /// Names the window or tab, until the terminal is given back. Writes only a change.
    pub fn set_title(&mut self, title: &str) {
        if self.title != title {
            title.clone_into(&mut self.title);
            self.write(|device| execute!(device, SetTitle(printable(title))));
        }
    }

    fn suspend(&mut self, cause: Suspension) {
        let has_mouse = self.has_mouse;
        self.write(|device| device.suspend(cause).and_then(|()| device.capture_mouse(has_mouse)));
        let title = std::mem::take(&mut self.title);
        self.set_title(&title);
        self.repaint();
    }

    fn repaint(&mut self) {
        let shown = std::mem::take(&mut self.shown);
        self.show(shown);
    }

    /// Writes to the terminal only where the picture has changed.
    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Canvas)) {
        let mut picture = Buffer::empty(self.device.size().into());
        paint(&mut Canvas::new(&mut picture, self.theme, self.charset));
        self.charset.apply(&mut picture);
        if picture != self.shown {
            self.show(picture);
        }
    }

    fn show(&mut self, picture: Buffer) {
        let mut before = std::mem::take(&mut self.shown);
        self.write(|device| {
            if before.area != picture.area {
                before = Buffer::empty(picture.area);
                queue!(device, Clear(ClearType::All))?;
            }
            CrosstermBackend::new(&mut *device).draw(before.diff_iter(&picture))?;
            execute!(device, cursor::Hide)
        });
        self.shown = picture;
    }

    /// Shows `dialog` until it is answered or cancelled.
    pub async fn ask<D: Dialog>(&mut self, mut dialog: D) -> Option<D::Answer> {
        self.capture_mouse(true);
        loop {
            if self.inputs.is_empty() {
                self.draw(|canvas| dialog.draw(canvas));
            }
            match dialog.input(&self.input().await?) {
                Reply::Pending => {}
                Reply::Cancelled => return None,
                Reply::Answered(answer) => return Some(answer),
            }
        }
    }

    /// Shows `text` until `work` is done, unless the user gives up first.
    pub async fn wait_for<T>(&mut self, text: &str, work: impl Future<Output = T>) -> Option<T> {
        /// Work that ends sooner shows nothing, and keys typed meanwhile are kept.
        const UNNOTICED: Duration = Duration::from_millis(400);
        let mut work = std::pin::pin!(work);
        if let Ok(done) = tokio::time::timeout(UNNOTICED, &mut work).await {
            return Some(done);
        }
        tokio::select! {
            done = work => Some(done),
            _ = self.ask(Page::saying("One moment", text)) => None,
        }
    }
}

/// Ends at `time`, or never.
pub async fn wake_at(time: Option<Instant>) {
    match time {
        Some(time) => tokio::time::sleep_until(time.into()).await,
        None => std::future::pending().await,
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, rc::Rc};

    use super::*;

    /// Ten columns by two rows, which keeps what is written to it.
    #[derive(Clone, Default)]
    struct Recorder {
        written: Rc<RefCell<Vec<u8>>>,
    }

    impl Recorder {
        fn screen(&self) -> Screen {
            Screen::new(Box::new(self.clone()), Theme::Mono, mpsc::channel(1).1)
        }

        fn take(&self) -> String {
            String::from_utf8(self.written.take()).unwrap()
        }
    }

    impl Write for Recorder {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.written.borrow_mut().write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Device for Recorder {
        fn size(&self) -> Size {
            Size::new(10, 2)
        }

        fn capture_mouse(&mut self, _: bool) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_title_is_written_once_and_as_text() {
        let recorder = Recorder::default();
        let mut screen = recorder.screen();
        screen.set_title("a\x07\x1bb");
        screen.set_title("a\x07\x1bb");
        screen.ring_bell();
        assert_eq!(recorder.take(), "\x1b]0;ab\x07\x07");
    }
}
