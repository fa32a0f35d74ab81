//! The binary replays of other programs. They are not read, but are told from a damaged `.mbf`.

/// The program that wrote `bytes` and the format's extension, where they are such a replay.
pub(crate) fn replay_format(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    // Arbiter's header gives the level, the mines, and then text that begins like this.
    let has_arbiter_text = || bytes.windows(3).any(|at| matches!(at, [b'[', b'0'..=b'3', b'|']));
    // An `.evf` has no signature but a small version and flags in the high bits, and then names
    // its program and player, each ended by a zero.
    let has_a_name = || {
        let is_name =
            |field: &[u8]| field.iter().filter(|byte| !byte.is_ascii_control()).count() > 4;
        bytes[..bytes.len().min(64)].split(|&byte| byte == 0).any(is_name)
    };
    match bytes {
        [b'*', b'r', b'm', b'v', ..] => Some(("Viennasweeper", "rmv")),
        [0x11, 0x4d, ..] => Some(("Minesweeper Clone", "mvf")),
        [_, _, _, _, _, 3..=6, ..] if has_arbiter_text() => Some(("Minesweeper Arbiter", "avf")),
        [0..=4, flags, ..] if flags % 8 == 0 && has_a_name() => Some(("Metasweeper", "evf")),
        _ => None,
    }
}
