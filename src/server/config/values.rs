//! The kinds of value in the configuration, each with an error that shows the right form.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use ipnet::IpNet;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};
use url::Url;

pub(super) const MAX_VALUE: i64 = 10_000_000;

pub(super) fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    match i64::deserialize(deserializer) {
        Ok(value @ 1..=MAX_VALUE) => Ok(value as usize),
        _ => Err(Error::custom(format!("expected a whole number from 1 to {MAX_VALUE}"))),
    }
}

pub(super) fn address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    let expected = "expected an IP address and a port, such as \"0.0.0.0:7529\"";
    SocketAddr::deserialize(deserializer).map_err(|_| Error::custom(expected))
}

/// A list, or a lone value for a list of one.
pub(super) fn list<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let values = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(values) => values,
        value => vec![value],
    };
    let items: Result<_, toml::de::Error> = values.into_iter().map(T::deserialize).collect();
    items.map_err(|error| Error::custom(error.message()))
}

/// An `http` or `https` URL that a path can be added to. It is shown with no slash at its end.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct WebUrl(pub(crate) Url);

impl WebUrl {
    /// Whether it takes TLS to reach it.
    pub fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// With no slash at its end.
    pub(super) fn as_str(&self) -> &str {
        self.0.as_str().trim_end_matches('/')
    }
}

impl fmt::Display for WebUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl TryFrom<String> for WebUrl {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl FromStr for WebUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text).ok().filter(|url| {
            matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none()
        });
        url.map(Self).ok_or("expected a URL such as \"https://example.org\", with no ? or #")
    }
}

/// One address, or a range of them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Network(pub IpNet);

impl TryFrom<String> for Network {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "expected an address or a range, such as \"10.0.0.0/8\"")
    }
}
