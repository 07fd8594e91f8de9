use std::time::{Duration, SystemTime};

use kubewright_formats::certificate::{Certificate, Error};

fn pem(name: &str) -> String {
    let path = format!("{}/tests/keys/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).expect("the fixture exists")
}

fn certificate(name: &str) -> Certificate {
    Certificate::parse(&pem(&format!("{name}.crt"))).expect("the fixture parses")
}

#[test]
fn a_key_in_any_format_matches_its_own_certificate_alone() {
    let keys = "rsa.pkcs8 rsa.pkcs1 rsa1024.pkcs8 p256.pkcs8 p256.sec1 p256.compressed p521.pkcs8";
    for key in keys.split(' ') {
        for name in ["rsa", "rsa1024", "p256", "p521", "ed25519"] {
            let matches = certificate(name).matches_key(&pem(&format!("{key}.pem")));
            assert_eq!(matches, Ok(key.starts_with(&format!("{name}."))), "{key} and {name}");
        }
    }
}

#[test]
fn a_key_that_cannot_be_compared_says_why() {
    for (name, key, error) in [
        ("p256", "p256.encrypted.pem", Error::EncryptedKey),
        ("p256", "p256.private-only.pem", Error::NoPublicHalf),
        ("ed25519", "ed25519.pkcs8.pem", Error::NoPublicHalf),
        ("p256", "p256.crt", Error::NotAKey),
    ] {
        assert_eq!(certificate(name).matches_key(&pem(key)), Err(error));
    }
}

#[test]
fn a_bundle_may_be_indented_and_hold_other_text() {
    let bundle = ["Bag Attributes\n".into(), pem("rsa.pkcs1.pem"), pem("rsa.crt"), pem("p256.crt")];
    let bundle = bundle.concat().replace('\n', " \r\n  ");
    assert_eq!(Certificate::parse(&bundle).unwrap().matches_key(&bundle), Ok(true));
    assert_eq!(Certificate::parse(&pem("rsa.crt")[..500]).unwrap_err(), Error::NotACertificate);
}

#[test]
fn a_wildcard_covers_one_label_and_the_common_name_is_a_last_resort() {
    let rsa = certificate("rsa");
    assert_eq!(rsa.names(), ["shop.example.com", "*.apps.example.com"]);
    assert!(rsa.covers("Shop.Example.com") && rsa.covers("a.apps.example.com"));
    for host in ["apps.example.com", "a.b.apps.example.com", "common.example.com"] {
        assert!(!rsa.covers(host), "{host}");
    }
    assert!(certificate("p256").covers("common.example.com"));
}

#[test]
fn it_expires() {
    let year = |year: u64| SystemTime::UNIX_EPOCH + Duration::from_secs((year - 1970) * 31_557_600);
    let rsa = certificate("rsa");
    let last: u64 = rsa.not_after()[..4].parse().unwrap();
    assert!(!rsa.has_expired(year(last - 1)) && rsa.has_expired(year(last + 2)));
}
