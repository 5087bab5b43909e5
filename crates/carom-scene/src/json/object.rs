//! Writes a JSON object on one line, with its keys in the order given.

use serde::Serialize;

/// An object that is being written. An `f32` gets the fewest digits that read back the same.
#[derive(Default)]
#[must_use]
pub(crate) struct Object(String);

impl Object {
    pub(crate) fn tagged(name: &str) -> Self {
        Self::default().with("type", name)
    }

    pub(crate) fn with(self, key: &str, value: impl Serialize) -> Self {
        self.with_json(key, &to_json(value))
    }

    pub(crate) fn with_json(mut self, key: &str, json: &str) -> Self {
        let comma = if self.0.is_empty() { "" } else { ", " };
        self.0.extend([comma, "\"", key, "\": ", json]);
        self
    }

    pub(crate) fn maybe(self, key: &str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Leaves the key out if it has its default.
    pub(crate) fn unless<T: Serialize + PartialEq>(self, key: &str, value: T, default: T) -> Self {
        self.maybe(key, Some(value).filter(|value| *value != default))
    }

    /// Its keys and values, without the braces.
    pub(crate) fn entries(&self) -> &str {
        &self.0
    }

    pub(crate) fn end(self) -> String {
        format!("{{{}}}", self.0)
    }
}

pub(crate) fn to_json(value: impl Serialize) -> String {
    // Only a map with keys that are not text can fail, and none is written.
    serde_json::to_string(&value).unwrap_or_default()
}
