//! The little that planning must know of the built-in schemas: keyed lists, quantities and one-piece structs.
//!
//! Whatever is not described here is left for the server to decide.

use serde_json::Value;

use crate::{Object, scalar_text};

/// A map, or a list and its entries.
#[derive(Debug)]
pub(crate) struct Shape {
    fields: &'static [(&'static str, &'static Shape)],
    /// The fields that identify an entry, with their defaults. A strategic patch looks at the first alone.
    key: &'static [(&'static str, &'static str)],
    pub nature: Nature,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    Plain,
    /// The server completes it with defaults that are invalid on their own, so it is removed whole.
    OnePiece,
    /// A quantity, or a map of them.
    Quantity,
}

type Fields = &'static [(&'static str, &'static Shape)];

const fn map(fields: Fields) -> Shape {
    Shape { fields, key: &[], nature: Nature::Plain }
}
const fn keyed(key: &'static [(&'static str, &'static str)], fields: Fields) -> Shape {
    Shape { fields, key, nature: Nature::Plain }
}

pub(crate) const UNKNOWN: Shape = map(&[]);
const ONE_PIECE: Shape = Shape { nature: Nature::OnePiece, ..UNKNOWN };
const QUANTITY: Shape = Shape { nature: Nature::Quantity, ..UNKNOWN };
const BY_NAME: Shape = keyed(&[("name", "")], &[]);
const RESOURCES: Shape = map(&[("limits", &QUANTITY), ("requests", &QUANTITY)]);
const METADATA: (&str, &Shape) =
    ("metadata", &map(&[("ownerReferences", &keyed(&[("uid", "")], &[]))]));
const STRATEGY: Shape = Shape { fields: &[("rollingUpdate", &ONE_PIECE)], ..ONE_PIECE };
const PROBE: Shape =
    Shape { fields: &[("httpGet", &ONE_PIECE), ("grpc", &ONE_PIECE)], ..ONE_PIECE };

const CONTAINERS: Shape = keyed(
    &[("name", "")],
    &[
        (
            "env",
            &keyed(
                &[("name", "")],
                &[(
                    "valueFrom",
                    &map(&[("fieldRef", &ONE_PIECE), ("resourceFieldRef", &ONE_PIECE)]),
                )],
            ),
        ),
        ("lifecycle", &map(&[("postStart", &PROBE), ("preStop", &PROBE)])),
        ("livenessProbe", &PROBE),
        ("ports", &keyed(&[("containerPort", ""), ("protocol", "TCP")], &[])),
        ("readinessProbe", &PROBE),
        ("resources", &RESOURCES),
        ("startupProbe", &PROBE),
        ("volumeDevices", &keyed(&[("devicePath", "")], &[])),
        ("volumeMounts", &keyed(&[("mountPath", "")], &[])),
    ],
);

const VOLUMES: Shape = keyed(
    &[("name", "")],
    &[
        ("configMap", &ONE_PIECE),
        ("downwardAPI", &ONE_PIECE),
        ("emptyDir", &Shape { fields: &[("sizeLimit", &QUANTITY)], ..ONE_PIECE }),
        ("ephemeral", &ONE_PIECE),
        ("hostPath", &ONE_PIECE),
        ("image", &ONE_PIECE),
        ("iscsi", &ONE_PIECE),
        ("projected", &ONE_PIECE),
        ("secret", &ONE_PIECE),
    ],
);

const POD: Shape = map(&[
    METADATA,
    (
        "spec",
        &map(&[
            ("containers", &CONTAINERS),
            ("ephemeralContainers", &CONTAINERS),
            ("hostAliases", &keyed(&[("ip", "")], &[])),
            ("imagePullSecrets", &BY_NAME),
            ("initContainers", &CONTAINERS),
            (
                "topologySpreadConstraints",
                &keyed(&[("topologyKey", ""), ("whenUnsatisfiable", "")], &[]),
            ),
            ("volumes", &VOLUMES),
        ]),
    ),
]);

const WORKLOAD: Shape = map(&[
    METADATA,
    ("spec", &map(&[("template", &POD), ("strategy", &STRATEGY), ("updateStrategy", &STRATEGY)])),
]);
const CRON_JOB: Shape = map(&[METADATA, ("spec", &map(&[("jobTemplate", &WORKLOAD)]))]);
const SERVICE: Shape = map(&[
    METADATA,
    (
        "spec",
        &map(&[
            ("ports", &keyed(&[("port", ""), ("protocol", "TCP")], &[])),
            ("sessionAffinityConfig", &ONE_PIECE),
        ]),
    ),
]);
const SERVICE_ACCOUNT: Shape = map(&[METADATA, ("secrets", &BY_NAME)]);
const WEBHOOKS: Shape = map(&[
    METADATA,
    ("webhooks", &keyed(&[("name", "")], &[("clientConfig", &map(&[("service", &ONE_PIECE)]))])),
]);
const CLAIM: Shape = map(&[METADATA, ("spec", &map(&[("resources", &RESOURCES)]))]);
const QUOTA: Shape = map(&[METADATA, ("spec", &map(&[("hard", &QUANTITY)]))]);
const ANY_KIND: Shape = map(&[METADATA]);

impl Shape {
    pub fn of(object: &Value) -> &'static Shape {
        match (object.group(), object.kind()) {
            ("", "Pod") => &POD,
            ("apps", "Deployment" | "DaemonSet" | "StatefulSet" | "ReplicaSet")
            | ("batch", "Job")
            | ("", "ReplicationController") => &WORKLOAD,
            ("batch", "CronJob") => &CRON_JOB,
            ("", "Service") => &SERVICE,
            ("", "ServiceAccount") => &SERVICE_ACCOUNT,
            ("", "PersistentVolumeClaim") => &CLAIM,
            ("", "ResourceQuota") => &QUOTA,
            (
                "admissionregistration.k8s.io",
                "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration",
            ) => &WEBHOOKS,
            _ => &ANY_KIND,
        }
    }

    pub fn field(&self, name: &str) -> &'static Shape {
        match self.fields.iter().find(|field| field.0 == name) {
            Some(field) => field.1,
            None if self.nature == Nature::Quantity => &QUANTITY,
            None => &UNKNOWN,
        }
    }

    /// The field by which a strategic patch pairs this list's entries, if it is keyed.
    pub fn merge_key(&self) -> Option<&'static str> {
        self.key.first().map(|field| field.0)
    }

    /// What identifies an entry of a keyed list, or `None` if it lacks its key.
    pub fn key_of(&self, entry: &Value) -> Option<Vec<String>> {
        scalar_text(&entry[self.merge_key()?])?;
        Some(
            self.key
                .iter()
                .map(|&(field, default)| scalar_text(&entry[field]).unwrap_or(default.into()))
                .collect(),
        )
    }

    /// The entry of `list` that has the same key as `entry`.
    pub fn twin<'a>(&self, entry: &Value, list: &'a [Value]) -> Option<&'a Value> {
        let (merge_key, key) = (self.merge_key()?, self.key_of(entry)?);
        list.iter().find(|other| {
            other[merge_key] == entry[merge_key] && self.key_of(other).as_ref() == Some(&key)
        })
    }

    /// Whether the server would store `desired` as exactly `live`.
    pub fn stores_as(&self, desired: &Value, live: &Value) -> bool {
        desired == live
            || self.nature == Nature::Quantity
                && kubewright_formats::quantity::canonical(desired)
                    .is_some_and(|stored| live == &stored)
    }
}
