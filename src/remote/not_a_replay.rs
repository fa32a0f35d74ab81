//! Saying what a file is instead, where it cannot be read as a replay.

use crate::board::{BoardFile, replay_format};

/// Why `bytes`, which are `text` as far as they are text, failed with `error`.
pub(super) fn explain(bytes: &[u8], text: &str, error: &serde_json::Error) -> String {
    const OURS: &str = "cosweep reads only its own replays, such as `s` saves while it plays one";
    let is_meant_as_ours =
        text.contains(r#""format""#) && text.contains(r#""room""#) && !text.starts_with('<');
    if is_meant_as_ours && error.is_eof() {
        "this replay is cut off; save it again".into()
    } else if is_meant_as_ours {
        format!("this replay is damaged: {error}")
    } else if text.trim().is_empty() {
        "it is empty".into()
    } else if BoardFile::parse(bytes).is_ok() {
        format!(
            "this is not a cosweep replay, but `cosweep play --board FILE` plays the board in it; {OURS}"
        )
    } else if let Some((program, extension)) = replay_format(bytes) {
        format!("it is a replay of {program} (.{extension}); {OURS}")
    } else {
        format!("this is not a cosweep replay; {OURS}")
    }
}
