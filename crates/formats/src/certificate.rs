//! What a Route's certificate is for, until when, and whether a key belongs to it.

use std::time::{Duration, SystemTime};

use rustls_pki_types::pem::PemObject;
use rustls_pki_types::{CertificateDer, PrivateKeyDer};
use x509_parser::asn1_rs::{Any, Class, FromDer, Tag};
use x509_parser::oid_registry::{OID_KEY_TYPE_EC_PUBLIC_KEY, OID_PKCS1_RSAENCRYPTION};
use x509_parser::prelude::{ASN1Time, GeneralName, X509Certificate};
use x509_parser::public_key::PublicKey;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("not a PEM certificate; expected a whole block from -----BEGIN CERTIFICATE-----")]
    NotACertificate,
    #[error("not a PEM private key; expected a whole block from -----BEGIN PRIVATE KEY-----")]
    NotAKey,
    #[error("the private key is encrypted; decrypt it first, as with `openssl pkey`")]
    EncryptedKey,
    /// The key may well be right.
    #[error("the private key does not hold its public half, so it was not compared")]
    NoPublicHalf,
}

/// The first certificate of a chain.
#[derive(Clone, Debug)]
pub struct Certificate {
    not_after: ASN1Time,
    names: Vec<String>,
    key: Key,
}

/// The part of a key that its certificate repeats.
#[derive(Clone, Debug, PartialEq)]
enum Key {
    Rsa { modulus: Vec<u8> },
    Ec { x: Option<Vec<u8>> },
    Other,
}

impl Certificate {
    pub fn parse(pem: &str) -> Result<Self, Error> {
        let der =
            CertificateDer::from_pem_slice(&unindent(pem)).map_err(|_| Error::NotACertificate)?;
        let (_, parsed) = X509Certificate::from_der(&der).map_err(|_| Error::NotACertificate)?;
        let key = match parsed.public_key().parsed() {
            Ok(PublicKey::RSA(key)) => Key::rsa(key.modulus),
            Ok(PublicKey::EC(point)) => Key::Ec { x: x_of(point.data()) },
            _ => Key::Other,
        };
        Ok(Self { not_after: parsed.validity().not_after, names: names_of(&parsed), key })
    }

    pub fn has_expired(&self, now: SystemTime) -> bool {
        let seconds = self.not_after.timestamp().try_into().unwrap_or(0);
        now > SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
    }

    /// Its last day in UTC, as `2031-05-17`.
    pub fn not_after(&self) -> String {
        self.not_after.to_datetime().date().to_string()
    }

    /// Its DNS names or, if it has none, its common name.
    pub fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    /// A wildcard stands for exactly one label.
    pub fn covers(&self, host: &str) -> bool {
        let host = host.trim_end_matches('.');
        self.names.iter().any(|name| match name.strip_prefix("*.") {
            Some(domain) => {
                host.split_once('.').is_some_and(|it| it.1.eq_ignore_ascii_case(domain))
            }
            None => name.eq_ignore_ascii_case(host),
        })
    }

    /// Compares the public half that a PKCS#1, SEC1 or PKCS#8 key carries. Unlike a test signature,
    /// that works for every key size and curve.
    pub fn matches_key(&self, key_pem: &str) -> Result<bool, Error> {
        if key_pem.contains("BEGIN ENCRYPTED") || key_pem.contains("4,ENCRYPTED") {
            return Err(Error::EncryptedKey);
        }
        let key = match PrivateKeyDer::from_pem_slice(&unindent(key_pem)) {
            Ok(PrivateKeyDer::Pkcs1(key)) => Key::from_pkcs1(key.secret_pkcs1_der()),
            Ok(PrivateKeyDer::Sec1(key)) => Key::from_sec1(key.secret_sec1_der()),
            Ok(PrivateKeyDer::Pkcs8(key)) => Key::from_pkcs8(key.secret_pkcs8_der()),
            _ => None,
        };
        match (&self.key, key.ok_or(Error::NotAKey)?) {
            (Key::Ec { .. }, Key::Ec { x: None }) | (Key::Other, Key::Other) => {
                Err(Error::NoPublicHalf)
            }
            (own, given) => Ok(*own == given),
        }
    }
}

impl Key {
    fn rsa(modulus: &[u8]) -> Self {
        Self::Rsa { modulus: modulus.iter().copied().skip_while(|&byte| byte == 0).collect() }
    }

    /// RFC 8017: version, modulus, ...
    fn from_pkcs1(der: &[u8]) -> Option<Self> {
        Some(Self::rsa(sequence(der)?.get(1)?.data))
    }

    /// RFC 5915: version, scalar, optional `[0]` curve, optional `[1]` point.
    fn from_sec1(der: &[u8]) -> Option<Self> {
        let fields = sequence(der)?;
        let point =
            fields.iter().find(|it| it.class() == Class::ContextSpecific && it.tag() == Tag(1));
        // The first byte of a bit string counts its unused bits.
        let x = point.and_then(|point| x_of(Any::from_der(point.data).ok()?.1.data.get(1..)?));
        Some(Self::Ec { x })
    }

    /// RFC 5208: version, algorithm, the key in that algorithm's form.
    fn from_pkcs8(der: &[u8]) -> Option<Self> {
        let fields = sequence(der)?;
        let algorithm = Any::from_der(fields.get(1)?.data).ok()?.1.oid().ok()?;
        let key = fields.get(2)?.data;
        if algorithm == OID_PKCS1_RSAENCRYPTION {
            Self::from_pkcs1(key)
        } else if algorithm == OID_KEY_TYPE_EC_PUBLIC_KEY {
            Self::from_sec1(key)
        } else {
            Some(Self::Other)
        }
    }
}

fn sequence(der: &[u8]) -> Option<Vec<Any<'_>>> {
    Some(Vec::from_der(der).ok()?.1)
}

/// The coordinate that both the compressed and the full form of a point hold.
fn x_of(point: &[u8]) -> Option<Vec<u8>> {
    let (form, coordinates) = point.split_first()?;
    let length = if matches!(form, 2 | 3) { coordinates.len() } else { coordinates.len() / 2 };
    Some(coordinates[..length].to_vec())
}

fn names_of(certificate: &X509Certificate) -> Vec<String> {
    let extension = certificate.subject_alternative_name().ok().flatten();
    let alternatives = extension.iter().flat_map(|extension| &extension.value.general_names);
    let mut names: Vec<String> = alternatives
        .filter_map(|name| match name {
            GeneralName::DNSName(name) => Some(name.to_string()),
            _ => None,
        })
        .collect();
    if names.is_empty() {
        let common = certificate.subject().iter_common_name();
        names.extend(common.filter_map(|name| name.as_str().ok().map(String::from)));
    }
    names
}

/// PEM that was pasted into YAML often keeps its indentation.
fn unindent(pem: &str) -> Vec<u8> {
    pem.lines().flat_map(|line| line.trim().bytes().chain([b'\n'])).collect()
}
