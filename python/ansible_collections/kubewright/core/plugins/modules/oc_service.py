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
- For roles written against openshift-ansible's C(oc_service). It needs no C(oc) program. Omitted options leave a live Service as it is.
- With no connection option, C(/etc/origin/master/admin.kubeconfig) is used if it exists. C(K8S_AUTH_*) variables apply only when neither that file nor C(kubeconfig) is used.
module: oc_service
options:
  annotations:
    description: Annotations to set. Others stay; a null removes one.
    type: dict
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
  clusterip:
    description: The cluster IP, or C(None) for a headless Service. It cannot be changed later.
    type: str
  context:
    description: The kubeconfig's context to use instead of its C(current-context). Falls back to C(K8S_AUTH_CONTEXT).
    type: str
  debug:
    default: false
    description: Return each request, with its status and duration, as C(requests).
    type: bool
  external_ips:
    aliases:
    - externalips
    description: The external IPs.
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
  kubeconfig:
    description: The path of a kubeconfig, several paths joined by C(:), or a whole kubeconfig as a dictionary. Without it, a task in a Pod uses the Pod's service account, and any other reads C(KUBECONFIG), else C(~/.kube/config). Falls back to C(K8S_AUTH_KUBECONFIG).
    type: raw
  labels:
    description: Labels to set. Others stay; a null removes one.
    type: dict
  name:
    description: The Service's name. C(list) without it gives all Services of the namespace.
    type: str
  namespace:
    default: default
    description: The Service's namespace.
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
  portalip:
    description: Used as C(clusterip) when that is omitted.
    type: str
  ports:
    description: All entries of C(spec.ports). A port keeps its node port.
    elements: raw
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
  selector:
    description: The whole selector.
    type: dict
  service_type:
    description: C(ClusterIP), which a new Service gets by default, C(NodePort), C(LoadBalancer) or C(ExternalName).
    type: str
  session_affinity:
    description: C(None), which a new Service gets by default, or C(ClientIP).
    type: str
  state:
    choices:
    - present
    - absent
    - list
    default: present
    description: Whether the Service should exist. C(list) only reads.
    type: str
  username:
    description: The user for basic authentication, which is sent only when nothing else logs in. Falls back to C(K8S_AUTH_USERNAME).
    type: str
  validate_certs:
    aliases:
    - verify_ssl
    description: Whether to verify the server's certificate. Without it, the certificate is verified unless the kubeconfig says C(insecure-skip-tls-verify). Falls back to C(K8S_AUTH_VALIDATE_CERTS), then C(K8S_AUTH_VERIFY_SSL).
    type: bool
short_description: Manage or list Services, with the options of openshift-ansible
"""

EXAMPLES = r"""
- name: Give the registry a Service
  kubewright.core.oc_service:
    name: registry
    namespace: "{{ project }}"
    selector:
      app: registry
    ports:
      - name: registry
        port: 5000
    session_affinity: ClientIP

- name: Read it
  kubewright.core.oc_service:
    name: registry
    namespace: "{{ project }}"
    state: list
  register: registry

- name: Show its address
  ansible.builtin.debug:
    var: registry.module_results.clusterip

- name: Delete it
  kubewright.core.oc_service:
    name: registry
    namespace: "{{ project }}"
    state: absent
"""

RETURN = r"""
module_results:
  description: "A record: C(results) is a list of the one Service, C(clusterip) its address, C(returncode) 0 and C(cmd) the matching C(oc) command."
  type: dict
results:
  description: The same record, under the name that earlier releases of the original gave it.
  type: dict
state:
  description: The C(state) that was asked for.
  type: str
"""
