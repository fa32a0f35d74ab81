// A race in a room's page: rivals for one who races, and the whole race for everyone else.

import { fill, h } from "../ui/dom.js";
import { loadRaceStyles } from "./styles.js";

/** @import { Mirror } from "../game/mirror.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Broadcast } from "./broadcast.js" */
/** @import { Rivals } from "./rivals.js" */

const RETRY_MS = 3_000;

export class RaceStage {
  /** Lies over the board, and fills the box that it is given. */
  element = h("div", { class: "race-stage", hidden: true });
  /** @type {{ broadcast: Broadcast, rivals: Rivals } | null} */
  #views = null;
  #loadsFrom = 0;
  #view;
  #panel;

  /**
   * @param {BoardView} view of this page's own board
   * @param {HTMLElement} panel for the rivals, where the board leaves no room
   */
  constructor(view, panel) {
    this.#view = view;
    this.#panel = panel;
  }

  /** Whether the race has taken the board's place, so that the board's controls have no use. */
  get watching() {
    return !this.element.hidden;
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const isRace = mirror.mode === "race" && !mirror.settings.daily;
    const { canvas } = this.#view;
    const hadFocus = this.element.contains(document.activeElement);
    // Whoever has a board of their own keeps it, until they are done and there are others to see.
    const isDone = !mirror.stillPlays && mirror.copies.size > 1;
    const hasBoard = mirror.racer(mirror.you) ? !isDone : mirror.stillPlays;
    this.element.hidden = !isRace || hasBoard;
    if (isRace && !this.#views) void this.#load();
    if (!this.#views) return;

    const { broadcast, rivals } = this.#views;
    if (this.watching) broadcast.update(mirror);
    // What hands the keys back to the board hands them to nobody while that is hidden.
    const isUnfocused = [canvas, document.body].some((it) => it === document.activeElement);
    canvas.style.visibility = this.watching ? "hidden" : "";
    if (this.watching ? isUnfocused : hadFocus) this.focus();
    if (!this.watching && document.fullscreenElement?.contains(canvas))
      void document.exitFullscreen();
    if (isRace && !this.watching && mirror.copies.size > 1) rivals.update(mirror);
    else rivals.element.remove();
  }

  /** Gives the keys to the race or to the board, whichever shows. */
  focus() {
    const shown = this.watching ? this.#views?.broadcast.gallery.element : this.#view.canvas;
    shown?.focus({ preventScroll: true });
  }

  /** @param {number} id */
  follow(id) {
    if (this.watching) this.#views?.broadcast.gallery.toggle(id);
  }

  dispose() {
    this.#views?.broadcast.dispose();
    this.#views?.rivals.dispose();
  }

  async #load() {
    if (performance.now() < this.#loadsFrom) return;
    this.#loadsFrom = Infinity;
    try {
      const parts = /** @type {const} */ ([import("./broadcast.js"), import("./rivals.js")]);
      const [{ Broadcast }, { Rivals }] = await Promise.all([...parts, loadRaceStyles()]);
      this.#views = { broadcast: new Broadcast(true), rivals: new Rivals(this.#view, this.#panel) };
      fill(this.element, this.#views.broadcast.element);
    } catch {
      this.#loadsFrom = performance.now() + RETRY_MS;
      fill(this.element, h("p", {}, "The race's view has not loaded. If that lasts, reload."));
    }
  }
}
