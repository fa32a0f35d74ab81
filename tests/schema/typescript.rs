//! TypeScript declarations for the part of JSON Schema that schemars writes.

use serde_json::{Map, Value};

const HEADER: &str = "\
// Generated from src/protocol by: COSWEEP_REGENERATE=1 cargo test --test schema
";

pub fn declarations(definitions: &Map<String, Value>) -> String {
    let declare = |(name, schema): (&String, &Value)| {
        format!("\n{}export type {name} = {};\n", comment(schema, ""), type_of(schema, ""))
    };
    HEADER.to_owned() + &definitions.iter().map(declare).collect::<String>()
}

fn comment(schema: &Value, indent: &str) -> String {
    let text = schema["description"].as_str();
    text.map(|text| format!("{indent}/** {} */\n", text.replace('\n', " "))).unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}

/// A schema's keywords must all hold, so its type is their intersection.
fn type_of(schema: &Value, indent: &str) -> String {
    let literals = list(schema.get("const").unwrap_or(&schema["enum"]));
    let own = match literals {
        [] => list(&schema["type"]).iter().map(|name| named(name, schema, indent)).collect(),
        _ => literals.iter().map(Value::to_string).collect(),
    };
    let reference = schema["$ref"].as_str().map(|path| path.replace("#/$defs/", ""));
    let choices = list(schema.get("oneOf").unwrap_or(&schema["anyOf"]));
    let choices = choices.iter().map(|choice| type_of(choice, indent)).collect();

    let mut unions: Vec<Vec<String>> = vec![own, Vec::from_iter(reference), choices];
    unions.retain(|union| !union.is_empty());
    assert!(!unions.is_empty(), "no TypeScript type for {schema}");
    let spell = |union: &Vec<String>| match (unions.len(), union.len()) {
        (1, _) | (_, 1) => union.join(" | "),
        _ => format!("({})", union.join(" | ")),
    };
    unions.iter().map(spell).collect::<Vec<_>>().join(" & ")
}

fn named(name: &Value, schema: &Value, indent: &str) -> String {
    match (name.as_str(), list(&schema["prefixItems"])) {
        (Some("integer"), _) => "number".to_owned(),
        (Some(same @ ("number" | "string" | "boolean" | "null")), _) => same.to_owned(),
        (Some("object"), _) => object(schema, indent),
        (Some("array"), []) => format!("Array<{}>", type_of(&schema["items"], indent)),
        (Some("array"), items) => {
            let items: Vec<_> = items.iter().map(|item| type_of(item, indent)).collect();
            format!("[{}]", items.join(", "))
        }
        _ => panic!("no TypeScript type for {name}"),
    }
}

fn object(schema: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let field = |(name, field): (&String, &Value)| {
        let required = list(&schema["required"]).iter().any(|required| required == name);
        let mark = if required { "" } else { "?" };
        format!("{}{inner}{name}{mark}: {};\n", comment(field, &inner), type_of(field, &inner))
    };
    let fields: String =
        schema["properties"].as_object().into_iter().flatten().map(field).collect();
    format!("{{\n{fields}{indent}}}")
}
