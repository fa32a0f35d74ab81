//! JSON from a server or a file, with its text made safe to show.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Error, not_a_replay};
use crate::{
    board::Cell,
    protocol::{Replay, printable},
};

pub(super) fn decode<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_value(clean_value(json)?)
}

fn clean_value(json: &[u8]) -> serde_json::Result<Value> {
    fn clean(value: &mut Value) {
        match value {
            Value::String(text) => *text = printable(text),
            Value::Array(items) => items.iter_mut().for_each(clean),
            Value::Object(fields) => fields.values_mut().for_each(clean),
            _ => {}
        }
    }
    let mut value = serde_json::from_slice(json)?;
    clean(&mut value);
    Ok(value)
}

/// Reads the contents of a replay file.
pub fn read_replay(json: &[u8]) -> Result<Replay, Error> {
    let (text, ..) = encoding_rs::UTF_8.decode(json);
    let malformed = |cause| Error::malformed(not_a_replay::explain(json, &text, &cause));
    let mut value = clean_value(text.as_bytes()).map_err(malformed)?;
    // Checked first, since a later format need not parse as this one.
    if let Some(format) = value["format"].as_u64().filter(|&n| n > Replay::FORMAT.into()) {
        return Err(Error::malformed(format!(
            "this replay has format {format}, and this version reads up to {}; upgrade cosweep",
            Replay::FORMAT
        )));
    }
    // Stored files may call a race versus, with the truth in `kind`.
    for path in ["/settings", "/summary/settings"] {
        if let Some(settings) =
            value.pointer_mut(path).filter(|settings| settings["kind"] == "race")
        {
            settings["mode"] = "race".into();
        }
    }
    let replay: Replay = serde_json::from_value(value).map_err(malformed)?;
    let openings = replay.steps.iter().flat_map(|step| &step.boards).flat_map(|it| &it.cells);
    let mut runs = replay.steps.iter().flat_map(|step| &step.cells).chain(openings);
    match runs.find(|(.., cells)| cells.bytes().any(|byte| Cell::from_ascii(byte).is_none())) {
        Some((row, col, cells)) => Err(Error::malformed(format!(
            "this replay is damaged: \"{cells:.32}\" at row {row}, column {col} is no run of cells"
        ))),
        None => Ok(replay),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Chat;

    #[test]
    fn escape_sequences_lose_their_power() {
        let json = br#"{"line":1,"by":1,"name":"e\u001b[2Jve","text":"a\r\nb\u009b\u202e"}"#;
        let chat: Chat = decode(json).unwrap();
        assert_eq!((chat.name.as_str(), chat.text.as_str()), ("e[2Jve", "ab"));
    }

    #[test]
    fn a_replay_from_a_later_version_asks_for_an_upgrade() {
        let error = read_replay(br#"{"format":4}"#).unwrap_err().to_string();
        assert!(error.contains("format 4") && error.contains("upgrade"), "{error}");
    }
}
