// A race for those who watch it: the clock, a headline, and the boards or the track.

import { headline } from "../room/panels/result-text.js";
import { fill, h, nameTag, setText } from "../ui/dom.js";
import { clock, countdown } from "../ui/format.js";
import { icon, iconButton } from "../ui/icons.js";
import { Commentary } from "./commentary.js";
import { entriesOf } from "./entries.js";
import { Gallery } from "./gallery.js";
import { SteadyOrder } from "./steady-order.js";
import { EVENT_ICONS } from "./tile.js";

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Event } from "./commentary.js" */

/** After the pointer has moved, the boards keep still for this long, so that a press finds one. */
const AIMING_MS = 1_500;

/** @param {Event} event */
const told = ({ kind, who, deed }) => [
  icon(EVENT_ICONS[kind]),
  h("span", {}, nameTag(who.name, who.colour), ` ${deed}`),
];

export class Broadcast {
  #clock = h("b", { class: "broadcast-clock", role: "timer", "aria-label": "Race time" });
  #headline = h("p", { class: "broadcast-headline", role: "status" });
  #overtime = h("b", { class: "broadcast-overtime" });
  #events = h("ol", { class: "broadcast-events", "aria-label": "Events" });
  #order = new SteadyOrder();
  #commentary = new Commentary();
  #game = 0;
  /** @type {{ headline?: Event | string, events?: Event[] }} */
  #shown = {};

  /** @param {boolean} hasControls false where nobody is at the screen */
  constructor(hasControls) {
    this.gallery = new Gallery("Racers", { follows: hasControls });
    const fullScreen = iconButton("expand", "Full screen", () => this.#toggleFullScreen());
    const offered = hasControls && document.fullscreenEnabled && fullScreen;
    const header = h("header", {}, this.#clock, this.#headline, this.#overtime, offered);
    const body = h("div", { class: "broadcast-body" }, this.gallery.element, this.#events);
    /** @type {HTMLElement} */
    this.element = h("div", { class: "broadcast" }, header, body);
    if (!hasControls) return;
    body.addEventListener("keydown", (event) => this.gallery.steer(event));
    body.addEventListener("pointermove", () => this.#order.hold(AIMING_MS));
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const { state, settings, gameMs, overtimeMs, ended, summary } = mirror;
    if (state.game !== this.#game) {
      [this.#order, this.#commentary] = [new SteadyOrder(), new Commentary()];
      this.#game = state.game;
      this.gallery.update([]);
    }
    const [entries, commentary] = [entriesOf(mirror), this.#commentary];
    commentary.update(entries, gameMs);
    for (const entry of entries) entry.leads = entry.id === commentary.leader;
    this.gallery.update(this.#order.sort(entries, ended), settings);
    this.element.classList.toggle("over", ended);
    this.#clock.hidden = entries.length === 0;
    setText(this.#clock, clock(gameMs));
    setText(this.#overtime, overtimeMs === null || ended ? "" : `${countdown(overtimeMs)} left`);
    this.#showHeadline(summary ? headline(summary, mirror.you) : (commentary.headline ?? ""));
    this.#events.hidden = entries.length === 0 || mirror.copies.size > 0;
    if (!this.#events.hidden) this.#showEvents(commentary.events);
  }

  dispose() {
    this.gallery.dispose();
  }

  #toggleFullScreen() {
    // The parent has what lies over the race too, such as the countdown.
    const box = this.element.closest(".stage");
    void (document.fullscreenElement ? document.exitFullscreen() : box?.requestFullscreen());
  }

  /** @param {Event | string} news */
  #showHeadline(news) {
    if (news === this.#shown.headline) return;
    this.#shown.headline = news;
    const isEvent = typeof news !== "string";
    this.#headline.dataset.kind = isEvent ? news.kind : news && "finish";
    fill(this.#headline, ...(isEvent ? told(news) : news && [icon("trophy"), h("span", {}, news)]));
  }

  /** @param {Event[]} events */
  #showEvents(events) {
    if (events === this.#shown.events) return;
    this.#shown.events = events;
    const lines = events.map((event) =>
      h("li", { "data-kind": event.kind }, h("small", {}, clock(event.atMs)), ...told(event)),
    );
    fill(this.#events, ...lines);
  }
}
