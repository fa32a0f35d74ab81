//! A row's `data`: a payload, and after it a CRC-32 of the table, the row's key and the payload.

use rusqlite::types::ValueRef;
use serde::{Serialize, de::DeserializeOwned};

use super::sql::Parameters;
use crate::store::format::{from_json, to_json};

pub(in crate::store) fn seal(table: &str, key: impl Parameters, value: &impl Serialize) -> Vec<u8> {
    seal_bytes(table, &key.values(), to_json(value))
}

pub(in crate::store) fn seal_bytes(table: &str, key: &[ValueRef], mut payload: Vec<u8>) -> Vec<u8> {
    payload.extend(checksum(table, key, &payload));
    payload
}

/// `None` for a damaged row, which is logged.
pub(in crate::store) fn unseal<T: DeserializeOwned>(
    table: &str,
    key: impl Parameters,
    data: &[u8],
) -> Option<T> {
    let key = key.values();
    from_json(unseal_bytes(table, &key, data)?).inspect_err(|_| report_damage(table, &key)).ok()
}

pub(in crate::store) fn unseal_bytes<'a>(
    table: &str,
    key: &[ValueRef],
    data: &'a [u8],
) -> Option<&'a [u8]> {
    let sound =
        data.split_last_chunk().filter(|(payload, sum)| checksum(table, key, payload) == **sum);
    if sound.is_none() {
        report_damage(table, key);
    }
    sound.map(|(payload, _)| payload)
}

pub(in crate::store) fn report_damage(table: &str, key: &[ValueRef]) {
    let shown = |value: &ValueRef| match *value {
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Text(text) => text.escape_ascii().to_string(),
        ValueRef::Blob(bytes) => hex::encode(&bytes[..bytes.len().min(8)]),
        ValueRef::Null | ValueRef::Real(_) => "null".into(),
    };
    let row = key.iter().map(shown).collect::<Vec<_>>().join(", ");
    tracing::error!(table, row, "a stored row is damaged, and is not used");
}

fn checksum(table: &str, key: &[ValueRef], payload: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(table.as_bytes());
    for value in key {
        match *value {
            ValueRef::Integer(number) => crc.update(&number.to_le_bytes()),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => crc.update(bytes),
            ValueRef::Null | ValueRef::Real(_) => {}
        }
        crc.update(&[0]);
    }
    crc.update(payload);
    crc.finalize().to_le_bytes()
}
