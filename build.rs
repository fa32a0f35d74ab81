//! Makes the page's files from `client/web/assets/`, each plain and gzipped, for the server to embed.

#[path = "client/web/bundler.rs"]
mod bundler;

use std::{env, error::Error, fs, io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};

const SOURCES: &str = "client/web/assets";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCES}");
    let read = |path: &str| {
        fs::read_to_string(Path::new(SOURCES).join(path))
            .map_err(|error| format!("{SOURCES}/{path}: {error}"))
    };
    let mut files = bundler::scripts("main.js", &read)?;
    for path in ["styles/main.css", "styles/race.css"] {
        files.push((path.into(), bundler::stylesheet(path, &read)?));
    }
    for path in ["browser-check.js", "icon.svg"] {
        files.push((path.into(), read(path)?));
    }
    let mut files: Vec<_> =
        files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
    files.push(("preview.png".into(), fs::read(Path::new(SOURCES).join("preview.png"))?));
    let out = env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?;
    let out = Path::new(&out);
    fs::create_dir_all(out.join("styles"))?;
    let list: String = files.iter().map(|(path, _)| format!("built!({path:?}),")).collect();
    fs::write(out.join("files.rs"), format!("&[{list}]"))?;
    for (path, bytes) in files {
        let mut gzipped = GzEncoder::new(Vec::new(), Compression::best());
        gzipped.write_all(&bytes)?;
        fs::write(out.join(format!("{path}.gz")), gzipped.finish()?)?;
        fs::write(out.join(path), bytes)?;
    }
    Ok(())
}
