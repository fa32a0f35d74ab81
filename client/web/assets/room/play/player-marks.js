// What the board shows of the players: their cursors and points, their mines and their plus signs.

/** @import { Mark } from "../../board/marks.js" */
/** @import { Mirror } from "../../game/mirror.js" */

/** More names than this would hide the board under them. */
const HITS_NAMED = 6;

/**
 * @param {Mirror} mirror
 * @returns {Mark[]}
 */
export function marksOf(mirror) {
  const { state, summary, colourOf, ended } = mirror;
  const named = ended && state.settings.mode === "coop" && !mirror.isSolo ? HITS_NAMED : 0;
  /** @type {Mark[]} */
  const marks = state.hits.map(([id, row, col], i) => {
    const label = i >= state.hits.length - named ? mirror.nameOf(id) : undefined;
    return { row, col, colour: colourOf(id), label };
  });
  for (const { id, name, plus } of summary?.players ?? []) {
    if (!plus?.order) continue;
    marks.push({ ...plus, colour: colourOf(id), label: `${name} +${5 * plus.order}` });
  }
  const { points } = mirror;
  // A rival's cursor is on the rival's board.
  for (const { id, name, connected } of ended || mirror.mode === "race" ? [] : state.players) {
    const pos = connected && id !== mirror.you && !points.has(id) && mirror.cursors.get(id);
    if (pos) marks.push({ ...pos, colour: colourOf(id), label: name, player: id });
  }
  return [...marks, ...pointsOf(mirror)];
}

/**
 * A point stands in for its player's cursor, and so has a tag at the edge that leads to it.
 * @param {Mirror} mirror
 * @returns {Mark[]}
 */
const pointsOf = (mirror) =>
  [...mirror.points].map(([id, { row, col }]) => {
    const [colour, label] = [mirror.colourOf(id), mirror.nameOf(id)];
    return { row, col, colour, label, ring: true, player: id };
  });
