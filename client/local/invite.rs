//! A room's name and link, to give to friends.

use std::net::{IpAddr, SocketAddr};

use anyhow::Result;
use cosweep::{protocol::RoomName, server::WebUrl};
use if_addrs::Interface;

use super::live_link::LiveLink;

/// Short, and no two sound alike.
const WORDS: &str = "\
    acorn amber apple badge bagel beach berry bison blue bold brave bread brick brook cabin camel \
    candy cedar chalk cliff cloud comet coral crab crane crisp daisy delta dingo dove drum eagle \
    elm ember fern fig finch flute fox frog gecko glad goat gold goose grape green happy hawk \
    hazel heron hippo honey igloo ivory jade jazz jelly kayak kite kiwi koala lake lamp lemon \
    lily lime lion lotus lucky mango maple melon mint moon moose moss noble oak ocean olive onion \
    opal otter owl panda peach pearl piano pilot plum pony quail quiet radio raven river robin \
    ruby salad sheep silk sloth snail snow solar spoon star stone storm sugar sunny swan swift \
    tango tiger toast torch tulip viola wagon walk wave wise wolf yak yoga zebra";
/// Interfaces that lead to containers and virtual machines, and not to friends.
const VIRTUAL: [&str; 6] = ["docker", "br-", "veth", "virbr", "vmnet", "vEthernet"];

/// Four words and two digits: about 34 bits, and easy to say.
pub fn room_name() -> Result<RoomName> {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let chosen = [(); 4].map(|()| words[rand::random_range(0..words.len())]);
    Ok(format!("{}-{}", chosen.join("-"), rand::random_range(10..100)).parse()?)
}

/// As hard to guess, in seven characters. A tunnel's address is long, and a link that does not fit
/// on one line is hard to copy.
pub fn short_room_name() -> Result<RoomName> {
    const CHARACTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let chosen = [(); 7].map(|()| char::from(CHARACTERS[rand::random_range(0..CHARACTERS.len())]));
    Ok(String::from_iter(chosen).parse()?)
}

pub struct Invitation {
    pub link: String,
    /// Lines to show under the link.
    pub notes: Vec<String>,
    /// Where the link can change.
    pub live_link: LiveLink,
    /// The start of the link, unless only this machine can open it.
    pub public_url: Option<WebUrl>,
}

impl Invitation {
    pub fn at(url: &WebUrl, room: &RoomName) -> Self {
        let (link, public_url) = (format!("{url}/r/{room}"), Some(url.clone()));
        Self { link, notes: Vec::new(), live_link: LiveLink::default(), public_url }
    }

    /// For a server that listens on `bound`. Only this machine's list of interfaces is read.
    pub fn direct(bound: SocketAddr, room: &RoomName) -> Self {
        let (best, others) = addresses_of(bound);
        let others: Vec<String> = others.iter().take(3).map(IpAddr::to_string).collect();
        let note = if best.is_loopback() {
            Some("Only this machine can open the link.".to_owned())
        } else {
            (!others.is_empty()).then(|| format!("This machine is also {}.", others.join(", ")))
        };
        let url = format!("http://{}", SocketAddr::new(best, bound.port()));
        Self {
            link: format!("{url}/r/{room}"),
            notes: note.into_iter().collect(),
            live_link: LiveLink::default(),
            public_url: url.parse().ok().filter(|_| !best.is_loopback()),
        }
    }
}

/// What a friend types to enter `room` by a gateway that listens on `bound`.
pub fn ssh_command(bound: SocketAddr, room: &RoomName) -> String {
    let end_of_options = if room.as_str().starts_with('-') { "-- " } else { "" };
    format!("ssh -p {} {end_of_options}{room}@{}", bound.port(), addresses_of(bound).0)
}

/// The address at which friends most likely find a listener on `bound`, and the others.
fn addresses_of(bound: SocketAddr) -> (IpAddr, Vec<IpAddr>) {
    if !bound.ip().is_unspecified() {
        return (bound.ip(), Vec::new());
    }
    let addresses = best_first(if_addrs::get_if_addrs().unwrap_or_default());
    let mut addresses = addresses.into_iter().filter(|ip| ip.is_ipv4() || bound.is_ipv6());
    (addresses.next().unwrap_or(IpAddr::from([127, 0, 0, 1])), addresses.collect())
}

fn best_first(mut interfaces: Vec<Interface>) -> Vec<IpAddr> {
    interfaces.retain(|interface| !interface.is_loopback() && !interface.is_link_local());
    interfaces.sort_by_key(|interface| {
        let is_virtual = VIRTUAL.iter().any(|prefix| interface.name.starts_with(prefix));
        let is_lan = matches!(interface.ip(), IpAddr::V4(address) if address.is_private());
        (!interface.is_oper_up(), is_virtual, interface.is_p2p(), interface.ip().is_ipv6(), !is_lan)
    });
    interfaces.iter().map(Interface::ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_drawn_from_128_different_short_words() {
        let words: std::collections::HashSet<&str> = WORDS.split_whitespace().collect();
        assert_eq!(words.len(), 128);
        assert!(words.iter().all(|word| word.len() <= 5));
        assert_ne!(room_name().unwrap(), room_name().unwrap());
    }

    #[cfg(unix)]
    #[test]
    fn the_lan_comes_before_containers_and_tunnels() {
        let interface = |name: &str, ip: [u8; 4], is_p2p| Interface {
            name: name.to_owned(),
            addr: if_addrs::IfAddr::V4(if_addrs::Ifv4Addr {
                ip: ip.into(),
                netmask: [255, 255, 255, 0].into(),
                prefixlen: 24,
                broadcast: None,
            }),
            index: None,
            oper_status: if_addrs::IfOperStatus::Up,
            is_p2p,
            mac_addr: None,
        };
        let addresses = best_first(vec![
            interface("lo", [127, 0, 0, 1], false),
            interface("docker0", [172, 17, 0, 1], false),
            interface("tun0", [10, 8, 0, 2], true),
            interface("wlan0", [192, 168, 1, 20], false),
        ]);
        assert_eq!(
            addresses,
            [[192, 168, 1, 20], [10, 8, 0, 2], [172, 17, 0, 1]].map(IpAddr::from)
        );
    }
}
