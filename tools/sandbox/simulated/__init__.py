"""Stand-ins for what needs containers or OpenShift: the node, the router, Route admission."""
