//! The page's bundler on small sources. The browser tests run what it makes of the real ones.

#[path = "../client/web/bundler.rs"]
mod bundler;

fn reader(files: &[(&str, &str)]) -> impl Fn(&str) -> Result<String, String> {
    move |path| match files.iter().find(|(name, _)| *name == path) {
        Some((_, text)) => Ok((*text).to_owned()),
        None => Err(format!("no {path}")),
    }
}

fn script(files: &[(&str, &str)]) -> Result<String, String> {
    Ok(bundler::scripts("main.js", &reader(files))?.remove(0).1)
}

#[test]
fn a_module_comes_once_and_before_those_that_import_it() {
    let main = "import {\n  a,\n  b as c,\n} from \"./x/a.js\";\nimport { d } from \"./d.js\";\n";
    let a = "import { d } from \"../d.js\";\nexport const a = d;\nexport async function b() {}\n";
    let d = "export const d = import.meta.url;\r\n";
    assert_eq!(
        script(&[("main.js", main), ("x/a.js", a), ("d.js", d)]).unwrap(),
        r#"// d.js
const $0 = (() => {
const d = new URL("d.js", import.meta.url).href;
return { d };
})();
const { d } = $0;
// x/a.js
const $1 = (() => {
const a = d;
async function b() {}
return { a, b };
})();
const { a, b } = $1;
// main.js
const $2 = (() => {
const { b: c } = $1;
return {  };
})();
"#
    );
}

#[test]
fn a_name_that_two_modules_export_is_imported_from_the_right_one() {
    let main = "import { b } from \"./one.js\";\nimport { a } from \"./two.js\";\n";
    let (one, two) = ("export const a = 1;\nexport const b = a;\n", "export const a = 2;\n");
    let bundle = script(&[("main.js", main), ("one.js", one), ("two.js", two)]).unwrap();
    assert!(bundle.contains("})();\nconst { a, b } = $0;\n// two.js"), "{bundle}");
    assert!(
        bundle.contains("})();\n// main.js\nconst $2 = (() => {\nconst { a } = $1;\n"),
        "{bundle}"
    );
}

#[test]
fn what_is_imported_later_is_in_a_part_and_no_module_is_in_two() {
    let main = "import { a } from \"./a.js\";\nimport(\"./x/one.js\");\n";
    let one = "import { a } from \"../a.js\";\nimport { b } from \"../b.js\";\n\
        export const two = () => import(\"./two.js\");\n";
    let files = [
        ("main.js", main),
        ("a.js", "export const a = 1;"),
        ("b.js", "export const b = 2;"),
        ("x/one.js", one),
        ("x/two.js", "import { b } from \"../b.js\";"),
    ];
    let scripts = bundler::scripts("main.js", &reader(&files)).unwrap();
    let outline = |text: &str| {
        let marks = ["// ", "import {", "export {", "$load(", "const two"];
        let lines = text.lines().filter(|line| marks.iter().any(|mark| line.starts_with(mark)));
        lines.filter(|line| !line.contains("{ $load }")).collect::<Vec<_>>().join("\n")
    };
    let outlines = scripts.iter().map(|(name, text)| format!("{name}:\n{}\n", outline(text)));
    assert_eq!(
        outlines.collect::<String>(),
        r#"main.js:
// a.js
// main.js
$load("./part-2.js", "$3");
export { $0 };
part-1.js:
// b.js
export { $2 };
part-2.js:
import { $0 } from "./main.js";
import { $2 } from "./part-1.js";
// x/one.js
const two = () => $load("./part-3.js", "$4");
export { $3 };
part-3.js:
import { $2 } from "./part-1.js";
// x/two.js
export { $4 };
"#
    );
}

#[test]
fn comments_go_and_what_only_looks_like_one_stays() {
    let main = "// a\n/**\n * import b\n */\n\n  /** @type {C} */ (c)(\"http://d/*\");\n  e();\n";
    let bundle = script(&[("main.js", main)]).unwrap();
    assert!(bundle.contains("{\n(c)(\"http://d/*\");\ne();\nreturn"), "{bundle}");
}

#[test]
fn any_other_form_of_import_or_export_is_refused_by_name() {
    for line in [
        "import a from \"./a.js\";",
        "import * as a from \"./a.js\";",
        "import \"./a.js\";",
        "import { a",
        "export default 1;",
        "export let a = 1;",
        "export const { a } = b;",
        "export { a };",
        "import(name);",
    ] {
        let error = script(&[("main.js", line), ("a.js", "")]).unwrap_err();
        assert!(error.starts_with(&format!("main.js: cannot bundle `{line}`")), "{error}");
    }
}

#[test]
fn a_circle_of_imports_and_a_missing_file_are_refused() {
    let main = ("main.js", "import { a } from \"./a.js\";");
    let a = ("a.js", "import { b } from \"./main.js\";");
    assert_eq!(script(&[main, a]).unwrap_err(), "a circle of imports: main.js > a.js > main.js");
    assert_eq!(script(&[main]).unwrap_err(), "no a.js");
}

#[test]
fn stylesheets_keep_their_order() {
    let files = [
        ("styles/main.css", "@import \"b.css\";\n@import \"a.css\";\n"),
        ("styles/a.css", "/* All. */\n* {\n  margin: 0;\n}\n"),
        ("styles/b.css", "b {}\n"),
    ];
    let bundle = bundler::stylesheet("styles/main.css", &reader(&files)).unwrap();
    assert_eq!(bundle, "b {}\n* {\nmargin: 0;\n}\n");
}
