//! Connections to a Kubernetes API server.
