//! The board of a RAWVF replay: `Name: value` lines, then `Board:` and rows of `0` and `*`.

use super::mine_list::{MineList, checked_size};
use crate::board::{BoardError, Pos, error::refuse};

/// `None` where `text` is not meant as RAWVF. No line of the header need be the first, and the
/// version may be left out.
pub(super) fn parse(text: &str) -> Option<Result<MineList, BoardError>> {
    let names = ["RawVF_Version", "Width", "Height"];
    let is_rawvf =
        lines(text).any(|(_, line)| names.iter().any(|name| value_of(name, line).is_some()));
    is_rawvf.then(|| board(text))
}

/// Those that are not empty, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// The format's own parser takes names in either case.
fn value_of<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    let (key, value) = line.split_once(':')?;
    key.trim_end().eq_ignore_ascii_case(name).then(|| value.trim())
}

fn board(text: &str) -> Result<MineList, BoardError> {
    let Some(start) = lines(text).position(|(_, line)| value_of("Board", line).is_some()) else {
        refuse!("a RAWVF file needs the line \"Board:\" above its rows; is it cut off?");
    };
    let field = |name| {
        lines(text).take(start).find_map(|(_, line)| value_of(name, line))?.parse::<i64>().ok()
    };
    let (Some(rows), Some(cols)) = (field("Height"), field("Width")) else {
        refuse!("a RAWVF file needs a number for its Width and one for its Height");
    };
    let size = checked_size(rows, cols)?;
    let (mut lines, mut mines) = (lines(text).skip(start + 1), Vec::new());
    for row in 0..size.rows {
        let Some((number, line)) = lines.next() else {
            refuse!("the RAWVF file ends before row {row} of its Board; is it cut off?");
        };
        if line.len() as i64 != cols || !line.bytes().all(|cell| matches!(cell, b'*' | b'0'..=b'8'))
        {
            refuse!(
                "line {number}: row {row} of the RAWVF Board must be {cols} cells, each 0 or *"
            );
        }
        mines.extend(line.match_indices('*').map(|(col, _)| Pos::new(row, col as u32)));
    }
    if let Some((number, _)) =
        lines.next().filter(|(_, line)| line.starts_with(['0', '*']) && !line.contains(' '))
    {
        refuse!("line {number}: the RAWVF Board goes on past its Height of {rows}");
    }
    if let Some(said) = field("Mines").filter(|&said| said != mines.len() as i64) {
        refuse!("the RAWVF file says Mines: {said}, but its Board has {}", mines.len());
    }
    MineList::new(size, mines)
}
