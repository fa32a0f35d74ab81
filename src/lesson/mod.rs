//! The lesson for someone who has never played.
//!
//! Its boards are so small that every move on them is tried here, in a real coop game, and judged
//! by the solver. A client only looks each press up, so it needs no rules, no room and no round trip.

mod script;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::script::{Exercise, Script, Step};
use crate::{
    board::{Cell, Changes, Layout, Pos},
    game::{Action, Game, Lives, Millis, Move, PlayerId, Settings},
    protocol::{Lesson, LessonAction, LessonMistake, LessonMove, LessonPosition},
    solver::{Advice, Position},
};

const LEARNER: PlayerId = PlayerId(1);

type Moves = Vec<(LessonAction, Pos)>;

/// Every position of the lesson.
pub fn lesson() -> &'static Lesson {
    static LESSON: LazyLock<Lesson> = LazyLock::new(|| {
        let (Script { boards }, mut positions) = (Script::read(), Vec::new());
        for (number, exercise) in boards.iter().enumerate() {
            let first = positions.len();
            explore(exercise, number, &mut positions);
            let next = (number + 1 < boards.len()).then_some(positions.len());
            positions[first..]
                .iter_mut()
                .filter(|it| it.asks.is_none())
                .for_each(|it| it.next = next);
        }
        let boards = boards.iter().map(|exercise| (&game_after(exercise, &[]).rules).into());
        Lesson { boards: boards.collect(), positions }
    });
    &LESSON
}

/// Adds the positions of one board.
fn explore(exercise: &Exercise, number: usize, positions: &mut Vec<LessonPosition>) {
    let first = positions.len();
    let rows = |game: &Game| game.sides[0].board.render(exercise.size().rect());
    let opening: Moves = exercise.cells_with(b'.').map(|pos| (LessonAction::Reveal, pos)).collect();
    let mut found = vec![(rows(&game_after(exercise, &opening)), opening)];
    while let Some((cells, path)) = found.get(positions.len() - first).cloned() {
        let (game, here) = (game_after(exercise, &path), positions.len());
        let step = exercise.steps.iter().find(|step| !step.is_done(&game.sides[0].board));
        let step = step.filter(|_| !game.status().has_ended());
        let mut position = describe(exercise, number, cells, step);
        let actions = [LessonAction::Reveal, LessonAction::Flag, LessonAction::Chord];
        let cells = exercise.size().rect().positions();
        for (action, pos) in cells.flat_map(|pos| actions.map(|action| (action, pos))) {
            let Some(step) = step else { break };
            let path = [&path[..], &[(action, pos)]].concat();
            let after = rows(&game_after(exercise, &path));
            if after == position.cells {
                continue;
            }
            let mistake = mistake(&game, step, action, pos);
            let to = match found.iter().position(|(cells, _)| *cells == after) {
                _ if mistake.is_some() => here,
                Some(known) => first + known,
                None => {
                    found.push((after, path));
                    first + found.len() - 1
                }
            };
            position.moves.push(LessonMove { action, row: pos.row, col: pos.col, to, mistake });
        }
        positions.push(position);
    }
}

fn game_after(exercise: &Exercise, moves: &[(LessonAction, Pos)]) -> Game {
    let (size, mines) = (exercise.size(), exercise.cells_with(b'*').collect::<Vec<_>>());
    let settings = Settings {
        rows: Some(size.rows.into()),
        cols: Some(size.cols.into()),
        mines: Some(mines.len() as i64),
        lives: Some(Lives::Unlimited),
        ..Settings::default()
    };
    let mut game = Game::new(settings.resolve().expect("the tests play the lesson"));
    game.seat(LEARNER, "you".into(), false);
    game.deal(&[Layout::from_mines(size, &mines)]);
    for &(action, pos) in moves {
        let action = match action {
            LessonAction::Reveal => Action::Reveal,
            LessonAction::Flag => Action::Flag,
            LessonAction::Chord => Action::Chord,
        };
        let the_move = Move { by: LEARNER, action, pos, at: Millis::default() };
        game.play(the_move, |_| true, &mut Changes::default());
    }
    game
}

/// A position, as yet without its moves. With no `step`, the board is clear.
fn describe(
    exercise: &Exercise,
    board: usize,
    cells: Vec<String>,
    step: Option<&Step>,
) -> LessonPosition {
    let asks = step.map(|step| step.asks);
    let otherwise = match asks {
        Some(LessonAction::Chord) => "There is nothing to do on that cell. Choose the lit number.",
        Some(_) => "There is nothing to do on that cell. Choose a hidden one.",
        None => "",
    };
    LessonPosition {
        board,
        cells,
        say: step.map_or(&exercise.cleared, |step| &step.say).clone(),
        asks,
        lit: step.map(|step| step.lit.clone()).unwrap_or_default(),
        marked: step.filter(|step| step.lit.is_empty()).and_then(|step| step.at.first().copied()),
        moves: Vec::new(),
        otherwise: otherwise.to_owned(),
        next: None,
    }
}

/// Why a move that the rules allow is taken back, if it is.
fn mistake(game: &Game, step: &Step, action: LessonAction, pos: Pos) -> Option<LessonMistake> {
    let (board, size) = (&game.sides[0].board, game.rules.size);
    // No wrong flag stays, so a chord is always safe.
    let is_asked = (action == step.asks && step.at.contains(&(pos.row, pos.col)))
        || action == LessonAction::Chord;
    if is_asked {
        return None;
    }
    let shown = Position::new(size, game.rules.mines, size.rect(), |pos| board.cell(pos));
    let risk = shown.clone().solve().ok().and_then(|odds| odds.risk(pos));
    let refuted = |verdict: &str, is_mine| {
        let Advice { because, proof, .. } = Advice::proved(&shown, pos, is_mine);
        let (because, proof) = (format!("{verdict} {because}"), proof.map(Into::into));
        Some(LessonMistake { because, proof, explodes: is_mine })
    };
    let is_untouched = size.rect().positions().all(|pos| board.cell(pos) == Cell::Hidden);
    let because = match (action, risk) {
        (LessonAction::Reveal, Some(1.0)) => return refuted("That was a mine!", true),
        (LessonAction::Flag, Some(0.0)) => return refuted("No mine there.", false),
        (_, Some(0.0 | 1.0)) if step.is_free() => return None,
        (_, Some(0.0 | 1.0)) => {
            step.aside.as_deref().unwrap_or("True, but look at the lit number.")
        }
        _ if is_untouched => step.aside.as_deref().unwrap_or_default(),
        _ => "That would be a guess. Look for a cell that the numbers settle.",
    };
    Some(LessonMistake { because: because.to_owned(), proof: None, explodes: false })
}
