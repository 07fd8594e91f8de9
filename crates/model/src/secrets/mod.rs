//! Keeping secrets out of everything that a person or a log sees.

mod mask;
mod redact;
mod spellings;

pub use mask::{MASK, mask, mask_pair, may_hold_secrets, refuse_mask};
pub use redact::Redactor;
