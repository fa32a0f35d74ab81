//! Joins the page's modules into a few scripts, and its stylesheets into one, for `build.rs`.
//!
//! A JavaScript parser would add minutes to a first build, so this reads lines as Prettier lays
//! them out. It refuses an import or export that it does not know, and ESLint refuses what it could
//! misread. Names and line breaks stay, so that a stack trace can be read.

use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Gives the text at a path under `assets/`, or says why not.
type Read<'a> = &'a dyn Fn(&str) -> Result<String, String>;

/// The exports that never change, so that an importer's copy is as good as a live binding.
const DECLARATIONS: [&str; 4] = ["const ", "class ", "function ", "async function "];

/// Stands for `import()`. A browser remembers an address that failed, so each retry has a new one.
const LOADER: &str = r#"const $failures = {};
export const $load = (file, name) => import(file + ($failures[file] ? `?${$failures[file]}` : "")).then(
(part) => part[name],
(error) => { $failures[file] = ($failures[file] ?? 0) + 1; throw error; });
"#;

/// The names and texts of the scripts, which all go in `assets/` itself, as `entry` is.
///
/// The first has `entry` after all that it imports, each module in a scope of its own. What only an
/// `import("./x.js")` needs is in a `part-N.js`, with the modules that exactly the same ones need.
/// So no module runs twice, and none is fetched in vain.
pub(crate) fn scripts(entry: &str, read: Read) -> Result<Vec<(String, String)>, String> {
    let mut linker = Linker { read, importers: Vec::new(), modules: Vec::new(), later: Vec::new() };
    let mut roots = vec![linker.link(entry)?];
    while let Some(path) = linker.later.get(roots.len() - 1).cloned() {
        roots.push(linker.link(&path)?);
    }
    let Linker { modules, later, .. } = linker;
    let part_of = parts(&modules, &roots);
    let name = |part| if part == 0 { entry.to_owned() } else { format!("part-{part}.js") };

    let mut texts = vec![String::new(); part_of.iter().max().map_or(0, |last| last + 1)];
    let mut borrowed = vec![BTreeSet::new(); texts.len()];
    // The module that first exported each name. That one is in scope all over its script and needs
    // no import there, which saves 3% of the download. ESLint keeps it from hiding the browser's.
    let mut in_scope = HashMap::new();
    for (number, module) in modules.iter().enumerate() {
        let part = part_of[number];
        let out = &mut texts[part];
        *out += &format!("// {}\nconst ${number} = (() => {{\n", module.path);
        for (name, from) in &module.imports {
            if part_of[*from] != part {
                borrowed[part].insert(*from);
            }
            if in_scope.get(&(part, name)) != Some(from) {
                *out += &format!("const {{ {} }} = ${from};\n", name.replace(" as ", ": "));
            }
        }
        *out += &format!("{}return {{ {} }};\n}})();\n", module.code, module.exports.join(", "));
        let mut first = module.exports.iter().collect::<Vec<_>>();
        first.retain(|&name| *in_scope.entry((part, name)).or_insert(number) == number);
        if !first.is_empty() {
            let first = first.into_iter().map(String::as_str).collect::<Vec<_>>();
            *out += &format!("const {{ {} }} = ${number};\n", first.join(", "));
        }
    }
    for &number in borrowed.iter().flatten().chain(&roots[1..]).collect::<BTreeSet<_>>() {
        texts[part_of[number]] += &format!("export {{ ${number} }};\n");
    }
    let finish = |(part, mut text): (usize, String)| {
        for (path, &root) in later.iter().zip(&roots[1..]) {
            let load = format!("$load(\"./{}\", \"${root}\")", name(part_of[root]));
            text = text.replace(&format!("$load({path:?})"), &load);
        }
        let mut head = match part {
            0 if later.is_empty() => String::new(),
            0 => LOADER.to_owned(),
            _ => format!("import {{ $load }} from \"./{entry}\";\n"),
        };
        for &from in &borrowed[part] {
            head += &format!("import {{ ${from} }} from \"./{}\";\n", name(part_of[from]));
        }
        (name(part), head + &text)
    };
    Ok(texts.into_iter().enumerate().map(finish).collect())
}

/// The script that each module goes in: 0 if the first root needs it.
fn parts(modules: &[Module], roots: &[usize]) -> Vec<usize> {
    let mut needed_by = vec![BTreeSet::new(); modules.len()];
    for &root in roots {
        needed_by[root].insert(root);
    }
    // A module comes after those that it imports.
    for (number, module) in modules.iter().enumerate().rev() {
        let roots = needed_by[number].clone();
        for &(_, from) in &module.imports {
            needed_by[from].extend(&roots);
        }
    }
    let mut parts = BTreeMap::new();
    let part = |needed_by: BTreeSet<usize>| {
        let next = parts.len() + 1;
        if needed_by.contains(&roots[0]) { 0 } else { *parts.entry(needed_by).or_insert(next) }
    };
    needed_by.into_iter().map(part).collect()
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

#[derive(Default)]
struct Module {
    path: String,
    /// Each `a` or `a as b`, and the number of the module that it is from.
    imports: Vec<(String, usize)>,
    code: String,
    exports: Vec<String>,
}

struct Linker<'a> {
    read: Read<'a>,
    /// The modules that are waiting for their imports.
    importers: Vec<String>,
    /// The exports of the nth are in the variable `$n`.
    modules: Vec<Module>,
    /// The paths that an `import()` names.
    later: Vec<String>,
}

impl Linker<'_> {
    /// Adds a module unless it is there, and returns its number.
    fn link(&mut self, path: &str) -> Result<usize, String> {
        if let Some(number) = self.modules.iter().position(|module| module.path == path) {
            return Ok(number);
        }
        if self.importers.iter().any(|importer| importer == path) {
            return Err(format!("a circle of imports: {} > {path}", self.importers.join(" > ")));
        }
        self.importers.push(path.to_owned());
        let module = self.parse(path)?;
        self.importers.pop();
        self.modules.push(module);
        Ok(self.modules.len() - 1)
    }

    fn parse(&mut self, path: &str) -> Result<Module, String> {
        let source = (self.read)(path)?;
        let mut module = Module { path: path.to_owned(), ..Module::default() };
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
                module.imports.extend(names.map(|name| (name.to_owned(), number)));
                continue;
            }
            let declaration = line.strip_prefix("export ");
            if let Some(declaration) = declaration {
                let name = declared_name(declaration).ok_or_else(|| unsupported(path, line))?;
                module.exports.push(name.to_owned());
            }
            let code = self.note_later(path, declaration.unwrap_or(line.trim_start()))?;
            module.code.extend([&code, "\n"]);
        }
        let own_url = format!("new URL({path:?}, import.meta.url).href");
        module.code = module.code.replace("import.meta.url", &own_url);
        Ok(module)
    }

    /// Notes each `import("PATH")` in a line, and leaves `$load("PATH FROM ASSETS")` in its place.
    fn note_later(&mut self, path: &str, line: &str) -> Result<String, String> {
        let mut pieces = line.split("import(");
        let mut code = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let call = piece.strip_prefix('"').and_then(|it| it.split_once("\")"));
            let (target, rest) = call.ok_or_else(|| unsupported(path, line))?;
            let target = resolve(path, target);
            code += &format!("$load({target:?}){rest}");
            if !self.later.contains(&target) {
                self.later.push(target);
            }
        }
        Ok(code)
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
