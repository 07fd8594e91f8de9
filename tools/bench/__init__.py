"""Times kubewright beside the tools that it replaces, and writes docs/performance.md."""
