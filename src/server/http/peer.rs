//! Who is at the other end of a request: its address, and the site whose page sent it.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::{HeaderMap, header};
use url::Url;

use crate::server::config::{Config, PublicUrl, WebUrl};

/// The other end of the TCP connection; `None` inside this process.
#[derive(Clone, Copy)]
pub struct Peer(pub Option<IpAddr>);

impl Config {
    /// Whether the other end of a connection is a proxy. Where people come by `https` and this
    /// server speaks no TLS, one must be ending that, and what comes by loopback is taken for it.
    pub(in crate::server) fn trusts(&self, peer: IpAddr) -> bool {
        let is_behind_tls =
            self.tls.is_none() && self.public_url.as_ref().is_some_and(WebUrl::is_https);
        (is_behind_tls && peer.to_canonical().is_loopback()) || self.lists_proxy(peer)
    }

    fn lists_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.0.contains(&address.to_canonical()))
    }

    /// The address that limits and kicks apply to.
    ///
    /// Each proxy appends whom it heard from to `X-Forwarded-For`, and a client can put anything
    /// before that. So the header is read from the right, for as long as a trusted proxy wrote it.
    pub(in crate::server) fn client_address(
        &self,
        peer: Peer,
        headers: &HeaderMap,
    ) -> Option<IpAddr> {
        let mut address = peer.0?;
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut is_proxy = self.trusts(address);
        while is_proxy && let Some(earlier) = hops.next().and_then(parse_hop) {
            (address, is_proxy) = (earlier, self.lists_proxy(earlier));
        }
        Some(subscriber_prefix(address))
    }

    /// Whether a socket may be opened from the page, if any, that these headers name.
    pub(in crate::server) fn allows_origin(
        &self,
        headers: &HeaderMap,
        public_url: &PublicUrl,
    ) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let Some(origin) = origin.to_str().ok().and_then(|text| Url::parse(text).ok()) else {
            return false;
        };
        // The scheme is taken from the page, since a proxy may have taken TLS off.
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let own = host.and_then(|host| Url::parse(&format!("{}://{host}", origin.scheme())).ok());
        let public = public_url.get().and_then(|url| Url::parse(&url).ok());
        let configured = self.allowed_origins.iter().map(|url| &url.0);
        configured.chain(&public).chain(&own).any(|allowed| allowed.origin() == origin.origin())
    }
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

/// An IPv6 subscriber has a whole /64 to pick addresses from, so that counts as one.
pub fn subscriber_prefix(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_is_believed_only_from_a_known_proxy() {
        const HTTPS: &str = "public_url = 'https://example.org'\n";
        const HTTP: &str = "public_url = 'http://example.org'\n";
        let claimed = IpAddr::from([192, 0, 2, 1]);
        let headers = HeaderMap::from_iter([(
            "x-forwarded-for".parse().unwrap(),
            claimed.to_string().parse().unwrap(),
        )]);
        for (keys, peer, is_believed) in [
            ("", "127.0.0.1", false),
            (HTTP, "127.0.0.1", false),
            (&format!("{HTTP}trusted_proxies = '127.0.0.1'"), "127.0.0.1", true),
            (HTTPS, "127.0.0.1", true),
            (HTTPS, "::1", true),
            (HTTPS, "::ffff:127.0.0.1", true),
            (HTTPS, "192.0.2.7", false),
            (&format!("{HTTPS}tls = {{ certificate = 'a', key = 'b' }}"), "127.0.0.1", false),
        ] {
            let config: Config = toml::from_str(keys).unwrap();
            let address = config.client_address(Peer(peer.parse().ok()), &headers);
            assert_eq!(address == Some(claimed), is_believed, "{peer} with {keys}");
        }
    }

    #[test]
    fn the_proxy_that_ends_tls_vouches_for_one_hop() {
        let config: Config = toml::from_str("public_url = 'https://example.org'").unwrap();
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.1, 127.0.0.3".parse().unwrap());
        let address = config.client_address(Peer(Some([127, 0, 0, 1].into())), &headers);
        assert_eq!(address, Some([127, 0, 0, 3].into()));
    }
}
