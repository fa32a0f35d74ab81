//! Text that users choose: names of rooms and people, and chat.

use std::{fmt, str::FromStr, sync::Arc};

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup},
};

use super::{ErrorCode, MAX_CHAT_CHARS, MAX_NAME_CHARS, Refusal};

/// Symbols and letters that are drawn as a gap, though no property of Unicode says so: the blank
/// of braille, the object replacement character, two Egyptian blanks and the null notehead.
const BLANK_SYMBOLS: [char; 5] = ['\u{2800}', '\u{fffc}', '\u{13441}', '\u{13442}', '\u{1d159}'];

/// A room's name: 1 to 32 of `a-z 0-9 - _`. Parsing reads capitals as lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomName(Arc<str>);

impl RoomName {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for RoomName {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        if (1..=MAX_NAME_CHARS).contains(&text.len()) && text.bytes().all(allowed) {
            return Ok(Self(text.to_ascii_lowercase().into()));
        }
        let message = format!("a room's name is 1 to {MAX_NAME_CHARS} of a-z, 0-9, - and _");
        Err(Refusal::new(ErrorCode::BadName, message))
    }
}

impl fmt::Display for RoomName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// `text` without the characters that could drive a terminal, break a line or reorder its
/// surroundings.
pub fn printable(text: &str) -> String {
    let steers_layout = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|&c| !c.is_control() && !steers_layout(c)).collect()
}

/// A person's name as it is shown. It keeps its joiners, which emoji and Persian need.
pub fn clean_name(name: &str) -> Result<String, Refusal> {
    let name = printable(name).trim().to_owned();
    let is_visible = |c| !is_gap(c) && !is_invisible(c) && !is_in(GeneralCategoryGroup::Mark, c);
    let message = if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        format!("a name must be 1 to {MAX_NAME_CHARS} printable characters")
    } else if !name.chars().any(is_visible) {
        "a name needs a character that can be seen".to_owned()
    } else {
        return Ok(name);
    };
    Err(Refusal::new(ErrorCode::BadName, message))
}

/// What a name looks like. Two names with the same key could be taken for each other.
///
/// It is the skeleton of UTS 39, with each stretch of gaps as one space, as a page draws it.
/// Capitals, accents and digits can be seen, so `ada`, `Ada`, `adà` and `ada2` all differ.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct NameKey(String);

impl NameKey {
    pub fn of(name: &str) -> Self {
        let drawn: String = name.chars().filter(|&c| !is_invisible(c)).collect();
        let words: Vec<&str> = drawn.split(is_gap).filter(|word| !word.is_empty()).collect();
        Self(unicode_security::skeleton(&words.join(" ")).collect())
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || BLANK_SYMBOLS.contains(&c)
}

fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
        || is_in(GeneralCategoryGroup::Format, c)
}

fn is_in(group: GeneralCategoryGroup, c: char) -> bool {
    group.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

/// A line of chat as it is shown.
pub(crate) fn clean_chat(text: &str) -> Result<String, Refusal> {
    let fits = text.chars().nth(MAX_CHAT_CHARS).is_none();
    fits.then(|| printable(text)).filter(|text| !text.trim().is_empty()).ok_or_else(|| {
        let message = format!("a line of chat is 1 to {MAX_CHAT_CHARS} characters");
        Refusal::new(ErrorCode::BadMessage, message)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_with_nothing_visible_is_refused() {
        let blanks = "\u{200b}\u{ad}\u{2800}\u{3164}\u{115f}\u{ffa0}\u{200d}\u{fe0f}\u{2060}\
                      \u{feff}\u{180e}\u{34f}\u{301}\u{fff9}\u{e0041}\u{1d159}";
        for name in blanks.chars().map(String::from).chain([format!("{blanks}\u{3000}{blanks}\t")])
        {
            let refusal = clean_name(&name.chars().take(MAX_NAME_CHARS).collect::<String>());
            assert!(refusal.unwrap_err().message.contains("can be seen"), "{name:?}");
        }
    }

    #[test]
    fn emoji_sequences_and_joiners_are_kept_whole() {
        let scotland = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
        let persian = "علی\u{200c}رضا";
        for name in ["👩\u{200d}🚀", "❤\u{fe0f}", "1\u{fe0f}\u{20e3}", scotland, persian, "⠁", "."]
        {
            assert_eq!(clean_name(name).unwrap(), name);
        }
    }

    #[test]
    fn names_that_look_alike_share_a_key() {
        for (name, twin) in [
            ("bob", "b\u{200b}ob"),
            ("bob", "b\u{43e}b"),
            ("bob", "\u{3164} bob\u{2800}"),
            ("zoé", "zoe\u{301}"),
            ("ệ", "e\u{302}\u{200d}\u{323}"),
            ("Ian", "lan"),
            ("ann lee", "ann \u{a0}\u{200b} lee"),
            ("❤", "❤\u{fe0f}"),
            ("한", "\u{1112}\u{1161}\u{11ab}"),
        ] {
            assert_eq!(NameKey::of(name), NameKey::of(twin), "{twin:?}");
        }
    }

    #[test]
    fn names_that_people_read_as_different_do_not() {
        let names =
            ["ada", "Ada", "adà", "a da", "ada2", "ada3", "👩\u{200d}🚀", "👨\u{200d}🚀", "語"];
        let keys: std::collections::HashSet<_> = names.map(NameKey::of).into();
        assert_eq!(keys.len(), names.len());
    }
}
