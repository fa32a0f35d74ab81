import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { ESLint } from "eslint";
import { PROMISE } from "./lint/browser-support.js";
import { ROOT } from "./support/server.js";

test("the linter refuses what a promised browser lacks, and nothing else", async () => {
  const eslint = new ESLint({ cwd: ROOT });
  /** @type {(kind: string, text: string) => Promise<string>} */
  const faults = async (kind, text) => {
    const [{ messages }] = await eslint.lintText(text, { filePath: `client/web/assets/a.${kind}` });
    return messages.map(({ message }) => message).join();
  };
  for (const [kind, text, fault] of [
    ["js", "document.body.showPopover();", "showPopover is not in safari 16.4"],
    ["js", "AbortSignal.any([]);", "any is not in"],
    ["js", "requestIdleCallback(alert);", "requestIdleCallback is not in"],
    ["css", "a { text-wrap: balance }", "text-wrap is not in"],
    ["css", "a { color: light-dark(red, tan) }", "light-dark is not in"],
    ["css", "a:popover-open { top: 0 }", "popover-open is not in"],
    ["css", "a { b { top: 0 } }", "nesting is not in"],
    ["css", "@starting-style { a { top: 0 } }", "starting-style is not in"],
  ])
    expect.soft(await faults(kind, text)).toContain(fault);
  expect(await faults("js", "document.body.ariaPressed = 'true';")).toBe("");
  expect(await faults("css", "a:has(b) { height: 100dvh }")).toBe("");
});

test("the page names the browsers that the docs do", () => {
  const [page, docs] = ["client/web/index.html", "docs/browser.md"].map(
    (file) => PROMISE.exec(readFileSync(path.join(ROOT, file), "utf8"))?.[0],
  );
  expect(page).toBe(docs);
});
