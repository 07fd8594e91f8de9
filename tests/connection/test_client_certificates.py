"""Logging in with every kind of key, in files as people keep them."""

import textwrap

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat

from tests.connection.identity import caller, encode, sign_in
from tests.harness import issue
from tests.harness.scenarios import cases, failure, scenario

OLD, PKCS8 = PrivateFormat.TraditionalOpenSSL, PrivateFormat.PKCS8
RSA = rsa.generate_private_key(65537, 2048)


def pem(key, form, encryption=None):
    return key.private_bytes(
        Encoding.PEM, form, encryption or serialization.NoEncryption()
    ).decode()


def sign_in_with(stage, certificate, key):
    return sign_in(client_cert=stage.file(certificate), client_key=stage.file(key))


@cases(
    ("key", "form"),
    {
        "RSA in PKCS#1": (RSA, OLD),
        "RSA in PKCS#8": (RSA, PKCS8),
        "P-256 in SEC1": (ec.generate_private_key(ec.SECP256R1()), OLD),
        "P-256 in PKCS#8": (ec.generate_private_key(ec.SECP256R1()), PKCS8),
        "P-384": (ec.generate_private_key(ec.SECP384R1()), OLD),
        "P-521 in SEC1": (ec.generate_private_key(ec.SECP521R1()), OLD),
        "P-521 in PKCS#8": (ec.generate_private_key(ec.SECP521R1()), PKCS8),
        "Ed25519": (ed25519.Ed25519PrivateKey.generate(), PKCS8),
    },
)
@scenario
def test_kinds_of_key(sandbox, key, form):
    certificate = issue("carol", issuer=sandbox.authority, key=key).certificate
    user = {
        "client-certificate-data": encode(certificate),
        "client-key-data": encode(pem(key, form)),
    }
    assert caller((yield sign_in(kubeconfig=sandbox.config(user)))) == "carol"


def der(tag, content):
    size = len(content).to_bytes((len(content).bit_length() + 7) // 8)
    return (
        bytes([tag]) + (size if len(content) < 128 else bytes([128 + len(size)]) + size) + content
    )


def version_1(certificate, authority):
    """What `openssl x509 -req` long made, and no library still does: no version, no extensions."""
    modern = x509.load_pem_x509_certificate(certificate.encode())
    algorithm = bytes.fromhex("300a06082a8648ce3d040302")  # ECDSA with SHA-256
    dates = modern.not_valid_before_utc, modern.not_valid_after_utc
    fields = [
        der(2, b"\x01"),
        algorithm,
        modern.issuer.public_bytes(),
        der(48, b"".join(der(23, f"{date:%y%m%d%H%M%SZ}".encode()) for date in dates)),
        modern.subject.public_bytes(),
        modern.public_key().public_bytes(
            Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        ),
    ]
    signed = der(48, b"".join(fields))
    signer = serialization.load_pem_private_key(authority.key.encode(), None)
    signature = signer.sign(signed, ec.ECDSA(hashes.SHA256()))
    old = x509.load_der_x509_certificate(der(48, signed + algorithm + der(3, b"\0" + signature)))
    assert old.version == x509.Version.v1
    return old.public_bytes(Encoding.PEM)


@scenario
def test_x509_version_1(stage, sandbox):
    carol = issue("carol", issuer=sandbox.authority, key=RSA)
    certificate = version_1(carol.certificate, sandbox.authority)
    assert caller((yield sign_in_with(stage, certificate, carol.key))) == "carol"


@scenario
def test_a_chain_and_its_key_in_one_file(stage, sandbox):
    intermediate = issue("intermediate", issuer=sandbox.authority, authority=True)
    carol = issue("carol", issuer=intermediate)
    bundle = carol.key + carol.certificate.rstrip() + intermediate.certificate
    assert caller((yield sign_in(client_cert=stage.file(bundle)))) == "carol"


@cases(
    "save",
    {
        "CRLF and a byte order mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        "UTF-16": lambda text: text.encode("utf-16"),
        "indented": lambda text: textwrap.indent(text, "    "),
        "blank lines and trailing spaces": lambda text: text.replace("\n", "  \n\n"),
        "exported from PKCS#12": lambda text: f"Bag Attributes\n    friendlyName: Zoë\n{text}",
    },
)
@scenario
def test_as_people_save_them(stage, sandbox, save):
    carol = issue("carol", issuer=sandbox.authority)
    task = sign_in(
        ca_cert=stage.file(save(sandbox.authority.certificate)),
        client_cert=stage.file(save(carol.certificate)),
        client_key=stage.file(save(carol.key)),
    )
    assert caller((yield task)) == "carol"


@scenario
def test_pem_text_in_place_of_a_path(sandbox):
    carol = issue("carol", issuer=sandbox.authority)
    result = yield sign_in(client_cert=carol.certificate, client_key=carol.key)
    assert caller(result) == "carol"
    assert carol.key.splitlines()[1] not in str(result)


LOCK = serialization.BestAvailableEncryption(b"passphrase")
KEY = pem(RSA, PKCS8)


@cases(
    ("key", "cause"),
    {
        "another's": (issue("other").key, "is not the key of the certificate"),
        "a passphrase": (pem(RSA, PKCS8, LOCK), "passphrase"),
        "an old passphrase": (pem(RSA, OLD, LOCK), "passphrase"),
        "cut short": (KEY[:400], "END line is missing"),
        "on one line": (KEY.replace("\n", " "), "not valid PEM"),
        "a certificate": (issue("other").certificate, "no PEM private key"),
        "too weak": (pem(rsa.generate_private_key(65537, 1024), PKCS8), "unsupported type"),
    },
)
@scenario
def test_a_key_that_cannot_serve(stage, sandbox, key, cause):
    certificate = issue("carol", issuer=sandbox.authority, key=RSA).certificate
    result = yield sign_in_with(stage, certificate, key)
    assert cause in failure(result)
    assert "(client_key)" in failure(result)
    assert KEY.splitlines()[2] not in str(result)


@scenario
def test_an_expired_certificate_is_named_as_the_cause(stage, sandbox):
    carol = issue("carol", issuer=sandbox.authority, days=-1)
    result = yield sign_in_with(stage, carol.certificate, carol.key)
    assert "The client certificate expired on" in failure(result)
