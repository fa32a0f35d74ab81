// Asks axe-core what is wrong with a screen.

import { expect } from "@playwright/test";
import axe from "axe-core";

/** @import { Page } from "@playwright/test" */

/**
 * Checks what the page now shows, in both themes.
 * @param {Page} page
 * @param {string} screen names it in a failure
 */
export async function expectAccessible(page, screen) {
  // Evaluated, since the page's content policy allows no other script.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const violations = await page.evaluate(async (isFirst) => {
      // Nothing but colours differs between the themes.
      const rules = isFirst
        ? { rules: { "target-size": { enabled: true } } }
        : { runOnly: ["color-contrast", "link-in-text-block"] };
      const results = await /** @type {{ axe: typeof axe }} */ (
        /** @type {unknown} */ (window)
      ).axe.run({ ...rules, resultTypes: ["violations"], preload: false });
      return results.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, any }) => `${id}: ${target} ${any[0]?.message ?? ""}`),
      );
    }, colorScheme === "light");
    expect.soft(violations, `${screen}, ${colorScheme}`).toEqual([]);
  }
}
