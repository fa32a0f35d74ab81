// What happens in a race, in words: mines, changes of lead and finishes.

import { byPlace } from "./ranking.js";

/** @import { Entry } from "./entries.js" */

/** @typedef {{ kind: keyof typeof WEIGHTS, who: Entry, deed: string, atMs: number }} Event */

/** An event takes the headline from one that weighs less, and else waits until that was read. */
const WEIGHTS = { mine: 0, out: 1, lead: 2, finish: 3 };
const HEADLINE_MS = { least: 2_500, most: 5_000 };
/** Two racers who are neck and neck would change the lead with each click. */
const LEAD_HELD_MS = 1_500;
const EVENTS_KEPT = 12;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
const ordinal = (place) => `${place}${SUFFIXES[ORDINALS.select(place)]}`;

export class Commentary {
  /** @type {Event[]} the latest first */
  events = [];
  /** @type {number | undefined} who last held the lead alone for a while */
  leader;
  /** @type {{ id?: number, since: number }} */
  #first = { since: 0 };
  /** @type {Map<number, Entry>} */
  #before = new Map();
  /** @type {{ event: Event, since: number } | null} */
  #headline = null;

  get headline() {
    const shown = this.#headline;
    return shown && performance.now() < shown.since + HEADLINE_MS.most ? shown.event : null;
  }

  /**
   * @param {Entry[]} entries
   * @param {number} atMs on the race's clock
   */
  update(entries, atMs) {
    for (const who of entries.toSorted(byPlace)) {
      const before = this.#before.get(who.id) ?? who;
      const status = who.status !== before.status && who.status;
      if (status === "finished") {
        const deed = `finishes ${ordinal(who.place ?? 1)} in ${who.result}`;
        this.#tell({ kind: "finish", who, deed, atMs });
      } else if (status === "out") this.#tell({ kind: "out", who, deed: "is out", atMs });
      else if ((who.mines ?? 0) > (before.mines ?? 0))
        this.#tell({ kind: "mine", who, deed: "hits a mine", atMs });
    }
    this.#noteLead(entries, atMs);
    this.#before = new Map(entries.map((entry) => [entry.id, entry]));
  }

  /**
   * @param {Entry[]} entries
   * @param {number} atMs
   */
  #noteLead(entries, atMs) {
    const firsts = entries.filter(({ place }) => place === 1);
    const who = firsts.length === 1 && entries.length > 1 ? firsts[0] : undefined;
    if (who?.id !== this.#first.id) this.#first = { id: who?.id, since: performance.now() };
    const { kind, who: told } = this.#headline?.event ?? {};
    if (kind === "lead" && !firsts.some(({ id }) => id === told?.id)) this.#headline = null;
    if (!who || who.id === this.leader) return;
    // The lead that a latecomer finds is no news, and a finish says more.
    if (this.#before.size === 0 || who.status === "finished") this.leader = who.id;
    else if (performance.now() >= this.#first.since + LEAD_HELD_MS) {
      this.leader = who.id;
      this.#tell({ kind: "lead", who, deed: "takes the lead", atMs });
    }
  }

  /** @param {Event} event */
  #tell(event) {
    this.events = [event, ...this.events].slice(0, EVENTS_KEPT);
    const [shown, now] = [this.#headline, performance.now()];
    const wasRead = !shown || now >= shown.since + HEADLINE_MS.least;
    if (wasRead || WEIGHTS[event.kind] > WEIGHTS[shown.event.kind])
      this.#headline = { event, since: now };
  }
}
