use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use kubewright_model::secrets::{MASK, Redactor, mask, mask_pair, refuse_mask};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;

fn secret(data: Value) -> Value {
    json!({ "apiVersion": "v1", "kind": "Secret", "data": data })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_secret_is_found_however_it_is_quoted(noise in r#"[ "\\<&é\n\tx]{0,6}"#, depth in 0..4usize) {
        let plain = format!("{noise}marker{noise}");
        let encoded = BASE64_STANDARD.encode(&plain);
        let mut redactor = Redactor::default();
        redactor.learn_from(&secret(json!({ "k": encoded })));
        let quoted = (0..depth).fold(plain, |text, _| Value::from(text).to_string());

        let shown = redactor.redact(&format!("refused {quoted} and {encoded}"));
        prop_assert!(shown.starts_with("refused ") && !shown.contains("marker") && !shown.contains(&encoded), "{}", shown);
    }
}

#[test]
fn a_short_secret_does_not_shred_messages() {
    let mut redactor = Redactor::default();
    redactor.learn("1");
    assert_eq!(
        redactor.redact(r#"v1 at 127.0.0.1 refused "1" and pin=1."#),
        format!(r#"v1 at 127.0.0.1 refused "{MASK}" and pin={MASK}."#)
    );
}

#[test]
fn secrets_that_overlap_are_both_hidden() {
    let mut redactor = Redactor::default();
    redactor.learn_all(&json!(["key: a", "a long secret", "hidden"]));
    let once = redactor.redact("bad key: a long secret!");
    assert_eq!([&once, &redactor.redact(&once)], [&format!("bad {MASK}!"); 2]);
}

#[test]
fn a_masked_pair_shows_which_keys_changed() {
    let mut before = secret(json!({ "same": "MQ==", "changed": "Mg==", "gone": "Mw==" }));
    let mut after = secret(json!({ "same": "MQ==", "changed": "NA==", "new": "NQ==" }));
    mask_pair(&mut before, &mut after);
    assert_eq!(
        before["data"],
        json!({ "same": MASK, "changed": "(hidden by kubewright: before)", "gone": MASK })
    );
    assert_eq!(
        after["data"],
        json!({ "same": MASK, "changed": "(hidden by kubewright: after)", "new": MASK })
    );
}

#[test]
fn a_mask_is_never_written_back() {
    let mut nested = json!({ "results": [secret(json!({ "k": "MQ==" }))] });
    assert!(refuse_mask(&nested).is_ok());
    mask(&mut nested);
    assert!(refuse_mask(&nested).is_err());
    assert!(refuse_mask(&secret(json!({ "k": BASE64_STANDARD.encode(MASK) }))).is_err());
}

#[test]
fn a_token_under_review_is_masked() {
    let mut review = json!({ "kind": "TokenReview", "spec": { "token": "swordfish" } });
    mask(&mut review);
    assert_eq!(review["spec"]["token"], MASK);
}
