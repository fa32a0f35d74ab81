// The places that this browser has in a room, and which of them no tab is sitting in.

import { recentRooms, StoredValue } from "./storage.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} token null for a spectator
 * @property {string | null} [watchToken] a spectator's
 * @property {boolean} [held] a tab sat here and has not said goodbye, though it may have crashed
 * @property {number} [usedAt] as `Date.now()` gives it
 */

/** An open tab answers within milliseconds, so only a crashed one costs this wait. */
const ROLL_CALL_MS = 1_500;
const SEATS_KEPT = 8;
const ROOMS_KEPT = 3;

/** @param {Seat} seat */
const keyOf = (seat) => seat.token ?? seat.watchToken;

/**
 * @param {string} room
 * @returns {StoredValue<Seat[]>}
 */
const seatsIn = (room) => new StoredValue("localStorage", `seats ${room}`);

/** @param {string} room */
export const hasSeatIn = (room) => Boolean(seatsIn(room).read()?.length);

/** Web Locks would do this better, but a page on plain http does not have them. */
function openChannel() {
  try {
    return new BroadcastChannel("cosweep seats");
  } catch {
    // Firefox throws where storage is blocked, and then tabs have no seats in common.
    return null;
  }
}

export class Seats {
  /** @type {StoredValue<Seat>} */
  #ofTab;
  /** @type {StoredValue<Seat[]>} */
  #ofBrowser;
  /** @type {StoredValue<Seat>} the latest spectator, whose token spares them the password */
  #watcher;
  /** @type {Seat | null} */
  #held = null;
  #tabs = openChannel();
  #room;

  /** @param {string} room */
  constructor(room) {
    this.#room = room;
    this.#ofTab = new StoredValue("sessionStorage", `seat ${room}`);
    this.#ofBrowser = seatsIn(room);
    this.#watcher = new StoredValue("localStorage", `watcher ${room}`);
    this.#tabs?.addEventListener("message", ({ data }) => {
      if (data.who && this.#held && data.who === keyOf(this.#held))
        this.#tabs?.postMessage({ here: data.who });
    });
    addEventListener("pagehide", () => this.#release());
  }

  /** Of every seat, latest first, whether or not a tab is in it. */
  get tokens() {
    return this.#all.flatMap(({ token }) => token ?? []);
  }

  /** Of the latest spectator, whether or not a tab is watching. */
  get watchToken() {
    return this.#watcher.read()?.watchToken;
  }

  get #all() {
    return this.#ofBrowser.read() ?? [];
  }

  /**
   * This tab's own place where it suits and is free, or else every free seat.
   * @param {"player" | "spectator" | undefined} role
   * @returns {Promise<Seat[]>}
   */
  async findFree(role) {
    /** @type {Seat | null} */
    const own = this.#ofTab.read() ?? history.state;
    const suits = own && role !== (own.token ? "spectator" : "player");
    // A duplicated tab inherits `own` from a tab that still sits there.
    if (suits && (await this.#isFree(own))) return [own];
    if (role === "spectator") return this.freeWatcher();
    const others = this.#others(own?.token);
    const free = await Promise.all(others.map((seat) => this.#isFree(seat)));
    return others.filter((_, i) => free[i]);
  }

  /** @returns {Promise<Seat[]>} the latest spectator, unless a tab is watching as them */
  async freeWatcher() {
    const watcher = this.#watcher.read();
    return watcher && (await this.#isFree(watcher)) ? [watcher] : [];
  }

  /** @param {Seat} seat */
  hold(seat) {
    this.#held = seat;
    this.#record({ ...seat, held: true });
    // A history entry outlasts a reload even where storage is blocked.
    history.replaceState(seat, "");
  }

  /** The lobby leads back here. */
  rememberRoom() {
    recentRooms.write([this.#room, ...this.#otherRooms()].slice(0, ROOMS_KEPT));
  }

  /** Of a room that is gone, whose name another has. */
  forgetAll() {
    for (const stored of [this.#ofTab, this.#ofBrowser, this.#watcher]) stored.write(null);
    history.replaceState(null, "");
  }

  /** Another tab has the seat now, and its record is that tab's to keep. */
  surrender() {
    this.#held = null;
  }

  /** @param {string} token of a seat that the room has given away */
  forget(token) {
    this.#ofBrowser.write(this.#others(token));
  }

  /** The lobby no longer leads back. The seats are kept, since a room that is gone may return. */
  forgetRoom() {
    recentRooms.write(this.#otherRooms());
  }

  /** Leaves the seat free for the next tab that opens the link. */
  #release() {
    if (this.#held) this.#record(this.#held);
    this.#held = null;
  }

  #otherRooms() {
    return (recentRooms.read() ?? []).filter((room) => room !== this.#room);
  }

  /** @param {string | null | undefined} token */
  #others(token) {
    return this.#all.filter((seat) => seat.token !== token);
  }

  /** @param {Seat} seat */
  #record(seat) {
    this.#ofTab.write(seat);
    const seats = [{ ...seat, usedAt: Date.now() }, ...this.#others(seat.token)];
    if (seat.token) this.#ofBrowser.write(seats.slice(0, SEATS_KEPT));
    else this.#watcher.write(seat);
    // A spectator who takes a seat brings their token along.
    if (seat.token && seat.token === this.watchToken) this.#watcher.write(null);
  }

  /**
   * @param {Seat} seat
   * @returns {Promise<boolean>}
   */
  async #isFree(seat) {
    const [tabs, key] = [this.#tabs, keyOf(seat)];
    const { held } = this.#all.find(({ token }) => token === key) ?? seat;
    if (!tabs || !held) return true;
    return new Promise((resolve) => {
      const signal = AbortSignal.timeout(ROLL_CALL_MS);
      signal.onabort = () => resolve(true);
      tabs.addEventListener("message", ({ data }) => data.here === key && resolve(false), {
        signal,
      });
      tabs.postMessage({ who: key });
    });
  }
}
