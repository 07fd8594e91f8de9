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
- A drain cordons the Node and evicts its Pods. Finished Pods are always removed, and mirror Pods are left with a warning.
- If any Pod needs one of the C(delete_options) that the task lacks, the task fails, and leaves the Node and all Pods as they were.
module: k8s_drain
options:
  api_key:
    description: A bearer token. It replaces the kubeconfig's user. Falls back to C(K8S_AUTH_API_KEY).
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
  delete_options:
    description: Which Pods a drain may remove, and how.
    suboptions:
      delete_emptydir_data:
        default: false
        description: Also remove Pods that have an C(emptyDir) volume, whose data is lost.
        type: bool
      disable_eviction:
        default: false
        description: Delete Pods in place of evicting them, which passes over their disruption budgets.
        type: bool
      force:
        default: false
        description: Also remove Pods that have no owner, which nothing will recreate.
        type: bool
      ignore_daemonsets:
        default: false
        description: Leave the Pods of DaemonSets where they are.
        type: bool
      terminate_grace_period:
        description: The seconds that each Pod gets to stop, in place of its own setting. 0 means none.
        type: int
      wait_sleep:
        default: 5
        description: The most seconds between two tries of a blocked eviction.
        type: int
      wait_timeout:
        description: Wait until the Pods are gone, and fail after this many seconds; 0 means never. Without it the task does not wait, and retries an eviction that a disruption budget blocks for 120 s.
        type: int
    type: dict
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
  kubeconfig:
    description: The path of a kubeconfig, several paths joined by C(:), or a whole kubeconfig as a dictionary. Without it, a task in a Pod uses the Pod's service account, and any other reads C(KUBECONFIG), else C(~/.kube/config). Falls back to C(K8S_AUTH_KUBECONFIG).
    type: raw
  name:
    description: The Node's name.
    required: true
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
  pod_selectors:
    aliases:
    - label_selectors
    description: Drain only the Pods whose labels match all of these.
    elements: str
    type: list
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
  state:
    choices:
    - cordon
    - drain
    - uncordon
    default: drain
    description: C(cordon) keeps new Pods off the Node, C(drain) also removes its Pods, and C(uncordon) lets Pods back.
    type: str
  username:
    description: The user for basic authentication, which is sent only when nothing else logs in. Falls back to C(K8S_AUTH_USERNAME).
    type: str
  validate_certs:
    aliases:
    - verify_ssl
    description: Whether to verify the server's certificate. Without it, the certificate is verified unless the kubeconfig says C(insecure-skip-tls-verify). Falls back to C(K8S_AUTH_VALIDATE_CERTS), then C(K8S_AUTH_VERIFY_SSL).
    type: bool
short_description: Drain, cordon or uncordon a Node
"""

EXAMPLES = r"""
- name: Empty a Node for maintenance, within ten minutes
  kubewright.core.k8s_drain:
    name: "{{ node }}"
    delete_options:
      ignore_daemonsets: true
      delete_emptydir_data: true
      wait_timeout: 600

- name: Let Pods back
  kubewright.core.k8s_drain:
    name: "{{ node }}"
    state: uncordon
"""

RETURN = r"""
result:
  description: What was done, in words.
  type: str
"""
