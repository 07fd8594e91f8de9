"""`openshift_route`: terminations, certificates and the policy for plain HTTP."""

import base64
from pathlib import Path

import pytest

from tests.harness import issue
from tests.harness.scenarios import VAULT_PASSWORD, cases, failure, scenario, succeeded
from tests.modules.routes import route, route_namespace
from tests.modules.subjects import DIFF, MASK, changes, warnings

__all__ = ["route", "route_namespace"]

POLICY = "insecureEdgeTerminationPolicy"
AUTHORITY = issue("authority", authority=True)
PAIR = issue("shop", issuer=AUTHORITY, hosts=["*.sandbox.test"])
OTHER = issue("other", hosts=["other.test"])
GIVEN = {"certificate": PAIR.certificate, "key": PAIR.key}
EDGE = {"termination": "edge", **GIVEN, "caCertificate": AUTHORITY.certificate, POLICY: "Allow"}
REENCRYPT = EDGE | {"termination": "reencrypt", "destinationCACertificate": OTHER.certificate}
KEY_LINE = PAIR.key.splitlines()[2]
EVERYWHERE = pytest.mark.parametrize("admission", ["on", "off"])


@pytest.mark.compat
@EVERYWHERE
@scenario
def test_reencrypt_with_every_field_and_the_key_is_masked(route, reader, admission):
    web = route(admission=admission, termination="reencrypt")
    tls = GIVEN | {
        "ca_certificate": AUTHORITY.certificate,
        "destination_ca_certificate": OTHER.certificate,
        "insecure_policy": "allow",
    }
    results = yield [
        web.task(tls=tls, hostname=web.host, keywords=DIFF),
        web.task(tls=tls, **reader),
        web.task(tls={"certificate": OTHER.certificate, "key": OTHER.key}, keywords=DIFF),
        web.task(tls=tls, keywords=DIFF),
    ]
    assert changes(results) == [True, False, True, True] and not warnings(results[0])
    assert web.spec["tls"] == REENCRYPT
    assert KEY_LINE not in str(results) and results[0]["result"]["spec"]["tls"]["key"] == MASK
    before, after = (results[3]["diff"][side]["spec"]["tls"] for side in ("before", "after"))
    assert before["key"] != after["key"]


@scenario
def test_one_file_may_hold_the_certificate_and_its_key(stage, route):
    web, bundle = route(termination="edge"), stage.file(PAIR.certificate + PAIR.key)
    result = yield web.task(
        tls={"certificate": bundle, "key": bundle}, hostname=web.host, keywords=DIFF
    )
    assert not warnings(succeeded(result)) and KEY_LINE not in str(result)
    assert PAIR.certificate in web.spec["tls"]["certificate"]


@scenario
def test_files_are_searched_decrypted_and_read(stage, ansible, route):
    web, files = route(), stage.directory / "files"
    stage.file(PAIR.certificate.replace("\n", "\r\n"), files / "shop.crt")
    key = stage.file(PAIR.key, files / "shop.key")
    password = stage.file(VAULT_PASSWORD)
    ansible.command("ansible-vault", "encrypt", "--vault-password-file", password, key)
    tls = {"certificate": "shop.crt", "key": "shop.key", "insecure_policy": "allow"}
    tls["ca_certificate"] = stage.file(AUTHORITY.certificate)
    succeeded((yield web.task(termination="edge", tls=tls)))
    assert web.spec["tls"] == EDGE


@cases(
    "step",
    {
        "nothing given": (EDGE, {}, EDGE),
        "termination alone": (EDGE, {"termination": "edge"}, EDGE | {POLICY: None}),
        "policy alone": (
            EDGE,
            {"tls": {"insecure_policy": "redirect"}},
            EDGE | {POLICY: "Redirect"},
        ),
        "disallow": (EDGE, {"tls": {"insecure_policy": "disallow"}}, EDGE | {POLICY: None}),
        "certificate alone": (
            {"termination": "edge", POLICY: "Redirect"},
            {"tls": GIVEN},
            {"termination": "edge", POLICY: "Redirect", **GIVEN},
        ),
        "to passthrough": (
            REENCRYPT,
            {"termination": "passthrough"},
            {"termination": "passthrough"},
        ),
        "to edge": (REENCRYPT, {"termination": "edge", "insecure_policy": "allow"}, EDGE),
        "to a Secret": (
            {"termination": "edge", **GIVEN},
            {"tls": {"external_certificate": "shop"}},
            {"termination": "edge", "externalCertificate": {"name": "shop"}},
        ),
        "from a Secret": (
            {"termination": "edge", "externalCertificate": {"name": "shop"}},
            {"tls": GIVEN},
            {"termination": "edge", **GIVEN},
        ),
    },
)
@EVERYWHERE
@scenario
def test_changing_live_tls(route, reader, admission, step):
    before, arguments, after = step
    web = route({"tls": before}, admission=admission)
    results = yield [web.task(**arguments), web.task(**arguments, **reader)]
    assert changes(results) == [before != after, False]
    assert web.spec["tls"] == {field: value for field, value in after.items() if value}


@cases("tls", {"certificate": GIVEN, "policy": {"insecure_policy": "redirect"}})
@scenario
def test_insecure_removes_tls_and_warns_of_what_it_ignores(route, tls):
    web = route({"tls": EDGE})
    result = succeeded((yield web.task(termination="insecure", tls=tls)))
    assert "tls" not in web.spec and "ignored" in warnings(result)


@scenario
def test_the_policy_has_no_effect_without_termination(route):
    web = route()
    succeeded((yield web.task(insecure_policy="allow")))
    assert "tls" not in web.spec


@scenario
def test_an_expired_or_foreign_certificate_gets_a_warning(route):
    web, expired = route(termination="edge"), issue("old", hosts=["*.sandbox.test"], days=-1)
    old, foreign = yield [
        web.task(hostname=web.host, tls={"certificate": pair.certificate, "key": pair.key})
        for pair in (expired, OTHER)
    ]
    assert "expired" in warnings(succeeded(old)) and "cover" not in warnings(old)
    assert f"does not cover {web.host}" in warnings(succeeded(foreign))


@scenario
def test_a_certificate_without_termination_is_never_published_as_plain_http(route):
    new, plain = route(), route({})
    results = yield [web.task(tls=GIVEN) for web in (new, plain)]
    assert all("termination" in failure(result) for result in results)
    assert new.live is None and plain.untouched


@cases(
    "bad",
    {
        "foreign key": ({"tls": GIVEN | {"certificate": OTHER.certificate}}, "does not match"),
        "half of a new pair": ({"tls": {"certificate": OTHER.certificate}}, "does not match"),
        "missing file": ({"tls": {"certificate": "nowhere.crt"}}, "nowhere.crt"),
        "file without PEM": (
            {"tls": {"ca_certificate": Path(__file__).with_name("routes.py")}},
            "no PEM block",
        ),
        "key without armour": ({"tls": {"key": KEY_LINE}}, "tls.key"),
        "key in base64": (
            {"tls": {"key": base64.b64encode(PAIR.key.encode()).decode()}},
            "tls.key",
        ),
        "passthrough over a path": ({"termination": "passthrough"}, "force"),
        "passthrough with a key": (
            {"termination": "passthrough", "tls": {"key": PAIR.key}},
            "'tls.key' is not supported with passthrough routes",
        ),
        "passthrough with allow": (
            {"termination": "passthrough", "tls": {"insecure_policy": "allow"}},
            "'redirect' is the only supported insecureEdgeTerminationPolicy",
        ),
        "edge with a destination": (
            {"tls": {"destination_ca_certificate": OTHER.certificate}},
            "only valid for reencrypt routes",
        ),
        "two certificates": ({"tls": GIVEN | {"external_certificate": "shop"}}, "together"),
    },
)
@scenario
def test_bad_tls_changes_nothing(route, bad):
    web = route({"tls": EDGE, "path": "/shop"})
    result = yield web.task(**bad[0])
    assert bad[1] in failure(result) and KEY_LINE not in str(result) and web.untouched
