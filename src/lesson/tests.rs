use super::*;
use crate::board::Size;

fn cell(position: &LessonPosition, Pos { row, col }: Pos) -> Cell {
    Cell::from_ascii(position.cells[row as usize].as_bytes()[col as usize]).unwrap()
}

/// Whether the lit numbers and the flags prove `pos`, with no help from the count of mines.
fn is_proved(position: &LessonPosition, size: Size, pos: Pos, is_mine: bool) -> bool {
    let shown = |at| match cell(position, at) {
        Cell::Flag => Cell::Exploded,
        cell => cell,
    };
    let lit: Vec<_> = position.lit.iter().map(|&(row, col)| Pos::new(row, col)).collect();
    Position::new(size, size.cells() / 4, size.rect(), shown).follows_from(&lit, pos, is_mine)
}

#[test]
fn each_move_that_is_asked_for_follows_from_the_lit_numbers_alone() {
    let (Script { boards }, mut proved) = (Script::read(), 0);
    for position in lesson().positions.iter().filter(|position| !position.lit.is_empty()) {
        let size = boards[position.board].size();
        for the_move in position.moves.iter().filter(|the_move| the_move.mistake.is_none()) {
            let pos = Pos::new(the_move.row, the_move.col);
            let reach = size.around(pos, u32::from(the_move.action == LessonAction::Chord));
            for target in reach.positions().filter(|&at| cell(position, at) == Cell::Hidden) {
                let is_mine = the_move.action == LessonAction::Flag;
                assert!(is_proved(position, size, target, is_mine), "{position:?}");
                assert!(!is_proved(position, size, target, !is_mine), "{position:?}");
                proved += 1;
            }
        }
    }
    assert!(proved >= 9, "{proved}");
}

#[test]
fn every_step_is_met_and_every_position_leads_on_and_none_shows_a_mine_gone_off() {
    let positions = &lesson().positions;
    for step in Script::read().boards.iter().flat_map(|board| &board.steps) {
        assert!(positions.iter().any(|position| position.say == step.say), "{}", step.say);
    }
    for (index, position) in positions.iter().enumerate() {
        let leads_on = position.moves.iter().any(|the_move| the_move.to != index);
        assert_eq!(leads_on, position.asks.is_some(), "{position:?}");
        assert!(!position.cells.concat().contains(['X', 'W']), "{position:?}");
        assert_eq!(
            position.next.is_some(),
            !leads_on && position.board + 1 < lesson().boards.len()
        );
        let mut mistakes = position.moves.iter().filter_map(|the_move| the_move.mistake.as_ref());
        assert!(mistakes.all(|it| !it.because.is_empty() && (!it.explodes || it.proof.is_some())));
    }
}

#[test]
fn the_pattern_takes_both_its_numbers() {
    let pattern = lesson().positions.iter().find(|position| position.lit.len() == 2).unwrap();
    let size = Script::read().boards[pattern.board].size();
    let asked = pattern.moves.iter().find(|the_move| the_move.mistake.is_none()).unwrap();
    let shown = Position::new(size, 2, size.rect(), |pos| cell(pattern, pos));
    assert_eq!(shown.proof(Pos::new(asked.row, asked.col), false).numbers.len(), 2);
}
