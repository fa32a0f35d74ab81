//! The line that goes with a hint. It makes sense without the drawing of the proof, which a screen
//! reader or a client in line mode does not have.

use crate::{
    board::Pos,
    solver::{
        Proof,
        deduce::{Reason, Step},
        judge::Verdict,
        position::{CellId, Position},
    },
};

pub(super) const FIRST_REVEAL: &str = "The first reveal is always safe.";
pub(super) const ALL_MINES_FOUND: &str = "The numbers account for every mine.";
pub(super) const WRONG_FLAG: &str = "Take off the wrong flag. ";
pub(super) const FLAG_IN_WAY: &str = "Take off the flag. ";
pub(super) const CHORD_ON_WRONG_FLAG: &str = "The chord trusted a wrong flag. ";

/// The last step of the proof that the cell at `pos` is safe.
pub(super) fn reason(shown: &Position, pos: Pos, proof: &Proof) -> String {
    let position = shown.reduced_to(proof);
    let cell = position.cell_id(pos);
    let beside = position.neighbours(cell);
    let from_one = beside.iter().filter_map(|&number| position.step_from_one(number));
    let from_two = beside.iter().flat_map(|&number| position.steps_from_two(number));
    let last_step = from_one.chain(from_two).find(|step| step.safe.contains(&cell));
    let name =
        |number| format!("The {} {}", value(&position, number), place(&position, number, pos));
    match last_step.map(|Step { reason, .. }| reason) {
        _ if proof.needs_total && position.mines_left() == 0 => ALL_MINES_FOUND.to_owned(),
        _ if proof.needs_total => "A mine here would not fit the count of mines.".to_owned(),
        Some(Reason::Satisfied(number)) => {
            format!("{} already has its {}.", name(number), mines(value(&position, number)))
        }
        Some(Reason::Overlap { needy, satisfied }) => {
            let need = position.need(satisfied).unwrap_or(0).cast_unsigned();
            let (own, other) = (value(&position, satisfied), value(&position, needy));
            let last = if need < own { "last " } else { "" };
            let which = if own == other {
                "another"
            } else if other == 8 {
                "an"
            } else {
                "a"
            };
            format!("{} shares its {last}{} with {which} {other}.", name(satisfied), mines(need))
        }
        _ => "A mine here would not fit the numbers nearby.".to_owned(),
    }
}

pub(super) fn reason_for_mine(shown: &Position, pos: Pos, proof: &Proof) -> String {
    match proof.numbers[..] {
        _ if proof.needs_total => "The count of mines forces one here.".to_owned(),
        [number] => {
            let number = shown.cell_id(number);
            let (value, place) = (value(shown, number), place(shown, number, pos));
            format!("The {value} {place} has no other place for its {}.", mines(value))
        }
        _ => "Together, the numbers nearby force a mine here.".to_owned(),
    }
}

pub(super) fn guess(risk: f64, exact: bool) -> String {
    let place = if exact { "" } else { " here" };
    format!("No cell{place} is sure. The least risk is {}.", percent(risk, exact))
}

/// For a move that set off a mine, where none of its cells was provably one.
pub(super) fn lost_guess(Verdict { risk, least_risk, exact, .. }: Verdict) -> String {
    let (chance, least) = (percent(risk, exact), percent(least_risk, exact));
    let place = if exact { "" } else { " here" };
    match (risk, least_risk) {
        (1.0, _) => "The numbers ruled it out.".to_owned(),
        (_, 0.0) => format!("A guess, at a risk of {chance}. Another cell was sure to be safe."),
        _ if chance == least => {
            format!("Bad luck: no cell{place} was sure. The risk was {chance}.")
        }
        _ => {
            format!("Bad luck: no cell{place} was sure. The risk was {chance}, the least {least}.")
        }
    }
}

fn percent(risk: f64, exact: bool) -> String {
    match 100.0 * risk {
        ..1.0 => "under 1%".to_owned(),
        99.0.. => "over 99%".to_owned(),
        percent if exact => format!("{percent:.0}%"),
        percent => format!("about {percent:.0}%"),
    }
}

fn mines(count: u8) -> &'static str {
    if count == 1 { "mine" } else { "mines" }
}

fn value(position: &Position, number: CellId) -> u8 {
    position.mines_beside(number).wrapping_add_signed(position.need(number).unwrap_or(0))
}

/// Where a number lies as seen from the cell beside it.
fn place(position: &Position, number: CellId, cell: Pos) -> &'static str {
    const PLACES: [[&str; 3]; 3] = [
        ["at its upper left", "above it", "at its upper right"],
        ["on its left", "", "on its right"],
        ["at its lower left", "below it", "at its lower right"],
    ];
    let pos = position.pos(number);
    PLACES[(pos.row + 1 - cell.row) as usize][(pos.col + 1 - cell.col) as usize]
}
