//! Connecting to the database, and what is said where that fails.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Stdio};

use futures_util::future::join_all;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Child,
};

use super::postgres::{Postgres, private_address};
use crate::{
    command_line::failure,
    support::{Process, command},
};

/// A node that is at home in `directory`, or its last words. `variables` are such as `A=1 B=2`.
pub async fn start_node(directory: &Path, url: &str, variables: &str) -> Result<Child, String> {
    let mut node = command(directory);
    node.args(["--bind=127.0.0.1:0", "--database", url]).env("HOME", directory);
    node.envs(variables.split(' ').filter_map(|pair| pair.split_once('=')));
    let mut node = node.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    match BufReader::new(node.stdout.as_mut().unwrap()).lines().next_line().await.unwrap() {
        Some(_listening) => Ok(node),
        None => Err(String::from_utf8(node.wait_with_output().await.unwrap().stderr).unwrap()),
    }
}

#[tokio::test]
async fn a_node_that_cannot_start_names_the_cause_and_never_the_password() {
    let (postgres, directory) = (Postgres::start(), TempDir::new().unwrap());
    let url = postgres.url().replace('@', ":hunter2@");
    postgres.query("CREATE DATABASE postgres_latin ENCODING LATIN1 TEMPLATE template0");
    let cases = [
        (url.replace("postgres:", "mysql:"), "127.0.0.1:0", "such as postgres://"),
        (format!("postgres://cosweep:hunter2@{}", private_address()), "127.0.0.1:0", "refused"),
        (format!("{url}x"), "127.0.0.1:0", "\"postgresx\" does not exist"),
        (format!("{url}?sslmode=require"), "127.0.0.1:0", "TLS"),
        (format!("{url}?sslrootcert=absent.pem"), "127.0.0.1:0", "absent.pem"),
        (format!("{url}?sslcrl=list.pem"), "127.0.0.1:0", "sslcrl is set"),
        (format!("{url}?target_session_attrs=standby"), "127.0.0.1:0", "target_session_attrs"),
        (format!("{url}?keepalives=hunter2"), "127.0.0.1:0", "keepalives"),
        (format!("{url}_latin"), "127.0.0.1:0", "encoding is LATIN1"),
        (url.clone(), "0.0.0.0:0", "--advertise"),
    ];
    for (url, bind, cause) in cases {
        let (status, message) =
            failure(directory.path(), &["--bind", bind, "--database", &url]).await;
        assert!(
            status == Some(1) && message.contains(cause) && !message.contains("hunter2"),
            "{message}"
        );
    }
    let flags = ["--bind", "127.0.0.1:0", "--database", &url];
    Process::spawn(command(directory.path()).args(flags).env("RUST_LOG", "off")).await;
    postgres.query("UPDATE cosweep SET format = 99");
    assert!(failure(directory.path(), &flags).await.1.contains("format 99"));
}

#[tokio::test]
async fn libpqs_forms_connect() {
    let (postgres, home) = (Postgres::start(), TempDir::new().unwrap());
    postgres.query("ALTER ROLE cosweep PASSWORD 'sesame'");
    postgres.put_file("pg_hba.conf", "local all all trust\nhost all all all scram-sha-256");
    postgres.stop();
    postgres.resume();
    let (ip, port) = (postgres.address.ip(), postgres.address.port());
    let (socket, url) = (postgres.socket_directory(), postgres.url());
    let password = "PGPASSWORD=sesame";
    for (url, variables) in [
        (format!("postgres://cosweep@{}:{port}/postgres", socket.replace('/', "%2F")), ""),
        (format!("postgres:///postgres?host={socket}&port={port}&user=cosweep"), ""),
        (format!("postgres://cosweep:sesame@/postgres?hostaddr={ip}&port={port}"), ""),
        (format!("{url}?target_session_attrs=primary&connect_timeout=60"), password),
        (format!("{url}?sslmode=allow&keepalives_count=3&application_name=a"), password),
        (
            "postgres://".into(),
            &format!("PGHOST={ip} PGPORT={port} PGUSER=cosweep PGDATABASE=postgres {password}"),
        ),
    ] {
        start_node(home.path(), &url, variables).await.expect(&url);
    }

    let file = home.path().join(".pgpass");
    fs::write(&file, format!("{ip}:{port}:*:cosweep:sesame\n")).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
    assert!(start_node(home.path(), &url, "").await.unwrap_err().contains("chmod 600"));
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    start_node(home.path(), &url, "").await.unwrap();
}

#[tokio::test]
async fn a_demand_for_tls_is_never_ignored() {
    let (postgres, home) = (Postgres::start(), TempDir::new().unwrap());
    let (url, socket) = (postgres.url(), postgres.socket_directory());
    for (query, variables) in [
        ("", "PGSSLMODE=require"),
        ("", "PGSSLMODE=verify-full"),
        ("", "PGREQUIRESSL=1"),
        ("", "PGSSLROOTCERT=system"),
        ("?ssl=true", ""),
        ("?sslmode=prefer", "PGSSLMODE=require"),
        (&format!("?host={socket}"), "PGSSLMODE=require"),
    ] {
        let refusal = start_node(home.path(), &format!("{url}{query}"), variables).await;
        assert!(refusal.unwrap_err().contains("TLS"), "{query} with {variables}");
    }
    start_node(home.path(), &url, "PGSSLMODE=prefer").await.unwrap();
}

#[tokio::test]
async fn nodes_start_together_whatever_the_default_isolation_is() {
    let (postgres, home) = (Postgres::start(), TempDir::new().unwrap());
    for (name, level) in [("a", "repeatable read"), ("b", "serializable")] {
        postgres.query(&format!("CREATE DATABASE {name}"));
        postgres
            .query(&format!("ALTER DATABASE {name} SET default_transaction_isolation = '{level}'"));
        let url = format!("{}?dbname={name}", postgres.url());
        for node in join_all([(); 3].map(|()| start_node(home.path(), &url, ""))).await {
            node.expect(level);
        }
    }
}
