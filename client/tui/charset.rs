//! Which characters a terminal can be trusted to draw one column wide.

use ratatui::buffer::Buffer;

/// Each ASCII character, and the symbols of the screens that it stands in for.
const STAND_INS: [(char, &str); 19] = [
    ('#', "■█▓▆▇"),
    ('%', "▒▃▄▅"),
    ('"', "▀"),
    ('_', "▁▂□"),
    ('.', "·…"),
    (':', "░"),
    ('F', "⚑"),
    ('L', "♥"),
    ('~', "∞"),
    ('o', "○"),
    ('*', "●"),
    ('-', "─"),
    ('=', "━"),
    ('|', "│"),
    ('+', "✓╭╮╰╯┬┴├┤┼"),
    ('<', "←‹"),
    ('>', "→›"),
    ('^', "↑"),
    ('v', "↓"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Unicode,
    /// The screens' own symbols are ASCII, and people's names and chat are left as they are.
    AsciiSymbols,
    Ascii,
}

impl Charset {
    /// What the locale says, by the variables that `variable` looks up. Containers and Windows
    /// name none and speak UTF-8, so only a locale that rules it out counts.
    pub fn of_locale(variable: impl Fn(&str) -> Option<String>) -> Self {
        let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(variable);
        let locale = locales.find(|locale| !locale.is_empty()).unwrap_or_default().to_lowercase();
        let is_other = match locale.split_once('.') {
            Some((_, encoding)) => !encoding.replace('-', "").starts_with("utf8"),
            None => locale == "c" || locale == "posix",
        };
        if is_other { Self::Ascii } else { Self::Unicode }
    }

    /// Whether pictures can be made of half blocks, for which ASCII has nothing.
    pub fn has_blocks(self) -> bool {
        self == Self::Unicode
    }

    pub fn apply(self, picture: &mut Buffer) {
        if self == Self::Unicode {
            return;
        }
        for cell in picture.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            match STAND_INS.iter().find(|(_, symbols)| symbols.contains(cell.symbol())) {
                Some(&(stand_in, _)) => _ = cell.set_char(stand_in),
                None if self == Self::Ascii => _ = cell.set_char('?'),
                None => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_locale_that_rules_utf8_out_gets_ascii() {
        for (all, lang, charset) in [
            ("POSIX", "en_US.UTF-8", Charset::Ascii),
            ("", "C", Charset::Ascii),
            ("", "ru_RU.KOI8-R", Charset::Ascii),
            ("C.utf8", "C", Charset::Unicode),
            ("", "de_DE.UTF-8@euro", Charset::Unicode),
            ("", "en_IN", Charset::Unicode),
            ("", "", Charset::Unicode),
        ] {
            let variable = |name: &str| match name {
                "LC_ALL" => Some(all.to_owned()),
                "LANG" => Some(lang.to_owned()),
                _ => None,
            };
            assert_eq!(Charset::of_locale(variable), charset, "{all} {lang}");
        }
    }

    #[test]
    fn peoples_text_stays_where_the_terminal_can_show_it() {
        for (charset, shown) in [(Charset::AsciiSymbols, "* Оля"), (Charset::Ascii, "* ???")] {
            let mut picture = Buffer::with_lines(["● Оля"]);
            charset.apply(&mut picture);
            assert_eq!(picture, Buffer::with_lines([shown]));
        }
    }
}
