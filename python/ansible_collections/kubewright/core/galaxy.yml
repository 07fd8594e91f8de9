# Generated from crates/ansible. Do not edit.
authors:
- The kubewright project
description: Fast, careful modules for Kubernetes and OpenShift
license:
- Apache-2.0
name: core
namespace: kubewright
readme: README.md
tags:
- cloud
- infrastructure
- kubernetes
- openshift
version: 0.1.0
