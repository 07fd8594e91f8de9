//! A Route's `spec.tls`.

use std::str::FromStr;
use std::time::SystemTime;

use kubewright_formats::certificate::Certificate;
use serde_json::{Value, json};

use super::Wording;
use crate::{Invalid, Object};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Termination {
    Edge,
    Passthrough,
    Reencrypt,
    /// No TLS.
    Insecure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InsecurePolicy {
    Allow,
    Redirect,
    Disallow,
}

impl FromStr for Termination {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.to_lowercase().as_str() {
            "edge" => Ok(Self::Edge),
            "passthrough" => Ok(Self::Passthrough),
            "reencrypt" => Ok(Self::Reencrypt),
            "insecure" => Ok(Self::Insecure),
            _ => Err(Invalid(format!(
                "the termination {text:?} is not edge, passthrough, reencrypt or insecure"
            ))),
        }
    }
}

impl FromStr for InsecurePolicy {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.to_lowercase().as_str() {
            "allow" => Ok(Self::Allow),
            "redirect" => Ok(Self::Redirect),
            "disallow" => Ok(Self::Disallow),
            _ => Err(Invalid(format!(
                "the insecure policy {text:?} is not allow, redirect or disallow"
            ))),
        }
    }
}

/// Certificates are PEM text. Has no `Debug`, because of the key.
#[derive(Default, Clone)]
pub struct TlsOptions {
    pub termination: Option<Termination>,
    pub insecure_policy: Option<InsecurePolicy>,
    pub certificate: String,
    pub key: String,
    pub ca_certificate: String,
    pub destination_ca_certificate: String,
    /// The name of a Secret that holds the certificate and key.
    pub external_certificate: String,
}

const POLICY: &str = "insecureEdgeTerminationPolicy";
const EXTERNAL: &str = "externalCertificate";
const DESTINATION: &str = "destinationCACertificate";

impl TlsOptions {
    /// Sets `spec.tls` in the patch `route`, given the Route that it changes (or null). Returns warnings.
    pub(super) fn apply(
        &self,
        route: &mut Value,
        live: &Value,
        now: SystemTime,
        wording: Wording,
    ) -> Result<Vec<String>, Invalid> {
        let live_tls = live.at(&["spec", "tls"]);
        let mut tls = self.material();
        let has_material = !tls.is_blank();
        let termination = match self
            .termination
            .or_else(|| live_tls.text(&["termination"]).parse().ok())
        {
            None if has_material => {
                return Err(Invalid::new(
                    "a certificate or key is given, but no termination, so the Route would serve plain HTTP. \
                     Set termination to edge or reencrypt",
                ));
            }
            None => return Ok(Vec::new()),
            Some(Termination::Insecure) => {
                route.set(&["spec", "tls"], Value::Null);
                let ignored = (has_material
                    || self
                        .insecure_policy
                        .is_some_and(|policy| policy != InsecurePolicy::Disallow))
                .then(|| "tls is ignored, because termination is insecure.".to_string());
                return Ok(ignored.into_iter().collect());
            }
            Some(termination) => termination,
        };
        self.refuse_contradictions(termination, &tls, route, live, wording)?;

        tls.set(&["termination"], format!("{termination:?}").to_lowercase());
        let mut removed = match termination {
            Termination::Passthrough => {
                vec!["certificate", "key", "caCertificate", DESTINATION, EXTERNAL]
            }
            Termination::Edge => vec![DESTINATION],
            _ => Vec::new(),
        };
        // A Route has its own certificate or an external one, never both.
        if !self.external_certificate.is_empty() {
            removed.extend(["certificate", "key"]);
        } else if !self.certificate.is_empty() {
            removed.push(EXTERNAL);
        }
        match self.insecure_policy.or(self.termination.map(|_| InsecurePolicy::Disallow)) {
            Some(InsecurePolicy::Disallow) if live_tls[POLICY] != "None" => removed.push(POLICY),
            Some(InsecurePolicy::Disallow) | None => {}
            Some(policy) => tls.set(&[POLICY], format!("{policy:?}")),
        }
        removed.into_iter().for_each(|field| tls.set(&[field], Value::Null));
        route.set(&["spec", "tls"], tls);

        let mut outcome = live.clone();
        json_patch::merge(&mut outcome, route);
        self.check_certificate(&outcome, now)
    }

    fn material(&self) -> Value {
        let mut tls = json!({});
        tls.set_given(&["certificate"], self.certificate.as_str());
        tls.set_given(&["key"], self.key.as_str());
        tls.set_given(&["caCertificate"], self.ca_certificate.as_str());
        tls.set_given(&[DESTINATION], self.destination_ca_certificate.as_str());
        tls.set_given(&[EXTERNAL, "name"], self.external_certificate.as_str());
        tls
    }

    fn refuse_contradictions(
        &self,
        termination: Termination,
        material: &Value,
        route: &Value,
        live: &Value,
        wording: Wording,
    ) -> Result<(), Invalid> {
        let passthrough = termination == Termination::Passthrough;
        let served = [
            ("certificate", &self.certificate),
            ("key", &self.key),
            ("ca_certificate", &self.ca_certificate),
            ("external_certificate", &self.external_certificate),
        ];
        if let Some((option, _)) = served.iter().find(|(_, given)| passthrough && !given.is_empty())
        {
            return Err(wording.refusal(
                &format!("'tls.{option}' is not supported with passthrough routes"),
                "a passthrough Route takes no certificate or key, because its Pods serve their own",
            ));
        }
        if termination != Termination::Reencrypt && !material[DESTINATION].is_null() {
            return Err(wording.refusal(
                "'destination_certificate' is only valid for reencrypt routes",
                "remove the destination CA certificate, or set termination to reencrypt",
            ));
        }
        if passthrough && self.insecure_policy == Some(InsecurePolicy::Allow) {
            return Err(wording.refusal(
                "'redirect' is the only supported insecureEdgeTerminationPolicy for passthrough routes",
                "a passthrough Route cannot allow plain HTTP, so set the insecure policy to redirect or disallow",
            ));
        }
        let cause = if passthrough && !route.text(&["spec", "path"]).is_empty() {
            "a passthrough Route cannot have a path, because the router does not see its requests"
        } else if passthrough && !live.text(&["spec", "path"]).is_empty() {
            "the live Route has a path, which passthrough does not allow, and removing it would expose the whole host. \
             Set force to do that"
        } else if !(self.external_certificate.is_empty()
            || self.certificate.is_empty() && self.key.is_empty())
        {
            "an external certificate cannot be given together with a certificate or key"
        } else {
            return Ok(());
        };
        Err(Invalid::new(cause))
    }

    /// Checks the pair that the Route will have, if the options change either half.
    fn check_certificate(&self, route: &Value, now: SystemTime) -> Result<Vec<String>, Invalid> {
        let [pem, key] = ["certificate", "key"].map(|field| route.text(&["spec", "tls", field]));
        if pem.is_empty() || self.certificate.is_empty() && self.key.is_empty() {
            return Ok(Vec::new());
        }
        // What cannot be read here is for the router to judge.
        let certificate = match Certificate::parse(pem) {
            Ok(certificate) => certificate,
            Err(cause) => {
                return Ok(vec![format!("The Route's certificate was not checked: {cause}")]);
            }
        };
        let mut warnings = Vec::new();
        match (!key.is_empty()).then(|| certificate.matches_key(key)) {
            Some(Ok(false)) => return Err(Invalid::new("the key does not match the certificate")),
            Some(Err(cause)) => warnings
                .push(format!("The Route's key was not checked against its certificate: {cause}")),
            _ => {}
        }
        if certificate.has_expired(now) {
            warnings
                .push(format!("The Route's certificate expired on {}.", certificate.not_after()));
        }
        let host = route.text(&["spec", "host"]);
        if !host.is_empty() && !certificate.covers(host) {
            warnings.push(format!(
                "The Route's certificate does not cover {host}. It is for {}.",
                certificate.names().join(", ")
            ));
        }
        Ok(warnings)
    }
}
