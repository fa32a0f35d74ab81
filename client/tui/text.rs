//! Fitting text to columns, whatever the width of its characters.

use ratatui::{
    style::Style,
    text::{Line, Span},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// `text` cut or padded to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let mut fitted = text.to_owned();
    if text.width() > width {
        fitted.clear();
        for grapheme in text.graphemes(true) {
            if fitted.width() + grapheme.width() >= width {
                break;
            }
            fitted.push_str(grapheme);
        }
        fitted.extend((width > 0).then_some('…'));
    }
    let padding = width.saturating_sub(fitted.width());
    fitted + &" ".repeat(padding)
}

/// Breaks `line` at spaces, and within a word that is wider than `width`.
pub fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width);
    let mut rows = vec![Vec::new()];
    let mut used = 0;
    let mut place = |piece: &str, style: Style| {
        if used > 0 && used + piece.trim_end().width() > width {
            rows.push(Vec::new());
            used = 0;
        }
        used += piece.width();
        if let Some(row) = rows.last_mut() {
            row.push(Span::styled(piece.to_owned(), style));
        }
    };
    for span in &line.spans {
        let style = line.style.patch(span.style);
        for word in span.content.split_inclusive(' ') {
            if word.trim_end().width() <= width {
                place(word, style);
            } else {
                word.graphemes(true).for_each(|grapheme| place(grapheme, style));
            }
        }
    }
    let finish = |mut spans: Vec<Span<'static>>| {
        if let Some(last) = spans.last_mut().filter(|_| line.width() > width) {
            last.content = last.content.trim_end().to_owned().into();
        }
        Line { spans, alignment: line.alignment, style: Style::new() }
    };
    rows.into_iter().map(finish).collect()
}

pub fn wrap_all(lines: &[Line], width: u16) -> Vec<Line<'static>> {
    lines.iter().flat_map(|line| wrap(line, width)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_are_cut_whole() {
        assert_eq!(fit("雪だるま", 6), "雪だ… ");
        assert_eq!(fit("ada", 5), "ada  ");
        assert_eq!(fit("ada", 0), "");
    }

    #[test]
    fn lines_break_at_spaces_and_inside_long_words() {
        let rows = wrap(&Line::from("a bc def 雪だるま雪"), 6);
        let rows: Vec<String> = rows.iter().map(Line::to_string).collect();
        assert_eq!(rows, ["a bc", "def 雪", "だるま", "雪"]);
    }
}
