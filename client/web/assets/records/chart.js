// The times of one's wins on a board, oldest first.

import { h } from "../ui/dom.js";
import { count, duration } from "../ui/format.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * A line through all the times, and a step for the best so far.
 * @param {string} board
 * @param {number[]} times at least two, in seconds
 */
export function progressChart(board, times) {
  const [best, worst] = [Math.min(...times), Math.max(...times)];
  /** @param {number} time */
  const y = (time) => 5 + (90 * (worst - time)) / (worst - best || 1);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${times.length - 1} 100`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  const bests = times.map((_, i) => `H${i}V${y(Math.min(...times.slice(0, i + 1)))}`);
  for (const steps of [bests, times.map((time, i) => `L${i} ${y(time)}`)])
    svg
      .appendChild(document.createElementNS(SVG, "path"))
      .setAttribute("d", `M0 ${y(times[0])}${steps.join("")}`);
  const ends = `first ${duration(times[0])}, latest ${duration(times[times.length - 1])}`;
  const caption = `${board}: ${count(times.length, "win")}, ${ends}`;
  return h("figure", { class: "chart" }, svg, h("figcaption", {}, h("small", {}, caption)));
}
