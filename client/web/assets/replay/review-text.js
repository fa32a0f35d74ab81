// A review in words.

import { brief, count, duration, percent, place, sentence } from "../ui/format.js";
import { h, table } from "../ui/dom.js";

/** @import { Pos, Review, ReviewedMove, StepOdds } from "../../protocol.js" */

/** @param {ReviewedMove} move */
export function verdictOf(move) {
  if (!move.chord) return judge(move);
  const wrong = move.chord.wrong_flags.length;
  return `A chord${wrong > 0 ? `, on ${count(wrong, "wrong flag")}` : ""}. ${judge(move)}`;
}

/** @param {ReviewedMove} move */
function judge({ verdict, risk, least_risk, hit, exact, chord }) {
  const [odds, least] = [risk, least_risk].map((it) => `${exact ? "" : "about "}${percent(it)}`);
  const luck = hit ? "It hit a mine." : "It was lucky.";
  const folly = chord ? "its flags could not all be right" : "it was certain to hit a mine";
  if (verdict === "blunder") return `A blunder: ${folly}.`;
  if (verdict === "needless") return `A needless guess at ${odds}: another cell was safe. ${luck}`;
  if (verdict !== "forced") return "Proved safe.";
  const rank = odds === least ? "and the best one" : `where the best had ${least}`;
  return `A forced guess at ${odds}, ${rank}. ${luck}`;
}

/**
 * @param {StepOdds} odds
 * @param {Pos} cell
 */
export function explain({ risk: risks, proof, exact, before_deal }, cell) {
  const risk = risks[cell.row]?.[cell.col] ?? null;
  if (risk === null) return "";
  if (before_deal) return "The mines are dealt after the first reveal, so every cell is safe.";
  if (!proof) return sentence(`${place(cell)}: a risk of ${exact ? "" : "about "}${percent(risk)}`);
  const grounds = [
    proof.numbers.length > 0 && "the lit numbers",
    proof.needs_total && "the count of mines",
  ];
  return sentence(
    `${place(cell)} is ${risk ? "a mine" : "safe"}, by ${grounds.filter(Boolean).join(" and ")}`,
  );
}

/** @param {Review} review */
export function figuresOf({ three_bv, solved_three_bv, estimated_s, players }) {
  const pace = estimated_s === null ? "" : `, on pace for ${duration(estimated_s)}`;
  const rows = players.map(({ name, solved_three_bv, clicks, efficiency, pauses_s }) => [
    h("bdi", {}, name),
    brief(solved_three_bv),
    brief(clicks),
    efficiency === null ? "–" : `${Math.round(100 * efficiency)}%`,
    duration(pauses_s),
  ]);
  return [
    h("p", {}, `Solved ${brief(solved_three_bv)} of ${brief(three_bv)} 3BV${pace}.`),
    table(["Player", "3BV", "Clicks", "Efficiency", "Pauses"], rows),
  ];
}
