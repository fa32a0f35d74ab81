// The evening's score: on a line between games, as a table, and as a podium.

import { openDialog } from "../../ui/dialog.js";
import { button, h, nameTag, setText, table } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { coopRecord, inBrief, placed } from "./standings-text.js";

/** @import { Mirror } from "../../game/mirror.js" */

const PODIUM_STEPS = 3;

export class StandingsLine {
  #text = h("span");

  /** @param {() => void} open shows the table */
  constructor(open) {
    this.element = button("plain standings-line", open, icon("trophy"), this.#text);
    this.element.title = "Standings";
  }

  /** @param {Mirror} mirror */
  update({ state, isAlone }) {
    setText(this.#text, inBrief(state));
    this.element.hidden =
      state.status === "playing" ||
      isAlone ||
      state.settings.daily === true ||
      this.#text.textContent === "";
  }
}

/** @param {Mirror} mirror */
export function standingsTable({ state, colourOf }) {
  const rows = placed(state.standings).map(({ id, name, place, rounds, wins, points }) => [
    h("span", {}, `${place}. `, nameTag(name, colourOf(id))),
    rounds,
    wins,
    points,
  ]);
  const coop = coopRecord(state.coop);
  return [
    rows.length > 0 && table(["Player", "Rounds", "Wins", "Points"], rows),
    coop !== "" && h("p", {}, coop),
    rows.length === 0 && coop === "" && h("p", {}, "No game has counted yet."),
  ];
}

/** @param {Mirror} mirror */
export function openStandings(mirror) {
  const rule = h("small", {}, "A contest gives a point for each rival beaten.");
  openDialog("Standings", h("div", { class: "stack" }, ...standingsTable(mirror), rule));
}

/** @param {Mirror} mirror */
export function podium({ state, colourOf }) {
  const rows = placed(state.standings);
  const places = new Set(rows.map(({ place }) => place).filter((it) => it <= PODIUM_STEPS));
  const steps = [...places].map((place) => {
    const equals = rows.filter((row) => row.place === place);
    const names = equals.map(({ id, name }) => nameTag(name, colourOf(id)));
    const step = h("p", {}, h("b", {}, place), h("small", {}, count(equals[0].points, "point")));
    return h("li", { "data-place": place }, ...names, step);
  });
  return steps.length > 0 && h("ol", { class: "podium" }, ...steps);
}
