import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
/** What client/web/bundler.rs, which reads line by line, would get wrong. */
const NOT_BUNDLED = [
  "TemplateElement[value.raw=/\\n/]",
  "ImportExpression[source.type!='Literal']",
  "AwaitExpression:not(:function *)",
  "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
];

export default [
  { ignores: ["target", "test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  {
    files: ["client/web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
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
  { files: ["**/browser-check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { ignores: ["client/web/**/*.js"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the page.
  { files: ["{tests,benches}/browser/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["benches/**/*.js"], languageOptions: { globals: { Bun: "readonly" } } },
];
