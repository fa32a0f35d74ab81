//! The lesson in line mode.

use std::io::{self, Write};

use anyhow::Result;
use cosweep::{
    board::Pos,
    protocol::{LessonAction, Request},
};

use super::{
    console::{Console, remark_to},
    input::{self, Command},
};
use crate::{
    describe,
    learner::{Attempt, Learner},
};

const COMMANDS: &str = "the lesson takes reveal, flag and chord ROW COL, and quit";

/// Whether it was played to its end.
pub async fn learn(Console { input: lines, out, remarks, .. }: &mut Console<'_>) -> Result<bool> {
    let mut learner = Learner::new();
    writeln!(
        out,
        "lesson: E is hidden, B is blank and F is a flag. Rows and columns count from 0."
    )?;
    print(out, &learner)?;
    while let Some(line) = lines.next().await? {
        let (action, row, col) = match input::parse(&line) {
            Ok(None) => continue,
            Ok(Some(Command::Quit)) => break,
            Ok(Some(Command::Send(Request::Reveal { row, col }))) => {
                (LessonAction::Reveal, row, col)
            }
            Ok(Some(Command::Send(Request::Chord { row, col }))) => (LessonAction::Chord, row, col),
            Ok(Some(Command::Send(Request::Flag { row, col, on: true }))) => {
                (LessonAction::Flag, row, col)
            }
            _ => {
                remark_to(remarks, COMMANDS);
                continue;
            }
        };
        let [row, col] = [row, col].map(|it| it.try_into().unwrap_or(u32::MAX));
        match learner.attempt(action, Pos::new(row, col)) {
            Attempt::Played => print(out, &learner)?,
            Attempt::TakenBack(mistake) => writeln!(out, "again: {}", mistake.because)?,
            Attempt::Idle => writeln!(out, "again: {}", learner.position.otherwise)?,
        }
        if learner.position.asks.is_none() {
            if !learner.go_on() {
                return Ok(true);
            }
            print(out, &learner)?;
        }
    }
    Ok(false)
}

fn print(out: &mut dyn Write, learner: &Learner) -> io::Result<()> {
    let position = learner.position;
    writeln!(out, "{}\nlesson: {}", position.cells.join("\n"), position.say)?;
    let place = |&(row, col): &_| describe::place(Pos::new(row, col));
    position.marked.iter().try_for_each(|cell| writeln!(out, "marked: {}", place(cell)))?;
    position.lit.iter().try_for_each(|number| writeln!(out, "lit: {}", place(number)))?;
    let command = match position.asks {
        Some(LessonAction::Reveal) => "reveal",
        Some(LessonAction::Flag) => "flag",
        Some(LessonAction::Chord) => "chord",
        None => return Ok(()),
    };
    writeln!(out, "type: {command} ROW COL")
}
