//! The board on the screen: which part is in sight, where the cursor is, and how cells look.

mod camera;
mod cells;
mod draw;
mod frame;

use cosweep::{
    board::{Pos, Size},
    game::PlayerId,
    protocol::{Hint, Point, Proof, ReviewedChord, StepOdds},
};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::{layout::Rect, text::Line};

pub use camera::{Camera, covers};
pub use cells::hint_mark;

use super::{layout::Layout, scale::Scale};

/// Cells to a shifted key.
const STRIDE: i64 = 8;
/// Cells to a notch of the wheel.
const NOTCH: i64 = 3;

/// What is drawn on top of the room's own cells.
#[derive(Default)]
pub struct Marks<'a> {
    pub cursor: bool,
    /// The racer whose board this is, for their cursor.
    pub racer: Option<PlayerId>,
    pub hint: Option<&'a Hint>,
    pub lit: Lit<'a>,
    /// In a review: shades the hidden cells.
    pub odds: Option<&'a StepOdds>,
    /// In a review: the chord that comes next.
    pub chord: Option<&'a ReviewedChord>,
    pub points: Vec<&'a Point>,
    /// Shown in place of the cells.
    pub cover: Option<String>,
    /// Set into the top border.
    pub title: Line<'a>,
}

/// The cells of a proof, each as row and column. Hints, the review and the lesson all light them.
#[derive(Clone, Copy, Default)]
pub struct Lit<'a> {
    pub numbers: &'a [(u32, u32)],
    pub mines: &'a [(u32, u32)],
    /// A cell that is marked as a safe hint is.
    pub safe: Option<(u32, u32)>,
}

impl<'a> From<&'a Proof> for Lit<'a> {
    fn from(proof: &'a Proof) -> Self {
        Self { numbers: &proof.numbers, mines: &proof.mines, safe: None }
    }
}

/// Which cell is where on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement(Rect, Scale, cosweep::board::Rect);

pub struct BoardView {
    pub camera: Camera,
    cursor: Pos,
    /// Where and how large it was last drawn, for the mouse.
    frame: Rect,
    scale: Scale,
}

impl BoardView {
    pub fn new(size: Size, start: Pos) -> Self {
        let camera = Camera::new(size, start);
        Self { cursor: camera.clamp(start), camera, frame: Rect::ZERO, scale: Scale::Small }
    }

    /// A board that is only looked at, in small cells.
    pub fn within(size: Size, frame: Rect) -> Self {
        let mut view = Self { frame, ..Self::new(size, size.centre()) };
        view.camera.resize(view.scale.cells_in(frame.width, frame.height));
        view
    }

    pub fn cursor(&self) -> Pos {
        self.cursor
    }

    /// `None` while the board is not on the screen.
    pub fn placement(&self) -> Option<Placement> {
        (!self.frame.is_empty()).then(|| Placement(self.frame, self.scale, self.camera.in_sight()))
    }

    /// Moves the cursor, and scrolls as little as keeps it in sight.
    pub fn go_to(&mut self, pos: Pos) {
        self.cursor = self.camera.clamp(pos);
        self.camera.bring_into_sight(self.cursor);
    }

    /// Moves the cursor if `key` says so.
    pub fn steer(&mut self, key: KeyEvent) -> bool {
        let page = self.camera.in_sight();
        let step = if key.modifiers.contains(KeyModifiers::SHIFT) { STRIDE } else { 1 };
        let (down, right) = match key.code {
            KeyCode::Left | KeyCode::Char('h') => (0, -step),
            KeyCode::Right | KeyCode::Char('l') => (0, step),
            KeyCode::Up | KeyCode::Char('k') => (-step, 0),
            KeyCode::Down | KeyCode::Char('j') => (step, 0),
            KeyCode::PageUp => (-i64::from(page.rows), 0),
            KeyCode::PageDown => (page.rows.into(), 0),
            KeyCode::Home => (0, -i64::from(page.cols)),
            KeyCode::End => (0, page.cols.into()),
            _ => return false,
        };
        self.go_to(camera::shifted(self.cursor, down, right));
        true
    }

    /// Scrolls if `mouse` turned its wheel, and takes the cursor along.
    pub fn scroll(&mut self, mouse: MouseEvent) -> bool {
        let (down, right) = match (mouse.kind, mouse.modifiers.is_empty()) {
            (MouseEventKind::ScrollUp, true) => (-NOTCH, 0),
            (MouseEventKind::ScrollDown, true) => (NOTCH, 0),
            (MouseEventKind::ScrollLeft | MouseEventKind::ScrollUp, _) => (0, -NOTCH),
            (MouseEventKind::ScrollRight | MouseEventKind::ScrollDown, _) => (0, NOTCH),
            _ => return false,
        };
        self.camera.pan(down, right);
        self.cursor = self.camera.nearest_in_sight(self.cursor);
        true
    }

    /// Puts the cursor on the cell under the mouse, if there is one, without scrolling.
    pub fn point_at(&mut self, mouse: MouseEvent) -> bool {
        let sight = self.camera.in_sight();
        let cell = self.scale.cell_at(self.frame, mouse.column, mouse.row);
        let pos = cell.map(|cell| Pos::new(sight.row + cell.row, sight.col + cell.col));
        pos.filter(|&pos| sight.contains(pos)).map(|pos| self.cursor = pos).is_some()
    }

    /// Takes the place that `layout` gives it.
    pub fn arrange(&mut self, layout: &Layout) {
        if (self.frame, self.scale) != (layout.board, layout.scale) {
            (self.frame, self.scale) = (layout.board, layout.scale);
            self.camera.resize(self.scale.cells_in(self.frame.width, self.frame.height));
            self.camera.bring_into_sight(self.cursor);
        }
    }

    /// The column and row of the screen where the cell at `pos` has its glyph, if it is in sight.
    fn spot(&self, pos: Pos) -> Option<(u16, u16)> {
        let sight = self.camera.in_sight();
        let within = || Pos::new(pos.row - sight.row, pos.col - sight.col);
        sight.contains(pos).then(|| self.scale.spot(self.frame, within()))
    }
}
