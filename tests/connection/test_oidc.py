"""`auth-provider: oidc`. The provider hands out service account tokens, which are real JWTs."""

import json
from urllib.parse import parse_qsl, quote

import yaml

from tests.connection.identity import caller, encode, sign_in
from tests.harness import LOOPBACK, issue
from tests.harness.scenarios import cases, failure, scenario
from tests.harness.web import WebServer

CA = issue("the provider's CA", authority=True)
EXPIRED = f"e30.{encode(json.dumps({'exp': 1000000000})).rstrip('=')}.c2ln"
SECRET = "client s3cr3t&+"


class Provider(WebServer):
    """Each refresh token works once. `style` is where it wants the client's secret."""

    def __init__(self, id_token, style="header"):
        super().__init__(self._handle, issue("provider", issuer=CA, hosts=LOOPBACK))
        self.id_token, self.style, self.refreshes = id_token, style, 0

    def user(self, changes=None):
        config = {
            "idp-issuer-url": f"{self.url}/realm",
            "idp-certificate-authority-data": encode(CA.certificate),
            "client-id": "kubernetes",
            "client-secret": "" if self.style == "public" else SECRET,
            "id-token": EXPIRED,
            "refresh-token": "refresh/0+",
        }
        return {"auth-provider": {"name": "oidc", "config": config | (changes or {})}}

    def _handle(self, exchange):
        form = dict(parse_qsl(exchange.body.decode()))
        login = f"Basic {encode(f'kubernetes:{quote(SECRET)}')}"
        known = {
            "header": exchange.header("authorization") == login,
            "form": (form.get("client_id"), form.get("client_secret")) == ("kubernetes", SECRET),
            "public": form.get("client_id") == "kubernetes",
        }
        if exchange.path == "/realm/.well-known/openid-configuration":
            exchange.respond(200, {"token_endpoint": f"{self.url}/token"})
        elif not known[self.style]:
            exchange.respond(401, {"error": "invalid_client"})
        elif (form["grant_type"], form["refresh_token"]) != ("refresh_token", self.refresh_token):
            exchange.respond(400, {"error": "invalid_grant", "error_description": "Session ended"})
        else:
            self.refreshes += 1
            exchange.respond(200, {"id_token": self.id_token, "refresh_token": self.refresh_token})

    @property
    def refresh_token(self):
        return f"refresh/{self.refreshes}+"


def stored(path):
    return yaml.safe_load(path.read_text())["users"][0]["user"]["auth-provider"]["config"]


@scenario
def test_a_valid_token_needs_no_provider(stage, sandbox, alice, bob):
    provider = stage.start(Provider(bob.token))
    result = yield sign_in(kubeconfig=sandbox.config(provider.user({"id-token": alice.token})))
    assert caller(result) == alice.name
    assert not provider.requests


@cases("style", {style: style for style in ("header", "form", "public")})
@scenario
def test_an_expired_token_is_refreshed_and_the_file_left_alone(stage, sandbox, alice, style):
    provider = stage.start(Provider(alice.token, style))
    path = stage.file(sandbox.config(provider.user()))
    before = path.read_bytes()
    result = yield sign_in(kubeconfig=path)
    assert (caller(result), provider.refreshes) == (alice.name, 1)
    assert path.read_bytes() == before
    assert "Set persist_config" in str(result["warnings"])
    assert not any(secret in str(result) for secret in (alice.token, SECRET, "refresh/"))


@scenario
def test_persist_config_changes_the_tokens_and_nothing_else(stage, sandbox, alice):
    provider = stage.start(Provider(alice.token))
    text = f"# Keep this.\n{yaml.dump(sandbox.config(provider.user()))}"
    path, link = stage.file(text), stage.folder() / "link"
    path.chmod(0o640)
    link.symlink_to(path)
    results = yield [sign_in(kubeconfig=link, persist_config=True), sign_in(kubeconfig=link)]
    assert [caller(result) for result in results] == [alice.name] * 2
    assert provider.refreshes == 1
    assert path.read_text() == text.replace(EXPIRED, alice.token).replace("refresh/0", "refresh/1")
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o640


@scenario
def test_persist_config_adds_a_missing_token(stage, sandbox, alice):
    provider = stage.start(Provider(alice.token))
    path = stage.file(sandbox.config(provider.user({"id-token": None})))
    result = yield sign_in(kubeconfig=path, env={"K8S_AUTH_PERSIST_CONFIG": "yes"})
    assert caller(result) == alice.name
    tokens = {"id-token": alice.token, "refresh-token": "refresh/1+"}
    assert yaml.safe_load(path.read_text()) == sandbox.config(provider.user(tokens))


@scenario
def test_persist_config_with_nowhere_to_write(stage, sandbox, alice):
    provider = stage.start(Provider(alice.token))
    result = yield sign_in(kubeconfig=sandbox.config(provider.user()), persist_config=True)
    assert caller(result) == alice.name
    assert "cannot save" in str(result["warnings"])


def test_forks_spend_a_refresh_token_once(stage, sandbox, ansible, alice):
    provider = stage.start(Provider(alice.token))
    path = stage.file(sandbox.config(provider.user()))
    task = sign_in(kubeconfig=path, persist_config=True)
    inventory = "fork[1:8] ansible_connection=local"
    run = ansible.play([task], hosts="all", inventory=inventory, args=["--forks", 8])
    assert [caller(result) for result in run.results] == [alice.name] * 8
    assert (provider.refreshes, stored(path)["refresh-token"]) == (1, "refresh/1+")


@cases(
    ("changes", "cause"),
    {
        "refused": ({"refresh-token": "refresh/old"}, "invalid_grant Session ended"),
        "no refresh token": ({"refresh-token": ""}, "Log in again"),
        "untrusted": ({"idp-certificate-authority-data": ""}, "certificate verify failed"),
    },
)
@scenario
def test_a_failed_refresh_is_explained(stage, sandbox, alice, changes, cause):
    provider = stage.start(Provider(alice.token))
    result = yield sign_in(kubeconfig=sandbox.config(provider.user(changes)))
    assert cause in failure(result)
    assert 'OIDC token of user "sandbox"' in failure(result)
    assert not any(secret in str(result) for secret in (SECRET, "refresh/"))
