// A person at Firefox or WebKit, who finds things by what they say.

import { expect } from "@playwright/test";

/** @import { BrowserWindow } from "./window.js" */

const ROLES = {
  page: "body",
  board: "[role=application]",
  reader: "[aria-live]",
  log: "[role=log]",
  dialog: "dialog[open]",
  button: "button, summary",
  link: "a[href]",
  field: "input",
  group: "[role=group]",
  region: "section[aria-label]",
};

/** @typedef {keyof typeof ROLES} Role */

/**
 * Runs in the page: describes the first visible element of a kind whose name matches, and hands
 * over what has gone wrong since the last look.
 * @param {{ selector: string, name: string, reach: boolean }} query
 */
function look({ selector, name, reach }) {
  const page = /** @type {Window & { faults?: string[] }} */ (window);
  if (!page.faults) {
    const faults = (page.faults = /** @type {string[]} */ ([]));
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  }
  const faults = page.faults.splice(0);
  const element = [...document.querySelectorAll(selector)].find((it) => {
    const label = it instanceof HTMLInputElement ? it.labels?.[0] : it;
    const said = it.getAttribute("aria-label") ?? label?.textContent ?? "";
    return it.getClientRects().length > 0 && new RegExp(name, "i").test(said.trim());
  });
  if (!element) return { faults, found: null };
  if (reach && element.getAttribute("aria-busy") === "true") return { faults, found: null };
  if (reach) element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const box = { x: x + width / 2, y: y + height / 2, width, height };
  const focused = element === document.activeElement;
  return { faults, found: { box, focused, text: element.textContent } };
}

export class Player {
  /** @type {string[]} what the page has thrown, and its breaches of the content policy */
  faults = [];

  /** @param {BrowserWindow} window */
  constructor(window) {
    this.window = window;
  }

  /**
   * @param {string} link
   * @param {string} name
   */
  async enter(link, name) {
    await this.window.open(link);
    await this.fill("name", `${name}\n`);
    await this.isAtBoard();
  }

  isAtBoard() {
    return this.#waitFor("board").toMatchObject({ focused: true });
  }

  /**
   * @param {string} text
   * @param {Role} role
   * @param {string} name
   */
  reads(text, role = "page", name = "") {
    return this.#waitFor(role, name).toMatchObject({ text: expect.stringContaining(text) });
  }

  /**
   * @param {Role} role
   * @param {string} name a pattern
   */
  async click(role, name) {
    const { x, y } = await this.box(role, name);
    await this.window.click(x, y, "left");
  }

  /**
   * @param {string} label
   * @param {string} text
   */
  async fill(label, text) {
    await this.click("field", label);
    await this.#waitFor("field", label).toMatchObject({ focused: true });
    await this.window.type(text);
  }

  /**
   * Where an element's centre is, and its size, once it is still and not busy.
   * @param {Role} role
   * @param {string} name
   */
  async box(role, name = "") {
    let box = { x: NaN, y: NaN, width: 0, height: 0 };
    await expect(async () => {
      const [before, found] = [box, await this.#find(role, name, true)];
      if (!found) throw new Error(`no ${role} "${name}"`);
      expect((box = found.box)).toEqual(before);
    }).toPass({ intervals: [50], timeout: 60_000 });
    return box;
  }

  /**
   * @param {Role} role
   * @param {string} name
   */
  #waitFor(role, name = "") {
    // A look fails while one page gives way to the next.
    return expect.poll(() => this.#find(role, name, false).catch(String), `${role} ${name}`);
  }

  /**
   * @param {Role} role
   * @param {string} name
   * @param {boolean} reach waits until it is not busy, and scrolls to it
   */
  async #find(role, name, reach) {
    const { faults, found } = await this.window.run(look, { selector: ROLES[role], name, reach });
    this.faults.push(...faults);
    return found;
  }
}
