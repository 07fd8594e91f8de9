---
# Run with `cargo xtask demo`, or on your own cluster: ansible-playbook --diff examples/shop.yml
- name: Deploy a shop and expose it
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Create the namespace
      kubewright.core.k8s:
        kind: Namespace
        name: shop

    - name: Run two replicas, and wait until they are ready
      kubewright.core.k8s:
        wait: true
        definition:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: shop
            namespace: shop
          spec:
            replicas: 2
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
                    image: nginxinc/nginx-unprivileged:1.27
                    ports:
                      - name: http
                        containerPort: 8080

    - name: Put a Service in front of them
      kubewright.core.k8s_service:
        name: shop
        namespace: shop
        selector:
          app: shop
        ports:
          - name: http
            port: 80
            targetPort: http

    - name: Expose the Service over HTTPS, and wait for the router
      kubewright.core.openshift_route:
        service: shop
        namespace: shop
        termination: edge
        tls:
          insecure_policy: redirect
        wait: true
      register: route

    - name: Show the address
      ansible.builtin.debug:
        msg: https://{{ route.result.status.ingress[0].host }}
