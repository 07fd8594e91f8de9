//! Typed access to one part of a kubeconfig. Its errors name the place, and never quote a value.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::tls::PemSource;
use crate::{Error, Machine, Pem, Result};

#[derive(Clone)]
pub struct Section<'a> {
    pub value: &'a Value,
    /// For messages: `user "dev" of kubeconfig /home/me/.kube/config`.
    pub place: String,
    /// The file that holds it, unless the kubeconfig is inline.
    pub file: Option<&'a Path>,
    pub machine: &'a Machine,
}

impl<'a> Section<'a> {
    pub fn name_of(&self, key: &str) -> String {
        format!("{key} of {}", self.place)
    }

    fn must_be(&self, key: &str, expected: &str) -> Error {
        Error::invalid(format!("{} must be {expected}", self.name_of(key)))
    }

    pub fn child(&self, key: &str) -> Result<Option<Self>> {
        match &self.value[key] {
            Value::Null => Ok(None),
            value @ Value::Object(_) => {
                Ok(Some(Self { value, place: self.name_of(key), ..self.clone() }))
            }
            _ => Err(self.must_be(key, "a mapping")),
        }
    }

    fn list(&self, key: &str) -> Result<&'a [Value]> {
        match &self.value[key] {
            Value::Null => Ok(&[]),
            Value::Array(items) => Ok(items),
            _ => Err(self.must_be(key, "a list")),
        }
    }

    pub fn children(&self, key: &str) -> Result<Vec<Self>> {
        let child = |(index, value): (usize, &'a Value)| match value.is_object() {
            true => {
                Ok(Self { value, place: self.name_of(&format!("{key}[{index}]")), ..self.clone() })
            }
            false => Err(self.must_be(key, "a list of mappings")),
        };
        self.list(key)?.iter().enumerate().map(child).collect()
    }

    /// A bare `0123` or `no` has lost its spelling by now, so it is refused, as kubectl refuses it.
    fn as_text(&self, key: &str, value: &'a Value) -> Result<&'a str> {
        value.as_str().ok_or_else(|| self.must_be(key, "text").with_hint("Put it in quotes."))
    }

    /// Empty text counts as missing.
    pub fn text(&self, key: &str) -> Result<Option<&'a str>> {
        match &self.value[key] {
            Value::Null => Ok(None),
            value => Ok(Some(self.as_text(key, value)?).filter(|text| !text.is_empty())),
        }
    }

    pub fn string(&self, key: &str) -> Result<Option<String>> {
        Ok(self.text(key)?.map(str::to_owned))
    }

    pub fn required(&self, key: &str) -> Result<&'a str> {
        self.text(key)?.ok_or_else(|| Error::invalid(format!("{} has no {key}", self.place)))
    }

    pub fn strings(&self, key: &str) -> Result<Vec<String>> {
        self.list(key)?.iter().map(|item| Ok(self.as_text(key, item)?.to_owned())).collect()
    }

    /// A template turns a boolean of an inline kubeconfig into text.
    pub fn flag(&self, key: &str) -> Result<bool> {
        match &self.value[key] {
            Value::Null => Ok(false),
            Value::Bool(flag) => Ok(*flag),
            Value::String(text) if text.eq_ignore_ascii_case("true") => Ok(true),
            Value::String(text) if text.eq_ignore_ascii_case("false") => Ok(false),
            _ => Err(self.must_be(key, "true or false")),
        }
    }

    /// A relative path starts at the folder of the kubeconfig that holds it.
    pub fn locate(&self, path: &str) -> PathBuf {
        let folder = self.file.and_then(Path::parent).unwrap_or(Path::new(""));
        folder.join(self.machine.expand(path))
    }

    /// The content of `KEY-data`, else the file that `KEY` names.
    pub fn pem(&self, key: &str) -> Result<Option<PemSource>> {
        let data_key = format!("{key}-data");
        Ok(match (self.text(&data_key)?, self.text(key)?) {
            (Some(data), _) => {
                Some(PemSource::new(self.name_of(&data_key), Pem::Text(data.into())))
            }
            (_, Some(path)) if path.contains("-----BEGIN") => {
                let error = self.must_be(key, "a path");
                return Err(error.with_hint(format_args!("The content belongs in {data_key}.")));
            }
            (_, Some(path)) => {
                Some(PemSource::new(self.name_of(key), Pem::File(self.locate(path))))
            }
            (None, None) => None,
        })
    }
}
