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
- Creates, changes or deletes one Service, from options, from a definition, or from options laid over a definition.
- Whatever the task does not mention stays as it is, the cluster IP and node ports included.
module: k8s_service
options:
  api_key:
    description: A bearer token. It replaces the kubeconfig's user. Falls back to C(K8S_AUTH_API_KEY).
    type: str
  apply:
    default: false
    description: Also remove what the last apply set and this one does not, as C(kubectl apply) does. What others set stays.
    type: bool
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
  force:
    default: false
    description: Replace an existing object in place of patching it, so that what the task omits is removed.
    type: bool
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
  merge_type:
    choices:
    - json
    - merge
    - strategic-merge
    description: The patch types to use. The next one is tried where the server lacks the first, as for a custom resource. The default is C(strategic-merge), then C(merge), which replaces lists whole.
    elements: str
    type: list
  name:
    description: The Service's name. It wins over the definition's.
    required: true
    type: str
  namespace:
    description: The Service's namespace. It wins over the definition's.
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
  ports:
    description: Entries of C(spec.ports). Each changes the live port of its name, else of its number and protocol. Live ports that are not listed stay, with a warning.
    elements: dict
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
  resource_definition:
    aliases:
    - definition
    - inline
    description: An object, YAML text with any number of documents, or a list of either.
    type: raw
  selector:
    description: The labels of the Pods that get the traffic. Other live keys stay; a null removes one.
    type: dict
  src:
    description: A YAML or JSON file, a folder of them, an HTTP or HTTPS URL, or a list of these. On a local connection, paths are searched like the source of C(copy) and may be vault-encrypted. On any other, they are on the host.
    type: raw
  state:
    choices:
    - present
    - absent
    default: present
    description: Whether the object should exist.
    type: str
  type:
    choices:
    - NodePort
    - ClusterIP
    - LoadBalancer
    - ExternalName
    description: The Service's type. A change of type removes the fields that the new one forbids.
    type: str
  username:
    description: The user for basic authentication, which is sent only when nothing else logs in. Falls back to C(K8S_AUTH_USERNAME).
    type: str
  validate_certs:
    aliases:
    - verify_ssl
    description: Whether to verify the server's certificate. Without it, the certificate is verified unless the kubeconfig says C(insecure-skip-tls-verify). Falls back to C(K8S_AUTH_VALIDATE_CERTS), then C(K8S_AUTH_VERIFY_SSL).
    type: bool
short_description: Manage a Service
"""

EXAMPLES = r"""
- name: Send port 80 to the shop's Pods
  kubewright.core.k8s_service:
    name: shop
    namespace: "{{ project }}"
    selector:
      app: shop
    ports:
      - name: http
        port: 80
        targetPort: 8080

- name: Open it on every node, and keep its ports and selector
  kubewright.core.k8s_service:
    name: shop
    namespace: "{{ project }}"
    type: NodePort

- name: Keep a Service exactly as its definition says
  kubewright.core.k8s_service:
    name: dns
    namespace: "{{ project }}"
    apply: true
    definition:
      spec:
        selector:
          app: dns
        ports:
          - name: dns-udp
            port: 53
            protocol: UDP
          - name: dns-tcp
            port: 53

- name: Delete a Service
  kubewright.core.k8s_service:
    name: dns
    namespace: "{{ project }}"
    state: absent
"""

RETURN = r"""
method:
  description: C(create), C(update), C(replace), C(apply) or C(delete).
  type: str
result:
  description: The Service. After a delete it is the server's reply, or empty if there was no Service.
  type: dict
"""
