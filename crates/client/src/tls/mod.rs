//! TLS, set up to accept what kubectl accepts.

mod identity;
mod p521;
mod pem;
mod trust;
mod verifier;

pub(crate) use identity::Identity;
pub(crate) use pem::PemSource;
pub(crate) use trust::Trust;

use std::io;
use std::sync::{Arc, LazyLock};

use rustls::client::Resumption;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::ServerName;
use rustls::{CertificateError, ClientConfig};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use crate::error::Kind;
use crate::{Error, Result};

static PROVIDER: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| {
    // rustls favours aws-lc for its post-quantum key exchange, but that is slow to build and start.
    #[allow(deprecated)]
    let mut provider = rustls::crypto::ring::default_provider();
    p521::add_to(&mut provider.signature_verification_algorithms);
    Arc::new(provider)
});

pub(crate) async fn connect<T: AsyncRead + AsyncWrite + Unpin>(
    io: T,
    name: &str,
    trust: &Trust,
    identity: Option<&Identity>,
    protocols: &[&str],
) -> Result<TlsStream<T>> {
    let server_name = ServerName::try_from(name.to_owned())
        .map_err(|_| Error::invalid(format!("{name:?} is not a valid TLS server name")))?;
    let builder = ClientConfig::builder_with_provider(PROVIDER.clone())
        .with_safe_default_protocol_versions()
        .map_err(|cause| Error::invalid(format!("cannot set up TLS: {cause}")))?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(trust.clone()));
    let mut config = match identity {
        Some(identity) => builder.with_client_cert_resolver(identity.resolver()),
        None => builder.with_no_client_auth(),
    };
    config.alpn_protocols = protocols.iter().map(|name| name.as_bytes().to_vec()).collect();
    config.resumption = Resumption::disabled();
    let connector = TlsConnector::from(Arc::new(config));
    connector.connect(server_name, io).await.map_err(|error| explain(&error, trust))
}

fn explain(error: &io::Error, trust: &Trust) -> Error {
    let cause = format!("the TLS handshake failed: {error}");
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(fault)) => untrusted(fault, trust),
        Some(rustls::Error::InvalidMessage(_)) => Error::invalid(cause)
            .with_hint("If the server speaks plain HTTP, start its URL with http://."),
        Some(_) => Error::invalid(cause),
        None => Error::new(Kind::Unsent, cause),
    }
}

/// Playbooks match on the first three words.
fn untrusted(fault: &CertificateError, trust: &Trust) -> Error {
    use CertificateError::*;
    let failed = |why: &dyn std::fmt::Display| {
        Error::new(Kind::Untrusted, format!("certificate verify failed: {why}"))
    };
    match fault {
        NotValidForName | NotValidForNameContext { .. } => failed(fault).with_hint(
            "Use a name that the certificate lists, or set tls-server-name in the kubeconfig.",
        ),
        Expired | ExpiredContext { .. } => failed(&"the certificate has expired"),
        NotValidYet | NotValidYetContext { .. } => {
            failed(&"the certificate is not valid yet").with_hint("Check this machine's clock.")
        }
        UnknownIssuer | BadSignature => {
            failed(&format_args!("the certificate is not signed by {trust}")).with_hint(
                "Name the CA that signed it: a task's ca_cert or the kubeconfig's certificate-authority \
                 for a cluster, SSL_CERT_FILE for any server.",
            )
        }
        other => failed(other),
    }
}
