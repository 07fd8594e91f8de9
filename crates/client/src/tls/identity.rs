//! A client certificate with its key.

use std::sync::Arc;

use rustls::sign::{CertifiedKey, SingleCertAndKey};
use x509_parser::parse_x509_certificate;

use super::{PROVIDER, PemSource, p521};
use crate::{Machine, Result};

#[derive(Clone)]
pub(crate) struct Identity {
    key: Arc<CertifiedKey>,
    /// When the certificate expired, if it has. A server would only say `Unauthorized`.
    pub expired: Option<String>,
}

impl Identity {
    pub fn load(certificate: &PemSource, key: &PemSource, machine: &Machine) -> Result<Self> {
        let chain = certificate.certificates(machine)?;
        let der = key.key(machine)?;
        let signer = PROVIDER.key_provider.load_private_key(der.clone_key()).ok();
        let signer = signer.or_else(|| p521::signing_key(&der)).ok_or_else(|| {
            key.fault("holds a key that is damaged or of an unsupported type").with_hint(
                "Use RSA of 2048 to 4096 bits, ECDSA on P-256, P-384 or P-521, or Ed25519.",
            )
        })?;
        // rustls would make this check itself, but its parser refuses X.509 version 1.
        let (_, leaf) = parse_x509_certificate(&chain[0])
            .map_err(|_| certificate.fault("holds a damaged certificate"))?;
        if signer.public_key().is_some_and(|public| *public != *leaf.public_key().raw) {
            return Err(
                key.fault(format_args!("is not the key of the certificate in {certificate}"))
            );
        }
        let end = leaf.validity().not_after;
        let expired = (end < x509_parser::time::ASN1Time::now()).then(|| end.to_string());
        Ok(Self { key: Arc::new(CertifiedKey::new(chain, signer)), expired })
    }

    pub(super) fn resolver(&self) -> Arc<SingleCertAndKey> {
        Arc::new(self.key.clone().into())
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        self.key.cert == other.key.cert
    }
}
