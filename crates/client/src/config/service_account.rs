//! The service account that Kubernetes mounts into a Pod.

use std::path::Path;

use super::{Cluster, Profile};
use crate::auth::{Login, User};
use crate::net::Endpoint;
use crate::tls::PemSource;
use crate::{Machine, Pem, Result};

const FOLDER: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const ORIGIN: &str = "this Pod's service account";

/// `None` outside a Pod, and in a Pod that has no token mounted.
pub fn profile(machine: &Machine) -> Result<Option<Profile>> {
    let file = |name| Path::new(FOLDER).join(name);
    let address =
        machine.var("KUBERNETES_SERVICE_HOST").zip(machine.var("KUBERNETES_SERVICE_PORT"));
    let Some((host, port)) = address.filter(|_| machine.exists(&file("token"))) else {
        return Ok(None);
    };
    let address =
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
    let authority = Some(PemSource::new(format!("the CA of {ORIGIN}"), Pem::File(file("ca.crt"))));
    let server = Endpoint::web("KUBERNETES_SERVICE_HOST", &address)?;
    let namespace = machine.read_text(&file("namespace")).ok();
    Ok(Some(Profile {
        cluster: Cluster { authority, ..Cluster::at(server) },
        user: User {
            login: Login::TokenFile(file("token")),
            origin: ORIGIN.into(),
            ..User::default()
        },
        namespace: namespace.map(|text| text.trim().to_owned()).filter(|name| !name.is_empty()),
        kubeconfig: None,
        context: None,
        origin: ORIGIN.into(),
    }))
}
