//! Acting as another user.

use std::collections::BTreeMap;

use http::{HeaderMap, HeaderName};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::net::header;
use crate::{Error, Result};

#[derive(Clone, Default)]
pub(crate) struct Impersonation {
    pub user: Option<String>,
    pub uid: Option<String>,
    pub groups: Vec<String>,
    pub extra: BTreeMap<String, Vec<String>>,
}

impl Impersonation {
    pub fn headers(&self) -> Result<HeaderMap> {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
        let mut headers = HeaderMap::new();
        let mut add = |field: &str, values: &[String]| {
            let what = format!("the {field} to impersonate");
            let unfit = || Error::invalid(format!("{what} is empty or does not fit in a header"));
            let name = HeaderName::try_from(format!("impersonate-{field}")).map_err(|_| unfit())?;
            for value in values {
                // The server takes an empty name for no impersonation at all.
                let value = Some(header::text(&what, value)?).filter(|value| !value.is_empty());
                headers.try_append(&name, value.ok_or_else(unfit)?).map_err(|_| unfit())?;
            }
            Ok::<_, Error>(())
        };
        add("user", self.user.as_slice())?;
        add("uid", self.uid.as_slice())?;
        add("group", &self.groups)?;
        for (key, values) in &self.extra {
            add(&format!("extra-{}", utf8_percent_encode(key, ESCAPED)), values)?;
        }
        if self.user.is_none() && !headers.is_empty() {
            return Err(Error::invalid(
                "impersonating a group needs a user to impersonate as well",
            ));
        }
        Ok(headers)
    }
}
