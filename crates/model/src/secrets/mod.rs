//! Keeping secrets out of everything that a person or a log sees.

mod mask;
mod redact;

pub use mask::{MASK, contains_mask, is_sensitive, mask, mask_pair, mask_route_key};
pub use redact::Redactor;
