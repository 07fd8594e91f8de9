//! Builds values from the parser's events: anchors, merge keys and the limits.

use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value};

use super::{Dialect, Error, LastLine, scalar, slips, tags};
use crate::limits::{ALIAS_BYTES, ALIAS_BYTES_PER_FILE_BYTE, MAX_DEPTH};

/// Roughly what a node, and the first block of a map, take in memory.
const NODE_BYTES: usize = 64;
const MAP_BYTES: usize = 640;

const COMPLEX_KEY: &str =
    "a map key must be a scalar; if this is a template's '{{ }}', render or quote it";

pub(super) fn stream(
    text: &str,
    dialect: Dialect,
    last_line: LastLine,
) -> Result<Vec<Value>, Error> {
    let options = granit_parser::options! {
        block_scalar_eof_without_line_feed: last_line == LastLine::AsGiven,
    };
    let mut composer = Composer {
        parser: Parser::new_from_str_with_options(text, options),
        dialect,
        at: Marker::new(0, 1, 0),
        anchors: HashMap::new(),
        alias_budget: ALIAS_BYTES + ALIAS_BYTES_PER_FILE_BYTE * text.len(),
    };
    let mut documents = Vec::new();
    loop {
        match composer.next()? {
            None => return Ok(documents),
            Some(event) if event.is_node() => documents.push(composer.node(event, 0)?.value),
            Some(_) => composer.anchors.clear(),
        }
    }
}

#[derive(Clone)]
struct Node {
    value: Value,
    bytes: usize,
    /// The levels of maps and lists in it.
    height: usize,
}

impl Node {
    fn new(value: Value) -> Self {
        let (bytes, height) = match &value {
            Value::Object(_) => (MAP_BYTES, 1),
            Value::Array(_) => (NODE_BYTES, 1),
            other => (NODE_BYTES + other.as_str().map_or(0, str::len), 0),
        };
        Self { value, bytes, height }
    }

    /// Counts a child towards this node's size.
    fn adopt(&mut self, child: Self) -> Value {
        self.bytes += child.bytes;
        self.height = self.height.max(child.height + 1);
        child.value
    }
}

struct Composer<'a> {
    parser: Parser<'a, StrInput<'a>>,
    dialect: Dialect,
    /// Where the last event began.
    at: Marker,
    anchors: HashMap<usize, Node>,
    alias_budget: usize,
}

impl<'a> Composer<'a> {
    fn next(&mut self) -> Result<Option<Event<'a>>, Error> {
        match self.parser.next_event() {
            None => Ok(None),
            Some(Ok((event, span))) => {
                self.at = span.start;
                Ok(Some(event))
            }
            Some(Err(error)) => {
                self.at = *error.marker();
                Err(match error.kind() {
                    ErrorKind::RecursionLimitExceeded => self.too_deep(),
                    ErrorKind::UnexpectedCharacter { .. } => {
                        self.error("this character cannot stand here; remove it or quote the value")
                    }
                    _ => self.error(error.info()),
                })
            }
        }
    }

    /// The next entry of a collection, or `None` at its end.
    fn child(&mut self) -> Result<Option<Event<'a>>, Error> {
        Ok(self.next()?.filter(Event::is_node))
    }

    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<Node, Error> {
        let anchor = event.anchor_id();
        let node = match event {
            Event::Scalar { value, style, tag, .. } => {
                let value = tags::value(value, style, tag.as_deref(), self.dialect);
                Node::new(value.map_err(|cause| self.error(cause))?)
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, depth)?,
            _ if depth == MAX_DEPTH => return Err(self.too_deep()),
            _ if event.tag().is_some_and(|tag| !tags::fits_a_collection(tag)) => {
                return Err(self.error(tags::UNKNOWN));
            }
            Event::SequenceStart { .. } => self.sequence(depth + 1)?,
            _ => self.mapping(depth + 1)?,
        };
        if let Some(anchor) = anchor {
            self.charge(node.bytes)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, depth: usize) -> Result<Node, Error> {
        let Some(&Node { bytes, height, .. }) = self.anchors.get(&anchor) else {
            return Err(self.error("an alias cannot refer to a node that contains it"));
        };
        if depth + height > MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.charge(bytes)?;
        Ok(self.anchors[&anchor].clone())
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Error> {
        self.alias_budget = self.alias_budget.checked_sub(bytes).ok_or_else(|| {
            self.error(format!(
                "aliases expand past the limit of {} MiB plus {ALIAS_BYTES_PER_FILE_BYTE} times \
                 the file's size",
                ALIAS_BYTES >> 20
            ))
        })?;
        Ok(())
    }

    fn sequence(&mut self, depth: usize) -> Result<Node, Error> {
        let mut node = Node::new(Value::Array(Vec::new()));
        let mut items = Vec::new();
        while let Some(event) = self.child()? {
            items.push(node.adopt(self.node(event, depth)?));
        }
        Ok(Node { value: items.into(), ..node })
    }

    /// Of duplicate keys the last wins, and a map's own keys win over merged ones.
    fn mapping(&mut self, depth: usize) -> Result<Node, Error> {
        let mut node = Node::new(Value::Object(Map::new()));
        let mut map = Map::new();
        let mut merged = Map::new();
        let mut repeated = (false, false);
        while let Some(event) = self.child()? {
            let key_at = self.at;
            let merges = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let key = self.key(event, depth)?;
            if depth == 1 && map.contains_key(&key) {
                repeated = (repeated.0 || key == "kind", repeated.1 || key == "metadata");
                // With the last key winning, the first object would vanish, and be pruned.
                if repeated == (true, true) {
                    return Err(self.error("a second object begins; put a line '---' before it"));
                }
            }
            let event = self.child()?.ok_or_else(|| self.error("a key has no value"))?;
            let value = node.adopt(self.node(event, depth)?);
            node.bytes += key.len();
            if !merges {
                map.insert(key, value);
            } else if merge(&mut merged, value).is_none() {
                self.at = key_at;
                return Err(self.error("'<<' takes a map or a list of maps"));
            }
        }
        for (key, value) in merged {
            map.entry(key).or_insert(value);
        }
        Ok(Node { value: map.into(), ..node })
    }

    fn key(&mut self, event: Event<'a>, depth: usize) -> Result<String, Error> {
        match event {
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, tag: None, .. }
                if event.anchor_id().is_none() =>
            {
                slips::in_key(&value).map_or(Ok(()), |slip| Err(self.error(slip)))?;
                let plain = scalar::resolve(&value, self.dialect);
                Ok(plain.map_or_else(|| value.into_owned(), |plain| plain.key(self.dialect)))
            }
            Event::Scalar { .. } | Event::Alias { .. } => match self.node(event, depth)?.value {
                Value::String(key) => Ok(key),
                Value::Array(_) | Value::Object(_) => Err(self.error(COMPLEX_KEY)),
                other => Ok(other.to_string()),
            },
            _ => Err(self.error(COMPLEX_KEY)),
        }
    }

    fn too_deep(&self) -> Error {
        self.error(format!("nested deeper than the limit of {MAX_DEPTH} levels"))
    }

    fn error(&self, cause: impl Into<String>) -> Error {
        Error { line: self.at.line(), column: self.at.col() + 1, cause: cause.into() }
    }
}

/// Adds the value of a `<<` key. In a list of maps, the first to have a key wins.
fn merge(merged: &mut Map<String, Value>, value: Value) -> Option<()> {
    let sources = match value {
        Value::Array(sources) => sources,
        source => vec![source],
    };
    for source in sources.into_iter().rev() {
        let Value::Object(source) = source else { return None };
        merged.extend(source);
    }
    Some(())
}
