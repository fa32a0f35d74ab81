// Times the cells of a flood so that they open outward from the click.

import { HIDDEN } from "./grid.js";

/** @import { Pos } from "../../protocol.js" */
/** @import { Grid, Run } from "./grid.js" */

const MS_PER_CELL = 20;
/** However large the flood, nobody waits longer than this to read it. */
const LONGEST_MS = 380;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Call before the runs are written, while the grid still tells which cells are new.
 * @param {Grid} grid
 * @param {Run[]} runs
 * @param {Pos | undefined} click where unknown, the middle of the runs stands in
 */
export function ripple(grid, runs, click) {
  if (reducedMotion.matches || runs.length === 0) return;
  const [midRow, midCol, midCells] = runs[runs.length >> 1];
  const from = click ?? { row: midRow, col: midCol + midCells.length / 2 };

  const opened = [];
  let [near, far] = [Infinity, 0];
  for (const [row, first, cells] of runs) {
    for (let col = first; col < first + cells.length; col++) {
      if (grid.look(row, col) !== HIDDEN || "EF".includes(cells[col - first])) continue;
      const distance = Math.hypot(row - from.row, col - from.col);
      opened.push({ row, col, distance });
      near = Math.min(near, distance);
      far = Math.max(far, distance);
    }
  }
  const pace = Math.min(MS_PER_CELL, LONGEST_MS / (far - near));
  const now = performance.now();
  for (const cell of opened) {
    // The clicked cell already looks pressed, and must not spring back up.
    if (cell.distance > 0) grid.openAt(cell, now + (cell.distance - near) * pace);
  }
}
