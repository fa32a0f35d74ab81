import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import { browserSupport } from "./tests/browser/lint/browser-support.js";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
/** What client/web/bundler.rs, which reads line by line, would get wrong. */
const NOT_BUNDLED = [
  "TemplateElement[value.raw=/\\n/]",
  "ImportExpression[source.type!='Literal']",
  "AwaitExpression:not(:function *)",
  "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
];
/** What the page calls only once it has seen that the browser has it. */
const TESTED_FOR = ["share", "vibrate", "wakeLock"];
/** CSS that some promised browser lacks, and loses nothing by. */
const DISPENSABLE = [
  // Phones have no cursor, and Safari no forced colours.
  "cursor",
  "forced-color-adjust",
  // Each stands beside its `-webkit-` form.
  "text-size-adjust",
  "user-select",
  // They only save drawing, and a few pixels.
  "content-visibility",
  "scrollbar-width",
  // Without it, what would be centred begins at the top.
  "safe",
];

export default [
  { ignores: ["target", "test-results"] },
  { ignores: ["**/*.css"], ...js.configs.recommended },
  {
    ignores: ["**/*.css"],
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["client/web/**/*.js"],
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    plugins: { browserSupport },
    rules: {
      "browserSupport/scripts": ["error", TESTED_FOR],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
      "no-restricted-syntax": [
        "error",
        ...NOT_BUNDLED.map((selector) => ({ selector, message: "The bundler cannot take this." })),
      ],
      "no-multi-str": "error",
      // In the bundle an export is in scope everywhere.
      "no-restricted-exports": [
        "error",
        { restrictedNamedExports: Object.keys({ ...globals.builtin, ...globals.browser }) },
      ],
    },
  },
  {
    files: ["client/web/**/*.css"],
    language: "css/css",
    languageOptions: { tolerant: true },
    plugins: { css, browserSupport },
    rules: { "browserSupport/styles": ["error", DISPENSABLE] },
  },
  { files: ["**/browser-check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { ignores: ["client/web/**"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the page.
  { files: ["{tests,benches}/browser/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["benches/**/*.js"], languageOptions: { globals: { Bun: "readonly" } } },
];
