//! Whether and when to send a failed request again.

use std::time::Duration;

use crate::error::Kind;
use crate::{Error, backoff};

/// Some 0.5 s of pauses: an address that has never answered is most likely wrong.
const TRIES_UNREACHED: u32 = 6;
/// Some 2 s of pauses, for a server that answers with errors.
const TRIES: u32 = 8;
/// Some 10 s of pauses, for a server that is restarting or asks for patience.
const TRIES_PATIENT: u32 = 13;

pub struct Failure {
    pub error: Error,
    pub retry_after: Option<Duration>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, retry_after: None }
    }
}

impl Failure {
    /// Whether the server may have carried out the request all the same.
    pub fn is_ambiguous(&self) -> bool {
        match &self.error.kind {
            // A load balancer also says 503 when its connection to the server broke half way.
            Kind::Api(api) if api.code == 503 => api.status.is_null() && self.retry_after.is_none(),
            Kind::Api(api) => api.code >= 500 && self.error.is_transient(),
            Kind::Interrupted | Kind::Timeout => true,
            Kind::Invalid | Kind::Untrusted | Kind::Unsent => false,
        }
    }

    /// The pause before the next try, after `tries` have failed. `None` gives up.
    pub fn pause(&self, tries: u32, reached: bool) -> Option<Duration> {
        let allowed = match &self.error.kind {
            _ if !self.error.is_transient() || self.error.is_timeout() => 0,
            Kind::Unsent if !reached => TRIES_UNREACHED,
            Kind::Api(api) if api.code != 429 && self.retry_after.is_none() => TRIES,
            Kind::Interrupted => TRIES,
            _ => TRIES_PATIENT,
        };
        let pause = backoff::delay(tries - 1).saturating_add(self.retry_after.unwrap_or_default());
        (tries < allowed).then_some(pause)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::ApiError;

    fn answer(code: u16, status: Value, seconds: Option<u64>) -> Failure {
        let error = ApiError { code, reason: String::new(), message: String::new(), status }.into();
        Failure { error, retry_after: seconds.map(Duration::from_secs) }
    }

    #[test]
    fn only_a_clear_refusal_proves_that_nothing_was_written() {
        let status = || json!({"kind": "Status"});
        for clear in [
            answer(429, Value::Null, None),
            answer(503, status(), None),
            answer(409, status(), None),
        ] {
            assert!(!clear.is_ambiguous(), "{}", clear.error);
        }
        for unclear in [
            answer(503, Value::Null, None),
            answer(500, status(), None),
            answer(504, status(), Some(1)),
        ] {
            assert!(unclear.is_ambiguous(), "{}", unclear.error);
        }
    }

    #[test]
    fn pauses_honour_the_server_and_come_to_an_end() {
        let busy = answer(429, Value::Null, Some(3));
        assert!(busy.pause(1, true).unwrap() > Duration::from_secs(3));
        assert_eq!(busy.pause(TRIES_PATIENT, true), None);
        assert_eq!(answer(404, Value::Null, Some(1)).pause(1, true), None);
        assert_eq!(Failure::from(Error::new(Kind::Timeout, "")).pause(1, true), None);
    }

    #[test]
    fn a_server_that_has_answered_gets_time_to_restart() {
        let refused = Failure::from(Error::new(Kind::Unsent, ""));
        assert_eq!(refused.pause(TRIES_UNREACHED, false), None);
        assert!(refused.pause(TRIES_UNREACHED, true).is_some());
    }
}
