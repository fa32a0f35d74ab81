// The cells that a page knows, in chunks, so that a board's size costs nothing.

/** @import { GameSettings, Pos, Rect } from "../../protocol.js" */

/**
 * @typedef {[row: number, col: number, cells: string]} Run
 * @typedef {[row: number, col: number, length: number, player: number]} OwnedRun
 * @typedef {Pos & { char: string }} Preview how a cell looks until the server has answered
 * @typedef {{ looks: Uint16Array, opensAt: Float32Array | null }} Chunk
 */

/** A look is the code of the protocol's character, and above these bits its owner's colour + 1. */
export const CHAR_BITS = 7;
export const CHAR_MASK = (1 << CHAR_BITS) - 1;
export const HIDDEN = "E".charCodeAt(0);
/** A cell outside the view, which the server has not described. */
export const UNKNOWN = "?".charCodeAt(0);
/** Not one of the protocol's characters: a tile that is held down. */
export const PRESSED = "P";

const CHUNK_BITS = 6;
const CHUNK_MASK = (1 << CHUNK_BITS) - 1;
const CHUNK_CELLS = 1 << (2 * CHUNK_BITS);
/** More than there are chunks in a row of 10^9 cells. */
const CHUNKS_PER_ROW = 2 ** 24;

/**
 * @param {number} row
 * @param {number} col
 */
const slot = (row, col) => ((row & CHUNK_MASK) << CHUNK_BITS) | (col & CHUNK_MASK);

/**
 * In flags mode the mines are yet to be found, until the game is won.
 * @param {GameSettings} settings
 * @param {{ status: string, revealed: number }} totals
 */
export const isCleared = ({ mode, rows, cols, mines }, { status, revealed }) =>
  (status === "won" || mode !== "flags") && revealed === rows * cols - mines;

export class Grid {
  /** @type {Map<number, Chunk>} */
  #chunks = new Map();
  // Cells are read and written in rows, so the next is nearly always in the last one's chunk.
  #lastKey = -1;
  /** @type {Chunk | undefined} */
  #lastChunk;
  /** When the last cell of a ripple opens. */
  ripplesUntil = -Infinity;
  /** Every safe cell is open, so that every mine is as good as flagged. */
  cleared = false;
  /** Rises whenever cells are written. */
  writes = 0;

  /** @param {Rect} known the area described; it begins all hidden */
  constructor(known) {
    this.known = known;
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  look(row, col) {
    const { known } = this;
    const down = row - known.row;
    const across = col - known.col;
    if (down < 0 || across < 0 || down >= known.rows || across >= known.cols) return UNKNOWN;
    return this.#find(row, col)?.looks[slot(row, col)] ?? HIDDEN;
  }

  /** @param {Pos} pos */
  char({ row, col }) {
    return String.fromCharCode(this.look(row, col) & CHAR_MASK);
  }

  /**
   * When a ripple uncovers the cell; 0 if none has passed over it.
   * @param {number} row
   * @param {number} col
   */
  opensAt(row, col) {
    return this.#find(row, col)?.opensAt?.[slot(row, col)] ?? 0;
  }

  /**
   * @param {Pos} pos
   * @param {number} time
   */
  openAt({ row, col }, time) {
    const chunk = this.#make(row, col);
    (chunk.opensAt ??= new Float32Array(CHUNK_CELLS))[slot(row, col)] = time;
    this.ripplesUntil = Math.max(this.ripplesUntil, time);
  }

  /** @param {Run[]} runs */
  write(runs) {
    this.writes++;
    for (const [row, first, cells] of runs) {
      for (let i = 0; i < cells.length; i++) {
        const { looks } = this.#make(row, first + i);
        const at = slot(row, first + i);
        looks[at] = (looks[at] & ~CHAR_MASK) | cells.charCodeAt(i);
      }
    }
  }

  /**
   * @param {OwnedRun[]} runs
   * @param {(player: number) => number} colourOf
   */
  tint(runs, colourOf) {
    for (const [row, first, length, player] of runs) {
      const owner = (colourOf(player) + 1) << CHAR_BITS;
      for (let col = first; col < first + length; col++) {
        const { looks } = this.#make(row, col);
        looks[slot(row, col)] = (looks[slot(row, col)] & CHAR_MASK) | owner;
      }
    }
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  #find(row, col) {
    const key = (row >> CHUNK_BITS) * CHUNKS_PER_ROW + (col >> CHUNK_BITS);
    if (key !== this.#lastKey) {
      this.#lastKey = key;
      this.#lastChunk = this.#chunks.get(key);
    }
    return this.#lastChunk;
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  #make(row, col) {
    const found = this.#find(row, col);
    if (found) return found;
    this.#lastChunk = { looks: new Uint16Array(CHUNK_CELLS).fill(HIDDEN), opensAt: null };
    this.#chunks.set(this.#lastKey, this.#lastChunk);
    return this.#lastChunk;
  }
}
