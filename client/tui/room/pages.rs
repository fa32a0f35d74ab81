//! The pages that a room can show: keys, results, and the invitation.

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use ratatui::text::{Line, Span};

use super::ended::Ended;
use crate::tui::{canvas::KeyHint, charset::Charset, dialog::Page, text, theme::Theme};

const KEYS: [KeyHint; 18] = [
    ("arrows, hjkl", "move; with Shift, 8 cells; PgUp PgDn Home End, a screen"),
    ("space, Enter", "reveal; on a number, chord (left click)"),
    ("f", "set or clear a flag; in versus, claim (right click)"),
    ("i, y", "take a hint; after a mine, see why it was one"),
    ("t", "chat"),
    ("x", "point at the cell, for everyone to see (Alt and click)"),
    ("s", "say that you are ready; as the host, start or go on"),
    ("m", "more: pause, sit out, standings, past games, password"),
    ("n, F2, o", "new game; alone, at once; with other settings (host)"),
    ("b", "add a bot (host)"),
    ("p", "players: follow one; as the host, mute, bench or kick"),
    ("Tab", "follow the next player; in a race, the next board"),
    ("g, w, u", "go to a cell; on a huge board a map, an unsolved edge"),
    ("e", "results of the last game"),
    ("r, v", "replay of the last game; its review"),
    ("c", "the room's link, to select and copy, and its QR code"),
    ("z", "large or small cells, where large ones fit"),
    ("q", "go back to the menu, or quit"),
];
const KEY_COLUMNS: usize = 14;

pub fn keys(theme: Theme) -> Page {
    let line = |&(key, action): &KeyHint| {
        Line::from(vec![Span::styled(text::fit(key, KEY_COLUMNS), theme.accent()), action.into()])
    };
    let legend = [
        format!(
            "■ hidden  {} flag  X a mine that went off  * mine  W wrong flag",
            theme.flag_glyph()
        ),
        "[ ] your cursor  ( ) a friend's  ○ a safe hint  ? the best guess".to_owned(),
    ];
    let legend = legend.map(|text| Line::styled(text, theme.muted()));
    Page::new("Keys", KEYS.iter().map(line).chain([Line::default()]).chain(legend).collect())
}

pub fn results(ended: &Ended) -> Page {
    Page::new(
        format!("Game {}", ended.game),
        [&*ended.full, &[Line::default()][..ended.news.len().min(1)], &ended.news].concat(),
    )
}

pub fn invitation(link: &str, notes: &[String], theme: Theme, charset: Charset) -> Page {
    let mut lines = vec![Line::styled(link.to_owned(), theme.accent()).centered()];
    // A link too long for any QR code is still worth showing.
    if charset.has_blocks()
        && let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L)
    {
        // Drawn light on dark, so the blocks are the code's light modules.
        let mut renderer = code.render();
        let picture = renderer.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        // Half of the standard margin is enough on a screen, and lets the code fit in 24 rows.
        let rows: Vec<&str> = picture.lines().collect();
        lines.extend(rows[1..rows.len() - 1].iter().map(|row| {
            let row: String = row.chars().skip(2).take(code.width() + 4).collect();
            Line::from(Span::styled(row, theme.qr_code())).centered()
        }));
    }
    lines.extend(notes.iter().map(|note| Line::styled(note.clone(), theme.muted()).centered()));
    Page::new("For a browser, or cosweep join", lines)
}

pub fn link_problem(problem: String, link: &str, notes: &[String], theme: Theme) -> Page {
    let details = [link.to_owned()].into_iter().chain(notes.iter().cloned());
    let lines = [problem.into(), "The game goes on.".into(), Line::default()].into_iter();
    Page::new(
        "No tunnel",
        lines.chain(details.map(|line| Line::styled(line, theme.muted()))).collect(),
    )
}
