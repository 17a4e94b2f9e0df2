//! The format as a JSON Schema, for other editors.

use serde_json::{Map, Value, json};

use super::keys::{Key, Section, Shape};

pub fn schema() -> Value {
    let mut schema = object(Section::Top);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("riverx-tui scenario");
    schema["allowComments"] = json!(true);
    schema["allowTrailingCommas"] = json!(true);
    schema
}

fn object(section: Section) -> Value {
    let mut properties = Map::new();
    for info in section.keys() {
        // `null` and `""` stand for a key that is left out.
        let mut property = value(info.shape);
        if ![Key::Entities, Key::Name].contains(&info.key) {
            property = or_blank(property);
        }
        property["description"] = json!(info.about);
        properties.extend(info.spellings().map(|name| (name.to_owned(), property.clone())));
    }
    let mut object = json!({"type": "object", "properties": properties});
    match section {
        Section::Top => object["required"] = json!(["Entities"]),
        Section::Route => object["required"] = json!(["From", "To"]),
        Section::Counter => object["required"] = json!(["Max"]),
        Section::Entity | Section::Raft => object["required"] = json!(["Name"]),
        Section::Rule => object["oneOf"] = json!([{"required": ["Never"]}, {"required": ["Always"]}]),
        Section::Image | Section::Crossing | Section::Banks | Section::Other => {}
    }
    object
}

/// The other keywords of a schema apply only to their own types, so it can be widened in place.
fn or_blank(mut schema: Value) -> Value {
    if let Some(choices) = schema.get_mut("enum").and_then(Value::as_array_mut) {
        choices.extend([Value::Null, json!("")]);
        return schema;
    }
    let mut types = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
    if !types.contains(&json!("string")) {
        types.push(json!("string"));
        schema["maxLength"] = json!(0);
    }
    types.push(json!("null"));
    schema["type"] = json!(types);
    schema
}

/// A number may stand in quotes.
fn numeric(kind: &str) -> Value {
    json!({"type": [kind, "string"], "pattern": "^[-+0-9.eE ]*$"})
}

fn value(shape: Shape) -> Value {
    match shape {
        Shape::Text => json!({"type": ["string", "number"]}),
        Shape::Texts => json!({"type": ["string", "array"], "items": {"type": ["string", "number"]}}),
        Shape::Whole => numeric("integer"),
        Shape::Number => {
            let mut number = numeric("number");
            number["minimum"] = json!(0);
            number
        }
        Shape::Signed => numeric("number"),
        Shape::Expression => json!({"type": "string"}),
        Shape::Formula => json!({"type": ["number", "string"]}),
        Shape::Arithmetic => json!({"type": ["number", "string"], "minimum": 0}),
        Shape::Boolean => {
            json!({"enum": [true, false, 0, 1, "true", "false", "True", "False", "TRUE", "FALSE", "0", "1"]})
        }
        Shape::Condition => json!({"type": ["boolean", "string", "integer"], "minimum": 0, "maximum": 1}),
        Shape::Choice(choices) => json!({"enum": choices}),
        Shape::Named(shape) => json!({"type": "object", "additionalProperties": or_blank(value(*shape))}),
        Shape::Map(section) => json!({"type": "object", "additionalProperties": or_blank(object(section))}),
        Shape::Each(shape) => {
            let mut one = value(*shape);
            one["items"] = or_blank(one.clone());
            one["type"].as_array_mut().into_iter().for_each(|types| types.push(json!("array")));
            one
        }
        Shape::Routes => {
            let pair = json!({"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": 2});
            json!({"type": "array", "items": {"anyOf": [pair, object(Section::Route)]}})
        }
        Shape::Object(section) => object(section),
        Shape::List(section) => json!({"type": "array", "items": object(section)}),
    }
}
