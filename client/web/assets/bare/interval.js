// Between games: how the last one ended, the standings, and what comes next.

import { Gallery } from "../race/gallery.js";
import { headline } from "../room/panels/result-text.js";
import { coopRecord, placed } from "../room/panels/standings-text.js";
import { fill, h, nameTag, setText } from "../ui/dom.js";
import { boardName, count, countdown, MODES } from "../ui/format.js";
import { logo } from "../ui/logo.js";

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Entry } from "../race/entries.js" */

/** More names than this need smaller letters. */
const CROWD = 12;

export class Interval {
  #title = h("h2");
  #next = h("p");
  #present = h("p", { class: "bare-present" });
  #shownPresent = "";
  #gallery = new Gallery("Standings");
  /** @type {number | null} when a contest with no host starts by itself */
  #startsAt = null;
  element = h(
    "div",
    { class: "broadcast bare-interval" },
    h("header", {}, this.#title, h("div", { inert: true }, logo())),
    h("div", { class: "broadcast-body" }, this.#gallery.element, this.#present),
    this.#next,
  );

  /** @param {number | null | undefined} ms */
  noteStart(ms) {
    this.#startsAt = typeof ms === "number" ? performance.now() + ms : null;
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const { state, summary, settings, mode, ended, present } = mirror;
    const standings = standingsOf(mirror);
    const usual = standings.length > 0 ? "Standings" : "Waiting for the game";
    const result = summary ? headline(summary, null) : usual;
    setText(this.#title, state.podium ? "That was the evening" : result);
    this.#gallery.update(standings);
    this.#gallery.element.hidden = standings.length === 0;
    this.#present.hidden = standings.length > 0;
    this.#showPresent(mirror);
    const left = this.#startsAt === null ? 0 : this.#startsAt - performance.now();
    const facts = [
      !ended && `Next: ${MODES[mode].name}, ${boardName(settings)}`,
      `${count(present.length, "player")} here`,
      coopRecord(state.coop),
      left > 0 && `Starts in ${countdown(left)}`,
    ];
    setText(this.#next, facts.filter(Boolean).join(" · "));
  }

  dispose() {
    this.#gallery.dispose();
  }

  /** @param {Mirror} mirror */
  #showPresent({ present, colourOf }) {
    const names = present.map(({ name, ready }) => (ready ? `${name} ✓` : name));
    if (JSON.stringify(names) === this.#shownPresent) return;
    this.#shownPresent = JSON.stringify(names);
    this.#present.classList.toggle("crowd", names.length > CROWD);
    fill(this.#present, ...present.map(({ id }, i) => nameTag(names[i], colourOf(id))));
  }
}

/**
 * @param {Mirror} mirror
 * @returns {Entry[]}
 */
function standingsOf({ state, colourOf }) {
  const rows = placed(state.standings);
  return rows.map(({ id, name, place, points, wins }) => ({
    id,
    name,
    place,
    colour: colourOf(id),
    progress: points / Math.max(1, rows[0].points),
    gap: wins > 0 ? count(wins, "win") : "",
    result: count(points, "point"),
  }));
}
