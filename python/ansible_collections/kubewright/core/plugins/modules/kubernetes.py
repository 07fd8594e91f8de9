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
- For playbooks written against the C(kubernetes) module of Ansible 2.1 to 2.8. New playbooks should use C(k8s).
- Objects are written in order, to the namespace C(default) unless they name another. A kind's letter case and C(apiVersion) do not matter where the kind is unambiguous.
module: kubernetes
options:
  api_endpoint:
    aliases:
    - endpoint
    description: The API server, as C(host), C(host:port) or a URL. With it, no C(K8S_AUTH_*) variable applies.
    type: str
  api_key:
    description: A bearer token. It replaces the kubeconfig's user. Falls back to C(K8S_AUTH_API_KEY).
    type: str
  ca_cert:
    aliases:
    - ssl_ca_cert
    description: A PEM file with the authorities that may sign the server's certificate. Falls back to C(K8S_AUTH_CA_CERT), then C(K8S_AUTH_SSL_CA_CERT).
    type: path
  certificate_authority_data:
    description: The authority that signed the server's certificate, as PEM text or base64.
    type: str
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
  file_reference:
    description: A YAML or JSON file with any number of documents.
    type: path
  force_basic_auth:
    default: true
    description: "Has no effect: credentials are always sent with the first request."
    type: bool
  host:
    description: The URL of the API server. When the task also gives a whole login, no kubeconfig is read. Falls back to C(K8S_AUTH_HOST).
    type: str
  http_agent:
    description: The C(User-Agent) header.
    type: str
  impersonate_groups:
    description: The groups of C(impersonate_user). The variable separates them with commas. Falls back to C(K8S_AUTH_IMPERSONATE_GROUPS).
    elements: str
    type: list
  impersonate_user:
    description: A user to act as, after logging in. Falls back to C(K8S_AUTH_IMPERSONATE_USER).
    type: str
  inline_data:
    description: An object, a list of objects, or YAML text with any number of documents.
    type: raw
  insecure:
    description: Use plain HTTP, as for C(kubectl proxy), where C(api_endpoint) has no scheme.
    type: bool
  kubeconfig:
    description: The path of a kubeconfig, several paths joined by C(:), or a whole kubeconfig as a dictionary. Without it, a task in a Pod uses the Pod's service account, and any other reads C(KUBECONFIG), else C(~/.kube/config). Falls back to C(K8S_AUTH_KUBECONFIG).
    type: raw
  no_proxy:
    description: Hosts, domains, addresses and CIDR ranges to reach without a proxy, separated by commas. It replaces C(NO_PROXY). Falls back to C(K8S_AUTH_NO_PROXY).
    type: str
  patch_operation:
    aliases:
    - patch_strategy
    choices:
    - JSON Patch
    - Merge Patch
    - Strategic Merge Patch
    default: Strategic Merge Patch
    description: The patch type for C(update). For C(JSON Patch), use C(k8s_json_patch).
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
  state:
    choices:
    - present
    - absent
    - update
    - replace
    default: present
    description: C(present) creates what is missing and leaves the rest. C(update) patches and C(replace) replaces; both need the object to exist.
    type: str
  url_password:
    aliases:
    - password
    description: The password for basic authentication.
    type: str
  url_username:
    aliases:
    - username
    description: The user for basic authentication. With only a password, it is C(admin).
    type: str
  validate_certs:
    aliases:
    - verify_ssl
    description: Whether to verify the server's certificate. Without it, the certificate is verified unless the kubeconfig says C(insecure-skip-tls-verify). Falls back to C(K8S_AUTH_VALIDATE_CERTS), then C(K8S_AUTH_VERIFY_SSL).
    type: bool
short_description: Manage objects of any kind, with the options of Ansible's early kubernetes module
"""

EXAMPLES = r"""
- name: Create a ConfigMap, unless it exists
  kubewright.core.kubernetes:
    api_endpoint: "{{ api_server }}"
    api_key: "{{ api_token }}"
    certificate_authority_data: "{{ api_authority }}"
    inline_data:
      kind: ConfigMap
      metadata:
        name: settings
        namespace: "{{ project }}"
      data:
        colour: blue

- name: Change one of its keys
  kubewright.core.kubernetes:
    api_endpoint: "{{ api_server }}"
    api_key: "{{ api_token }}"
    certificate_authority_data: "{{ api_authority }}"
    state: update
    inline_data: |
      kind: ConfigMap
      metadata:
        name: settings
        namespace: {{ project }}
      data:
        colour: green
"""

RETURN = r"""
api_response:
  description: For each document, the object or, with C(absent), a sentence.
  type: list
"""
