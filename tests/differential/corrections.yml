# Why a task may differ from the original. Each text is part of a row of docs/differences.md.
absent-kind: Deleting a kind that the server lacks
absent-nameless: "`absent` with no name and no selector"
apply-map: "`apply: true` without a map that it set before"
certificate-alone: A certificate, with no termination given or live
changed: Counts `status` and `managedFields`
changed-on-failure: A failure after a write
check-delete: Check mode of a delete
check-mode: Check mode where a dry run is possible
cluster-info: Can hold the password
delete-by-label: "`absent` with a name and `label_selectors`"
drain-ownerless: A Pod with no owner
drain-timeout: A timeout | A warning
failed-job: A failed Job
force-custom: Fails on custom resources
generate-name: "`generate_name` beside a name"
hash: Skips `stringData` and `binaryData`
info-by-name: A name with no namespace
last-applied: The last-applied annotation
nameless: A document with no kind or no name
no-namespace: with no namespace
omitted: Omitted or empty options
patched: "`state: patched` with `apply`, or on a Project"
pem-path: A path is stored as the certificate
port-pairing: A new number for a named port
port-types: '`port: "80"`'
prediction: Check mode where a dry run is impossible
reencrypt-policy: "`reencrypt` with `allow` or `redirect`"
rollback-annotations: Annotations | Are erased
rollback-check: "`resources` in check mode"
rollback-kind: with an unknown kind, it is an error
rollback-selector: Selectors without a name
route-condition: Reads the routers' conditions
route-key: "`tls.key`"
route-nameless: "`state: absent` without `name` or `service`"
route-no-service: No `port` and no Service, in check mode
route-port: "`port: 8080`"
route-udp: UDP-only Service
route-wait: Succeeds on a timeout, and runs in check mode
scale-jobs: Several Jobs
secrets: A Secret's values
selectors: A malformed selector
service-documents: Several documents, or another kind
service-exclusions: "`src` with `definition`"
taint-replace: "`replace` with no new taint"
top-level-policy: "`insecure_policy` outside `tls`"
two-protocols: TCP and UDP on one port number
unlisted-ports: Live ports or selector keys that you do not list
yaml: YAML scalars
