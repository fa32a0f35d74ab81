//! Joins the page's modules into one script, and its stylesheets into one, for `build.rs`.
//!
//! A JavaScript parser would add minutes to a first build, so this reads lines as Prettier lays
//! them out. It refuses an import or export that it does not know, and ESLint refuses what it could
//! misread. Names and line breaks stay, so that a stack trace can be read.

use std::collections::HashMap;

/// Gives the text at a path under `assets/`, or says why not.
type Read<'a> = &'a dyn Fn(&str) -> Result<String, String>;

/// The exports that never change, so that an importer's copy is as good as a live binding.
const DECLARATIONS: [&str; 4] = ["const ", "class ", "function ", "async function "];

/// `entry`, which is in `assets/` itself, after all that it imports, each in a scope of its own.
pub(crate) fn script(entry: &str, read: Read) -> Result<String, String> {
    let mut linker = Linker {
        read,
        importers: Vec::new(),
        linked: Vec::new(),
        shared: HashMap::new(),
        out: String::new(),
    };
    linker.link(entry)?;
    Ok(linker.out)
}

/// The stylesheet at `path`, with each `@import` replaced by what it names.
pub(crate) fn stylesheet(path: &str, read: Read) -> Result<String, String> {
    let mut out = String::new();
    for line in code_lines(&read(path)?) {
        if let Some(rest) = line.strip_prefix("@import ") {
            let name = quoted(rest).ok_or_else(|| unsupported(path, line))?;
            out += &stylesheet(&resolve(path, name), read)?;
        } else {
            out.extend([line.trim_start(), "\n"]);
        }
    }
    Ok(out)
}

struct Linker<'a> {
    read: Read<'a>,
    /// The modules that are waiting for their imports.
    importers: Vec<String>,
    /// The modules in `out`. The exports of the nth are in the variable `$n`.
    linked: Vec<String>,
    /// The module that first exported each name. That one is in scope everywhere and needs no
    /// import, which saves 3% of the download. ESLint keeps it from hiding one of the browser's.
    shared: HashMap<String, usize>,
    out: String,
}

impl Linker<'_> {
    /// Adds a module unless it is there, and returns its number.
    fn link(&mut self, path: &str) -> Result<usize, String> {
        if let Some(number) = self.linked.iter().position(|linked| linked == path) {
            return Ok(number);
        }
        if self.importers.iter().any(|importer| importer == path) {
            return Err(format!("a circle of imports: {} > {path}", self.importers.join(" > ")));
        }
        self.importers.push(path.to_owned());
        let (body, mut exports) = self.function_body(path)?;
        self.importers.pop();
        let number = self.linked.len();
        self.linked.push(path.to_owned());
        self.out += &format!("// {path}\nconst ${number} = (() => {{\n{body}}})();\n");
        exports.retain(|name| *self.shared.entry(name.clone()).or_insert(number) == number);
        if !exports.is_empty() {
            self.out += &format!("const {{ {} }} = ${number};\n", exports.join(", "));
        }
        Ok(number)
    }

    /// A module as the body of a function that returns its exports, and their names.
    fn function_body(&mut self, path: &str) -> Result<(String, Vec<String>), String> {
        let source = (self.read)(path)?;
        let (mut imports, mut code, mut exports) = (String::new(), String::new(), Vec::new());
        let mut lines = code_lines(&source).into_iter();
        while let Some(line) = lines.next() {
            if line.starts_with("import ") {
                let mut statement = line.to_owned();
                while !statement.ends_with(';') {
                    statement += lines.next().ok_or_else(|| unsupported(path, line))?;
                }
                let (names, from) = import(&statement).ok_or_else(|| unsupported(path, line))?;
                let number = self.link(&resolve(path, from))?;
                let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
                for name in names.filter(|&name| self.shared.get(name) != Some(&number)) {
                    imports +=
                        &format!("const {{ {} }} = ${number};\n", name.replace(" as ", ": "));
                }
            } else if let Some(declaration) = line.strip_prefix("export ") {
                let name = declared_name(declaration).ok_or_else(|| unsupported(path, line))?;
                exports.push(name.to_owned());
                code.extend([declaration, "\n"]);
            } else {
                code.extend([line.trim_start(), "\n"]);
            }
        }
        let own_url = format!("new URL({path:?}, import.meta.url).href");
        let code = code.replace("import.meta.url", &own_url);
        Ok((format!("{imports}{code}return {{ {} }};\n", exports.join(", ")), exports))
    }
}

/// The lines that have code on them, less any comment that comes before it.
fn code_lines(source: &str) -> Vec<&str> {
    let mut in_comment = false;
    let mut code = Vec::new();
    for mut line in source.lines() {
        if in_comment || line.trim_start().starts_with("/*") {
            let end = line.split_once("*/");
            in_comment = end.is_none();
            line = end.map_or("", |(_, rest)| rest);
        }
        if !line.trim().is_empty() && !line.trim_start().starts_with("//") {
            code.push(line);
        }
    }
    code
}

/// The names and the path in `import {NAMES} from "PATH";`.
fn import(statement: &str) -> Option<(&str, &str)> {
    let (names, from) = statement.strip_prefix("import {")?.split_once("} from ")?;
    Some((names, quoted(from)?))
}

fn declared_name(declaration: &str) -> Option<&str> {
    let rest = DECLARATIONS.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    let name = rest.split([' ', '(']).next()?;
    name.chars().all(|it| it.is_alphanumeric() || "_$".contains(it)).then_some(name)
}

/// The text in `"TEXT";`.
fn quoted(end_of_statement: &str) -> Option<&str> {
    end_of_statement.strip_prefix('"')?.strip_suffix("\";")
}

/// Where `relative` leads from the file at `base`. These are URLs, so `/` holds on Windows too.
fn resolve(base: &str, relative: &str) -> String {
    let mut path: Vec<&str> = base.split('/').collect();
    path.pop();
    for segment in relative.split('/') {
        match segment {
            "." => {}
            ".." if !path.is_empty() => _ = path.pop(),
            _ => path.push(segment),
        }
    }
    path.join("/")
}

fn unsupported(path: &str, line: &str) -> String {
    format!("{path}: cannot bundle `{line}`; docs/browser.md has the forms that are allowed")
}
