// The side panels. With room for it they all show; otherwise one at a time, or none.

import { button, h } from "../../ui/dom.js";

export class Tabs {
  /** @type {string | null | undefined} undefined for the usual one */
  #chosen;
  /** @type {string | null} the one that the stylesheet has room for beside a game in play */
  #usual = null;
  /** @type {{ title: string, panel: HTMLElement, tab: HTMLElement }[]} */
  #tabs;
  #changed;

  /**
   * @param {Record<string, HTMLElement>} panels by their titles
   * @param {() => void} changed called when another panel may be open
   */
  constructor(panels, changed) {
    this.#changed = changed;
    this.#tabs = Object.entries(panels).map(([title, panel]) => {
      const toggle = () => this.show(this.open === title && !this.#isBeside ? null : title);
      return { title, panel, tab: button("plain", toggle, title) };
    });
    const bar = h("nav", { "aria-label": "Panels" }, ...this.#tabs.map(({ tab }) => tab));
    /** @type {HTMLElement} */
    this.element = h("aside", {}, bar, ...Object.values(panels));
  }

  get open() {
    return this.#chosen === undefined ? this.#usual : this.#chosen;
  }

  /** Beside the board, a closed panel would only leave a hole. */
  get #isBeside() {
    return this.element.offsetLeft > innerWidth / 3;
  }

  /** Takes on what the stylesheet says for this size of window. */
  fit() {
    this.#usual = getComputedStyle(this.element).getPropertyValue("--usual-panel").trim() || null;
    if (this.#chosen === null && this.#isBeside) this.#chosen = undefined;
    this.update();
  }

  /** @param {string | null} title */
  show(title) {
    this.#chosen = title;
    this.update();
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} title of a panel to open, unless that would hide the one in use */
  offer(title) {
    const inUse = this.#tabs.some(({ panel }) => panel.matches(":not(.result):focus-within"));
    if (inUse) this.notify(title);
    else this.show(title);
  }

  /** @param {string} title of a panel that has had its time */
  withdraw(title) {
    if (this.#chosen === title) this.#chosen = undefined;
  }

  /** @param {string} title of a panel that has something new */
  notify(title) {
    this.#tabs.find((it) => it.title === title)?.tab.classList.add("unread");
  }

  update() {
    for (const { title, panel } of this.#tabs) if (panel.hidden) this.withdraw(title);
    for (const { title, panel, tab } of this.#tabs) {
      const open = title === this.open;
      tab.hidden = panel.hidden;
      tab.ariaExpanded = String(open);
      panel.classList.toggle("open", open);
      if (open) tab.classList.remove("unread");
    }
    this.element.hidden = this.#tabs.every(({ panel }) => panel.hidden);
    this.#changed();
  }
}
