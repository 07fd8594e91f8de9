//! Header values made from what users give us.

use base64::prelude::{BASE64_STANDARD, Engine};
use http::HeaderValue;

use crate::journal::Journal;
use crate::{Error, Result};

/// Drops the white space that files and templates leave around a value, and refuses any control
/// character inside it.
pub fn text(what: &str, value: &str) -> Result<HeaderValue> {
    HeaderValue::from_bytes(value.trim().as_bytes()).map_err(|_| {
        Error::invalid(format!("{what} holds a line break or another control character"))
    })
}

pub fn bearer(what: &str, token: &str, journal: &Journal) -> Result<HeaderValue> {
    let token = token.trim();
    if token.is_empty() {
        return Err(Error::invalid(format!("{what} is empty")));
    }
    journal.conceal(token);
    secret(what, &format!("Bearer {token}"))
}

/// Basic authentication for `user:password`.
pub fn basic(login: &str, journal: &Journal) -> Result<HeaderValue> {
    let encoded = BASE64_STANDARD.encode(login);
    journal.conceal(login.split_once(':').map_or(login, |(_, password)| password));
    journal.conceal(&encoded);
    secret("the password", &format!("Basic {encoded}"))
}

fn secret(what: &str, value: &str) -> Result<HeaderValue> {
    let mut header = text(what, value)?;
    header.set_sensitive(true);
    Ok(header)
}
