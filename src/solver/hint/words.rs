//! The sentences of hints. They point by direction from the marked cell, which a player can follow
//! without counting rows.

use crate::solver::{
    deduce::Reason,
    position::{Fact, Position, Spot},
};

pub(super) const FIRST_REVEAL: &str =
    "The first reveal is always safe, and this is a good place to start.";
pub(super) const ALL_MINES_FOUND: &str =
    "The numbers account for every mine on the board, so all the other hidden cells are safe.";
pub(super) const WRONG_FLAG: &str = " The flag on it is wrong: take it off first.";
pub(super) const FLAG_IN_WAY: &str = " Take the flag off it first.";

/// Why `cell` is safe. `is_marked` tells the mines that the player has flagged or set off.
pub(super) fn deduction(
    position: &Position,
    cell: Spot,
    reason: Reason,
    is_marked: impl Fn(Spot) -> bool,
) -> String {
    match reason {
        Reason::Satisfied(number) | Reason::Cornered(number) => {
            satisfied(position, cell, number, is_marked)
        }
        Reason::Overlap { needy, satisfied } => overlap(position, cell, needy, satisfied),
    }
}

fn satisfied(
    position: &Position,
    cell: Spot,
    number: Spot,
    is_marked: impl Fn(Spot) -> bool,
) -> String {
    let (value, place) = (value(position, number), direction(position, number, cell));
    let rule = format!(
        "The {value} {place} this cell already touches {}, so its other neighbours are safe",
        mines(value.into())
    );
    let mut beside = position.neighbours(number).into_iter();
    let Some(mine) = beside.find(|&spot| position.fact(spot) == Fact::Mine && !is_marked(spot))
    else {
        return rule + ".";
    };
    let is_cornered = |&spot: &Spot| position.need(spot) == Some(0) && !position.is_clue(spot);
    let witnesses = position.neighbours(mine).into_iter().filter(is_cornered);
    let proof = match witnesses.min_by_key(|&spot| self::value(position, spot)) {
        Some(witness) => {
            let (needs, place) =
                (self::value(position, witness), direction(position, witness, mine));
            let cells = if needs == 1 { "neighbour" } else { "neighbours" };
            format!("the {needs} {place} it has only {} unopened {cells}", count(needs.into()))
        }
        None => "the numbers around it cannot all be met otherwise".to_owned(),
    };
    let place = direction(position, mine, number);
    format!("{rule}: the cell {place} that {value} must be a mine, because {proof}.")
}

fn overlap(position: &Position, cell: Spot, needy: Spot, satisfied: Spot) -> String {
    let (first, second) = (value(position, satisfied), value(position, needy));
    let lacks = position.need(satisfied).unwrap_or(0).cast_unsigned();
    let more = if lacks == first { "" } else { " more" };
    let plural = if lacks == 1 { "" } else { "s" };
    let them = if lacks == 1 { "it" } else { "them" };
    format!(
        "The {first} {} this cell needs {}{more} mine{plural}, and the {second} {} that {first} \
         can only be met with {them} in the hidden cells that both numbers touch, so this cell is \
         safe.",
        direction(position, satisfied, cell),
        count(lacks.into()),
        direction(position, needy, satisfied),
    )
}

/// Why a cell is safe that no one or two numbers clear.
pub(super) fn by_counting(position: &Position, touches_no_number: bool) -> String {
    let left = position.mines_left().cast_unsigned();
    if left == 0 {
        ALL_MINES_FOUND.to_owned()
    } else if touches_no_number {
        format!(
            "Apart from the certain mines the board has just {} left, and the numbers need that \
             many beside them, so this cell, which touches no number, is safe.",
            mines(left)
        )
    } else {
        "Try a mine here and follow the numbers: they and the count of mines left cannot all be \
         met, so this cell is safe."
            .to_owned()
    }
}

pub(super) fn guess(risk: f64, exact: bool) -> String {
    let percent = match 100.0 * risk {
        ..1.0 => "under 1%".to_owned(),
        99.0.. => "over 99%".to_owned(),
        percent if exact => format!("{percent:.0}%"),
        percent => format!("about {percent:.0}%"),
    };
    let opening = if exact { "No cell is certain" } else { "No cell here could be proved safe" };
    format!(
        "{opening}, so it takes a guess: this is the safest, and its chance of a mine is {percent}."
    )
}

fn value(position: &Position, number: Spot) -> u8 {
    position.mines_beside(number).wrapping_add_signed(position.need(number).unwrap_or(0))
}

fn count(count: u64) -> String {
    const NAMES: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    NAMES.get(count as usize).map_or_else(|| count.to_string(), |&name| name.to_owned())
}

fn mines(how_many: u64) -> String {
    format!("{} mine{}", count(how_many), if how_many == 1 { "" } else { "s" })
}

/// Where `spot` lies as seen from a square at most two steps away, as in "above and left of".
fn direction(position: &Position, spot: Spot, from: Spot) -> String {
    let (to, from) = (position.pos(spot), position.pos(from));
    let vertical = (to.row.abs_diff(from.row), if to.row < from.row { "above" } else { "below" });
    let across =
        (to.col.abs_diff(from.col), if to.col < from.col { "left of" } else { "right of" });
    let is_adjacent = vertical.0.max(across.0) == 1;
    let leg = |(steps, way): (u32, &str)| match steps {
        0 => None,
        _ if is_adjacent => Some(way.to_owned()),
        1 => Some(format!("one cell {way}")),
        _ => Some(format!("two cells {way}")),
    };
    [vertical, across].into_iter().filter_map(leg).collect::<Vec<_>>().join(" and ")
}
