//! A Service port on the command line: `[NAME=]PORT[:TARGET[:NODE_PORT]][/PROTOCOL]`.

use std::str::FromStr;

use serde_json::{Map, Value};

pub use crate::SyntaxError as Error;

/// An entry of a Service's `spec.ports`, with only the fields that were given.
///
/// ```
/// let port: kubewright_formats::port::PortSpec = "dns=53:5353/udp".parse()?;
/// let entry = serde_json::json!({"name": "dns", "port": 53, "targetPort": 5353, "protocol": "UDP"});
/// assert_eq!(port.into_value(), entry);
/// # Ok::<(), kubewright_formats::port::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PortSpec(Map<String, Value>);

impl PortSpec {
    pub fn into_value(self) -> Value {
        self.0.into()
    }
}

impl FromStr for PortSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        fields(text.trim()).map(Self).map_err(|cause| Error::new("port", text, cause))
    }
}

fn fields(mut text: &str) -> Result<Map<String, Value>, &'static str> {
    let mut fields = Map::new();
    if let Some((given, rest)) = text.split_once('=') {
        fields.insert("name".into(), name(given)?);
        text = rest;
    }
    if let Some((rest, protocol)) = text.split_once('/') {
        let protocol = protocol.to_ascii_uppercase();
        if !["TCP", "UDP", "SCTP"].contains(&protocol.as_str()) {
            return Err("the protocol is TCP, UDP or SCTP");
        }
        fields.insert("protocol".into(), protocol.into());
        text = rest;
    }
    let mut parts = text.split(':');
    for (key, part) in ["port", "targetPort", "nodePort"].into_iter().zip(&mut parts) {
        let named = key == "targetPort" && part.contains(char::is_alphabetic);
        fields.insert(key.into(), if named { name(part) } else { number(part) }?);
    }
    match parts.next() {
        Some(_) => Err("expected [NAME=]PORT[:TARGET[:NODE_PORT]][/PROTOCOL]"),
        None => Ok(fields),
    }
}

fn number(text: &str) -> Result<Value, &'static str> {
    let number = text.parse::<u16>().ok().filter(|&number| number > 0);
    number.map(Value::from).ok_or("a port is a number from 1 to 65535")
}

fn name(text: &str) -> Result<Value, &'static str> {
    let valid = !text.is_empty()
        && text.trim_matches('-') == text
        && text.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
    valid
        .then(|| text.into())
        .ok_or("a port's name has lower-case letters, digits and inner dashes")
}
