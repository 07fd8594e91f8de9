from tests.harness.scenarios import scenario, succeeded, task


@scenario
def test_it_describes_the_cluster_and_returns_no_password(api, sandbox):
    login = {"K8S_AUTH_USERNAME": "operator", "K8S_AUTH_PASSWORD": "correct horse"}
    result = succeeded((yield task("k8s_cluster_info", env=login)))
    assert "correct horse" not in str(result) and sandbox.token not in str(result)
    assert result["connection"]["host"] == sandbox.url
    assert result["version"]["server"]["kubernetes"] == api.request("GET", "/version")
    versions = [result["apis"][f"autoscaling/{version}"] for version in ("v1", "v2")]
    assert [kinds["HorizontalPodAutoscaler"]["preferred"] for kinds in versions] == [False, True]
