// Which part of the board the canvas shows, and how large.

import { clamp, nearest } from "../game/geometry.js";
import { reducedMotion } from "../game/ripple.js";

/** @import { Pos, Rect } from "../../protocol.js" */
/** @import { Size } from "../game/geometry.js" */

/** @typedef {{ x: number, y: number }} Point in CSS pixels from the canvas's corner */

/** Leaves room for a margin of cells around the screen within the protocol's view of 256. */
export const MOST_CELLS_ACROSS = 158;
/** Sizes of a cell in CSS pixels. */
const CELL = {
  least: 4,
  most: 96,
  mostFitted: 54,
  panned: 30,
  leastFitted: 17,
  leastTouched: 20,
  leastLegible: 8,
};
/** CSS pixels between the board and the canvas's edge. */
const PADDING = 8;
/** A glide covers 63% of what is left of its way in this time. */
const GLIDE_MS = 110;

const touchScreen = matchMedia("(pointer: coarse)");

export class Camera {
  /** @type {Size} */
  size = { rows: 1, cols: 1 };
  /** The canvas, in device pixels. */
  width = 1;
  height = 1;
  /** Device pixels in a CSS pixel. */
  density = 1;
  /** Whether the board is there to be read and not played, so that small cells will do. */
  overview = false;
  /** @type {number | null} CSS pixels a cell, once the user has zoomed */
  chosenCell = null;
  /** The point of the board, in cells, at the canvas's centre. */
  #at = { row: 0, col: 0 };
  /** @type {Pos | null} where a glide leads */
  #goal = null;

  /** A cell's side in device pixels: whole, so that every edge is sharp. */
  get pitch() {
    return Math.floor(this.#allowed(this.#chosenPitch ?? this.#natural));
  }

  /** Whether some of the board is out of sight. */
  get pannable() {
    return this.pitch > this.#fit;
  }

  /** Where the board's top left corner is on the canvas, in device pixels. */
  get origin() {
    const { pitch } = this;
    const x = Math.round(this.width / 2 - this.#at.col * pitch);
    return { x, y: Math.round(this.height / 2 - this.#at.row * pitch) };
  }

  /** @returns {Rect} the cells that show, if only in part */
  get visible() {
    const first = nearest(this.size, this.cellAt({ x: 0, y: 0 }));
    const corner = { x: (this.width - 1) / this.density, y: (this.height - 1) / this.density };
    const last = nearest(this.size, this.cellAt(corner));
    return { ...first, rows: last.row - first.row + 1, cols: last.col - first.col + 1 };
  }

  /** @returns {Rect} the cells that show once any glide is over */
  get aimed() {
    const { row, col } = this.#goal ?? this.#at;
    const [rows, cols] = [this.height / this.pitch, this.width / this.pitch];
    return { row: row - rows / 2 - 0.5, col: col - cols / 2 - 0.5, rows: rows + 1, cols: cols + 1 };
  }

  get gliding() {
    return this.#goal !== null;
  }

  /**
   * @param {Point} point
   * @returns {Pos} possibly off the board
   */
  cellAt({ x, y }) {
    const { origin, pitch, density } = this;
    const row = Math.floor((y * density - origin.y) / pitch);
    return { row, col: Math.floor((x * density - origin.x) / pitch) };
  }

  /**
   * @param {number} width in device pixels
   * @param {number} height
   * @param {number} density
   */
  resize(width, height, density) {
    Object.assign(this, { width, height, density });
    this.#at = this.#bounded(this.#at);
  }

  /**
   * @param {Size} size
   * @param {Pos} pos
   */
  reset(size, { row, col }) {
    this.size = size;
    this.#goal = null;
    this.#at = this.#bounded({ row: row + 0.5, col: col + 0.5 });
  }

  stop() {
    this.#goal = null;
  }

  /** @param {Point} shift how far the board is dragged */
  pan(shift) {
    this.#goal = null;
    this.#at = this.#dragged(shift);
  }

  /** @param {Point} shift how far the board slides on after a drag */
  fling(shift) {
    if (!reducedMotion.matches) this.#glideTo(this.#dragged(shift));
  }

  /**
   * @param {number} factor
   * @param {Point} [pivot] the point that stays put; by default the centre
   */
  zoom(factor, pivot) {
    const before = this.pitch;
    const pitch = this.#allowed(this.#allowed(this.#chosenPitch ?? before) * factor);
    this.chosenCell = pitch / this.density;
    const drift = 1 / before - 1 / this.pitch;
    const x = pivot ? pivot.x * this.density - this.width / 2 : 0;
    const y = pivot ? pivot.y * this.density - this.height / 2 : 0;
    this.#goal = null;
    this.#at = this.#bounded({ row: this.#at.row + y * drift, col: this.#at.col + x * drift });
  }

  /** @param {Point} pivot */
  zoomToPlay(pivot) {
    this.zoom((CELL.panned * this.density) / this.pitch, pivot);
  }

  /** Goes from the natural size of cells to larger ones, or on a large board smaller, and back. */
  toggleZoom() {
    if (this.chosenCell === null) this.zoom(this.pannable ? 0.5 : 1.6);
    else this.chosenCell = null;
  }

  /**
   * Moves no further than it takes to bring a cell well inside the canvas.
   * @param {Pos} pos
   * @param {number} slack the share of the canvas, around its centre, where the cell may be
   */
  bring({ row, col }, slack) {
    const from = this.#goal ?? this.#at;
    const [rows, cols] = [this.height / this.pitch, this.width / this.pitch];
    const far = Math.abs(row - from.row) > rows || Math.abs(col - from.col) > cols;
    const reach = far ? 0 : slack / 2;
    this.#glideTo({
      row: clamp(from.row, row + 0.5 - rows * reach, row + 0.5 + rows * reach),
      col: clamp(from.col, col + 0.5 - cols * reach, col + 0.5 + cols * reach),
    });
    // A glide over ground that the server has not described would show nothing.
    if (far || reducedMotion.matches) this.glide(Infinity);
  }

  /**
   * @param {number} ms since the last frame
   * @returns {boolean} whether there is further to go
   */
  glide(ms) {
    this.#at = this.#bounded(this.#at);
    if (!this.#goal) return false;
    this.#goal = this.#bounded(this.#goal);
    const left = Math.exp(-ms / GLIDE_MS);
    const rows = (this.#goal.row - this.#at.row) * left;
    const cols = (this.#goal.col - this.#at.col) * left;
    this.#at = { row: this.#goal.row - rows, col: this.#goal.col - cols };
    this.#glideTo(this.#goal);
    return this.gliding;
  }

  /** @param {Pos} pos */
  #glideTo(pos) {
    const goal = this.#bounded(pos);
    const cells = Math.hypot(goal.row - this.#at.row, goal.col - this.#at.col);
    this.#goal = cells * this.pitch < this.density ? null : goal;
  }

  get #chosenPitch() {
    // Without the nudge, a whole number of pixels could come back from CSS pixels as one fewer.
    return this.chosenCell && this.chosenCell * this.density + 1e-9;
  }

  /** The largest pitch at which the whole board shows. */
  get #fit() {
    const padding = 2 * PADDING * this.density;
    const { rows, cols } = this.size;
    return Math.min((this.width - padding) / cols, (this.height - padding) / rows);
  }

  /** The whole board where its cells can be played so; else its width; else a part of it. */
  get #natural() {
    const { density } = this;
    const playable = touchScreen.matches ? CELL.leastTouched : CELL.leastFitted;
    const least = (this.overview ? CELL.leastLegible : playable) * density;
    if (this.#fit >= least) return Math.min(this.#fit, CELL.mostFitted * density);
    const across = (this.width - 2 * PADDING * density) / this.size.cols;
    return Math.min(across >= least ? across : Infinity, CELL.panned * density);
  }

  /** @param {number} pitch */
  #allowed(pitch) {
    const needsViews = Math.max(this.size.rows, this.size.cols) > 256;
    const least = Math.max(
      CELL.least * this.density,
      Math.min(this.#fit, CELL.leastFitted * this.density),
      needsViews ? Math.ceil(Math.max(this.width, this.height) / MOST_CELLS_ACROSS) : 0,
    );
    return clamp(pitch, least, CELL.most * this.density);
  }

  /** @param {Point} shift */
  #dragged({ x, y }) {
    const cells = this.density / this.pitch;
    return this.#bounded({ row: this.#at.row - y * cells, col: this.#at.col - x * cells });
  }

  /**
   * @param {Pos} at
   * @returns {Pos}
   */
  #bounded({ row, col }) {
    /** @type {(at: number, cells: number, pixels: number) => number} */
    const along = (at, cells, pixels) => {
      const half = (pixels / 2 - PADDING * this.density) / this.pitch;
      return cells <= 2 * half ? cells / 2 : clamp(at, half, cells - half);
    };
    const { rows, cols } = this.size;
    return { row: along(row, rows, this.height), col: along(col, cols, this.width) };
  }
}
