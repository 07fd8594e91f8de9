//! The shapes of the built-in kinds. The tests in `tests/proof` hold them against a real server.

use serde_json::Value;

use super::{Nature, Shape, UNKNOWN};
use crate::Object;

type Fields = &'static [(&'static str, &'static Shape)];

const fn of(fields: Fields) -> Shape {
    Shape { fields, ..UNKNOWN }
}

const fn list(fields: Fields) -> Shape {
    Shape { fields, ..OPTIONAL }
}

const fn keyed(key: &'static [&'static str], fields: Fields) -> Shape {
    Shape { key, ..list(fields) }
}

const fn one_piece(fields: Fields) -> Shape {
    Shape { nature: Nature::OnePiece, ..of(fields) }
}

const fn default(json: &'static str) -> Shape {
    Shape { default: Some(json), ..UNKNOWN }
}

const OPTIONAL: Shape = Shape { omit_empty: true, ..UNKNOWN };
const ONE_PIECE: Shape = one_piece(&[]);
pub(super) const QUANTITY: Shape = Shape { nature: Nature::Quantity, ..UNKNOWN };
const QUANTITIES: Shape = Shape { nature: Nature::Quantities, ..OPTIONAL };
const BY_NAME: Shape = keyed(&["name"], &[]);
const PROTOCOL: (&str, &Shape) = ("protocol", &default(r#""TCP""#));
const RESOURCES: (&str, &Shape) =
    ("resources", &of(&[("limits", &QUANTITIES), ("requests", &QUANTITIES)]));
const METADATA: (&str, &Shape) = (
    "metadata",
    &of(&[
        ("annotations", &OPTIONAL),
        ("labels", &OPTIONAL),
        ("ownerReferences", &keyed(&["uid"], &[])),
    ]),
);

const PROBE: Shape =
    one_piece(&[("grpc", &ONE_PIECE), ("httpGet", &ONE_PIECE), ("initialDelaySeconds", &OPTIONAL)]);
const DOWNWARD_REFERENCES: Fields = &[
    ("fieldRef", &one_piece(&[("apiVersion", &default(r#""v1""#))])),
    (
        "resourceFieldRef",
        &one_piece(&[("divisor", &Shape { default: Some(r#""0""#), ..QUANTITY })]),
    ),
];

const CONTAINERS: Shape = keyed(
    &["name"],
    &[
        ("args", &OPTIONAL),
        ("command", &OPTIONAL),
        (
            "env",
            &keyed(&["name"], &[("value", &OPTIONAL), ("valueFrom", &of(DOWNWARD_REFERENCES))]),
        ),
        ("envFrom", &OPTIONAL),
        ("lifecycle", &of(&[("postStart", &PROBE), ("preStop", &PROBE)])),
        ("livenessProbe", &PROBE),
        ("ports", &keyed(&["containerPort", "protocol"], &[PROTOCOL])),
        ("readinessProbe", &PROBE),
        RESOURCES,
        ("startupProbe", &PROBE),
        ("stdin", &OPTIONAL),
        ("tty", &OPTIONAL),
        ("volumeDevices", &keyed(&["devicePath"], &[])),
        (
            "volumeMounts",
            &keyed(&["mountPath"], &[("readOnly", &OPTIONAL), ("subPath", &OPTIONAL)]),
        ),
    ],
);

const DOWNWARD_API: (&str, &Shape) =
    ("downwardAPI", &one_piece(&[("items", &list(DOWNWARD_REFERENCES))]));
const PROJECTIONS: Shape =
    list(&[DOWNWARD_API, ("serviceAccountToken", &of(&[("expirationSeconds", &default("3600"))]))]);

const VOLUMES: Shape = keyed(
    &["name"],
    &[
        ("configMap", &ONE_PIECE),
        DOWNWARD_API,
        ("emptyDir", &one_piece(&[("medium", &OPTIONAL), ("sizeLimit", &QUANTITY)])),
        ("ephemeral", &ONE_PIECE),
        ("hostPath", &ONE_PIECE),
        ("image", &ONE_PIECE),
        ("iscsi", &ONE_PIECE),
        ("persistentVolumeClaim", &of(&[("readOnly", &OPTIONAL)])),
        ("projected", &one_piece(&[("sources", &PROJECTIONS)])),
        ("secret", &ONE_PIECE),
    ],
);

const POD_SPEC: Shape = of(&[
    ("containers", &CONTAINERS),
    ("ephemeralContainers", &CONTAINERS),
    ("hostAliases", &keyed(&["ip"], &[])),
    ("hostIPC", &OPTIONAL),
    ("hostNetwork", &OPTIONAL),
    ("hostPID", &OPTIONAL),
    ("imagePullSecrets", &BY_NAME),
    ("initContainers", &CONTAINERS),
    ("nodeSelector", &OPTIONAL),
    ("priorityClassName", &OPTIONAL),
    ("tolerations", &OPTIONAL),
    ("topologySpreadConstraints", &keyed(&["topologyKey", "whenUnsatisfiable"], &[])),
    ("volumes", &VOLUMES),
]);
const POD: Shape = of(&[METADATA, ("spec", &POD_SPEC)]);

const CLAIM_SPEC: (&str, &Shape) =
    ("spec", &of(&[RESOURCES, ("volumeMode", &default(r#""Filesystem""#))]));
const CLAIM_TEMPLATES: Shape = list(&[
    ("apiVersion", &default(r#""v1""#)),
    ("kind", &default(r#""PersistentVolumeClaim""#)),
    METADATA,
    CLAIM_SPEC,
    ("status", &default(r#"{"phase": "Pending"}"#)),
]);
const STRATEGY: Shape = one_piece(&[("rollingUpdate", &ONE_PIECE)]);
const WORKLOAD_SPEC: Shape = of(&[
    ("minReadySeconds", &OPTIONAL),
    ("paused", &OPTIONAL),
    ("strategy", &STRATEGY),
    ("template", &POD),
    ("updateStrategy", &STRATEGY),
    ("volumeClaimTemplates", &CLAIM_TEMPLATES),
]);
const WORKLOAD: Shape = of(&[METADATA, ("spec", &WORKLOAD_SPEC)]);
const CRON_JOB: Shape = of(&[METADATA, ("spec", &of(&[("jobTemplate", &WORKLOAD)]))]);

const SERVICE_SPEC: Shape = of(&[
    ("ports", &keyed(&["port", "protocol"], &[PROTOCOL])),
    ("publishNotReadyAddresses", &OPTIONAL),
    ("selector", &OPTIONAL),
    ("sessionAffinityConfig", &ONE_PIECE),
]);
const SERVICE: Shape = of(&[METADATA, ("spec", &SERVICE_SPEC)]);
const TRAFFIC_RULES: Shape = list(&[("ports", &list(&[PROTOCOL]))]);
const SELECTOR: Shape = of(&[("matchExpressions", &OPTIONAL), ("matchLabels", &OPTIONAL)]);
const NETWORK_POLICY: Shape = of(&[
    METADATA,
    (
        "spec",
        &of(&[("egress", &TRAFFIC_RULES), ("ingress", &TRAFFIC_RULES), ("podSelector", &SELECTOR)]),
    ),
]);

const RBAC_GROUP: Shape = default(r#""rbac.authorization.k8s.io""#);
// A user's or a group's `apiGroup` has that default. A service account's is empty, and so not stored.
const SUBJECTS: Shape = list(&[("apiGroup", &Shape { omit_empty: true, ..RBAC_GROUP })]);
const BINDING: Shape =
    of(&[METADATA, ("roleRef", &of(&[("apiGroup", &RBAC_GROUP)])), ("subjects", &SUBJECTS)]);
const SERVICE_ACCOUNT: Shape =
    of(&[METADATA, ("imagePullSecrets", &OPTIONAL), ("secrets", &BY_NAME)]);

const WEBHOOK: Fields = &[
    ("clientConfig", &of(&[("service", &ONE_PIECE)])),
    ("rules", &list(&[("scope", &default(r#""*""#))])),
];
const WEBHOOKS: Shape = of(&[METADATA, ("webhooks", &keyed(&["name"], WEBHOOK))]);
const DATA: Shape = of(&[METADATA, ("data", &OPTIONAL)]);
const CLAIM: Shape = of(&[METADATA, CLAIM_SPEC]);
const QUOTA: Shape = of(&[METADATA, ("spec", &of(&[("hard", &QUANTITIES)]))]);
const ANY_KIND: Shape = of(&[METADATA]);

impl Shape {
    pub fn of(object: &Value) -> &'static Shape {
        match (object.group(), object.kind()) {
            ("", "ConfigMap" | "Secret") => &DATA,
            ("", "PersistentVolumeClaim") => &CLAIM,
            ("", "Pod") => &POD,
            ("", "ResourceQuota") => &QUOTA,
            ("", "Service") => &SERVICE,
            ("", "ServiceAccount") => &SERVICE_ACCOUNT,
            ("", "ReplicationController")
            | ("apps", "DaemonSet" | "Deployment" | "ReplicaSet" | "StatefulSet")
            | ("batch", "Job") => &WORKLOAD,
            (
                "admissionregistration.k8s.io",
                "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration",
            ) => &WEBHOOKS,
            ("batch", "CronJob") => &CRON_JOB,
            ("networking.k8s.io", "NetworkPolicy") => &NETWORK_POLICY,
            ("rbac.authorization.k8s.io", "ClusterRoleBinding" | "RoleBinding") => &BINDING,
            _ => &ANY_KIND,
        }
    }
}
