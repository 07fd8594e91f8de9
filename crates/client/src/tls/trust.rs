//! Which authorities may vouch for a server.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls_native_certs::{load_certs_from_paths, load_native_certs};

use super::PemSource;
use crate::{Machine, Result};

#[derive(Clone, Debug)]
pub(crate) enum Trust {
    /// Verification is turned off.
    Anyone,
    Given {
        name: String,
        roots: Arc<Roots>,
    },
    /// Loaded on first use, because that takes longer than a whole task.
    System {
        file: Option<PathBuf>,
        folder: Option<PathBuf>,
        roots: Arc<OnceLock<Roots>>,
    },
    Both(Arc<[Trust; 2]>),
    Either(Arc<[Trust; 2]>),
}

#[derive(Debug)]
pub(crate) struct Roots {
    pub certificates: Vec<CertificateDer<'static>>,
    pub store: RootCertStore,
}

impl Roots {
    fn new(certificates: Vec<CertificateDer<'static>>) -> Self {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.iter().cloned());
        Self { certificates, store }
    }

    pub(super) fn of_system(file: &Option<PathBuf>, folder: &Option<PathBuf>) -> Self {
        Self::new(match (file, folder) {
            (None, None) => load_native_certs().certs,
            _ => load_certs_from_paths(file.as_deref(), folder.as_deref()).certs,
        })
    }
}

impl Trust {
    pub fn system(machine: &Machine) -> Self {
        let path = |name| machine.var(name).map(PathBuf::from);
        Self::System {
            file: path("SSL_CERT_FILE"),
            folder: path("SSL_CERT_DIR"),
            roots: Arc::default(),
        }
    }

    /// The given authorities alone, or the system's when none is given.
    pub fn load(source: Option<&PemSource>, machine: &Machine) -> Result<Self> {
        let Some(source) = source else { return Ok(Self::system(machine)) };
        let roots = Roots::new(source.certificates(machine)?);
        if roots.store.is_empty() {
            return Err(source.fault("holds a damaged certificate"));
        }
        Ok(Self::Given { name: source.to_string(), roots: Arc::new(roots) })
    }

    pub fn and(&self, other: &Self) -> Self {
        Self::Both(Arc::new([self.clone(), other.clone()]))
    }

    pub fn or(&self, other: &Self) -> Self {
        Self::Either(Arc::new([self.clone(), other.clone()]))
    }
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anyone => f.write_str("anyone"),
            Self::Given { name, .. } => write!(f, "a CA in {name}"),
            Self::System { .. } => f.write_str("a CA that this system trusts"),
            Self::Both(pair) => write!(f, "both {} and {}", pair[0], pair[1]),
            Self::Either(pair) => write!(f, "{} or {}", pair[0], pair[1]),
        }
    }
}
