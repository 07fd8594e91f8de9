- case: documents as text, a list and a List
  tasks:
    - k8s:
        namespace: $ns
        definition: |
          ---
          {apiVersion: v1, kind: ConfigMap, metadata: {name: one}}
          ---
          ---
          {apiVersion: v1, kind: ServiceAccount, metadata: {name: two}}
    - k8s:
        namespace: $ns
        definition:
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: one}}
          - "{apiVersion: v1, kind: ConfigMap, metadata: {name: three}}"
    - k8s:
        namespace: $ns
        definition: {apiVersion: v1, kind: ConfigMapList, items: [{metadata: {name: four}}, {metadata: {name: five}}]}
    - k8s:
        namespace: $ns
        definition: {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: six}}]}
    - k8s: {namespace: $ns, definition: {apiVersion: v1, kind: ConfigMapList, items: []}}

- case: files by path, by search and through lookups
  files:
    files/$ns.yml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: from-file, namespace: $ns}
      data: {origin: file}
    files/$ns-two.yml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: first, namespace: $ns}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: second, namespace: $ns}}
      ---
    files/$ns-empty.yml: "# nothing yet\n"
  tasks:
    - k8s: {src: $dir/files/$ns.yml}
    - k8s: {src: $ns.yml}
    - k8s: {definition: "{{ lookup('file', '$ns.yml') | from_yaml }}"}
    - k8s: {definition: "{{ lookup('file', '$ns-two.yml') | from_yaml_all }}"}
    - k8s: {src: $ns-two.yml, state: absent}
    - k8s: {src: $ns-empty.yml}
    - k8s: {src: $url/files/$ns-two.yml}
    - k8s: {src: $url/files/$ns-missing.yml}
      phrase: Failed to load resource definition

- case: templates
  quick: true
  files:
    templates/$ns.j2: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: plain, namespace: $ns}
      data:
      {% for number in [1, 2] %}
        key{{ number }}: "{{ number * 21 }}"
      {% endfor %}
    templates/$ns-square.j2: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: square, namespace: $ns}
      data:
        <% if true %>
        sum: "[[ 1 + 2 ]] {{ untouched }}"
        <% endif %>
  tasks:
    - k8s:
        template:
          - $ns.j2
          - path: $dir/templates/$ns-square.j2
            variable_start_string: "[["
            variable_end_string: "]]"
            block_start_string: "<%"
            block_end_string: "%>"
            trim_blocks: true
            lstrip_blocks: true
            newline_sequence: "\r\n"

- case: templates that are single, empty, missing or broken
  files:
    templates/$ns.j2: "{apiVersion: v1, kind: ConfigMap, metadata: {name: 'n{{ 6 * 7 }}', namespace: $ns}}\n"
    templates/$ns-empty.j2: "{% if false %}kind: ConfigMap{% endif %}\n"
    templates/$ns-undefined.j2: "kind: {{ no_such_variable }}\n"
  tasks:
    - k8s: {template: $ns.j2}
    - k8s: {template: {path: $ns.j2}, state: absent}
    - k8s: {template: $ns-empty.j2}
    - k8s: {template: $ns-missing.j2}
      phrase: Could not find or access
    - k8s: {template: $ns-undefined.j2}
      phrase: is undefined
    - k8s: {template: {variable_start_string: "[["}}
      phrase: Please specify path for template
    - k8s: {template: 7}
      phrase: Error while reading template file

- case: ambiguous scalars
  quick: true
  files:
    files/$ns.yml: |
      apiVersion: differential.test/v1
      kind: Gadget
      metadata: {name: scalars, namespace: $ns}
      spec:
        words: [yes, Yes, YES, yEs, no, on, On, off, OFF, true, True, TRUE, tRue, y, Y, n, N]
        integers: [0644, 089, 0, 00, -0, +12, -012, 1_000, 0x1F, 0X1F, -0x1f, 0b101, 1__0, _1, 0_7, 0x_f]
        sexagesimal: ["1:30", 1:30, 190:20:30, 1:60, 0:30, -1:30, 1:30.5, 80:80, 8080:22]
        floats: [1e3, 1E3, 1.0e3, 1.0e+3, 1.5e-3, 1.10, .5, -.5, +.5, 5., 1_0.5, 1.2.3, 1e+3, ., 09.5]
        nothing: {tilde: [~], word: [null, Null, NULL, nUll, None]}
        quoted: ["yes", '0644', !!str 12, !!int "12", !!float 3]
        keys: {1: one, 1.5: half, no: denied, 0x10: hex}
        base: &base {a: 1, b: 2}
        merged: {<<: *base, b: 3}
        twice: {key: first, key: last}
        folded: >-
          one
          two

          three
        escapes: "tab\tnul-free \u00e9 \x41"
  tasks:
    - k8s: {src: $ns.yml}

- case: scalars that the original cannot read
  tasks:
    - k8s: {kind: ConfigMap, name: equals, namespace: $ns, definition: "data: {operator: =}"}
      phrase: Failed to load resource definition
      differs: {yaml: [task.failed, stored.ConfigMap/equals]}
    - k8s: {kind: ConfigMap, name: date, namespace: $ns, definition: "data: {day: 2024-02-29}"}
    - k8s: {api_version: differential.test/v1, kind: Gadget, name: octal, namespace: $ns, definition: "spec: {mode: 0o644}"}
      differs: {yaml: [spec.mode]}

- case: documents filtered by label
  files:
    files/$ns.yml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: front, labels: {tier: front, app: shop}}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: back, labels: {tier: back}}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: bare}}
  tasks:
    - k8s: {src: $ns.yml, namespace: $ns, label_selectors: [tier=front, app]}
      phrase: filtered by label_selectors
    - k8s: {src: $ns.yml, namespace: $ns, label_selectors: ["tier in (back, middle)", "!app"]}
      phrase: filtered by label_selectors
    - k8s: {src: $ns.yml, namespace: $ns, label_selectors: ["tier!=front"]}
      phrase: filtered by label_selectors
    - k8s: {kind: ConfigMap, name: lone, namespace: $ns, definition: {metadata: {labels: {tier: back}}}, label_selectors: [tier==front]}
      phrase: filtered by label_selectors

- case: a failure among several documents
  quick: true
  tasks:
    - k8s:
        namespace: $ns
        continue_on_error: true
        definition:
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: Not_Valid}}
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: valid}}
      phrase: Failed to create object

- case: a failure that stops several documents
  tasks:
    - k8s:
        namespace: $ns
        definition:
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: before}}
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: Not_Valid}}
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: after}}
      phrase: Failed to create object
      differs: {changed-on-failure: [task.changed]}
    - k8s: {namespace: $ns, continue_on_error: true, kind: ConfigMap, name: Not_Valid}
      phrase: Failed to create object
    - k8s:
        namespace: $ns
        continue_on_error: true
        definition:
          - {apiVersion: v1, kind: Gizmo, metadata: {name: unknown}}
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: known}}
      phrase: Failed to find exact match for
      differs: {prediction: [check phrase, check task.result.results.0]}
