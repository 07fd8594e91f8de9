//! Checks a server's certificate against a [`Trust`].

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, SignatureScheme};
use x509_parser::parse_x509_certificate;

use super::PROVIDER;
use super::trust::{Roots, Trust};

impl ServerCertVerifier for Trust {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let ask = |trust: &Self| trust.verify_server_cert(leaf, intermediates, name, &[], now);
        let roots = match self {
            Self::Anyone => return Ok(ServerCertVerified::assertion()),
            Self::Both(pair) => return ask(&pair[0]).and_then(|_| ask(&pair[1])),
            Self::Either(pair) => return ask(&pair[0]).or_else(|_| ask(&pair[1])),
            Self::Given { roots, .. } => roots,
            Self::System { file, folder, roots } => {
                roots.get_or_init(|| Roots::of_system(file, folder))
            }
        };
        verify_chain(roots, leaf, intermediates, now)?;
        verify_server_name(&ParsedCertificate::try_from(leaf)?, name)?;
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &PROVIDER.signature_verification_algorithms;
        self.unless_off(|| verify_tls12_signature(message, leaf, signed, algorithms))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &PROVIDER.signature_verification_algorithms;
        self.unless_off(|| verify_tls13_signature(message, leaf, signed, algorithms))
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        PROVIDER.signature_verification_algorithms.supported_schemes()
    }
}

impl Trust {
    /// Holding the key of a certificate that nobody checked proves nothing, and the check would
    /// refuse the version 1 certificates that people turn verification off for.
    fn unless_off(
        &self,
        check: impl FnOnce() -> Result<HandshakeSignatureValid, Error>,
    ) -> Result<HandshakeSignatureValid, Error> {
        match self {
            Self::Anyone => Ok(HandshakeSignatureValid::assertion()),
            _ => check(),
        }
    }
}

fn verify_chain(
    roots: &Roots,
    leaf: &CertificateDer<'_>,
    intermediates: &[CertificateDer<'_>],
    now: UnixTime,
) -> Result<(), Error> {
    let (_, certificate) =
        parse_x509_certificate(leaf).map_err(|_| CertificateError::BadEncoding)?;
    // As in Go, a certificate that is itself among the roots needs no chain, and may be a CA's.
    if roots.certificates.iter().any(|root| root == leaf) {
        let (validity, now) = (certificate.validity(), now.as_secs().cast_signed());
        return match now {
            _ if now < validity.not_before.timestamp() => Err(CertificateError::NotValidYet.into()),
            _ if now > validity.not_after.timestamp() => Err(CertificateError::Expired.into()),
            _ => Ok(()),
        };
    }
    let algorithms = PROVIDER.signature_verification_algorithms.all;
    let self_signed = certificate.subject() == certificate.issuer();
    ParsedCertificate::try_from(leaf)
        .and_then(|leaf| {
            verify_server_cert_signed_by_trust_anchor(
                &leaf,
                &roots.store,
                intermediates,
                now,
                algorithms,
            )
        })
        // Whatever else is wrong with it, a user needs to hear that nobody vouches for it.
        .map_err(|error| if self_signed { CertificateError::UnknownIssuer.into() } else { error })
}
