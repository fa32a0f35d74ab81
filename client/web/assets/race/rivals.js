// A racer's nearest rivals, small. They use the room that the racer's own board leaves over, and so
// never move it.

import { clamp } from "../game/geometry.js";
import { entriesOf } from "./entries.js";
import { Gallery } from "./gallery.js";
import { SteadyOrder } from "./steady-order.js";

/** @import { BoardView } from "../board/view.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Entry } from "./entries.js" */

const MOST_RIVALS = 3;
/** In CSS pixels: between the board and its rivals, and the least strip that is worth having. */
const STRIP = { margin: 14, leastWidth: 96, leastHeight: 36 };
/** A rival is no larger than this share of the racer's own board. */
const MOST_SHARE = 0.36;

export class Rivals {
  #gallery = new Gallery("Rivals", { equals: true });
  element = this.#gallery.element;
  #order = new SteadyOrder();
  /** @type {number[]} who is in each slot */
  #shown = [];
  #box = "";
  #view;
  #panel;

  /**
   * @param {BoardView} view of the racer's own board
   * @param {HTMLElement} panel takes the rivals where the board leaves no room
   */
  constructor(view, panel) {
    this.#view = view;
    this.#panel = panel;
    this.element.classList.add("rivals");
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const order = this.#order.sort(entriesOf(mirror), false);
    this.#place();
    this.#gallery.update(this.#seat(nearestTo(mirror.you, order)), mirror.settings);
  }

  dispose() {
    this.element.remove();
    this.#gallery.dispose();
  }

  /**
   * A rival keeps a slot for as long as they are among the nearest.
   * @param {Entry[]} rivals
   */
  #seat(rivals) {
    const newcomers = rivals.filter(({ id }) => !this.#shown.includes(id));
    const kept = this.#shown.flatMap(
      (id) => rivals.find((rival) => rival.id === id) ?? newcomers.shift() ?? [],
    );
    const seated = [...kept, ...newcomers];
    this.#shown = seated.map(({ id }) => id);
    return seated;
  }

  /** Beside the board, or else under it, or else in the panel. */
  #place() {
    const { canvas, camera } = this.#view;
    const { origin, pitch, size, density } = camera;
    const [left, top, across, down, width, height] = [
      ...[origin.x, origin.y, size.cols * pitch, size.rows * pitch],
      ...[camera.width, camera.height],
    ].map((pixels) => Math.round(pixels / density));
    const [right, bottom] = [left + across + STRIP.margin, top + down + STRIP.margin];
    /** @type {number[]} */
    let box = [];
    if (width - right >= STRIP.leastWidth)
      box = [right, 0, Math.min(width - right, across * MOST_SHARE), height];
    else if (height - bottom >= STRIP.leastHeight)
      box = [0, bottom, width, clamp(down * MOST_SHARE, STRIP.leastHeight, height - bottom)];
    if (String(box) === this.#box && this.element.isConnected) return;
    this.#box = String(box);
    ["left", "top", "width", "height"].forEach((side, i) =>
      this.element.style.setProperty(side, box.length > 0 ? `${box[i]}px` : null),
    );
    if (box.length > 0) canvas.after(this.element);
    else this.#panel.prepend(this.element);
  }
}

/**
 * Two ahead and one behind, where there are that many.
 * @param {number} you
 * @param {Entry[]} order
 */
function nearestTo(you, order) {
  const own = order.findIndex(({ id }) => id === you);
  const others = order.filter(({ id }) => id !== you);
  const first = clamp(own - 2, 0, Math.max(0, others.length - MOST_RIVALS));
  return others.slice(first, first + MOST_RIVALS);
}
