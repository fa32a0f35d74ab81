// What the browser remembers between visits. Where the user forbids that, it remembers nothing.

import { lobbyUrl } from "./routes.js";

/** @import { Settings } from "../../protocol.js" */

/**
 * One remembered value.
 * @template T
 */
export class StoredValue {
  #area;
  #key;

  /**
   * @param {"localStorage" | "sessionStorage"} area for the whole browser, or for this tab
   * @param {string} name
   */
  constructor(area, name) {
    this.#area = area;
    // Two servers may share one origin, under different prefixes.
    this.#key = `${lobbyUrl} ${name}`;
  }

  /** @returns {T | null} */
  read() {
    try {
      return JSON.parse(window[this.#area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {T | null} value null to forget */
  write(value) {
    try {
      if (value === null) window[this.#area].removeItem(this.#key);
      else window[this.#area].setItem(this.#key, JSON.stringify(value));
    } catch {
      // The game goes on; only a reload will ask for the name again.
    }
  }
}

/** The name of someone who plays alone, and was never asked for one. */
export const UNNAMED = "Player";

/** @type {StoredValue<string>} */
export const lastName = new StoredValue("localStorage", "name");

/** @type {StoredValue<Settings>} the coop board that was last chosen or played alone */
export const soloBoard = new StoredValue("localStorage", "board");

/** @type {StoredValue<string[]>} where this browser has had a seat, latest first */
export const recentRooms = new StoredValue("localStorage", "rooms");
