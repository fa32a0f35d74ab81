//! A number of lives, as people write it.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::limits::MAX_LIVES;

/// How many mines a coop team may set off: a number, or `"unlimited"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lives {
    /// The game is lost when this many are gone.
    Count(u8),
    /// The game cannot be lost.
    Unlimited,
}

impl Lives {
    /// The number of lives, unless they are unlimited.
    pub const fn count(self) -> Option<u8> {
        match self {
            Self::Count(count) => Some(count),
            Self::Unlimited => None,
        }
    }

    pub(super) fn refusal(given: impl fmt::Display) -> String {
        format!("lives must be 1 to {MAX_LIVES} or \"unlimited\", not {given}")
    }
}

impl fmt::Display for Lives {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(formatter),
            Self::Unlimited => formatter.pad("unlimited"),
        }
    }
}

impl FromStr for Lives {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "unlimited" => Ok(Self::Unlimited),
            _ => text.parse().map(Self::Count).map_err(|_| Self::refusal(text)),
        }
    }
}

impl Serialize for Lives {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Count(count) => serializer.serialize_u8(count),
            Self::Unlimited => serializer.serialize_str("unlimited"),
        }
    }
}

impl<'de> Deserialize<'de> for Lives {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        match u8::deserialize(&value) {
            Ok(count) => Ok(Self::Count(count)),
            Err(_) if value == "unlimited" => Ok(Self::Unlimited),
            Err(_) => Err(de::Error::custom(Self::refusal(value))),
        }
    }
}

impl JsonSchema for Lives {
    fn schema_name() -> Cow<'static, str> {
        "Lives".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "How many mines a coop team may set off.",
            "anyOf": [
                {"type": "integer", "minimum": 1, "maximum": MAX_LIVES},
                {"type": "string", "const": "unlimited"},
            ],
        })
    }
}
