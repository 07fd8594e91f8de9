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
- Applies all the operations to one existing object, or none of them if one fails.
module: k8s_json_patch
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
  hidden_fields:
    description: Fields to leave out of the result and the diff, such as C(metadata.managedFields), C(spec.ports[0]) or C(metadata.annotations[example.com/key]). A change to hidden fields alone is written, but not reported.
    elements: str
    type: list
  host:
    description: The URL of the API server. When the task also gives a whole login, no kubeconfig is read. Falls back to C(K8S_AUTH_HOST).
    type: str
  ignore_missing:
    default: false
    description: Skip a C(remove) whose path is not there, so that the task can be repeated.
    type: bool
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
  name:
    description: The object's name.
    required: true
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
  patch:
    description: RFC 6902 operations, each with C(op), C(path) and what its C(op) needs.
    elements: dict
    required: true
    type: list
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
    description: Wait until the object is ready.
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
short_description: Apply a JSON Patch to an object
"""

EXAMPLES = r"""
- name: Have an object to patch
  kubewright.core.k8s:
    kind: ConfigMap
    name: switches
    namespace: "{{ project }}"
    definition:
      data:
        checkout: old
        banner: sale

- name: Change a value only if it is the expected one
  kubewright.core.k8s_json_patch:
    kind: ConfigMap
    name: switches
    namespace: "{{ project }}"
    patch:
      - op: test
        path: /data/checkout
        value: old
      - op: replace
        path: /data/checkout
        value: new

- name: Remove a key, whether or not it is still there
  kubewright.core.k8s_json_patch:
    kind: ConfigMap
    name: switches
    namespace: "{{ project }}"
    ignore_missing: true
    patch:
      - op: remove
        path: /data/banner
"""

RETURN = r"""
duration:
  description: The seconds that the wait took, if there was one.
  type: int
reason:
  description: The HTTP phrase, if the server refused.
  type: str
result:
  description: The object after the patch.
  type: dict
status:
  description: The HTTP status, if the server refused. C(error) has it too.
  type: int
"""
