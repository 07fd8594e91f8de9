//! The reconciler under every kubewright module and command.
