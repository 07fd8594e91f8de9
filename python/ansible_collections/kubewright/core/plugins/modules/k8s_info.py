"""Generated from crates/ansible. Do not edit."""

# ruff: noqa: E501

DOCUMENTATION = r"""
attributes:
  async:
    description: Runs in the background under the async keyword.
    support: full
  check_mode:
    description: Predicts the outcome without writing.
    support: full
author: The kubewright project
description:
- Reads one object by name, or all of a kind that match some selectors. Without C(namespace) it looks in every namespace.
module: k8s_info
options:
  api_key:
    description: A bearer token. It replaces the kubeconfig's user. Falls back to C(K8S_AUTH_API_KEY).
    type: str
  api_version:
    aliases:
    - api
    - version
    default: v1
    description: The API version, such as C(apps/v1). C(v1) also finds the kinds of other groups.
    type: str
  ca_cert:
    aliases:
    - ssl_ca_cert
    description: A PEM file with the authorities that may sign the server's certificate. Falls back to C(K8S_AUTH_CA_CERT), then C(K8S_AUTH_SSL_CA_CERT).
    type: path
  client_cert:
    aliases:
    - cert_file
    description: A PEM file with a client certificate. It replaces the kubeconfig's user. Falls back to C(K8S_AUTH_CLIENT_CERT), then C(K8S_AUTH_CERT_FILE).
    type: path
  client_key:
    aliases:
    - key_file
    description: A PEM file with the key of C(client_cert), unless that file holds it too. Falls back to C(K8S_AUTH_CLIENT_KEY), then C(K8S_AUTH_KEY_FILE).
    type: path
  context:
    description: The kubeconfig's context to use instead of its C(current-context). Falls back to C(K8S_AUTH_CONTEXT).
    type: str
  field_selectors:
    description: Without C(name), take the objects that match all of these, such as C(status.phase=Running).
    elements: str
    type: list
  hidden_fields:
    description: Fields to leave out of the result and the diff, such as C(metadata.managedFields), C(spec.ports[0]) or C(metadata.annotations[example.com/key]). A change to hidden fields alone is written, but not reported.
    elements: str
    type: list
  host:
    description: The URL of the API server. When the task also gives a whole login, no kubeconfig is read. Falls back to C(K8S_AUTH_HOST).
    type: str
  impersonate_groups:
    description: The groups of C(impersonate_user). The variable separates them with commas. Falls back to C(K8S_AUTH_IMPERSONATE_GROUPS).
    elements: str
    type: list
  impersonate_user:
    description: A user to act as, after logging in. Falls back to C(K8S_AUTH_IMPERSONATE_USER).
    type: str
  kind:
    description: The kind, or its plural, singular or short name.
    required: true
    type: str
  kubeconfig:
    description: The path of a kubeconfig, several paths joined by C(:), or a whole kubeconfig as a dictionary. Without it, a task in a Pod uses the Pod's service account, and any other reads C(KUBECONFIG), else C(~/.kube/config). Falls back to C(K8S_AUTH_KUBECONFIG).
    type: raw
  label_selectors:
    description: Without C(name), take the objects whose labels match all of these.
    elements: str
    type: list
  metadata_only:
    default: false
    description: Return only each object's C(metadata), which is much less to transfer.
    type: bool
  name:
    description: The object's name.
    type: str
  namespace:
    description: The object's namespace.
    type: str
  no_proxy:
    description: Hosts, domains, addresses and CIDR ranges to reach without a proxy, separated by commas. It replaces C(NO_PROXY). Falls back to C(K8S_AUTH_NO_PROXY).
    type: str
  password:
    description: The password of C(username). Falls back to C(K8S_AUTH_PASSWORD).
    type: str
  persist_config:
    description: Whether to save refreshed OIDC tokens in the kubeconfig. Without it, they are not saved. Falls back to C(K8S_AUTH_PERSIST_CONFIG).
    type: bool
  proxy:
    description: The URL of an HTTP, HTTPS or SOCKS5 proxy. Without it, the kubeconfig's C(proxy-url) applies, else C(HTTPS_PROXY). Falls back to C(K8S_AUTH_PROXY).
    type: str
  proxy_headers:
    description: Headers for the proxy.
    suboptions:
      basic_auth:
        description: C(user:password), sent as C(Authorization). Falls back to C(K8S_AUTH_PROXY_HEADERS_BASIC_AUTH).
        type: str
      proxy_basic_auth:
        description: C(user:password), sent as C(Proxy-Authorization). Falls back to C(K8S_AUTH_PROXY_HEADERS_PROXY_BASIC_AUTH).
        type: str
      user_agent:
        description: Sent as C(User-Agent). Falls back to C(K8S_AUTH_PROXY_HEADERS_USER_AGENT).
        type: str
    type: dict
  username:
    description: The user for basic authentication, which is sent only when nothing else logs in. Falls back to C(K8S_AUTH_USERNAME).
    type: str
  validate_certs:
    aliases:
    - verify_ssl
    description: Whether to verify the server's certificate. Without it, the certificate is verified unless the kubeconfig says C(insecure-skip-tls-verify). Falls back to C(K8S_AUTH_VALIDATE_CERTS), then C(K8S_AUTH_VERIFY_SSL).
    type: bool
  wait:
    default: false
    description: Wait until something matches, and then until each match is ready. If nothing matches in time, the task succeeds with no resources and a warning.
    type: bool
  wait_condition:
    description: With C(wait), a condition to wait for in place of readiness.
    suboptions:
      reason:
        description: The reason that it must have.
        type: str
      status:
        choices:
        - "True"
        - "False"
        - Unknown
        default: "True"
        description: The status that it must have.
        type: str
      type:
        description: The condition's type, such as C(Available).
        type: str
    type: dict
  wait_conditions:
    description: Conditions that must all hold, in place of readiness. Implies C(wait).
    elements: dict
    suboptions:
      reason:
        description: The reason that it must have.
        type: str
      status:
        choices:
        - "True"
        - "False"
        - Unknown
        default: "True"
        description: The status that it must have.
        type: str
      type:
        description: The condition's type, such as C(Available).
        required: true
        type: str
    type: list
  wait_fields:
    description: Fields that must all be set, in place of readiness. Implies C(wait).
    elements: dict
    suboptions:
      path:
        description: A JSONPath as kubectl takes it, such as C(status.loadBalancer.ingress[0].ip).
        required: true
        type: str
      value:
        description: The text, number or boolean that the field must have. Without it, any value will do.
        type: raw
    type: list
  wait_sleep:
    default: 5
    description: The most seconds between two reads, for a user who may not watch. Others see a change at once.
    type: int
  wait_timeout:
    default: 120
    description: How many seconds to wait before the task fails.
    type: int
short_description: Read objects of any kind
"""

EXAMPLES = r"""
- name: Read one object, which may not exist
  kubewright.core.k8s_info:
    kind: ConfigMap
    name: settings
    namespace: "{{ project }}"
  register: settings

- name: List the shop's running Pods in every namespace, without their bookkeeping
  kubewright.core.k8s_info:
    kind: Pod
    label_selectors:
      - app in (shop, till)
    field_selectors:
      - status.phase=Running
    hidden_fields:
      - metadata.managedFields

- name: Wait for a field to have a value
  kubewright.core.k8s_info:
    kind: Namespace
    name: "{{ project }}"
    wait_fields:
      - path: status.phase
        value: Active
"""

RETURN = r"""
api_found:
  description: Whether the server has the kind.
  type: bool
resources:
  description: The objects, each with its C(apiVersion) and C(kind). Empty if there are none.
  type: list
"""
