//! Checking the database's certificate against the roots in a file, or not at all.
//!
//! rustls checks certificates as the web has them. Those that PostgreSQL's manual makes are not
//! such: one is its own authority, the others are of version 1, and all name their host in the
//! subject alone. Only these three things are dealt with here.

use tokio_rustls::rustls::{
    CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key},
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::ParsedCertificate,
};
use x509_parser::{
    certificate::X509Certificate, extensions::ParsedExtension, parse_x509_certificate,
    x509::X509Version,
};

/// More than any real chain has. A server must not be able to make the search long.
const MAX_INTERMEDIATES: usize = 8;

#[derive(Debug)]
pub(super) struct Verifier {
    /// Without them, any certificate will do.
    roots: Option<Vec<CertificateDer<'static>>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub fn new(
        roots: Vec<CertificateDer<'static>>,
        checks_name: bool,
        algorithms: WebPkiSupportedAlgorithms,
    ) -> Self {
        Self { roots: Some(roots), checks_name, algorithms }
    }

    pub fn of_nothing(algorithms: WebPkiSupportedAlgorithms) -> Self {
        Self { roots: None, checks_name: false, algorithms }
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(roots) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let parsed = parse(own)?;
        if !is_current(&parsed, now) {
            return Err(CertificateError::Expired.into());
        }
        if roots.iter().any(|root| **root == **own) {
            // It is trusted as it is.
        } else if parsed.version() == X509Version::V1 {
            check_chain(&parsed, intermediates, roots, now)?;
        } else {
            let mut store = RootCertStore::empty();
            store.add_parsable_certificates(roots.iter().cloned());
            let (own, all) = (ParsedCertificate::try_from(own)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&own, &store, intermediates, now, all)?;
        }
        if self.checks_name {
            check_name(own, &parsed, host)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let certificate = parse(certificate)?;
        let key = &certificate.public_key().subject_public_key.data;
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut algorithms = schemes.flat_map(|(_, algorithms)| *algorithms);
        match algorithms.any(|it| it.verify_signature(key, message, signed.signature()).is_ok()) {
            true => Ok(HandshakeSignatureValid::assertion()),
            false => Err(CertificateError::BadSignature.into()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let certificate = parse(certificate)?;
        let key = certificate.public_key().raw.into();
        verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn parse<'a>(certificate: &'a CertificateDer) -> Result<X509Certificate<'a>, Error> {
    Ok(parse_x509_certificate(certificate).map_err(|_| CertificateError::BadEncoding)?.1)
}

fn is_current(certificate: &X509Certificate, now: UnixTime) -> bool {
    let validity = certificate.validity();
    (validity.not_before.timestamp()..=validity.not_after.timestamp())
        .contains(&(now.as_secs() as i64))
}

/// That `own` was issued by one of `roots`, perhaps by way of `intermediates`.
fn check_chain(
    own: &X509Certificate,
    intermediates: &[CertificateDer],
    roots: &[CertificateDer],
    now: UnixTime,
) -> Result<(), Error> {
    let roots: Vec<_> = roots.iter().flat_map(parse).collect();
    let mut intermediates: Vec<_> =
        intermediates.iter().take(MAX_INTERMEDIATES).flat_map(parse).collect();
    // A root of version 1 cannot say that it is an authority, but the file that holds it does.
    intermediates.retain(|intermediate| intermediate.is_ca());
    let mut last = own;
    for depth in 0..=intermediates.len() as u32 {
        let has_issued = |issuer: &&X509Certificate| {
            issuer.subject() == last.issuer()
                && is_current(issuer, now)
                && may_issue(issuer, depth)
                && last.verify_signature(Some(issuer.public_key())).is_ok()
        };
        if roots.iter().any(|root| has_issued(&root)) {
            return Ok(());
        }
        let Some(issuer) = intermediates.iter().find(has_issued) else { break };
        last = issuer;
    }
    Err(CertificateError::UnknownIssuer.into())
}

/// With `depth` authorities below it. A restriction that is not understood forbids it.
fn may_issue(issuer: &X509Certificate, depth: u32) -> bool {
    issuer.extensions().iter().all(|extension| match extension.parsed_extension() {
        ParsedExtension::BasicConstraints(it) => {
            it.ca && it.path_len_constraint.is_none_or(|most| depth <= most)
        }
        ParsedExtension::KeyUsage(usage) => usage.key_cert_sign(),
        ParsedExtension::ExtendedKeyUsage(usage) => usage.any || usage.server_auth,
        ParsedExtension::NameConstraints(_) | ParsedExtension::ParseError { .. } => false,
        _ => !extension.critical,
    })
}

/// As in libpq, the subject's common name counts where there are no alternative names.
fn check_name(
    own: &CertificateDer,
    parsed: &X509Certificate,
    host: &ServerName,
) -> Result<(), Error> {
    if parsed.subject_alternative_name() != Ok(None) {
        return verify_server_name(&ParsedCertificate::try_from(own)?, host);
    }
    let name = parsed.subject().iter_common_name().next().and_then(|name| name.as_str().ok());
    let fits = |name: &str| match (name.strip_prefix("*."), host) {
        (Some(domain), ServerName::DnsName(host)) => {
            host.as_ref().split_once('.').is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(domain))
        }
        _ => name.eq_ignore_ascii_case(&host.to_str()),
    };
    if name.is_some_and(fits) {
        return Ok(());
    }
    let presented = name.into_iter().map(String::from).collect();
    Err(CertificateError::NotValidForNameContext { expected: host.to_owned(), presented }.into())
}
