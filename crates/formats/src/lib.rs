//! Readers for the text formats that kubewright accepts.
