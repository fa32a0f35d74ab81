// What moves will make of a board, as far as the cells that the server has told ahead show it.

import { cellsOf, samePos, widen } from "../../game/geometry.js";
import { PRESSED } from "../../game/grid.js";

/** @import { Pos } from "../../../protocol.js" */
/** @import { Size } from "../../game/geometry.js" */
/** @import { Grid, Preview } from "../../game/grid.js" */

/** @typedef {Pos & ({ type: "reveal" | "chord" } | { type: "flag", on: boolean })} Click */

/** @param {Pos} pos */
const keyOf = ({ row, col }) => `${row} ${col}`;

export class Prediction {
  /** @type {Map<string, Preview>} */
  #changes = new Map();
  #size;
  #grid;
  #ahead;

  /**
   * @param {Size} size
   * @param {Grid} grid the server's board
   * @param {Grid | null} ahead what hidden cells will show, and `E` where that is not known
   */
  constructor(size, grid, ahead) {
    this.#size = size;
    this.#grid = grid;
    this.#ahead = ahead;
  }

  /** The cells that the moves change. */
  get previews() {
    return [...this.#changes.values()];
  }

  /** What the moves add to the server's totals. */
  get totals() {
    const totals = { revealed: 0, flags: 0 };
    for (const cell of this.#changes.values()) {
      totals.revealed += Number(/[B1-8]/.test(cell.char));
      totals.flags += Number(cell.char === "F") - Number(this.#grid.char(cell) === "F");
    }
    return totals;
  }

  /**
   * @param {Pos} pos
   * @returns {string | undefined} `PRESSED` is open, with a number that is not known yet
   */
  changeAt(pos) {
    return this.#changes.get(keyOf(pos))?.char;
  }

  /** @param {Pos} pos */
  charAt(pos) {
    return this.changeAt(pos) ?? this.#grid.char(pos);
  }

  /** @param {Click} move */
  play(move) {
    const changes = this.previewsOfHeld(move);
    if (move.type === "chord") {
      const mines = this.#around(move).filter((cell) => "FX".includes(this.charAt(cell)));
      if (this.charAt(move) !== String(mines.length)) return;
    }
    const opened = move.type === "flag" ? null : this.#flood(changes);
    for (const cell of opened ?? changes) this.#changes.set(keyOf(cell), cell);
  }

  /**
   * How a move looks while its button is held, which must not tell what is known. A chord presses
   * its cells even where it lacks flags.
   * @param {Click} move
   * @returns {Preview[]}
   */
  previewsOfHeld(move) {
    const { row, col } = move;
    if (move.type === "flag")
      return "EF".includes(this.charAt(move)) ? [{ row, col, char: move.on ? "F" : "E" }] : [];
    const cells = move.type === "chord" ? this.#around(move) : [{ row, col }];
    return cells.filter((it) => this.charAt(it) === "E").map((it) => ({ ...it, char: PRESSED }));
  }

  /**
   * @param {Pos[]} targets
   * @returns {Iterable<Preview> | null} all that opens with them in the view, if all of it is known
   */
  #flood(targets) {
    /** @type {Map<string, Preview>} */
    const opened = new Map();
    const waiting = [...targets];
    for (let pos; (pos = waiting.pop());) {
      if (opened.has(keyOf(pos)) || !["E", "F", PRESSED].includes(this.charAt(pos))) continue;
      const char = this.#ahead?.char(pos) ?? "E";
      if (char === "E") return null;
      opened.set(keyOf(pos), { row: pos.row, col: pos.col, char });
      if (char === "B") waiting.push(...this.#around(pos));
    }
    return opened.values();
  }

  /** @param {Pos} pos */
  #around(pos) {
    return cellsOf(widen(this.#size, pos, 1)).filter((cell) => !samePos(cell, pos));
  }
}
