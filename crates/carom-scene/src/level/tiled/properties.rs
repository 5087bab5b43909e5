//! Custom properties, as the JSON values that Tiled would write for them.

use serde_json::Value;

use crate::error::{Error, Result, quoted};
use crate::json::Node;
use crate::level::Properties;
use crate::level::record::{self, Record};
use crate::level::xml::Element;

pub(super) fn read(owner: Record<'_>) -> Result<Properties> {
    let list = match (owner, owner.node("properties")) {
        // Before Tiled 1.2, JSON has an object.
        (_, Some(node)) if node.entries().is_ok() => return members(node),
        (Record::Json(_), _) => owner.list("properties")?,
        (Record::Xml(element), _) => {
            element.all("properties").flat_map(|all| all.all("property")).map(Record::Xml).collect()
        }
    };
    let entry = |it: Record<'_>| Ok((it.need("name", it.text("name"))?.to_owned(), value(it)?));
    list.into_iter().map(entry).collect()
}

pub(super) fn members(object: Node<'_>) -> Result<Properties> {
    Ok(object.entries()?.map(|(name, node)| (name.to_owned(), record::value(node))).collect())
}

/// Lays `over` on `under`. The members of a class are overridden one by one.
pub(super) fn merge(under: &mut Properties, over: Properties) {
    for (name, value) in over {
        match (under.get_mut(&name), value) {
            (Some(Value::Object(under)), Value::Object(over)) => merge(under, over),
            (_, value) => drop(under.insert(name, value)),
        }
    }
}

fn value(property: Record<'_>) -> Result<Value> {
    let kind = property.name("type")?;
    match (property, kind) {
        (Record::Xml(_), "class") => read(property).map(Value::Object),
        (Record::Xml(_), "list") => property.list("items")?.into_iter().map(value).collect(),
        (Record::Xml(element), _) => property.check(from_text(element, kind)),
        (Record::Json(_), "list") => property.list("value")?.into_iter().map(value).collect(),
        (Record::Json(_), _) => Ok(property.node("value").map(record::value).into()),
    }
}

fn from_text(property: &Element, kind: &str) -> Result<Value> {
    // A text of several lines stands inside the element.
    let text = property.attribute("value").unwrap_or(&property.text);
    let value = match (kind, text.trim()) {
        ("bool", "true" | "1") => Some(true.into()),
        ("bool", "false" | "0" | "") => Some(false.into()),
        ("bool", _) => None,
        ("int" | "object" | "float", "") => Some(0.into()),
        ("int" | "object" | "float", digits) => {
            let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
            number.map(record::number)
        }
        _ => Some(text.into()),
    };
    value.ok_or_else(|| Error::new(format_args!("{} is not of the type {kind}", quoted(text))))
}
