//! The certificate that a Route serves.

use base64::prelude::{BASE64_STANDARD, Engine};
use kubewright_formats::certificate::{Certificate, Error};
use serde_json::Value;

use super::{Code, ExternalCertificate, Link, State, Surroundings};
use crate::Object;

pub(super) fn check(link: &mut Link, tls: &Value, host: &str, around: &Surroundings) {
    let Some((pem, key)) = source(link, tls, &around.external_certificate) else { return };
    let mut broken =
        |code, message: String, fix: String| link.report(State::Broken, code, message, fix);
    let replace = || "give the Route a PEM certificate and the key that belongs to it".into();
    let certificate = match Certificate::parse(&pem) {
        Ok(certificate) => certificate,
        Err(error) => return broken(Code::CertificateInvalid, error.to_string(), replace()),
    };
    if certificate.has_expired(around.now) {
        let message = format!("its certificate expired on {}", certificate.not_after());
        broken(Code::CertificateExpired, message, "renew the certificate".into());
    }
    if !host.is_empty() && !certificate.covers(host) {
        let message =
            format!("its certificate is for {}, not {host}", certificate.names().join(", "));
        broken(Code::CertificateWrongHost, message, format!("use a certificate that names {host}"));
    }
    // The key may follow the certificate in one text.
    match certificate.matches_key(if key.is_empty() { &pem } else { &key }) {
        Ok(true) | Err(Error::NoPublicHalf) => {}
        Ok(false) => {
            broken(Code::CertificateInvalid, "its key is for another certificate".into(), replace())
        }
        Err(error) => broken(Code::CertificateInvalid, format!("its key: {error}"), replace()),
    }
}

/// The certificate and its key, or `None` if the router's own is served or none can be read.
fn source(
    link: &mut Link,
    tls: &Value,
    external: &ExternalCertificate,
) -> Option<(String, String)> {
    let Some(name) = tls["externalCertificate"]["name"].as_str() else {
        let pem = tls["certificate"].as_str().filter(|pem| !pem.is_empty())?;
        return Some((pem.into(), tls.text(&["key"]).into()));
    };
    match external {
        ExternalCertificate::Found(secret) => {
            let field = |key: &str| {
                let bytes = BASE64_STANDARD.decode(secret.text(&["data", key])).unwrap_or_default();
                String::from_utf8_lossy(&bytes).into_owned()
            };
            return Some((field("tls.crt"), field("tls.key")));
        }
        ExternalCertificate::Missing => link.report(
            State::Broken,
            Code::CertificateInvalid,
            format!("its certificate's Secret {name} does not exist"),
            "create it, with the type kubernetes.io/tls",
        ),
        ExternalCertificate::Forbidden => link.report(
            State::Warning,
            Code::NotChecked,
            "its certificate was not checked",
            format!("ask for the right to get the Secret {name}"),
        ),
    }
    None
}
