// A replay's board and scores after any number of its steps.

import { whole } from "../game/geometry.js";
import { Grid, isCleared } from "../game/grid.js";
import { ripple } from "../game/ripple.js";

/** @import { Pos, Replay, Step } from "../../protocol.js" */

/**
 * @param {Step | undefined} step
 * @returns {Pos | undefined}
 */
export function placeOf(step) {
  return typeof step?.row === "number" ? { row: step.row, col: step.col ?? 0 } : undefined;
}

export class Timeline {
  /** How many steps have been taken. */
  position = 0;
  /** @type {Map<number, number>} */
  scores = new Map();
  /** @type {Map<number, Pos>} where each player last moved */
  cursors = new Map();
  /** @type {Map<number, { grid: Grid, progress: number }>} in a race, each racer's own board */
  copies = new Map();

  /**
   * @param {Replay} replay
   * @param {(id: number) => number} colourOf
   */
  constructor(replay, colourOf) {
    this.colourOf = colourOf;
    this.replay = replay;
    this.grid = new Grid(whole(replay.settings));
    this.#dealCopies();
  }

  /** @returns {Step | undefined} the step just taken */
  get step() {
    return this.replay.steps[this.position - 1];
  }

  get atEnd() {
    return this.position === this.replay.steps.length;
  }

  /** @param {number} position */
  seek(position) {
    const { steps, settings, summary } = this.replay;
    const single = position === this.position + 1;
    if (position < this.position) {
      // A step does not say what it painted over, so the way back starts from the beginning.
      this.grid = new Grid(whole(settings));
      this.position = 0;
      this.scores.clear();
      this.cursors.clear();
      this.#dealCopies();
    }
    while (this.position < Math.min(position, steps.length)) {
      const step = steps[this.position++];
      const pos = placeOf(step);
      const changed =
        this.copies.size > 0 ? this.#advanceCopies(step) : [{ grid: this.grid, cells: step.cells }];
      for (const { grid, cells } of changed) {
        if (single) ripple(grid, cells, pos);
        grid.write(cells);
        grid.cleared = isCleared(settings, step);
      }
      this.grid.tint(step.owners ?? [], this.colourOf);
      if (step.by !== null && step.score !== null) this.scores.set(step.by, step.score);
      if (step.by !== null && pos) this.cursors.set(step.by, pos);
    }
    if (this.atEnd) for (const { id, score } of summary.players) this.scores.set(id, score);
  }

  #dealCopies() {
    const { settings, summary } = this.replay;
    for (const { id } of settings.mode === "race" ? summary.players : [])
      this.copies.set(id, { grid: new Grid(whole(settings)), progress: 0 });
  }

  /**
   * @param {Step} step
   * @returns the copies that it changes, and how: at the start all, and then its mover's
   */
  #advanceCopies({ kind, by, progress, cells, boards }) {
    const changed = [...this.copies].filter(([id]) => kind === "start" || id === by);
    for (const [, copy] of changed) copy.progress = progress ?? 0;
    return changed.map(([id, { grid }]) => ({
      grid,
      cells: boards?.find((board) => board.id === id)?.cells ?? cells,
    }));
  }
}
