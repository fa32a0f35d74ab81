//! TLS to the database: whether it is demanded, how the server is checked, and who the node is.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
};

use rustls_tokio_postgres::MakeRustlsConnect;
use tokio_postgres::config::SslMode;
use tokio_rustls::rustls::{
    ClientConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};

use super::{certificate::Verifier, parameters::Parameters};
use crate::remote::system_tls;

/// `defaults` is the directory in which libpq looks for the files that no parameter names.
pub(super) fn configure(
    parameters: &Parameters,
    defaults: Option<&Path>,
) -> Result<(SslMode, MakeRustlsConnect), String> {
    let by_default = |name| Some(defaults?.join(name)).filter(|path| path.exists());
    let named = |parameter| parameters.get(parameter).map(PathBuf::from);
    let (mode, named_roots) = (parameters.get("sslmode").unwrap_or("prefer"), named("sslrootcert"));
    let verifies = mode.starts_with("verify-") || named_roots.is_some();
    let is_demanded = verifies || mode == "require";

    let mut config = ClientConfig::clone(&*system_tls().map_err(|error| error.to_string())?);
    let algorithms = config.crypto_provider().signature_verification_algorithms;
    let verifier = match named_roots.or_else(|| by_default("root.crt").filter(|_| is_demanded)) {
        None if !verifies => Some(Verifier::of_nothing(algorithms)),
        Some(file) if file != Path::new("system") => {
            let (roots, checks_name) =
                (certificates("sslrootcert", &file)?, verifies && mode != "verify-ca");
            Some(Verifier::new(roots, checks_name, algorithms))
        }
        _ => None,
    };
    if let Some(verifier) = verifier {
        config.dangerous().set_certificate_verifier(Arc::new(verifier));
    }
    if let Some(file) = named("sslcert").or_else(|| by_default("postgresql.crt")) {
        let chain = certificates("sslcert", &file)?;
        let file = named("sslkey").or_else(|| by_default("postgresql.key"));
        let file = file.ok_or("sslcert needs its key, in sslkey")?;
        let advice = |error| format!("{error}; it must be a key in PEM, with no passphrase");
        let key =
            PrivateKeyDer::from_pem_file(&file).map_err(|it| fault("sslkey", &file, advice(it)))?;
        let key = config.crypto_provider().key_provider.load_private_key(key);
        // Not through rustls's builder, which refuses a certificate of version 1.
        let identity = CertifiedKey::new(chain, key.map_err(|it| fault("sslkey", &file, it))?);
        config.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(identity));
    }
    // From PostgreSQL 17, `sslnegotiation=direct` needs it.
    config.alpn_protocols = vec![b"postgresql".into()];
    let mode = match mode {
        _ if is_demanded => SslMode::Require,
        "disable" => SslMode::Disable,
        _ => SslMode::Prefer,
    };
    Ok((mode, MakeRustlsConnect::new(config)))
}

fn certificates(parameter: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    match CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => Err(fault(parameter, file, "it holds no certificate")),
        read => read.map_err(|error| fault(parameter, file, error)),
    }
}

fn fault(parameter: &str, file: &Path, cause: impl Display) -> String {
    format!("{parameter} {}: {cause}", file.display())
}
