//! The format as a JSON Schema, for other editors. It allows every way of writing a value that the reader does.

use serde_json::{Map, Value, json};

use super::keys::{Key, NOTES, Section, Shape};

pub fn schema() -> Value {
    let mut schema = object(Section::Top, "#");
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("riverx-tui scenario");
    schema["allowComments"] = json!(true);
    schema["allowTrailingCommas"] = json!(true);
    schema
}

/// A pattern for any one of these words, in any letter case and with spaces around it.
fn any_case<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let letter = |letter: char| format!("[{}{}]", letter.to_ascii_uppercase(), letter.to_ascii_lowercase());
    let words: Vec<String> = words.into_iter().map(|word| word.chars().map(letter).collect()).collect();
    format!(r"^\s*({})\s*$", words.join("|"))
}

fn note_pattern() -> String {
    format!(r"^\s*[_$]|{}", any_case(NOTES))
}

/// `path` is where the result will stand, so that a key in another letter case can refer to its proper spelling.
fn object(section: Section, path: &str) -> Value {
    let (mut properties, mut patterns) = (Map::new(), Map::from_iter([(note_pattern(), json!(true))]));
    for info in section.keys().filter(|info| info.key != Key::Schema) {
        let path = format!("{path}/properties/{}", info.name);
        let mut property = value(info.shape, &path);
        if !required(section).contains(&info.key) {
            property = or_blank(property);
        } else if !matches!(info.shape, Shape::List(_)) {
            property["pattern"] = json!(r"\S");
        }
        property["description"] = json!(info.about);
        properties.extend(info.spellings().map(|name| (name.to_owned(), property.clone())));
        patterns.insert(any_case(info.spellings()), json!({"$ref": path}));
    }
    let has = |key: &Key| {
        let in_any_case =
            json!({"not": {"propertyNames": {"not": {"pattern": any_case([key.info().name])}}}});
        json!({"anyOf": [{"required": [key.info().name]}, in_any_case]})
    };
    let mut demands: Vec<Value> = required(section).iter().map(has).collect();
    if section == Section::Rule {
        demands.push(json!({"anyOf": [has(&Key::Never), has(&Key::Always)]}));
    }
    let mut object = json!({
        "type": ["object"], "properties": properties, "patternProperties": patterns, "additionalProperties": false
    });
    if !demands.is_empty() {
        object["allOf"] = json!(demands);
    }
    object
}

fn required(section: Section) -> &'static [Key] {
    match section {
        Section::Top => &[Key::Entities],
        Section::Entity => &[Key::Name],
        Section::Raft => &[Key::RaftName],
        Section::Route => &[Key::RouteFrom, Key::RouteTo],
        Section::Counter => &[Key::Max],
        Section::Rule | Section::Image | Section::Crossing | Section::Banks | Section::Other => &[],
    }
}

/// The other keywords of a schema apply only to their own types, so it can be widened in place.
fn or_type(mut schema: Value, other: &str) -> Value {
    if let Some(types) = schema["type"].as_array_mut().filter(|types| !types.contains(&json!(other))) {
        types.push(json!(other));
    }
    schema
}

/// `null` and `""` stand for a key that is left out.
fn or_blank(mut schema: Value) -> Value {
    let takes_text = schema["type"].as_array().is_some_and(|types| types.contains(&json!("string")));
    match schema.get("pattern").and_then(Value::as_str) {
        Some(pattern) => schema["pattern"] = json!(format!(r"^\s*$|{pattern}")),
        None if takes_text => {}
        None => schema["pattern"] = json!(r"^\s*$"),
    }
    or_type(or_type(schema, "string"), "null")
}

/// A lone value serves as a list of one.
fn or_list(mut one: Value, item: Value) -> Value {
    one["items"] = item;
    or_type(one, "array")
}

/// An empty list serves as an empty object.
fn or_empty_list(mut object: Value) -> Value {
    object["maxItems"] = json!(0);
    or_type(object, "array")
}

fn value(shape: Shape, path: &str) -> Value {
    const NUMBER: &str = r"^\s*[-+0-9.eE]+\s*$";
    let text = || json!({"type": ["string", "number"]});
    let named = |one: Value| {
        let notes = json!({note_pattern(): {"anyOf": [{"type": "string"}, {"$ref": format!("{path}/additionalProperties")}]}});
        or_empty_list(
            json!({"type": ["object"], "patternProperties": notes, "additionalProperties": or_blank(one)}),
        )
    };
    match shape {
        Shape::Text | Shape::Expression | Shape::Formula => text(),
        Shape::Texts => or_list(text(), text()),
        Shape::Whole => json!({"type": ["integer", "string"], "pattern": NUMBER}),
        Shape::Number => json!({"type": ["number", "string"], "pattern": NUMBER, "minimum": 0}),
        Shape::Signed => json!({"type": ["number", "string"], "pattern": NUMBER}),
        Shape::Arithmetic => json!({"type": ["number", "string"], "minimum": 0}),
        Shape::Condition => json!({"type": ["boolean", "string", "integer"], "minimum": 0, "maximum": 1}),
        Shape::Boolean => {
            let mut boolean = value(Shape::Condition, path);
            boolean["pattern"] = json!(any_case(["true", "false", "0", "1"]));
            boolean
        }
        Shape::Choice(choices) => {
            json!({"type": ["string"], "pattern": any_case(choices.iter().copied()), "examples": choices})
        }
        Shape::Named(shape) => named(value(*shape, path)),
        Shape::Map(section) => named(object(section, &format!("{path}/additionalProperties"))),
        Shape::Each(shape) => or_list(value(*shape, path), or_blank(value(*shape, path))),
        Shape::Routes => {
            let mut route = or_list(object(Section::Route, path), text());
            (route["minItems"], route["maxItems"]) = (json!(2), json!(2));
            or_list(object(Section::Route, path), route)
        }
        Shape::Object(section) => or_empty_list(object(section, path)),
        Shape::List(section) => or_list(object(section, path), object(section, path)),
    }
}
