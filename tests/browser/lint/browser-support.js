// ESLint rules: the page's scripts and styles use only what the browsers in docs/browser.md have.
//
// The facts are MDN's. Syntax and the language's own library are bounded by `ecmaVersion` and by
// `lib` in tsconfig.json. Without types, a member of anything but a global is known only by its
// name: it passes if an older interface has that name too, or if it is one word, as our own are.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @import { CompatData, Identifier } from "@mdn/browser-compat-data" */
/** @import { Rule } from "eslint" */

/** @type {CompatData} */
const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The sentence of the docs that makes the promise, and of the page that turns a browser away. */
export const PROMISE = /Safari ([\d.]+), Chrome (\d+) or Firefox (\d+)/;

const docs = readFileSync(new URL("../../../docs/browser.md", import.meta.url), "utf8");
const [, safari, chrome, firefox] = PROMISE.exec(docs) ?? [];
if (!safari) throw new Error(`docs/browser.md has nothing that matches ${PROMISE}`);
const OLDEST = { safari, safari_ios: safari, chrome, chrome_android: chrome, firefox };

/** @type {Record<string, string>} MDN's names for families of units */
const UNITS = {
  dv: "viewport_percentage_units_dynamic",
  lv: "viewport_percentage_units_large",
  sv: "viewport_percentage_units_small",
  cq: "container_query_length_units",
};

/**
 * The promised browsers that lack a feature, or have it only under another name or a flag.
 * @param {Identifier | undefined} feature
 */
function lacking(feature) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const entries = [support[/** @type {keyof typeof OLDEST} */ (browser)] ?? []].flat();
    /** @param {string} version */
    const isOld = (version) =>
      version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;
    const has = entries.some(
      (it) =>
        !(it.prefix || it.alternative_name || it.flags) &&
        it.version_added &&
        isOld(it.version_added) &&
        !(it.version_removed && isOld(it.version_removed)),
    );
    return has ? [] : [`${browser} ${oldest}`];
  });
}

/** @type {Map<string, Identifier[]>} the members of all interfaces, by their names */
const MEMBERS = new Map();
for (const members of [...Object.values(api), ...Object.values(javascript.builtins)])
  for (const [name, member] of Object.entries(members))
    MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), /** @type {Identifier} */ (member)]);

/**
 * A rule whose option lists the names to let through.
 * @param {(check: (node: any, name: string, ...meanings: (Identifier | undefined)[]) => void, context: Rule.RuleContext) => Record<string, (node: any) => void>} listeners
 * @returns {Rule.RuleModule}
 */
const rule = (listeners) => ({
  meta: { schema: [{ type: "array", items: { type: "string" } }] },
  create: (context) =>
    listeners((node, name, ...meanings) => {
      const gaps = meanings.filter(Boolean).map(lacking);
      if (gaps.length === 0 || gaps.some((it) => it.length === 0)) return;
      if (context.options[0]?.includes(name)) return;
      context.report({ loc: node.loc, message: `${name} is not in ${gaps[0].join(", ")}.` });
    }, context),
});

const scripts = rule((check, { sourceCode }) => ({
  "MemberExpression[computed=false][property.type=Identifier]"({ object, property }) {
    const { name } = property;
    const owner = object.type === "Identifier" && sourceCode.isGlobalReference?.(object);
    // `navigator` is a `Navigator`.
    const type = owner && object.name[0].toUpperCase() + object.name.slice(1);
    const known = type && (api[type] ?? javascript.builtins[type]);
    const member = known && (known[`${name}_static`] ?? known[name]);
    if (member) check(property, name, member);
    else if (/[A-Z]/.test(name)) check(property, name, ...(MEMBERS.get(name) ?? []));
  },
  Identifier(node) {
    if (!sourceCode.isGlobalReference?.(node)) return;
    const { name } = node;
    check(node, name, api[name] ?? api.Window[name] ?? javascript.builtins[name]);
  },
}));

const styles = rule((check, { options }) => {
  const { properties, selectors, types, "at-rules": atRules } = css;
  /** @type {Identifier | undefined} of the declaration that the walk is in */
  let property;
  /** @param {any} node */
  const selector = (node) =>
    node.name.startsWith("-") || check(node, node.name, selectors[node.name]);
  return {
    Atrule: (node) => check(node, node.name, atRules[node.name]),
    Feature: (node) => check(node, node.name, atRules.media[node.name]),
    FeatureRange: (node) => check(node, "a range", atRules.media.range_syntax),
    NestingSelector: (node) => check(node, "nesting", selectors.nesting),
    "Rule Rule": (node) => check(node, "nesting", selectors.nesting),
    PseudoClassSelector: selector,
    PseudoElementSelector: selector,
    Declaration(node) {
      const isExcused = node.property.startsWith("-") || options[0]?.includes(node.property);
      property = isExcused ? undefined : properties[node.property];
      check(node, node.property, property);
    },
    "Declaration Identifier": (node) => check(node, node.name, property?.[node.name]),
    Function(node) {
      const { name } = node;
      check(
        node,
        name,
        types[name] ?? types.color[name] ?? types.gradient[name] ?? types.image[name],
      );
    },
    Dimension: (node) =>
      check(node, node.unit, types.length[UNITS[node.unit.slice(0, 2)] ?? node.unit]),
  };
});

export const browserSupport = { rules: { scripts, styles } };
