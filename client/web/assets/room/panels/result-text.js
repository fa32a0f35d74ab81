// How a game ended, in words.

import { percent, place } from "../../ui/format.js";

/** @import { FatalMove, Summary } from "../../../protocol.js" */

/**
 * @param {Summary} summary
 * @param {number} id
 */
export const nameIn = ({ players }, id) => players.find((it) => it.id === id)?.name ?? "Someone";

/**
 * @param {Summary} summary
 * @param {number | null} you
 */
export function headline(summary, you) {
  const { status, winners, fatal, hits } = summary;
  if (status === "lost" && summary.settings?.mode === "race" && summary.players.length > 1)
    return "Nobody finished, and nobody wins.";
  if (status === "lost") {
    const [by, row, col] = fatal ? [fatal.by, fatal.row, fatal.col] : (hits.at(-1) ?? []);
    if (by === undefined || row === undefined || col === undefined) return "Game lost.";
    const who = by === you ? "you" : nameIn(summary, by);
    return `Game lost: ${who} hit a mine at ${place({ row, col })}.`;
  }
  if (summary.settings?.daily) return "The daily board is clear!";
  if (winners.length === 0) return "Game won: the board is clear!";
  const names = new Intl.ListFormat("en").format(winners.map((id) => nameIn(summary, id)));
  if (winners.length > 1) return `${names} share the win.`;
  return winners[0] === you ? "You won!" : `${names} won.`;
}

/**
 * Whether the loss was bad luck.
 * @param {FatalMove} fatal
 */
export function blame({ forced, risk, least_risk, exact }) {
  /** @param {number} chance */
  const odds = (chance) => (exact ? percent(chance) : `about ${percent(chance)}`);
  const move = risk === 1 ? "was certain to hit a mine" : `had a risk of ${odds(risk)}`;
  if (!forced)
    return `It could have been avoided: that move ${move}, and a cell was provably safe.`;
  const best = percent(risk) === percent(least_risk);
  const alternative = best ? "and none was safer" : `and the safest ${odds(least_risk)}`;
  return `A guess was forced: that move ${move}, ${alternative}.`;
}
