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
- Creates, changes or deletes the objects of a definition, in order. Whatever the task does not mention stays as it is.
- C(api_version), C(kind), C(name) and C(namespace) fill in what a document lacks, or name an object on their own.
module: k8s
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
  append_hash:
    default: false
    description: Append a hash of its content to the name of a ConfigMap or Secret.
    type: bool
  apply:
    default: false
    description: Also remove what the last apply set and this one does not, as C(kubectl apply) does. What others set stays.
    type: bool
  apply_set:
    description: Record the documents as the members of a named set, so that those dropped later can be pruned.
    suboptions:
      name:
        description: The set's name, which is also that of the ConfigMap that records it.
        required: true
        type: str
      namespace:
        description: The namespace of that ConfigMap. The default is the task's C(namespace); one of them is required.
        type: str
      prune:
        default: false
        description: Delete the members that the documents no longer hold. Nothing is pruned if a document failed.
        type: bool
      prune_kinds:
        description: Which of Namespaces, CRDs, PersistentVolumes and their claims may be pruned too.
        elements: str
        type: list
    type: dict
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
    description: Go on after a document fails, and put its C(error) in its entry.
    type: bool
  create_only:
    default: false
    description: Create a missing object, and leave an existing one as it is. Suits generated passwords.
    type: bool
  delete_all:
    aliases:
    - all
    default: false
    description: With C(absent), C(kind) and no name or definition, delete every object of the kind, in all namespaces unless C(namespace) is given.
    type: bool
  delete_options:
    description: How the server deletes.
    suboptions:
      gracePeriodSeconds:
        description: How long the object may take to end.
        type: int
      preconditions:
        description: Fail unless the object has these.
        suboptions:
          resourceVersion:
            description: Its C(metadata.resourceVersion).
            type: str
          uid:
            description: Its C(metadata.uid).
            type: str
        type: dict
      propagationPolicy:
        choices:
        - Foreground
        - Background
        - Orphan
        description: What becomes of the objects that this one owns.
        type: str
    type: dict
  force:
    default: false
    description: Replace an existing object in place of patching it, so that what the task omits is removed.
    type: bool
  from_files:
    description: Files to put in a ConfigMap or Secret, binary ones too. A path or a list of paths gives keys named as the files, and a folder gives its files. A dictionary maps each key to a path. Paths are found as for C(src).
    type: raw
  generate_name:
    description: For a document without a name, create a new object with this prefix on every run.
    type: str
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
    type: str
  kubeconfig:
    description: The path of a kubeconfig, several paths joined by C(:), or a whole kubeconfig as a dictionary. Without it, a task in a Pod uses the Pod's service account, and any other reads C(KUBECONFIG), else C(~/.kube/config). Falls back to C(K8S_AUTH_KUBECONFIG).
    type: raw
  label_selectors:
    description: "Write only the documents whose labels match all of these. With C(absent), delete the live objects that match: the named one, or without a name every one of the kind, in all namespaces unless C(namespace) is given."
    elements: str
    type: list
  merge_type:
    choices:
    - merge
    - strategic-merge
    description: The patch types to use. The next one is tried where the server lacks the first, as for a custom resource. The default is C(strategic-merge), then C(merge), which replaces lists whole.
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
  parallel:
    default: false
    description: "Write documents concurrently: Namespaces and CRDs first, then configuration, then workloads, and webhook configurations last. The waits follow all writes. Results stay in document order."
    type: bool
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
  recreate:
    default: false
    description: When the server refuses to change an immutable field, delete the object and create it from the definition alone. Namespaces, CRDs, PersistentVolumes and their claims are never recreated.
    type: bool
  resource_definition:
    aliases:
    - definition
    - inline
    description: An object, YAML text with any number of documents, or a list of either.
    type: raw
  server_side_apply:
    description: With C(apply), have the server merge the definition and track who owns each field.
    suboptions:
      field_manager:
        description: The name under which the fields are owned.
        required: true
        type: str
      force_conflicts:
        default: false
        description: Take over fields that another manager owns.
        type: bool
    type: dict
  src:
    description: A YAML or JSON file, a folder of them, an HTTP or HTTPS URL, or a list of these. On a local connection, paths are searched like the source of C(copy) and may be vault-encrypted. On any other, they are on the host.
    type: raw
  state:
    choices:
    - present
    - absent
    - patched
    default: present
    description: Whether the objects should exist. C(patched) changes those that exist, and creates none.
    type: str
  template:
    description: A Jinja template in C(templates/), or a list of them, rendered on the controller. Each is a path, or a dictionary of C(path) and any of C(newline_sequence), C(variable_start_string), C(variable_end_string), C(block_start_string), C(block_end_string), C(trim_blocks) and C(lstrip_blocks).
    type: raw
  username:
    description: The user for basic authentication, which is sent only when nothing else logs in. Falls back to C(K8S_AUTH_USERNAME).
    type: str
  validate:
    description: What to do about fields that the server does not know. Without it, they give warnings.
    suboptions:
      fail_on_error:
        description: Fail, and write nothing of that document.
        type: bool
      strict:
        default: true
        description: Whether an unknown or repeated field counts as an error.
        type: bool
      version:
        description: "Has no effect: the server validates by its own version."
        type: str
    type: dict
  validate_certs:
    aliases:
    - verify_ssl
    description: Whether to verify the server's certificate. Without it, the certificate is verified unless the kubeconfig says C(insecure-skip-tls-verify). Falls back to C(K8S_AUTH_VALIDATE_CERTS), then C(K8S_AUTH_VERIFY_SSL).
    type: bool
  wait:
    default: false
    description: Wait until workloads have rolled out, Pods are ready and Jobs are complete or, with C(absent), until the objects are gone.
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
short_description: Manage objects of any kind
"""

EXAMPLES = r"""
- name: Deploy the shop, and wait until it has rolled out
  kubewright.core.k8s:
    namespace: "{{ project }}"
    apply: true
    wait: true
    definition:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: shop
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
              - name: shop
                image: shop:1.4

- name: Scale it, and wait for a field
  kubewright.core.k8s:
    kind: Deployment
    name: shop
    namespace: "{{ project }}"
    state: patched
    definition:
      spec:
        replicas: 2
    wait_fields:
      - path: status.readyReplicas
        value: 2

- name: Generate a password once
  kubewright.core.k8s:
    kind: Secret
    name: database
    namespace: "{{ project }}"
    create_only: true
    definition:
      stringData:
        password: "{{ lookup('ansible.builtin.password', '/dev/null') }}"

- name: Make a ConfigMap from a file, and name it by its content
  kubewright.core.k8s:
    kind: ConfigMap
    name: web
    namespace: "{{ project }}"
    from_files:
      - web.conf
    append_hash: true

- name: Apply a folder of manifests, and delete what it no longer holds
  kubewright.core.k8s:
    src: manifests
    namespace: "{{ project }}"
    apply: true
    parallel: true
    apply_set:
      name: shop-manifests
      prune: true

- name: Delete the Jobs of a label
  kubewright.core.k8s:
    api_version: batch/v1
    kind: Job
    namespace: "{{ project }}"
    state: absent
    label_selectors:
      - purpose=migration
"""

RETURN = r"""
duration:
  description: The whole seconds that the wait took, if there was one.
  type: int
error:
  description: With C(continue_on_error), why this document failed.
  type: dict
method:
  description: C(create), C(update), C(replace), C(apply) or C(delete).
  type: str
pruned:
  description: With C(apply_set.prune), the C(kind), C(namespace) and C(name) of each pruned object.
  type: list
result:
  description: For one document, the object; after a delete, the server's reply. For several, C(results) lists an entry with these keys for each.
  type: dict
"""
