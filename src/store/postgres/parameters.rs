//! libpq's connection parameters, from a URL and from the environment.
//!
//! The driver's own reader of URLs knows no variables, and fills in defaults that would hide them.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

/// Each parameter's name, and the variable that stands in where the URL lacks it.
const SUPPORTED: [(&str, &str); 27] = [
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("passfile", "PGPASSFILE"),
    ("options", "PGOPTIONS"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("keepalives", ""),
    ("keepalives_idle", ""),
    ("keepalives_interval", ""),
    ("keepalives_count", ""),
    ("tcp_user_timeout", ""),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("requiressl", "PGREQUIRESSL"),
    // These five change nothing that a node needs, and have no effect.
    ("application_name", ""),
    ("fallback_application_name", ""),
    ("client_encoding", ""),
    ("load_balance_hosts", ""),
    ("sslcompression", ""),
];
/// Likewise, and then the values that ask for no more than a node does anyway.
const UNSUPPORTED: [(&str, &str, &[&str]); 13] = [
    ("service", "PGSERVICE", &[]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("gssencmode", "PGGSSENCMODE", &["disable", "prefer"]),
    ("gssdelegation", "PGGSSDELEGATION", &["0"]),
    ("sslcertmode", "PGSSLCERTMODE", &["allow"]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
    ("sslpassword", "", &[]),
    ("sslsni", "PGSSLSNI", &["1"]),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", &["TLSv1.3"]),
    ("min_protocol_version", "PGMINPROTOCOLVERSION", &["3.0"]),
];
/// The values of the parameters that demand security, from the weakest up.
const DEMANDS: [(&str, &[&str]); 2] = [
    ("sslmode", &["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]),
    ("channel_binding", &["disable", "prefer", "require"]),
];

/// It holds the password, and so cannot be printed. No value is empty.
pub(super) struct Parameters(BTreeMap<String, String>);

impl Parameters {
    /// The URL overrides `variable`, except that of two demands the stricter holds. An error names
    /// parameters, and never a value.
    pub fn read(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let variable = |name: &str| {
            Some(name)
                .filter(|name| !name.is_empty())
                .and_then(&variable)
                .filter(|it| !it.is_empty())
        };
        let mut given = split(url)?;
        for (name, variable_name, harmless) in UNSUPPORTED {
            let sources = [(name, given.remove(name)), (variable_name, variable(variable_name))];
            for (source, value) in sources {
                if value.is_some_and(|value| !harmless.contains(&&*value)) {
                    return Err(format!("{source} is set, and cosweep cannot do what it asks"));
                }
            }
        }
        let mut values = BTreeMap::new();
        for (name, variable_name) in SUPPORTED {
            let sources = [given.remove(name), variable(variable_name)].into_iter().flatten();
            let value = match DEMANDS.iter().find(|(demand, _)| *demand == name) {
                Some((_, levels)) => strictest(name, levels, sources)?,
                None if name == "requiressl" => sources.into_iter().find(|it| it.starts_with('1')),
                None => sources.into_iter().next(),
            };
            values.extend(value.map(|value| (name.to_owned(), value)));
        }
        if let Some(name) = given.keys().next() {
            return Err(format!("its URL has the parameter {name:?}, which cosweep does not know"));
        }
        if values.remove("requiressl").is_some() {
            let modes = values.remove("sslmode").into_iter().chain(["require".into()]);
            values.extend(
                strictest("sslmode", DEMANDS[0].1, modes)?.map(|it| ("sslmode".into(), it)),
            );
        }
        Ok(Self(values))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The items of a list, of which some may be empty.
    pub fn list(&self, name: &str) -> Vec<&str> {
        self.get(name).map_or_else(Vec::new, |list| list.split(',').collect())
    }
}

fn strictest(
    name: &str,
    levels: &[&str],
    values: impl Iterator<Item = String>,
) -> Result<Option<String>, String> {
    let rank = |value: String| levels.iter().position(|level| *level == value);
    let ranks: Option<Vec<usize>> = values.map(rank).collect();
    let ranks = ranks.ok_or_else(|| format!("{name} must be one of {}", levels.join(", ")))?;
    Ok(ranks.into_iter().max().map(|rank| levels[rank].into()))
}

/// `postgres://[USER[:PASSWORD]@][HOST[:PORT],…][/NAME][?KEY=VALUE&…]`, where a key overrides.
fn split(url: &str) -> Result<BTreeMap<String, String>, String> {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    // A password may hold a bare / or ?, and a value in the query a bare @.
    let is_in_query = |before: &str| before.split_once('?').is_some_and(|(_, it)| it.contains('='));
    let (credentials, rest) =
        rest.split_once('@').filter(|(before, _)| !is_in_query(before)).unwrap_or(("", rest));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (servers, dbname) = rest.split_once('/').unwrap_or((rest, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = servers.split(',').map(host_and_port).unzip();
    let (hosts, ports) = (hosts.join(","), ports.join(","));
    let ports = if ports.bytes().all(|byte| byte == b',') { "" } else { &ports };

    let mut pairs = vec![("user", user), ("password", password), ("dbname", dbname)];
    pairs.extend([("host", hosts.as_str()), ("port", ports)]);
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        pairs.push(match pair.split_once('=').ok_or("its URL has a parameter with no =")? {
            // As JDBC's URLs have it.
            ("ssl", "true") => ("requiressl", "1"),
            pair => pair,
        });
    }
    let decode = |text| {
        let decoded = percent_decode_str(text).decode_utf8();
        decoded.map(String::from).map_err(|_| "its URL has a % that is not UTF-8".to_owned())
    };
    let pairs = pairs.into_iter().filter(|(_, value)| !value.is_empty());
    pairs.map(|(name, value)| Ok((decode(name)?, decode(value)?))).collect()
}

fn host_and_port(server: &str) -> (&str, &str) {
    match server.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((address, port)) => (address, port.strip_prefix(':').unwrap_or(port)),
        None => server.split_once(':').unwrap_or((server, "")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The parameters in one line, or the error. `variables` are such as `A=1 B=2`.
    fn read(url: &str, variables: &str) -> String {
        let variable = |name: &str| {
            let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        };
        let show = |(name, value)| format!("{name}={value}");
        let parameters = Parameters::read(&format!("postgres://{url}"), variable);
        parameters
            .map_or_else(|error| error, |it| Vec::from_iter(it.0.into_iter().map(show)).join(" "))
    }

    #[test]
    fn the_forms_of_a_url_are_read_and_variables_fill_its_gaps() {
        for (url, variables, expected) in [
            ("", "", ""),
            (
                "u:p%40+@h:1/d",
                "PGHOST=x PGPASSWORD=y",
                "dbname=d host=h password=p@+ port=1 user=u",
            ),
            ("u:a/b?c@h", "", "host=h password=a/b?c user=u"),
            ("h/d?user=a@b&host=i", "", "dbname=d host=i user=a@b"),
            ("[::1]:1,b", "PGPORT=2", "host=::1,b port=1,"),
            ("a,b", "PGPORT=2 PGUSER=u PGDATABASE=", "host=a,b port=2 user=u"),
            ("%2Frun%2Fpg/d", "", "dbname=d host=/run/pg"),
            ("?gssencmode=disable&sslsni=1", "PGTZ=UTC", ""),
        ] {
            assert_eq!(read(url, variables), expected, "{url}");
        }
    }

    #[test]
    fn the_stricter_demand_holds() {
        for (url, variables, expected) in [
            ("", "PGSSLMODE=require", "sslmode=require"),
            ("?sslmode=disable", "PGSSLMODE=verify-full", "sslmode=verify-full"),
            ("?sslmode=require", "PGSSLMODE=disable", "sslmode=require"),
            ("?sslmode=prefer&requiressl=0", "PGREQUIRESSL=1", "sslmode=require"),
            ("?sslmode=verify-ca&ssl=true", "", "sslmode=verify-ca"),
            ("?sslmode=disable", "PGREQUIRESSL=0", "sslmode=disable"),
            ("?channel_binding=disable", "PGCHANNELBINDING=require", "channel_binding=require"),
        ] {
            assert_eq!(read(url, variables), expected, "{url} with {variables}");
        }
    }

    #[test]
    fn what_cannot_be_done_is_refused_by_name() {
        for (url, variables, name) in [
            ("?sslcrl=list.pem", "", "sslcrl is set"),
            ("", "PGSERVICE=games", "PGSERVICE is set"),
            ("", "PGGSSENCMODE=require", "PGGSSENCMODE is set"),
            ("", "PGSSLMODE=required", "sslmode must be one of"),
            ("?sslmod=require", "", "\"sslmod\""),
        ] {
            assert!(read(url, variables).contains(name), "{}", read(url, variables));
        }
    }
}
