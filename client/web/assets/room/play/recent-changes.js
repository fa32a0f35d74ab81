// What cells were before someone else changed them, for as long as the user may not have noticed.

/** @import { Pos } from "../../../protocol.js" */
/** @import { Grid, Run } from "../../game/grid.js" */

/** A press this soon after a change was meant for the cell as it had been. */
const REACTION_MS = 400;

/** @param {Pos} pos */
const keyOf = ({ row, col }) => `${row} ${col}`;

export class RecentChanges {
  /** @type {Map<string, { was: string, until: number }>} */
  #cells = new Map();

  /**
   * @param {Grid} grid
   * @param {Run[]} runs
   * @param {() => void} write puts the runs into the grid
   */
  note(grid, runs, write) {
    const now = performance.now();
    for (const [key, { until }] of this.#cells) if (until <= now) this.#cells.delete(key);
    const changed = runs.flatMap(([row, first, chars]) =>
      [...chars]
        .map((char, i) => ({ row, col: first + i, was: grid.char({ row, col: first + i }), char }))
        .filter(({ was, char }) => was !== char),
    );
    write();
    for (const cell of changed) {
      // A flood's far cells change on the screen only when its ripple reaches them.
      const until = Math.max(now, grid.opensAt(cell.row, cell.col)) + REACTION_MS;
      this.#cells.set(keyOf(cell), { was: this.before(cell) ?? cell.was, until });
    }
  }

  /**
   * @param {Pos} pos
   * @returns {string | undefined} what the cell was, if it has only just changed
   */
  before(pos) {
    const change = this.#cells.get(keyOf(pos));
    return change && performance.now() < change.until ? change.was : undefined;
  }

  clear() {
    this.#cells.clear();
  }
}
