//! TLS to the database, with certificates as the recipes in PostgreSQL's manual make them.

use std::{fs, process::Command};

use tempfile::TempDir;

use super::{database::start_node, postgres::Postgres};

/// A directory of keys and certificates, each made by `openssl`.
struct Certificates(TempDir);

impl Certificates {
    fn new() -> Self {
        let made = Self(TempDir::new().unwrap());
        fs::write(made.0.path().join("ca.cnf"), "basicConstraints = critical, CA:true").unwrap();
        made
    }

    fn openssl(&self, arguments: &str) {
        let mut openssl = Command::new("openssl");
        let output = openssl.args(arguments.split_whitespace()).current_dir(&self.0).output();
        let output = output.expect("these tests need openssl");
        assert!(output.status.success(), "{output:?}");
    }

    /// With RSA, as in the manual. The others have curves, which are quicker to make.
    fn self_signed(&self, name: &str, host: &str) {
        let files = format!("-out {name}.crt -keyout {name}.key");
        self.openssl(&format!("req -new -x509 -days 365 -nodes -text {files} -subj /CN={host}"));
    }

    /// `more` are arguments for the signing.
    fn issue(&self, name: &str, subject: &str, issuer: &str, more: &str) {
        let key = format!("-newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout {name}.key");
        self.openssl(&format!("req -new -nodes {key} -out {name}.csr -subj /CN={subject}"));
        let signer = match issuer == name {
            true => format!("-signkey {name}.key"),
            false => format!("-CA {issuer}.crt -CAkey {issuer}.key -CAcreateserial"),
        };
        self.openssl(&format!("x509 -req -in {name}.csr -text {signer} {more} -out {name}.crt"));
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    /// Has `postgres` show `chain`, whose first is its own, and take no connection without TLS.
    fn install(&self, postgres: &Postgres, chain: &[&str], settings: &str, method: &str) {
        let certificates = chain.iter().map(|name| self.read(&format!("{name}.crt")));
        postgres.put_file("server.crt", &certificates.collect::<String>());
        postgres.put_file("server.key", &self.read(&format!("{}.key", chain[0])));
        postgres.put_file("postgresql.auto.conf", &format!("ssl = on\n{settings}"));
        postgres.put_file("pg_hba.conf", &format!("hostssl all all all {method}"));
        postgres.stop();
        postgres.resume();
    }

    /// Each case is a URL's query, and a word of the refusal, if any.
    async fn try_all(&self, postgres: &Postgres, cases: &[(&str, Option<&str>)]) {
        let (address, port) = (postgres.address.ip(), postgres.address.port());
        let base = format!("postgres://cosweep@db.test:{port}/postgres?hostaddr={address}");
        for (query, refusal) in cases {
            let started = start_node(self.0.path(), &format!("{base}&{query}"), "").await;
            match (started.map(drop), refusal) {
                (Ok(()), None) => {}
                (Err(message), Some(word)) if message.contains(word) => {}
                (outcome, _) => panic!("{query}: {outcome:?}"),
            }
        }
    }
}

#[tokio::test]
async fn a_self_signed_certificate_is_checked_where_that_is_asked() {
    let (postgres, made) = (Postgres::start(), Certificates::new());
    made.self_signed("own", "db.test");
    made.self_signed("other", "db.test");
    postgres.query("ALTER ROLE cosweep PASSWORD 'p@ss word'");
    made.install(&postgres, &["own"], "", "scram-sha-256");
    let cases = [
        ("password=p%40ss%20word&channel_binding=require", None),
        ("password=p%40ss%20word&sslmode=verify-full&sslrootcert=own.crt", None),
        ("sslmode=verify-full", Some("certificate")),
        ("sslrootcert=other.crt", Some("certificate")),
        ("sslrootcert=own.crt&host=elsewhere.test", Some("not valid for name")),
    ];
    made.try_all(&postgres, &cases).await;
}

#[tokio::test]
async fn chains_of_version_1_and_3_are_followed_through_authorities_alone() {
    let (postgres, made) = (Postgres::start(), Certificates::new());
    made.issue("root", "root.test", "root", "-extfile ca.cnf");
    made.issue("impostor", "root.test", "impostor", "-extfile ca.cnf");
    made.issue("middle", "middle.test", "root", "-extfile ca.cnf");
    made.issue("direct", "*.test", "root", "");
    made.issue("indirect", "db.test", "middle", "");
    made.issue("by_a_server", "db.test", "direct", "");
    made.issue("expired", "db.test", "root", "-days -1");
    fs::write(made.0.path().join("names.cnf"), "subjectAltName = DNS:db.test").unwrap();
    made.issue("modern", "elsewhere.test", "middle", "-extfile names.cnf");

    let (good, other_name) = ("sslrootcert=root.crt", "sslrootcert=root.crt&host=a.b.test");
    let sound = [
        ("sslmode=require", None),
        (good, None),
        ("sslrootcert=impostor.crt", Some("certificate")),
        (other_name, Some("not valid for name")),
        (&format!("{other_name}&sslmode=verify-ca"), None),
    ];
    for (chain, version) in
        [(&["direct"][..], "1.2"), (&["indirect", "middle"], "1.3"), (&["modern", "middle"], "1.3")]
    {
        made.install(
            &postgres,
            chain,
            &format!("ssl_max_protocol_version = 'TLSv{version}'"),
            "trust",
        );
        made.try_all(&postgres, &sound).await;
    }
    for chain in [&["by_a_server", "direct"][..], &["expired"]] {
        made.install(&postgres, chain, "", "trust");
        made.try_all(&postgres, &[(good, Some("certificate"))]).await;
    }
}

#[tokio::test]
async fn a_node_proves_itself_with_a_certificate() {
    let (postgres, made) = (Postgres::start(), Certificates::new());
    made.issue("root", "root.test", "root", "-extfile ca.cnf");
    made.issue("own", "db.test", "root", "");
    made.issue("node", "cosweep", "root", "");
    postgres.put_file("root.crt", &made.read("root.crt"));
    made.install(&postgres, &["own"], "ssl_ca_file = 'root.crt'", "cert");
    let cases = [
        ("sslcert=node.crt&sslkey=node.key", None),
        ("", Some("client certificate")),
        ("sslcert=node.crt", Some("needs its key")),
        ("sslcert=node.crt&sslkey=node.crt", Some("sslkey node.crt")),
    ];
    made.try_all(&postgres, &cases).await;

    // Where libpq looks by itself.
    let defaults = made.0.path().join(".postgresql");
    fs::create_dir(&defaults).unwrap();
    for (from, to) in
        [("node.crt", "postgresql.crt"), ("node.key", "postgresql.key"), ("root.crt", "root.crt")]
    {
        fs::write(defaults.join(to), made.read(from)).unwrap();
    }
    made.try_all(&postgres, &[("sslmode=verify-full", None)]).await;
}
