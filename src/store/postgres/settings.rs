//! How to connect, as libpq would with the same URL and environment.

use std::{
    env,
    io::ErrorKind,
    net::IpAddr,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use tokio_postgres::config::{SslMode, TargetSessionAttrs};

use super::{
    connector::{Connector, Host, causes},
    parameters::Parameters,
    password_file, tls,
};
use crate::store::{error::StoreError, format::FORMAT};

/// Every query looks rows up by an index. A plan that was cached while the tables were empty would
/// scan them, and planning each commit afresh would cost more than running it.
const PLANNER: &str = "-c plan_cache_mode=force_generic_plan -c jit=off -c enable_seqscan=off \
    -c enable_hashjoin=off -c enable_mergejoin=off";
/// Whatever the database's default is. A statement that has waited for a lock must see what the
/// lock's holder has done.
const ISOLATION: &str = r"-c default_transaction_isolation=read\ committed";
/// What the driver reads for itself: libpq's name for each, and its own.
const DRIVER_PARAMETERS: [(&str, &str); 7] = [
    ("channel_binding", "channel_binding"),
    ("sslnegotiation", "sslnegotiation"),
    ("keepalives", "keepalives"),
    ("keepalives_idle", "keepalives_idle"),
    ("keepalives_interval", "keepalives_interval"),
    ("keepalives_count", "keepalives_retries"),
    ("tcp_user_timeout", "tcp_user_timeout"),
];
const DEFAULT_PORT: u16 = 5432;
/// Where Linux's packages of PostgreSQL have its socket, and where its own build does.
const SOCKET_DIRECTORIES: [&str; 2] = ["/var/run/postgresql", "/tmp"];

#[derive(Clone)]
pub(super) struct Settings {
    pub connector: Arc<Connector>,
    /// Names this process's connections, so that another node can end them.
    pub session: String,
}

impl Settings {
    pub fn read(url: &str) -> Result<Self, StoreError> {
        let session = format!("cosweep {:016x}", rand::random::<u64>());
        let connector = connector(url, &session).map_err(|why| StoreError::Postgres(why.into()))?;
        Ok(Self { connector: connector.into(), session })
    }
}

fn connector(url: &str, session: &str) -> Result<Connector, String> {
    let variable = |name: &str| Some(env::var_os(name)?.to_string_lossy().into());
    let parameters = Parameters::read(url, variable)?;
    let (mode, tls) = tls::configure(&parameters, user_file(".postgresql", "").as_deref())?;
    let mut config = driver_config(&parameters)?;
    config.application_name(session).ssl_mode(mode);
    let timeout = match parameters.get("connect_timeout").map(str::parse::<i32>).transpose() {
        Ok(seconds) => seconds.filter(|&it| it > 0).map(|it| Duration::from_secs(it as u64)),
        Err(_) => return Err("connect_timeout must be a whole number of seconds".into()),
    };
    Ok(Connector::new(hosts(&parameters, &config)?, tls, timeout))
}

/// All that is the same for every host.
fn driver_config(parameters: &Parameters) -> Result<tokio_postgres::Config, String> {
    let quoted = DRIVER_PARAMETERS.iter().filter_map(|(name, drivers_name)| {
        let value = parameters.get(name)?.replace('\\', r"\\").replace('\'', r"\'");
        Some(format!("{drivers_name}='{value}' "))
    });
    let mut config: tokio_postgres::Config =
        quoted.collect::<String>().parse().map_err(|error| causes(&error))?;

    let user = parameters.get("user").map(String::from).or_else(|| whoami::username().ok());
    let user = user.ok_or("its URL names no user")?;
    config.dbname(parameters.get("dbname").unwrap_or(&user)).user(user);
    let options = parameters.get("options").unwrap_or("");
    config.options(format!("{PLANNER} {options} {ISOLATION} -c cosweep.format={FORMAT}"));
    if !matches!(
        parameters.get("target_session_attrs"),
        None | Some("any" | "primary" | "read-write")
    ) {
        return Err("target_session_attrs must be any, primary or read-write; a node writes".into());
    }
    config.target_session_attrs(TargetSessionAttrs::ReadWrite);
    Ok(config)
}

fn hosts(parameters: &Parameters, shared: &tokio_postgres::Config) -> Result<Vec<Host>, String> {
    let [names, addresses, ports] = ["host", "hostaddr", "port"].map(|name| parameters.list(name));
    let count = names.len().max(addresses.len()).max(1);
    let fits = |list: &[&str]| list.is_empty() || list.len() == count;
    if !(fits(&names) && fits(&addresses) && (fits(&ports) || ports.len() == 1)) {
        return Err("host, hostaddr and port must list equally many, or port only one".into());
    }
    let passwords = passwords(parameters);
    let host = |index: usize| {
        let [name, address, port] = [&names, &addresses, &ports]
            .map(|list| list.get(index).or(list.first()).copied().filter(|it| !it.is_empty()));
        let port = port.map_or(Ok(DEFAULT_PORT), str::parse);
        let port = port.map_err(|_| "a port must be a number up to 65535")?;
        let name = name.or(address).unwrap_or(default_host());
        let address = address.map(str::parse::<IpAddr>).transpose();
        let address = address.map_err(|_| "hostaddr must be an IP address")?;

        let mut config = shared.clone();
        config.host(name).port(port);
        let host_in_file = if name == default_host() { "localhost" } else { name };
        let [dbname, user] =
            [shared.get_dbname(), shared.get_user()].map(Option::unwrap_or_default);
        let stored =
            password_file::find(&passwords, [host_in_file, &port.to_string(), dbname, user]);
        if let Some(password) = parameters.get("password").or(stored.as_deref()) {
            config.password(password);
        }
        let host = Host { name: name.into(), address, port, config };
        match host.is_socket() && shared.get_ssl_mode() == SslMode::Require {
            true => Err(format!(
                "sslmode or sslrootcert asks for TLS, and the socket in {name} has none"
            )),
            false => Ok(host),
        }
    };
    (0..count).map(host).collect()
}

fn default_host() -> &'static str {
    let directory = SOCKET_DIRECTORIES.into_iter().find(|it| cfg!(unix) && Path::new(it).is_dir());
    directory.unwrap_or("localhost")
}

/// The text of the password file, where one is needed and can be used.
fn passwords(parameters: &Parameters) -> String {
    let named = parameters.get("passfile").map(PathBuf::from);
    let path = named.clone().or_else(|| user_file(".pgpass", "pgpass.conf"));
    let Some(path) = path.filter(|_| parameters.get("password").is_none()) else {
        return String::new();
    };
    password_file::read(&path).unwrap_or_else(|error| {
        if named.is_some() || error.kind() == ErrorKind::Other {
            tracing::warn!(%error, "the password file {} is not used", path.display());
        }
        String::new()
    })
}

/// Where libpq looks for a user's file: in their home, or on Windows in `%APPDATA%\postgresql`.
fn user_file(on_unix: &str, on_windows: &str) -> Option<PathBuf> {
    match cfg!(windows) {
        true => Some(PathBuf::from(env::var_os("APPDATA")?).join("postgresql").join(on_windows)),
        false => Some(env::home_dir()?.join(on_unix)),
    }
}
