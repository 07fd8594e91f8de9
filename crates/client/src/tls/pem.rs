//! Certificates and keys, from a file or from text.

use std::fmt;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use kubewright_formats::text;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use secrecy::ExposeSecret;

use crate::{Error, Machine, Pem, Result};

const BEGIN: &str = "-----BEGIN ";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// PEM content, with the option or field that gave it.
#[derive(Clone)]
pub(crate) struct PemSource {
    pub name: String,
    pub pem: Pem,
}

impl PemSource {
    pub fn new(name: impl Into<String>, pem: Pem) -> Self {
        Self { name: name.into(), pem }
    }

    pub fn path(&self) -> Option<String> {
        match &self.pem {
            Pem::File(path) => Some(path.display().to_string()),
            Pem::Text(_) => None,
        }
    }

    /// The text, less the indentation and the joined lines that pasting and `cat` leave.
    pub fn text(&self, machine: &Machine) -> Result<String> {
        let text = match &self.pem {
            Pem::File(path) => machine.read_text(path).map_err(|error| error.during(&self.name))?,
            Pem::Text(text) if text.expose_secret().contains(BEGIN) => text.expose_secret().into(),
            Pem::Text(encoded) => {
                let encoded: String = encoded.expose_secret().split_whitespace().collect();
                let bytes = BASE64.decode(encoded).unwrap_or_default();
                let text = text::decode(&bytes).ok().filter(|text| !text.is_empty());
                text.ok_or_else(|| self.fault("is neither PEM text nor PEM in base64"))?.into()
            }
        };
        let text = text.replace(BEGIN, &format!("\n{BEGIN}"));
        let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        Ok(lines.flat_map(|line| [line, "\n"]).collect())
    }

    pub fn certificates(&self, machine: &Machine) -> Result<Vec<CertificateDer<'static>>> {
        let text = self.text(machine)?;
        match CertificateDer::pem_slice_iter(text.as_bytes()).collect::<Result<Vec<_>, _>>() {
            Ok(certificates) if !certificates.is_empty() => Ok(certificates),
            Ok(_) => Err(self.fault("holds no PEM certificate")),
            Err(error) => Err(self.malformed(&error)),
        }
    }

    pub fn key(&self, machine: &Machine) -> Result<PrivateKeyDer<'static>> {
        let text = self.text(machine)?;
        if text.contains("ENCRYPTED PRIVATE KEY") || text.contains("Proc-Type: 4,ENCRYPTED") {
            let error = self.fault("is protected by a passphrase");
            return Err(error.with_hint("Remove it with `openssl pkey`."));
        }
        PrivateKeyDer::from_pem_slice(text.as_bytes()).map_err(|error| match error {
            pem::Error::NoItemsFound => self.fault("holds no PEM private key"),
            other => self.malformed(&other),
        })
    }

    pub fn fault(&self, fault: impl fmt::Display) -> Error {
        Error::invalid(format!("{self} {fault}"))
    }

    /// The library's own messages quote lines, which may be part of a key.
    fn malformed(&self, error: &pem::Error) -> Error {
        self.fault(match error {
            pem::Error::MissingSectionEnd { .. } => "is not valid PEM: an END line is missing",
            pem::Error::IllegalSectionStart { .. } => {
                "is not valid PEM: a BEGIN line is damaged, or its line breaks were lost"
            }
            _ => "is not valid PEM: its base64 text is damaged",
        })
    }
}

impl fmt::Display for PemSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => write!(f, "{path} ({})", self.name),
            None => f.write_str(&self.name),
        }
    }
}
