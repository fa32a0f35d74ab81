//! Output for scripts.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    Ok(writeln!(out)?)
}
