//! Which authorities may vouch for a server.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls_native_certs::{load_certs_from_paths, load_native_certs};

use super::PemSource;
use crate::{Machine, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trust {
    /// Verification is turned off.
    Anyone,
    Given {
        name: String,
        roots: Arc<Roots>,
    },
    System(Arc<System>),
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
}

impl PartialEq for Roots {
    fn eq(&self, other: &Self) -> bool {
        self.certificates == other.certificates
    }
}

#[derive(Debug)]
pub(crate) struct System {
    file: Option<PathBuf>,
    folder: Option<PathBuf>,
    /// Loaded on first use, because that takes longer than a whole task.
    roots: OnceLock<Roots>,
}

impl System {
    pub fn roots(&self) -> &Roots {
        self.roots.get_or_init(|| {
            Roots::new(match (self.file.as_deref(), self.folder.as_deref()) {
                (None, None) => load_native_certs().certs,
                (file, folder) => load_certs_from_paths(file, folder).certs,
            })
        })
    }
}

impl PartialEq for System {
    fn eq(&self, other: &Self) -> bool {
        self.roots() == other.roots()
    }
}

impl Trust {
    pub fn system(machine: &Machine) -> Self {
        let path = |name| machine.var(name).map(PathBuf::from);
        Self::System(Arc::new(System {
            file: path("SSL_CERT_FILE"),
            folder: path("SSL_CERT_DIR"),
            roots: OnceLock::new(),
        }))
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
            Self::System(_) => f.write_str("a CA that this system trusts"),
            Self::Both(pair) => write!(f, "both {} and {}", pair[0], pair[1]),
            Self::Either(pair) => write!(f, "{} or {}", pair[0], pair[1]),
        }
    }
}
