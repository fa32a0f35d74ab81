// A replayed race's boards, side by side in the order in which it ended.

import { byPlace, resultOf } from "../race/ranking.js";
import { loadRaceStyles } from "../race/styles.js";
import { fill, h } from "../ui/dom.js";

/** @import { Entry } from "../race/entries.js" */
/** @import { Gallery } from "../race/gallery.js" */
/** @import { Timeline } from "./timeline.js" */

export class RaceReplay {
  element = h("div", { class: "race-stage over", hidden: true });
  /** @type {Gallery | null} */
  #gallery = null;
  #loading = false;
  #timeline;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
  }

  /** @param {boolean} shown */
  update(shown) {
    this.element.hidden = !shown;
    if (shown && !this.#loading) void this.#load();
    if (shown) this.#gallery?.update(this.#entries(), this.#timeline.replay.settings);
  }

  dispose() {
    this.#gallery?.dispose();
  }

  async #load() {
    this.#loading = true;
    try {
      const [{ Gallery }] = await Promise.all([import("../race/gallery.js"), loadRaceStyles()]);
      this.#gallery = new Gallery("Racers", { follows: true });
      fill(this.element, this.#gallery.element);
      this.update(!this.element.hidden);
    } catch {
      fill(this.element, h("p", {}, "The boards have not loaded. Reload the page."));
    }
  }

  /** @returns {Entry[]} with a place once it is certain, since a replay's steps have none */
  #entries() {
    const { replay, copies, cursors, colourOf, atEnd } = this.#timeline;
    return replay.summary.players.toSorted(byPlace).map(({ id, name, place, seconds }) => {
      const { grid, progress = 0 } = copies.get(id) ?? {};
      const hasFinished = grid?.cleared === true;
      const result = resultOf({ progress, seconds: hasFinished ? seconds : null });
      return {
        ...{ id, name, grid, progress, result, colour: colourOf(id), cursor: cursors.get(id) },
        place: hasFinished || atEnd ? place : null,
        ...(hasFinished && { status: "finished", statusText: result }),
      };
    });
  }
}
