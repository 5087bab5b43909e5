//! The published description of the scene format.

/// A JSON Schema (draft 2020-12) for scene files, with which an editor can check and complete them.
pub const SCHEMA: &str = include_str!("../scene.schema.json");

/// The file is made from the format's declarations, so that only tests need `schemars`.
#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;
    use schemars::transform::RecursiveTransform;
    use schemars::{JsonSchema, Schema};
    use serde_json::{Value, json};

    use crate::json::{NOTE, to_text};
    use crate::{d2, d3};

    /// Gives each key of an object a line.
    const LEVELS: usize = 6;

    /// Makes a schema say what the reader does: a `note` stands anywhere, and `null` nowhere.
    fn as_read(schema: &mut Schema) {
        let Some(keys) = schema.as_object_mut() else { return };
        keys.remove("format");
        for list in ["type", "enum", "anyOf"] {
            let Some(Value::Array(choices)) = keys.get_mut(list) else { continue };
            choices.retain(|it| !(it.is_null() || it == "null" || it["type"] == "null"));
            if let ("type" | "anyOf", [only]) = (list, &choices[..]) {
                let only = only.clone();
                keys.remove(list);
                keys.extend(
                    only.as_object()
                        .cloned()
                        .unwrap_or_else(|| [(list.into(), only)].into_iter().collect()),
                );
            }
        }
        if keys.get("type").is_some_and(|it| it == "object") {
            keys.entry("properties").or_insert(json!({}))[NOTE] = true.into();
        }
    }

    fn of_dimension<Scene: JsonSchema>(name: &str) -> Value {
        let mut settings =
            SchemaSettings::draft2020_12().with_transform(RecursiveTransform(as_read));
        settings.definitions_path = format!("/$defs/{name}/$defs").into();
        let mut generator = settings.into_generator();
        let root = generator.subschema_for::<Scene>();
        json!({"$defs": generator.take_definitions(true), "$ref": root.get("$ref")})
    }

    /// Whether a scene is 3D, by the keys that the reader looks at.
    fn is_3d() -> Value {
        let has = |key: &str, value: Value| json!({"required": [key], "properties": {key: value}});
        let vector = json!({"minItems": 3});
        let list = json!({"minItems": 1, "prefixItems": [has("position", vector.clone())]});
        json!({"anyOf": [
            has("dimensions", json!({"const": 3})),
            has("gravity", vector),
            has("bodies", list.clone()),
            has("cameras", list),
        ]})
    }

    #[test]
    fn the_schema_file_follows_from_the_format() {
        let schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "carom scene",
            "description": "A world of bodies and cameras, in 2D or 3D.",
            "type": "object",
            "if": is_3d(),
            "then": {"$ref": "#/$defs/3d"},
            "else": {"$ref": "#/$defs/2d"},
            "$defs": {
                "2d": of_dimension::<d2::format::Scene>("2d"),
                "3d": of_dimension::<d3::format::Scene>("3d"),
            },
        });
        if std::env::var_os("CAROM_WRITE_SCHEMA").is_some() {
            let file = concat!(env!("CARGO_MANIFEST_DIR"), "/scene.schema.json");
            return std::fs::write(
                file,
                to_text(&Schema::try_from(schema).unwrap(), LEVELS).unwrap(),
            )
            .unwrap();
        }
        let is_current = serde_json::from_str::<Value>(super::SCHEMA).unwrap() == schema;
        assert!(is_current, "run `CAROM_WRITE_SCHEMA=1 cargo test -p carom-scene --lib schema`");
    }
}
