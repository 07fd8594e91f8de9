//! ECDSA on the curve P-521, which Go supports and `ring` does not.

use std::sync::Arc;

use p521::SecretKey;
use p521::ecdsa::signature::Signer as _;
use p521::ecdsa::signature::hazmat::PrehashVerifier;
use p521::ecdsa::{Signature, VerifyingKey};
use p521::elliptic_curve::sec1::ToSec1Point;
use p521::pkcs8::DecodePrivateKey;
use ring::digest;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::{
    AlgorithmIdentifier, InvalidSignature, PrivateKeyDer, SignatureVerificationAlgorithm,
    SubjectPublicKeyInfoDer, alg_id,
};
use rustls::sign::{Signer, SigningKey, public_key_to_spki};
use rustls::{SignatureAlgorithm, SignatureScheme};

const SCHEME: SignatureScheme = SignatureScheme::ECDSA_NISTP521_SHA512;

/// The first serves handshakes. A CA may sign certificates with any of them.
static VERIFIERS: [&dyn SignatureVerificationAlgorithm; 3] = [
    &Verifier(alg_id::ECDSA_SHA512, &digest::SHA512),
    &Verifier(alg_id::ECDSA_SHA384, &digest::SHA384),
    &Verifier(alg_id::ECDSA_SHA256, &digest::SHA256),
];

/// rustls wants tables that live for ever, and this runs once.
pub fn add_to(algorithms: &mut WebPkiSupportedAlgorithms) {
    algorithms.all = [algorithms.all, &VERIFIERS].concat().leak();
    algorithms.mapping = [algorithms.mapping, &[(SCHEME, &VERIFIERS[..1])]].concat().leak();
}

#[derive(Debug)]
struct Verifier(AlgorithmIdentifier, &'static digest::Algorithm);

impl SignatureVerificationAlgorithm for Verifier {
    fn verify_signature(
        &self,
        public_key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        let hash = digest::digest(self.1, message);
        VerifyingKey::from_sec1_bytes(public_key)
            .and_then(|key| key.verify_prehash(hash.as_ref(), &Signature::from_der(signature)?))
            .map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_P521
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.0
    }
}

pub fn signing_key(der: &PrivateKeyDer<'_>) -> Option<Arc<dyn SigningKey>> {
    let secret = match der {
        PrivateKeyDer::Sec1(_) => SecretKey::from_sec1_der(der.secret_der()).ok()?,
        _ => SecretKey::from_pkcs8_der(der.secret_der()).ok()?,
    };
    Some(Arc::new(Key(secret.into())))
}

#[derive(Clone, Debug)]
struct Key(p521::ecdsa::SigningKey);

impl SigningKey for Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        offered.contains(&SCHEME).then(|| Box::new(self.clone()) as _)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        let point = self.0.verifying_key().as_affine().to_sec1_point(false);
        Some(public_key_to_spki(&alg_id::ECDSA_P521, point))
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ECDSA
    }
}

impl Signer for Key {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rustls::Error> {
        let signature: Signature =
            self.0.try_sign(message).map_err(|cause| rustls::Error::General(cause.to_string()))?;
        Ok(signature.to_der().as_bytes().to_vec())
    }

    fn scheme(&self) -> SignatureScheme {
        SCHEME
    }
}
