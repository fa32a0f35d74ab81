// Racers side by side: their boards where those may be seen, and else the lanes of a track.

import { darkScheme } from "../board/palette.js";
import { arrange, h } from "../ui/dom.js";
import { SpriteSets } from "./thumbnail.js";
import { Tile } from "./tile.js";
import { Tiling, trackSlots } from "./tiling.js";

/** @import { Size } from "../game/geometry.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Slot } from "./tiling.js" */

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Gallery {
  #list = h("ol");
  /** @type {Map<number, Tile>} */
  #tiles = new Map();
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Size | null} of the boards; null for a track */
  #size = null;
  /** @type {number | null} */
  #followed = null;
  #area = { width: 0, height: 0 };
  /** @type {Slot[]} */
  #slots = [];
  /** What the slots were worked out for. */
  #plan = "";
  #spriteSets = new SpriteSets();
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#area = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    this.#repaint();
  });
  #disposed = new AbortController();
  #options;

  /**
   * @param {string} label
   * @param {object} [options]
   * @param {boolean} [options.follows] whether a press makes one board large
   * @param {boolean} [options.equals] whether the boards are of one size, however many
   */
  constructor(label, options = {}) {
    this.#options = options;
    const tabindex = options.follows && -1;
    this.element = h("section", { class: "gallery", "aria-label": label, tabindex }, this.#list);
    this.#observer.observe(this.element);
    darkScheme.addEventListener("change", () => this.#repaint(), { signal: this.#disposed.signal });
  }

  /**
   * @param {Entry[]} entries in the order to show them
   * @param {Size} [size] of their boards
   */
  update(entries, size) {
    const [rows, cols] = [this.#size?.rows, this.#size?.cols];
    this.#size = size && entries.some(({ grid }) => grid) ? size : null;
    if (rows !== this.#size?.rows || cols !== this.#size?.cols) this.#tiles.clear();
    if (!this.#size || !entries.some(({ id }) => id === this.#followed)) this.#followed = null;
    this.#entries = entries;
    this.element.classList.toggle("boards", this.#size !== null);
    this.element.classList.toggle("lanes", this.#size === null);
    this.#show(true);
  }

  /** @param {number | null} id of a racer to follow, or to stop following */
  toggle(id) {
    if (!this.#size) return;
    this.#followed = this.#followed === id ? null : id;
    this.element.scrollTop = 0;
    this.#show(true);
  }

  dispose() {
    this.#observer.disconnect();
    this.#disposed.abort();
  }

  /** @param {KeyboardEvent} event an arrow follows the next racer, and Escape nobody */
  steer(event) {
    const [entries, step] = [this.#entries, STEPS[event.key]];
    // On a track the arrows scroll, which the room's own keys would prevent.
    if (step) event.stopPropagation();
    if (!this.#size || event.altKey || event.metaKey || event.ctrlKey) return;
    const at = entries.findIndex(({ id }) => id === this.#followed);
    if (step) this.toggle(entries[at < 0 ? 0 : (at + step + entries.length) % entries.length].id);
    else if (event.key === "Escape" && at >= 0) this.toggle(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #repaint() {
    this.#spriteSets = new SpriteSets();
    this.#show(false);
  }

  /** @param {boolean} glides */
  #show(glides) {
    const [size, followed, before] = [this.#size, this.#followed, this.#tiles];
    const entries = this.#entries.toSorted((a, b) => +(b.id === followed) - +(a.id === followed));
    const slots = this.#slotsFor(entries.length);
    this.#tiles = new Map();
    entries.forEach((entry, i) => {
      const follow = size && this.#options.follows ? () => this.toggle(entry.id) : undefined;
      const tile = before.get(entry.id) ?? new Tile(follow);
      this.#tiles.set(entry.id, tile);
      tile.update(entry, entry.id === followed);
      if (slots[i]) tile.moveTo(slots[i], glides);
      if (size) tile.drawBoard(size, this.#spriteSets);
    });
    // A screen reader meets them in order of place, whoever is followed.
    const elements = this.#entries.flatMap(({ id }) => this.#tiles.get(id)?.element ?? []);
    arrange(this.#list, elements);
  }

  /** @param {number} count */
  #slotsFor(count) {
    const [size, area, following] = [this.#size, this.#area, this.#followed !== null];
    const plan = JSON.stringify([count, size?.rows, size?.cols, area, following, devicePixelRatio]);
    if (plan === this.#plan) return this.#slots;
    this.#plan = plan;
    this.element.style.setProperty("--cols", String(size?.cols ?? 0));
    const tiling = size && new Tiling(size, area, devicePixelRatio);
    if (count === 0 || area.width === 0 || area.height === 0) this.#slots = [];
    else if (!tiling) this.#slots = trackSlots(count, area);
    else
      this.#slots = this.#options.equals ? tiling.equals(count) : tiling.ranked(count, following);
    const bottom = Math.max(0, ...this.#slots.map(({ y, height }) => y + height));
    this.#list.style.height = `${Math.floor(bottom)}px`;
    return this.#slots;
  }
}
