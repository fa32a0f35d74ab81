// The order in which racers are shown. It follows their places, but only in rounds some seconds
// apart, so that the eye can stay on a board. The places that are printed never wait.

import { clamp } from "../game/geometry.js";
import { byPlace } from "./ranking.js";

/** @import { Entry } from "./entries.js" */

/** Between rounds. The more racers there are, the more of them each round moves. */
const ROUND_MS = { perRacer: 500, least: 3_000, most: 12_000 };
/** A finish or a new leader brings a round forward to this long after the last. */
const URGENT_ROUND_MS = 1_500;
/** A smaller lead in progress has to last from one round to the next. */
const CLEAR_LEAD = 0.03;

export class SteadyOrder {
  /** @type {number[]} */
  #ids = [];
  /** @type {Map<number, Entry>} as they stood at the last round */
  #before = new Map();
  #roundAt = -Infinity;
  #heldUntil = 0;
  #front = "";

  /** @param {number} ms for which nothing moves, since someone is aiming at a board */
  hold(ms) {
    this.#heldUntil = performance.now() + ms;
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} final whether their places will not change again
   * @param {number} now
   */
  sort(entries, final, now = performance.now()) {
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    let order = this.#ids.flatMap((id) => byId.get(id) ?? []);
    const front = String([final, ...entries.filter(isAtFront).map(({ id }) => id)]);
    const usual = clamp(entries.length * ROUND_MS.perRacer, ROUND_MS.least, ROUND_MS.most);
    const wait = final || front !== this.#front ? URGENT_ROUND_MS : usual;
    const isNew = order.length < entries.length;
    if (isNew || (now >= this.#roundAt + wait && now >= this.#heldUntil)) {
      order = isNew ? entries.toSorted(byPlace) : this.#overtake(order, final);
      [this.#before, this.#roundAt, this.#front] = [byId, now, front];
    }
    this.#ids = order.map(({ id }) => id);
    return order;
  }

  /**
   * @param {Entry[]} order
   * @param {boolean} final
   */
  #overtake(order, final) {
    /** @type {(a: Entry, b: Entry) => boolean} */
    const passes = (a, b) => {
      const wasAhead = byPlace(this.#before.get(a.id) ?? a, this.#before.get(b.id) ?? b) < 0;
      const isClear = final || isAtFront(a) || a.progress - b.progress >= CLEAR_LEAD;
      return byPlace(a, b) < 0 && (wasAhead || isClear);
    };
    /** @type {Entry[]} */
    const sorted = [];
    for (const entry of order) {
      const at = sorted.findIndex((other) => passes(entry, other));
      sorted.splice(at < 0 ? sorted.length : at, 0, entry);
    }
    return sorted;
  }
}

/** @param {Entry} entry */
const isAtFront = ({ leads, status }) => leads || status === "finished";
