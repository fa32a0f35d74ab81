// Chooses the sound for a change in the game, whichever message brought it.

/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Sound } from "../../ui/sounds.js" */

/** @typedef {ReturnType<typeof audible>} Audible */

/**
 * All of a game that can be heard.
 * @param {Mirror} mirror
 */
export function audible({ state, summary, you, countdownMs, unanswered }) {
  const { game, status, exploded } = state;
  const [revealed, flags] = [state.revealed + unanswered.revealed, state.flags + unanswered.flags];
  const glad = status === "won" && (!summary?.winners.length || summary.winners.includes(you));
  /** @type {Sound | null} */
  const ending = summary && (glad ? "won" : "ended");
  const count = countdownMs === null ? null : Math.max(1, Math.ceil(countdownMs / 1000));
  return { game, revealed, flags, exploded, ending, count, yourTurn: state.turn === you };
}

/**
 * The one that matters most.
 * @param {Audible} before
 * @param {Audible} now
 * @returns {Sound | null}
 */
export function cueFor(before, now) {
  if (now.game !== before.game) return null;
  if (now.ending) return before.ending ? null : now.ending;
  if (now.count !== before.count) return now.count === null ? "go" : "tick";
  if (now.exploded > before.exploded) return "mine";
  if (now.yourTurn && !before.yourTurn) return "turn";
  if (now.revealed > before.revealed) return "open";
  return now.flags === before.flags ? null : "flag";
}
