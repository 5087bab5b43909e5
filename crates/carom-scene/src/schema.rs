//! The published description of the scene format.

/// A JSON Schema (draft 2020-12) for scene files, with which an editor can check and complete them.
pub const SCHEMA: &str = include_str!("../scene.schema.json");

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use serde_json::Value;

    use crate::{d2, d3};

    #[test]
    fn the_schema_has_the_keys_and_the_choices_of_the_reader() {
        let mut read = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, words) in d2::vocabulary().into_iter().chain(d3::vocabulary()) {
            read.entry(name).or_default().extend(words);
        }
        let schema: Value = serde_json::from_str(super::SCHEMA).unwrap();
        let parts = schema["$defs"].as_object().unwrap().iter().map(|(name, it)| (&**name, it));
        let described = parts.chain([("scene", &schema)]).filter_map(|(name, part)| {
            let mut words: BTreeSet<_> = match (&part["properties"], &part["enum"]) {
                (Value::Object(keys), _) => keys.keys().map(|key| &**key).collect(),
                (_, Value::Array(choices)) => choices.iter().filter_map(Value::as_str).collect(),
                _ => return None,
            };
            assert!(part["enum"].is_array() || words.remove("note"), "{name} takes no note");
            Some((name, words))
        });
        assert_eq!(described.collect::<BTreeMap<_, _>>(), read);

        let offered = schema["$defs"]["shape"]["oneOf"].to_string();
        for (name, _) in read.iter().filter(|(_, keys)| keys.contains("type")) {
            assert!(offered.contains(&format!("\"#/$defs/{name}\"")), "{name} is not a shape");
        }
    }
}
