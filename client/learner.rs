//! Someone's way through the lesson, on the full screen or in line mode.

use cosweep::{
    board::Pos,
    lesson::lesson,
    protocol::{GameSettings, LessonAction, LessonMistake, LessonPosition},
};

pub struct Learner {
    pub position: &'static LessonPosition,
}

pub enum Attempt {
    Played,
    TakenBack(&'static LessonMistake),
    /// The rules have no such move here.
    Idle,
}

impl Learner {
    pub fn new() -> Self {
        Self { position: &lesson().positions[0] }
    }

    pub fn settings(&self) -> GameSettings {
        lesson().boards[self.position.board]
    }

    pub fn title(&self) -> String {
        format!("Lesson {} of {}", self.position.board + 1, lesson().boards.len())
    }

    pub fn attempt(&mut self, action: LessonAction, pos: Pos) -> Attempt {
        let mut moves = self.position.moves.iter();
        let Some(found) = moves.find(|it| it.action == action && Pos::new(it.row, it.col) == pos)
        else {
            return Attempt::Idle;
        };
        self.position = &lesson().positions[found.to];
        found.mistake.as_ref().map_or(Attempt::Played, Attempt::TakenBack)
    }

    /// Goes from a board that is clear to the next. False after the last.
    pub fn go_on(&mut self) -> bool {
        self.position.next.map(|next| self.position = &lesson().positions[next]).is_some()
    }
}
