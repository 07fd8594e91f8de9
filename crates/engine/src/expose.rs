//! The intent for a Route, which the module and the command share.

use std::time::SystemTime;

use kubewright_client::Machine;
use kubewright_model::Object;
use kubewright_model::plan::Strategy;
use kubewright_model::route::{self, RouteOptions};

use crate::{Engine, Error, Intent, Result};

impl Engine {
    /// Reads the Service that the Route exposes, and makes sure that the cluster has Routes at all.
    pub async fn route_intent(&self, options: RouteOptions) -> Result<Intent> {
        self.redactor.borrow_mut().learn(&options.tls.key);
        let reference = options.reference();
        let (routes, services) = (route::resource(), self.resolve("v1", "Service").await?);
        let namespace = self.namespace_of(&routes, &reference);
        // One round trip for all three. If the Route cannot be read, the reconciler will say so.
        let (served, service, live) = futures_util::future::join3(
            self.resolve(route::API_VERSION, "Route"),
            self.get(&services, namespace, &options.service),
            self.get(&routes, namespace, reference.name()),
        )
        .await;
        let service = served.and(service)?;
        // Check mode of a whole play meets Services that the play itself would have created.
        let service = service.or_else(|| {
            (self.mode.dry_run && options.port.is_empty()).then(|| {
                self.warn(format!(
                    "The Route's port is not known, because the Service {} does not exist yet.",
                    options.service
                ));
                serde_json::json!({})
            })
        });
        let strategy = if options.replace { Strategy::Replace } else { Strategy::merge() };
        let intent = Intent { live: live.ok(), ..Intent::new(reference, strategy) };
        Ok(intent.tailored(move |reference, live| {
            let mut tailored = options.definition(service.as_ref(), live, SystemTime::now())?;
            tailored.object.set_given(&["metadata", "namespace"], reference.namespace());
            Ok(tailored)
        }))
    }
}

/// The PEM text that an option gives, as it stands or as the path of a file.
pub fn pem(machine: &Machine, option: &str, given: &str) -> Result<String> {
    const MARK: &str = "-----BEGIN ";
    if given.is_empty() || given.contains(MARK) {
        return Ok(given.into());
    }
    // What is neither may be a key in some other form, so it is never quoted.
    let path = machine.expand(given);
    // A short key in bare base64 has no dot, and does not start with a slash.
    let has_path_marks = given.contains('.') || given.starts_with(['/', '~']);
    let looks_like_a_path = has_path_marks && given.len() < 200 && !given.contains('\n');
    match machine.read_text(&path) {
        Ok(text) if text.contains(MARK) => Ok(text.replace("\r\n", "\n")),
        Ok(_) => {
            Err(Error::invalid(format!("{option}: the file {} holds no PEM block", path.display())))
        }
        Err(cause) if looks_like_a_path => Err(Error::invalid(format!(
            "{option} is neither PEM text nor a file that can be read: {cause}"
        ))),
        Err(_) => {
            Err(Error::invalid(format!("{option} is neither PEM text nor the path of a PEM file")))
        }
    }
}
