//! `lesson.toml`, which describes its fields.

use serde::Deserialize;

use crate::{
    board::{Board, Cell, Pos, Size},
    protocol::LessonAction,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Script {
    pub boards: Vec<Exercise>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exercise {
    cells: Vec<String>,
    pub cleared: String,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    pub say: String,
    pub asks: LessonAction,
    #[serde(default)]
    pub at: Vec<(u32, u32)>,
    #[serde(default)]
    pub lit: Vec<(u32, u32)>,
    pub aside: Option<String>,
}

impl Script {
    pub fn read() -> Self {
        toml::from_str(include_str!("lesson.toml")).expect("the tests read the lesson")
    }
}

impl Exercise {
    pub fn size(&self) -> Size {
        Size::new(self.cells.len() as u32, self.cells[0].len() as u32)
    }

    pub fn cells_with(&self, sign: u8) -> impl Iterator<Item = Pos> {
        let has_sign =
            move |pos: &Pos| self.cells[pos.row as usize].as_bytes()[pos.col as usize] == sign;
        self.size().rect().positions().filter(has_sign)
    }
}

impl Step {
    pub fn is_free(&self) -> bool {
        self.at.is_empty()
    }

    pub fn is_done(&self, board: &Board) -> bool {
        let is_marked_or_open = |pos| board.cell(pos) != Cell::Hidden;
        !self.is_free()
            && self.at.iter().map(|&(row, col)| Pos::new(row, col)).all(|pos| match self.asks {
                LessonAction::Chord => board.size().neighbours(pos).all(is_marked_or_open),
                _ => is_marked_or_open(pos),
            })
    }
}
