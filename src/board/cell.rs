//! What a cell shows, and the character that stands for it.

/// One cell as a player sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cell {
    /// `E`: not opened yet.
    #[default]
    Hidden,
    /// `B` or `1` to `8`: open, with this many mines beside it.
    Open(u8),
    /// `F`: flagged, claimed or captured.
    Flag,
    /// `X`: a mine that went off.
    Exploded,
    /// `M`: an unflagged mine, shown once the game has ended.
    Mine,
    /// `W`: a flag on a safe cell, shown once the game has ended.
    WrongFlag,
}

impl Cell {
    /// The protocol's character for this cell.
    pub const fn to_ascii(self) -> u8 {
        match self {
            Self::Hidden => b'E',
            Self::Open(0) => b'B',
            Self::Open(mines) => b'0' + mines,
            Self::Flag => b'F',
            Self::Exploded => b'X',
            Self::Mine => b'M',
            Self::WrongFlag => b'W',
        }
    }

    /// The cell that one of the protocol's characters stands for.
    pub const fn from_ascii(character: u8) -> Option<Self> {
        Some(match character {
            b'E' => Self::Hidden,
            b'B' => Self::Open(0),
            b'1'..=b'8' => Self::Open(character - b'0'),
            b'F' => Self::Flag,
            b'X' => Self::Exploded,
            b'M' => Self::Mine,
            b'W' => Self::WrongFlag,
            _ => return None,
        })
    }
}
