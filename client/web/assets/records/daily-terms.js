// What a press on Start would mean on a daily board: which day it is, and whether it is ranked.

import { PRESETS } from "../game/rules.js";
import { storedProfile } from "../net/profile.js";
import { fetchDaily } from "../net/routes.js";
import { h, setText } from "../ui/dom.js";
import { DAILY_PRESETS, dayName, turnOfDay } from "./daily.js";

/** @import { Daily } from "../../protocol.js" */
/** @import { Mirror } from "../game/mirror.js" */

const RETRY_MS = 3_000;

export class DailyTerms {
  /** @type {{ daily: Daily, game: number } | null} as it stood when that game was on the board */
  #known = null;
  /** When to ask again. By the wall clock, which goes on while a phone sleeps. */
  #staleAt = 0;
  #askedForGame = 0;
  #attempt = h("p");
  #turn = h("p", { class: "muted" });
  #room;
  #mirror;

  /**
   * @param {string} room
   * @param {() => Mirror} mirror
   */
  constructor(room, mirror) {
    this.#room = room;
    this.#mirror = mirror;
  }

  get #daily() {
    return this.#known?.game === this.#mirror().state.game ? this.#known.daily : null;
  }

  get shownDate() {
    return this.#daily?.date;
  }

  /** Whether the day's ranked attempt at this board is known to be another game. */
  get isPractice() {
    const { settings, state } = this.#mirror();
    const preset = DAILY_PRESETS.find((it) => PRESETS[it].mines === settings.mines);
    const ranked = preset && this.#daily?.boards[preset].you;
    return ranked ? ranked.room !== this.#room || ranked.game !== state.game : false;
  }

  forget() {
    this.#known = null;
    this.#staleAt = 0;
  }

  /** Asks the server where need be, and gives what the start card says. */
  update() {
    const { settings, state } = this.#mirror();
    const isStale = (state.needs_start || !this.#daily) && Date.now() >= this.#staleAt;
    if (settings.daily && (isStale || this.#askedForGame !== state.game))
      void this.#ask(state.game);
    const daily = this.#daily;
    const attempt = this.isPractice
      ? "Practice: you have had your ranked attempt at this board."
      : "Ranked: this is your one attempt that counts.";
    setText(this.#attempt, daily ? attempt : "Asking the server…");
    this.#attempt.className = daily && !this.isPractice ? "news" : "";
    const title = daily ? `Daily board, ${dayName(daily.date)}` : "Daily board";
    return { title, lines: daily ? [this.#attempt, this.#turn] : [this.#attempt] };
  }

  /** @param {number} game */
  async #ask(game) {
    this.#askedForGame = game;
    this.#staleAt = Infinity;
    const daily = await fetchDaily(storedProfile.read()).catch(() => null);
    if (this.#askedForGame !== game) return;
    this.#staleAt = Date.now() + (daily ? 1000 * (daily.ends_in_s + 1) : RETRY_MS);
    this.#known = daily && { daily, game };
    if (daily) setText(this.#turn, turnOfDay(daily));
  }
}
