"""A throwaway Kubernetes control plane on loopback, with a simulated node and OpenShift router."""

from tools.sandbox.api import Api, ApiError, Object
from tools.sandbox.cluster import Cluster
from tools.sandbox.lifecycle import Sandbox

# The variable that gives tests the kubeconfig path of a sandbox that is already running.
SHARED = "KUBEWRIGHT_SANDBOX"

__all__ = ["SHARED", "Api", "ApiError", "Cluster", "Object", "Sandbox"]
