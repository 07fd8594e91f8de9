//! The little that planning must know of a schema: keyed lists, quantities, defaults and one-piece structs.
//!
//! Whatever is not described here is left for the server to decide.

mod kinds;

use serde_json::Value;

use crate::{Object, scalar_text};

/// A value. For a list, it also describes the entries.
#[derive(Debug)]
pub(crate) struct Shape {
    fields: &'static [(&'static str, &'static Shape)],
    /// The fields that identify a list's entry. A strategic patch looks at the first alone.
    key: &'static [&'static str],
    /// The JSON that the server stores where this field is left out.
    default: Option<&'static str>,
    /// The server does not store this field when it is empty, false or zero.
    omit_empty: bool,
    pub nature: Nature,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    Plain,
    /// The server completes it with defaults that are invalid on their own, so it is removed whole.
    OnePiece,
    Quantity,
    /// A map of quantities.
    Quantities,
}

pub(crate) const UNKNOWN: Shape =
    Shape { fields: &[], key: &[], default: None, omit_empty: false, nature: Nature::Plain };

impl Shape {
    pub fn field(&self, name: &str) -> &'static Shape {
        match self.fields.iter().find(|field| field.0 == name) {
            Some(field) => field.1,
            None if self.nature == Nature::Quantities => &kinds::QUANTITY,
            None => &UNKNOWN,
        }
    }

    /// The field by which a strategic patch pairs this list's entries, if it is keyed.
    pub fn merge_key(&self) -> Option<&'static str> {
        self.key.first().copied()
    }

    /// What identifies an entry of a keyed list, or `None` if it lacks its key.
    pub fn key_of(&self, entry: &Value) -> Option<Vec<String>> {
        scalar_text(&entry[self.merge_key()?])?;
        let part = |field: &&str| {
            scalar_text(&entry[field]).or_else(|| scalar_text(&self.field(field).default()?))
        };
        Some(self.key.iter().map(|field| part(field).unwrap_or_default()).collect())
    }

    /// The entry of `list` that has the same key as `entry`.
    pub fn twin<'a>(&self, entry: &Value, list: &'a [Value]) -> Option<&'a Value> {
        self.twins(entry, list).next()
    }

    /// Whether `list` has several entries with the key of `entry`.
    pub fn repeats(&self, entry: &Value, list: &[Value]) -> bool {
        self.twins(entry, list).nth(1).is_some()
    }

    fn twins<'a>(&self, entry: &Value, list: &'a [Value]) -> impl Iterator<Item = &'a Value> {
        let keys = self.merge_key().zip(self.key_of(entry));
        list.iter().filter(move |other| {
            keys.as_ref().is_some_and(|(merge_key, key)| {
                other[merge_key] == entry[merge_key] && self.key_of(other).as_ref() == Some(key)
            })
        })
    }

    fn default(&self) -> Option<Value> {
        serde_json::from_str(self.default?).ok()
    }

    /// Whether the server would store `desired`, written whole, as exactly `live`. Null is a missing field.
    pub fn stores_as(&self, desired: &Value, live: &Value) -> bool {
        match (desired, live) {
            _ if desired == live => true,
            (Value::Null, _) => self.default().as_ref() == Some(live),
            (_, Value::Null) => {
                self.omit_empty && (desired.is_blank() || *desired == false || *desired == 0)
            }
            _ if self.nature == Nature::Quantity => {
                kubewright_formats::quantity::canonical(desired)
                    .is_some_and(|stored| *live == stored)
            }
            // Where nothing is known of the fields, even a null may be stored.
            _ if self.fields.is_empty() && self.nature != Nature::Quantities => false,
            (Value::Object(fields), Value::Object(stored)) => fields
                .keys()
                .chain(stored.keys())
                .all(|key| self.field(key).stores_as(&desired[key], &live[key])),
            (Value::Array(entries), Value::Array(stored)) => {
                entries.len() == stored.len()
                    && entries.iter().zip(stored).all(|(entry, twin)| self.stores_as(entry, twin))
            }
            _ => false,
        }
    }
}
