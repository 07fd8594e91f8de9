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
- Creates, changes or deletes one Route. Whatever the task does not mention stays as it is, TLS included.
- The Route's key is masked in the result and the diff.
module: openshift_route
options:
  alternate_backends:
    description: Up to three other Services that share the traffic. They replace the live list; only C(force) empties it.
    elements: dict
    suboptions:
      name:
        aliases:
        - service
        description: The Service.
        required: true
        type: str
      weight:
        description: Its share. The default is 100.
        type: int
    type: list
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
  hostname:
    description: The host name. Without it, the cluster makes one up for a new Route.
    type: str
  impersonate_groups:
    description: The groups of C(impersonate_user). The variable separates them with commas. Falls back to C(K8S_AUTH_IMPERSONATE_GROUPS).
    elements: str
    type: list
  impersonate_user:
    description: A user to act as, after logging in. Falls back to C(K8S_AUTH_IMPERSONATE_USER).
    type: str
  insecure_policy:
    choices:
    - allow
    - redirect
    - disallow
    description: The same as C(tls.insecure_policy). It has no effect on a Route without TLS.
    type: str
  kubeconfig:
    description: The path of a kubeconfig, several paths joined by C(:), or a whole kubeconfig as a dictionary. Without it, a task in a Pod uses the Pod's service account, and any other reads C(KUBECONFIG), else C(~/.kube/config). Falls back to C(K8S_AUTH_KUBECONFIG).
    type: raw
  labels:
    description: Labels to set. Others stay; a null removes one.
    type: dict
  name:
    description: The Route's name. The default is the Service's.
    type: str
  namespace:
    description: The namespace of the Route and its Service.
    required: true
    type: str
  no_proxy:
    description: Hosts, domains, addresses and CIDR ranges to reach without a proxy, separated by commas. It replaces C(NO_PROXY). Falls back to C(K8S_AUTH_NO_PROXY).
    type: str
  password:
    description: The password of C(username). Falls back to C(K8S_AUTH_PASSWORD).
    type: str
  path:
    description: Route only the requests below this path.
    type: str
  persist_config:
    description: Whether to save refreshed OIDC tokens in the kubeconfig. Without it, they are not saved. Falls back to C(K8S_AUTH_PERSIST_CONFIG).
    type: bool
  port:
    description: The name of a port of the Service, or the number of its target port. Without it, the live port stays while the Service has it, and otherwise the Service's first TCP port is used.
    type: str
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
  service:
    aliases:
    - svc
    description: The Service to expose. Required unless C(state) is C(absent).
    type: str
  state:
    choices:
    - present
    - absent
    default: present
    description: Whether the object should exist.
    type: str
  termination:
    choices:
    - edge
    - passthrough
    - reencrypt
    - insecure
    description: Where TLS ends. C(insecure) removes TLS. Omitted, a new Route has none and a live one keeps what it has.
    type: str
  tls:
    description: Certificates, and the policy for plain HTTP.
    suboptions:
      ca_certificate:
        description: The chain of the certificate, as PEM text or a path.
        type: str
      certificate:
        description: The certificate, as PEM text or the path of a PEM file.
        type: str
      destination_ca_certificate:
        description: For C(reencrypt), the authority that signed the Pods' certificate, as PEM text or a path.
        type: str
      external_certificate:
        description: The name of a Secret that holds the certificate and key, in place of those options.
        type: str
      insecure_policy:
        choices:
        - allow
        - redirect
        - disallow
        description: What plain HTTP gets. Omitted, it is C(disallow) if C(termination) is given, and otherwise stays as it is.
        type: str
      key:
        description: The certificate's key, as PEM text or a path. It must match the certificate.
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
    description: Wait until the routers admit the Route or, with C(absent), until it is gone.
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
  weight:
    description: The share of the traffic that C(service) gets, from 0 to 256, against C(alternate_backends).
    type: int
  wildcard_policy:
    choices:
    - Subdomain
    description: Also serve the other hosts of the host name's domain. It cannot be changed later.
    type: str
short_description: Expose a Service by an OpenShift Route
"""

EXAMPLES = r"""
- name: Have a Service to expose
  kubewright.core.k8s_service:
    name: shop
    namespace: "{{ project }}"
    ports:
      - name: http
        port: 80

- name: Expose it over HTTPS, and wait for a router to admit the Route
  kubewright.core.openshift_route:
    service: shop
    namespace: "{{ project }}"
    termination: edge
    tls:
      insecure_policy: redirect
    wait: true
  register: route

- name: Show its address
  ansible.builtin.debug:
    msg: https://{{ route.result.spec.host }}

- name: Send a tenth of the traffic to the next release, and keep TLS
  kubewright.core.openshift_route:
    service: shop
    namespace: "{{ project }}"
    weight: 90
    alternate_backends:
      - name: shop-next
        weight: 10

- name: Delete the Route
  kubewright.core.openshift_route:
    name: shop
    namespace: "{{ project }}"
    state: absent
"""

RETURN = r"""
duration:
  description: The whole seconds that the wait took, if there was one.
  type: int
method:
  description: C(create), C(update), C(replace) or C(delete).
  type: str
result:
  description: The Route, with its key masked. After a delete it is the server's reply, or empty.
  type: dict
"""
