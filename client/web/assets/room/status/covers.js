// What lies over the board while it is not for playing.

import { button, fill, h, setText } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { podium, standingsTable } from "../panels/standings.js";
import { StartCard } from "./start-card.js";

/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Commands } from "../commands.js" */

export class Covers {
  /** The only one that lets a press through to the board. */
  countdown = h("p", { class: "countdown", role: "timer", "aria-label": "Countdown" });
  #startCard;
  #resume;
  #pause;
  #finalScore = h("div", { class: "stack" });
  #podium;
  /** The standings that the podium shows; empty while there is none. */
  #honoured = "";
  #dismissed = false;
  #commands;

  /** @param {Commands} commands */
  constructor(commands) {
    this.#commands = commands;
    this.#startCard = new StartCard(commands);
    this.#resume = button("primary large", () => commands.evening.pause(false), "Resume");
    this.#pause = h(
      "section",
      { class: "card stack cover" },
      h("h2", {}, "Paused"),
      h("p", { class: "muted" }, "The clocks stand still, and the board is hidden."),
      this.#resume,
    );
    const dismiss = iconButton("close", "Dismiss the podium", () => {
      this.#podium.hidden = this.#dismissed = true;
    });
    /** @type {HTMLElement} */
    this.#podium = h(
      "section",
      { class: "card stack cover", "aria-label": "Podium" },
      h("header", {}, h("h2", {}, "That was the evening"), dismiss),
      this.#finalScore,
    );
    const cards = [this.#startCard.element, this.#pause, this.#podium];
    this.elements = [this.countdown, ...cards];
  }

  /** The host has ended the evening, perhaps for a second time. */
  recallPodium() {
    this.#dismissed = false;
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const { state, countdownMs } = mirror;
    this.#showPodium(mirror);
    this.#pause.hidden = !state.paused;
    this.#resume.hidden = !this.#commands.offered.host;
    this.#startCard.update(mirror, state.paused || !this.#podium.hidden);
    this.countdown.hidden = countdownMs === null || state.paused;
    setText(this.countdown, String(Math.max(1, Math.ceil((countdownMs ?? 0) / 1000))));
  }

  /** @param {Mirror} mirror */
  #showPodium(mirror) {
    const { podium: isOver, standings, coop, status, paused } = mirror.state;
    const inPlay = status === "playing" || paused || mirror.countdownMs !== null;
    this.#podium.hidden = !isOver || inPlay || this.#dismissed;
    const honoured = isOver ? JSON.stringify([standings, coop]) : "";
    if (honoured !== this.#honoured)
      fill(this.#finalScore, podium(mirror), ...standingsTable(mirror));
    this.#honoured = honoured;
  }
}
