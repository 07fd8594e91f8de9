"""Generated from crates/ansible. Do not edit."""

VERSION = "0.1.0"
