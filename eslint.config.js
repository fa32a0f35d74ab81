import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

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
    },
  },
  { ignores: ["client/web/**/*.js"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the page.
  { files: ["{tests,benches}/browser/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["benches/**/*.js"], languageOptions: { globals: { Bun: "readonly" } } },
];
