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
- Scales a Deployment, a ReplicaSet, a StatefulSet, a Job, or any other kind that has C(spec.replicas) and the C(scale) subresource.
- A definition only names the object. Without a name or selectors, every object of the kind in the namespace is scaled.
module: k8s_scale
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
  continue_on_error:
    default: false
    description: Among several objects, list those that have no size in C(errors), and go on.
    type: bool
  current_replicas:
    description: Scale only if this is the number now. Otherwise the task warns.
    type: int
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
    type: str
  kubeconfig:
    description: The path of a kubeconfig, several paths joined by C(:), or a whole kubeconfig as a dictionary. Without it, a task in a Pod uses the Pod's service account, and any other reads C(KUBECONFIG), else C(~/.kube/config). Falls back to C(K8S_AUTH_KUBECONFIG).
    type: raw
  label_selectors:
    description: Without C(name), scale the objects whose labels match all of these.
    elements: str
    type: list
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
  replicas:
    description: The number of Pods, or for a Job its parallelism.
    required: true
    type: int
  resource_definition:
    aliases:
    - definition
    - inline
    description: An object, YAML text with any number of documents, or a list of either.
    type: raw
  resource_version:
    description: Scale only if the object has this version. Otherwise the task warns.
    type: str
  src:
    description: A YAML or JSON file, a folder of them, an HTTP or HTTPS URL, or a list of these. On a local connection, paths are searched like the source of C(copy) and may be vault-encrypted. On any other, they are on the host.
    type: raw
  username:
    description: The user for basic authentication, which is sent only when nothing else logs in. Falls back to C(K8S_AUTH_USERNAME).
    type: str
  validate_certs:
    aliases:
    - verify_ssl
    description: Whether to verify the server's certificate. Without it, the certificate is verified unless the kubeconfig says C(insecure-skip-tls-verify). Falls back to C(K8S_AUTH_VALIDATE_CERTS), then C(K8S_AUTH_VERIFY_SSL).
    type: bool
  wait:
    default: true
    description: After a change, wait until that many Pods are ready. A Job is not waited for.
    type: bool
  wait_sleep:
    default: 5
    description: The most seconds between two reads, for a user who may not watch.
    type: int
  wait_timeout:
    default: 20
    description: How many seconds to wait for each object before the task fails.
    type: int
short_description: Set the size of a workload
"""

EXAMPLES = r"""
- name: Have a Deployment to scale
  kubewright.core.k8s:
    namespace: "{{ project }}"
    wait: true
    definition:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: shop
        labels:
          part-of: store
      spec:
        selector:
          matchLabels:
            app: shop
        template:
          metadata:
            labels:
              app: shop
          spec:
            containers:
              - name: web
                image: registry.example.com/shop:1

- name: Run three Pods, and wait until they are ready
  kubewright.core.k8s_scale:
    kind: Deployment
    name: shop
    namespace: "{{ project }}"
    replicas: 3

- name: Stop every Deployment of the store
  kubewright.core.k8s_scale:
    kind: Deployment
    namespace: "{{ project }}"
    label_selectors:
      - part-of=store
    replicas: 0
    wait: false
"""

RETURN = r"""
duration:
  description: The seconds that the wait took.
  type: int
errors:
  description: With C(continue_on_error), an C(error) for each object that has no size.
  type: list
result:
  description: The object, if one matched. Empty if it was passed over.
  type: dict
results:
  description: C(changed), C(result) and C(duration) for each object, if several matched.
  type: list
"""
