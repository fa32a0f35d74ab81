//! The JSON Schema, and the browser's message types and constants, are generated from the Rust.
//!
//! `COSWEEP_REGENERATE=1 cargo test --test schema` rewrites them.

mod rules;
mod typescript;

use std::{env, fs, path::Path};

use cosweep::protocol::{
    ClientMessage, Daily, GameList, Lesson, NextRace, Profile, Replay, Review, RoomList,
    ServerMessage, StepOdds, VERSION,
};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

/// What a client may leave out differs from what a server does leave out, so each direction is
/// described by its own side of serde.
fn definitions() -> Map<String, Value> {
    let mut read = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    read.subschema_for::<ClientMessage>();
    let mut written = SchemaSettings::draft2020_12().for_serialize().into_generator();
    written.subschema_for::<ServerMessage>();
    written.subschema_for::<RoomList>();
    written.subschema_for::<NextRace>();
    written.subschema_for::<GameList>();
    written.subschema_for::<Replay>();
    written.subschema_for::<Profile>();
    written.subschema_for::<Daily>();
    written.subschema_for::<Review>();
    written.subschema_for::<StepOdds>();
    written.subschema_for::<Lesson>();

    let mut all = read.take_definitions(true);
    for (name, schema) in written.take_definitions(true) {
        let shared = all.entry(&name).or_insert_with(|| schema.clone());
        assert_eq!(*shared, schema, "{name} must be the same in both directions");
    }
    all
}

fn assert_current(path: &str, generated: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("COSWEEP_REGENERATE").is_some() {
        fs::write(&file, generated).expect(path);
    }
    assert!(
        fs::read_to_string(&file).expect(path).lines().eq(generated.lines()),
        "{path} is stale; run COSWEEP_REGENERATE=1 cargo test --test schema"
    );
}

#[test]
fn the_json_schema_matches_the_rust_types() {
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("cosweep's wire protocol, version {VERSION}"),
        "description": "A message in either direction. The other types are its parts, or answers over HTTP.",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": definitions(),
    });
    assert_current("docs/protocol.schema.json", &format!("{schema:#}\n"));
}

#[test]
fn the_browsers_types_match_the_rust_types() {
    assert_current("client/web/protocol.d.ts", &typescript::declarations(&definitions()));
}

#[test]
fn the_browsers_presets_limits_and_points_match_the_rust() {
    assert_current("client/web/assets/game/rules.js", &rules::module());
}
