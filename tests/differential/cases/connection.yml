- case: every connection option on every module
  given: [service, settings, node, deployment, deployment-revised]
  tasks:
    - k8s_cluster_info: &connection
        kubeconfig: $kubeconfig
        context: sandbox
        host: $host/
        api_key: $token
        username: unused
        password: unused-as-well
        validate_certs: true
        ca_cert: $ca_file
        client_cert: $client_cert_file
        client_key: $client_key_file
        proxy: $closed_url
        no_proxy: 127.0.0.1
        proxy_headers: {user_agent: differential, basic_auth: "someone:hidden-word", proxy_basic_auth: "someone:hidden-word"}
        persist_config: false
        impersonate_user: operator
        impersonate_groups: ["system:masters"]
      differs: {cluster-info: [connection.password, connection.proxy, connection.username]}
    - k8s: {<<: *connection, kind: ConfigMap, name: one, namespace: $ns}
    - okd_k8s: {<<: *connection, kind: ConfigMap, name: two, namespace: $ns}
    - k8s_service: {<<: *connection, name: till, namespace: $ns, ports: [{port: 80}]}
    - openshift_route: {<<: *connection, service: shop, namespace: $ns}
    - k8s_info: {<<: *connection, kind: ConfigMap, name: settings, namespace: $ns}
    - k8s_json_patch: {<<: *connection, kind: ConfigMap, name: settings, namespace: $ns, patch: [{op: remove, path: /data/size}]}
    - k8s_rollback: {<<: *connection, api_version: apps/v1, kind: Deployment, name: shop, namespace: $ns}
      differs: {rollback-annotations: [body.1], rollback-check: [check task.rollback_info.0.resources]}
    - k8s_scale: {<<: *connection, kind: Deployment, name: shop, namespace: $ns, replicas: 0, wait_sleep: 1}
    - k8s_taint: {<<: *connection, name: $ns, taints: [{key: gpu, effect: NoSchedule}]}
    - k8s_drain: {<<: *connection, name: $ns, state: cordon}
    - lookup: {<<: *connection, kind: ConfigMap, resource_name: settings, namespace: $ns}

- case: each way to log in
  given: [settings]
  tasks:
    - k8s_info: &read {kind: ConfigMap, name: settings, namespace: $ns, host: $host, api_key: $token, ssl_ca_cert: $ca_file}
    - k8s_info: {kind: ConfigMap, name: settings, namespace: $ns, host: $host, cert_file: $client_cert_file, key_file: $client_key_file, verify_ssl: false}
    - k8s_info: {kind: ConfigMap, name: settings, namespace: $ns, kubeconfig: "{{ lookup('file', '$kubeconfig') | from_json }}"}

- case: connections that fail
  tasks:
    - k8s: &write {kind: ConfigMap, name: settings, namespace: $ns, host: $host, api_key: $token}
    - k8s: {<<: *write, ca_cert: $ca_file, api_key: not-the-token}
      phrase: Failed to retrieve requested object
    - k8s: {<<: *write, host: $closed_url}
      phrase: Connection refused
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, kubeconfig: $dir/missing}
      phrase: Could not find or access
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, context: missing}
      phrase: Could not create API client
    - k8s_info: {<<: *read, host: $closed_url}
      phrase: Connection refused
