"""A throwaway Kubernetes control plane on loopback, with a simulated node and OpenShift router."""

from tools.sandbox.api import Api, ApiError, Object
from tools.sandbox.cluster import Cluster
from tools.sandbox.lifecycle import Sandbox

__all__ = ["Api", "ApiError", "Cluster", "Object", "Sandbox"]
