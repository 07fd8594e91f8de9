# Generated from crates/ansible. Do not edit.
DOCUMENTATION:
  author: The kubewright project
  description:
  - Runs on the controller, and returns a list, so use it with C(query). Without C(namespace) it looks in every namespace.
  - A definition only names the object, and wins over the options that do.
  name: k8s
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
    cluster_info:
      description: "C(version) or C(api_groups): return that in place of objects."
      type: str
    context:
      description: The kubeconfig's context to use instead of its C(current-context). Falls back to C(K8S_AUTH_CONTEXT).
      type: str
    field_selector:
      description: Without C(resource_name), a field selector such as C(status.phase=Running).
      type: str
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
    label_selector:
      description: Without C(resource_name), a label selector such as C(app=shop,tier!=cache).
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
    resource_definition:
      aliases:
      - definition
      - inline
      description: An object, YAML text with any number of documents, or a list of either.
      type: raw
    resource_name:
      description: The object's name. Without it, all that match are returned.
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
  short_description: Read objects of any kind, in a template
EXAMPLES: |
  - name: Name the shop's Services
    ansible.builtin.debug:
      msg: "{{ services | map(attribute='metadata.name') }}"
    vars:
      services: "{{ query('kubewright.core.k8s', kind='Service', namespace=project, label_selector='app=shop') }}"

  - name: Go on only where the namespace exists
    ansible.builtin.assert:
      that: query('kubewright.core.k8s', kind='Namespace', resource_name=project) | length == 1
RETURN:
  _list:
    description: The objects. Empty if there are none.
    type: list
