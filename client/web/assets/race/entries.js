// What is shown of each racer.

import { countdown, duration } from "../ui/format.js";
import { byPlace, resultOf, wholePercent } from "./ranking.js";

/** @import { Pos, Racer } from "../../protocol.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Mirror } from "../game/mirror.js" */

/**
 * @typedef {object} Entry a racer, or a line of any other ranking
 * @property {number} id
 * @property {string} name
 * @property {number} colour
 * @property {number} progress the length of the bar, from 0 to 1
 * @property {string} result
 * @property {number | null} [place]
 * @property {string} [note] beside the name
 * @property {string} [gap] to the leader
 * @property {"frozen" | "out" | "finished"} [status]
 * @property {string} [statusText] in large letters over the board
 * @property {number} [mines] that they have hit
 * @property {boolean} [leads]
 * @property {Grid} [grid]
 * @property {Pos} [cursor]
 */

/**
 * @param {Mirror} mirror
 * @returns {Entry[]}
 */
export function entriesOf(mirror) {
  const racers = mirror.state.racers ?? [];
  const [first] = racers.toSorted(byPlace);
  const point = [...mirror.points.values()].at(-1);
  return racers.map((racer) => {
    const { id, place, progress, mines_hit: mines } = racer;
    const player = mirror.player(id);
    const isAway = !mirror.ended && player?.connected === false;
    const state = statusOf(racer, mirror.frozenMs(id));
    const isDone = mirror.ended || (state.status && state.status !== "frozen");
    return {
      id,
      place,
      progress,
      mines,
      name: mirror.nameOf(id),
      colour: mirror.colourOf(id),
      result: resultOf(racer),
      note: id === mirror.you ? "you" : player?.bot ? "bot" : isAway ? "away" : "",
      gap: gapOf(racer, first),
      grid: mirror.copies.get(id),
      cursor: isDone ? point : mirror.cursors.get(id),
      ...state,
    };
  });
}

/**
 * @param {Racer} racer
 * @param {number} frozenMs
 * @returns {Pick<Entry, "status" | "statusText">}
 */
function statusOf({ seconds, out }, frozenMs) {
  if (typeof seconds === "number") return { status: "finished", statusText: duration(seconds) };
  if (out) return { status: "out", statusText: "Out" };
  return frozenMs > 0 ? { status: "frozen", statusText: countdown(frozenMs) } : {};
}

/**
 * @param {Racer} racer
 * @param {Racer} first
 */
function gapOf(racer, first) {
  if (racer.place === first.place) return "";
  if (typeof racer.seconds === "number")
    return `+${duration(racer.seconds - (first.seconds ?? 0))}`;
  const behind = wholePercent(first.progress) - wholePercent(racer.progress);
  return behind > 0 && typeof first.seconds !== "number" ? `−${behind}%` : "";
}
