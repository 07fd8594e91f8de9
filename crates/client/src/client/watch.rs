//! The stream of events that answers a watch.

use bytes::BytesMut;
use serde_json::Value;

use super::{Client, MAX_REPLY_BYTES};
use crate::error::Kind;
use crate::net::HttpResponse;
use crate::request::parse;
use crate::{Error, Result};

pub struct Watch {
    client: Client,
    response: HttpResponse,
    buffer: BytesMut,
    /// How much of the buffer is known to hold no line break.
    scanned: usize,
}

impl Watch {
    pub(super) fn new(client: Client, response: HttpResponse) -> Self {
        Self { client, response, buffer: BytesMut::new(), scanned: 0 }
    }

    /// The next `{type, object}`, or `None` when the server ends the watch.
    ///
    /// Silence between events is normal, and silence within one is a timeout. Dropping the future
    /// loses no event.
    pub async fn next(&mut self) -> Result<Option<Value>> {
        let transport = &self.client.0.transport;
        loop {
            if let Some(end) = self.buffer[self.scanned..].iter().position(|byte| *byte == b'\n') {
                let line = self.buffer.split_to(self.scanned + end + 1);
                self.scanned = 0;
                if line.trim_ascii().is_empty() {
                    continue;
                }
                return parse(&line).map(Some);
            }
            self.scanned = self.buffer.len();
            transport.check_size(self.scanned, MAX_REPLY_BYTES)?;
            let chunk = match self.buffer.is_empty() {
                true => transport.wait_for_chunk(&mut self.response).await?,
                false => transport.chunk(&mut self.response).await?,
            };
            match chunk {
                Some(chunk) => self.buffer.extend_from_slice(&chunk),
                None if self.buffer.is_empty() => return Ok(None),
                None => {
                    let cause = format!("{} ended a watch in mid-event", transport.route);
                    return Err(Error::new(Kind::Interrupted, cause));
                }
            }
        }
    }
}
