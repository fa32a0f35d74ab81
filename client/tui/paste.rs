//! Telling a paste from typing on Windows, where crossterm reports both as keys. What sets a paste
//! apart is that its characters arrive all at once.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// How long a typed key is held back, to see whether more come with it.
const BURST_GAP: Duration = Duration::from_millis(2);
/// A long paste comes in pieces.
const PASTE_GAP: Duration = Duration::from_millis(30);
/// Two fingers can land at once.
const MIN_PASTE_CHARS: usize = 3;

/// `first` and the events that come with it, with one paste in place of the keys that make one.
/// `within` gives the next event, unless it takes longer than that.
pub fn gather(first: Event, mut within: impl FnMut(Duration) -> Option<Event>) -> Vec<Event> {
    let Some(initial) = character(&first) else { return vec![first] };
    let (mut text, mut keys, mut is_paste) = (vec![initial], vec![first], false);
    let following = loop {
        match within(if is_paste { PASTE_GAP } else { BURST_GAP }) {
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
            Some(event) if let Some(next) = character(&event) => {
                text.push(next);
                keys.push(event);
                // The repeats of a key that is held down can pile up too.
                is_paste |= text.len() >= MIN_PASTE_CHARS && text.iter().any(|&it| it != initial);
            }
            other => break other,
        }
    };
    let mut events = if is_paste { vec![Event::Paste(String::from_iter(text))] } else { keys };
    events.extend(following);
    events
}

fn character(event: &Event) -> Option<char> {
    let &Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) = event else {
        return None;
    };
    // Both together are AltGr. A pasted line feed is Enter with Ctrl.
    let is_shortcut =
        modifiers.contains(KeyModifiers::CONTROL) != modifiers.contains(KeyModifiers::ALT);
    match code {
        KeyCode::Char(character) if !is_shortcut => Some(character),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(character: char) -> Event {
        Event::Key(match character {
            '\n' => KeyEvent::new(KeyCode::Enter, KeyModifiers::CONTROL),
            '\x03' => KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL),
            '@' => KeyEvent::new(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT),
            other => KeyCode::Char(other).into(),
        })
    }

    /// What comes first of `keys`, each pressed and released, where `~` is a pause of 10 ms.
    fn gathered(keys: &str) -> Vec<Event> {
        let release =
            KeyEvent::new_with_kind(KeyCode::Null, KeyModifiers::NONE, KeyEventKind::Release);
        let mut steps = keys.chars().flat_map(|key| match key {
            '~' => vec![None],
            key => vec![Some(press(key)), Some(Event::Key(release))],
        });
        let first = steps.next().flatten().unwrap();
        gather(first, |wait| match steps.next()? {
            None if wait > Duration::from_millis(10) => steps.next()?,
            step => step,
        })
    }

    #[test]
    fn characters_that_come_at_once_are_a_paste() {
        assert_eq!(gathered("n q@\n~f"), [Event::Paste("n q@\nf".into())]);
        assert_eq!(gathered("quit\x03"), [Event::Paste("quit".into()), press('\x03')]);
    }

    #[test]
    fn quick_fingers_and_a_held_key_stay_keys() {
        for (typed, first) in
            [("f~l~f", "f"), ("l ~f", "l "), ("lllll", "lllll"), ("\x03abc", "\x03")]
        {
            assert_eq!(gathered(typed), first.chars().map(press).collect::<Vec<_>>(), "{typed:?}");
        }
    }
}
