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
