//! The format as a JSON Schema, for other editors.

use serde_json::{Map, Value, json};

use super::keys::{Section, Shape};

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
        let mut property = value(info.shape);
        property["description"] = json!(info.about);
        properties.extend(info.spellings().map(|name| (name.to_owned(), property.clone())));
    }
    let mut object = json!({"type": "object", "properties": properties});
    match section {
        Section::Top => object["required"] = json!(["Entities"]),
        Section::Entity => object["required"] = json!(["Name"]),
        Section::Rule => object["oneOf"] = json!([{"required": ["Never"]}, {"required": ["Always"]}]),
        Section::Image | Section::Crossing | Section::Banks | Section::Other => {}
    }
    object
}

fn value(shape: Shape) -> Value {
    match shape {
        Shape::Text => json!({"type": "string"}),
        Shape::Texts => json!({"type": ["string", "array"], "items": {"type": "string"}}),
        Shape::Whole => json!({"type": "integer"}),
        Shape::Number => json!({"type": "number", "minimum": 0}),
        Shape::Arithmetic => json!({"type": ["number", "string"], "minimum": 0}),
        Shape::Boolean => json!({"type": "boolean"}),
        Shape::Condition => json!({"type": ["boolean", "string"]}),
        Shape::Choice(choices) => json!({"enum": choices}),
        Shape::Numbers => json!({"type": "object", "additionalProperties": {"type": "number"}}),
        Shape::Pairs => json!({
            "type": "array",
            "items": {"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": 2},
        }),
        Shape::Object(section) => object(section),
        Shape::List(section) => json!({"type": "array", "items": object(section)}),
    }
}
