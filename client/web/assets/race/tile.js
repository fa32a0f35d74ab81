// One racer in a gallery: place, name, bar and result, over their board where that may be seen.

import { reducedMotion } from "../game/ripple.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Thumbnail } from "./thumbnail.js";

/** @import { Size } from "../game/geometry.js" */
/** @import { Entry } from "./entries.js" */
/** @import { SpriteSets } from "./thumbnail.js" */
/** @import { Slot } from "./tiling.js" */

const GLIDE = { duration: 700, easing: "cubic-bezier(0.4, 0, 0.2, 1)" };
const FLASH_MS = 1_600;
/** In CSS pixels: on a narrower tile the name needs the whole line. */
const ROOMY_WIDTH = 170;
export const EVENT_ICONS = /** @type {const} */ ({
  mine: "mine",
  out: "mine",
  lead: "crown",
  finish: "trophy",
});
const STATUS_ICONS = /** @type {const} */ ({ frozen: "snow", out: "mine", finished: "trophy" });

export class Tile {
  #place = h("b", { class: "racer-place" });
  #name = h("bdi", { class: "racer-name" });
  #note = h("small", { class: "racer-note" });
  #gap = h("span", { class: "racer-gap" });
  #result = h("b", { class: "racer-result" });
  #bar = h("i");
  #cursor = h("i", { class: "racer-cursor", hidden: true });
  #statusText = h("b");
  #status = h("span", { class: "racer-status", hidden: true });
  #flash = h("span", { class: "racer-flash", hidden: true });
  #flashTimer = 0;
  #board = h("span", { class: "racer-board" }, this.#cursor);
  /** @type {Thumbnail | null} */
  #thumbnail = null;
  /** @type {Entry | null} */
  #entry = null;
  /** @type {Slot | null} */
  #slot = null;
  /** @type {HTMLElement | undefined} */
  #button;
  element = h(
    "li",
    { class: "racer" },
    h(
      "span",
      { class: "racer-label" },
      this.#place,
      this.#name,
      this.#note,
      this.#gap,
      this.#result,
    ),
    h("span", { class: "racer-bar" }, this.#bar),
    this.#board,
    this.#status,
    this.#flash,
  );

  /** @param {() => void} [follow] for a press, where a press may follow this racer */
  constructor(follow) {
    if (!follow) return;
    this.#button = h("button", { type: "button", class: "racer-follow", onclick: follow });
    this.element.append(this.#button);
  }

  /**
   * Touches only what has changed, since it runs for each racer ten times a second.
   * @param {Entry} entry
   * @param {boolean} followed
   */
  update(entry, followed) {
    const [before, { dataset }] = [this.#entry, this.element];
    this.#entry = entry;
    setText(this.#place, String(entry.place ?? ""));
    setText(this.#name, entry.name);
    setText(this.#note, entry.note ?? "");
    setText(this.#gap, entry.gap ?? "");
    setText(this.#result, entry.result);
    setText(this.#statusText, entry.statusText ?? "");
    if (entry.colour !== before?.colour) dataset.colour = String(entry.colour);
    if (entry.progress !== before?.progress) this.#bar.style.scale = `${entry.progress} 1`;
    this.element.classList.toggle("leads", entry.leads === true && entry.place === 1);
    if (entry.status !== before?.status) {
      const { status } = entry;
      dataset.status = status ?? "";
      this.#status.hidden = !status;
      const word = status !== "out" && h("span", { class: "unseen" }, `${status} `);
      if (status) fill(this.#status, icon(STATUS_ICONS[status]), word, this.#statusText);
    }
    if (this.#button && entry.name !== before?.name)
      this.#button.setAttribute("aria-label", `Follow ${entry.name}`);
    if (this.#button?.getAttribute("aria-pressed") !== String(followed))
      this.#button?.setAttribute("aria-pressed", String(followed));

    if (!before) return;
    if (entry.status === "finished" && before.status !== "finished") this.#showFlash("finish");
    else if ((entry.mines ?? 0) > (before.mines ?? 0)) this.#showFlash("mine");
    else if (entry.leads && !before.leads && !entry.status) this.#showFlash("lead");
  }

  /**
   * @param {Slot} slot
   * @param {boolean} glides whether it is seen to travel there
   */
  moveTo(slot, glides) {
    const from = this.#slot;
    if (from === slot) return;
    this.#slot = slot;
    const { x, y, width, height, label } = slot;
    const transform = `translate(${x}px, ${y}px)`;
    Object.assign(this.element.style, { transform, width: `${width}px`, height: `${height}px` });
    this.element.style.setProperty("--label", `${label}px`);
    this.element.style.setProperty("--side", `${Math.min(width, height - label)}px`);
    this.element.style.setProperty("--cell", `${slot.cell}px`);
    this.element.classList.toggle("narrow", width < ROOMY_WIDTH);
    this.element.classList.toggle("low", label === 0);
    if (!from || !glides || reducedMotion.matches) return;
    const scale = `scale(${from.width / width}, ${from.height / height})`;
    // Whoever overtakes passes in front.
    const zIndex = width > from.width || y < from.y || (y === from.y && x < from.x) ? 2 : 1;
    const start = { transform: `translate(${from.x}px, ${from.y}px) ${scale}`, zIndex };
    this.element.animate([start, { transform: `${transform} scale(1, 1)`, zIndex }], GLIDE);
  }

  /**
   * @param {Size} size
   * @param {SpriteSets} spriteSets
   */
  drawBoard(size, spriteSets) {
    const { grid, cursor } = this.#entry ?? {};
    if (!grid || !this.#slot) return;
    if (!this.#thumbnail) this.#board.prepend((this.#thumbnail = new Thumbnail()).canvas);
    const { cell } = this.#slot;
    const pitch = Math.max(1, Math.round(cell * devicePixelRatio));
    this.#thumbnail.draw(grid, size, spriteSets.at(pitch));
    if (this.#cursor.hidden !== !cursor) this.#cursor.hidden = !cursor;
    if (cursor) this.#cursor.style.translate = `${cursor.col * 100}% ${cursor.row * 100}%`;
  }

  /** @param {keyof typeof EVENT_ICONS} kind */
  #showFlash(kind) {
    const flash = h("span", { class: "racer-flash", "data-kind": kind }, icon(EVENT_ICONS[kind]));
    // A new element starts its animation anew.
    this.#flash.replaceWith(flash);
    this.#flash = flash;
    clearTimeout(this.#flashTimer);
    this.#flashTimer = setTimeout(() => (flash.hidden = true), FLASH_MS);
  }
}
