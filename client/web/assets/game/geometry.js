// Places and areas on a board.

/** @import { Pos, Rect } from "../../protocol.js" */

/** @typedef {{ rows: number, cols: number }} Size */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * @param {Pos | null | undefined} a
 * @param {Pos | null | undefined} b
 */
export const samePos = (a, b) => a?.row === b?.row && a?.col === b?.col;

/**
 * @param {Size} size
 * @returns {Rect}
 */
export const whole = ({ rows, cols }) => ({ row: 0, col: 0, rows, cols });

/**
 * @param {Size} size
 * @returns {Pos}
 */
export const centre = ({ rows, cols }) => ({
  row: Math.floor(rows / 2),
  col: Math.floor(cols / 2),
});

/**
 * The cell on the board that is nearest to a place.
 * @param {Size} size
 * @param {Pos} pos
 * @returns {Pos}
 */
export const nearest = ({ rows, cols }, { row, col }) => ({
  row: clamp(row, 0, rows - 1),
  col: clamp(col, 0, cols - 1),
});

/**
 * @param {Rect} outer
 * @param {Pos & Partial<Size>} inner a rectangle, or one cell
 */
export const contains = (outer, { row, col, rows = 1, cols = 1 }) =>
  row >= outer.row &&
  col >= outer.col &&
  row + rows <= outer.row + outer.rows &&
  col + cols <= outer.col + outer.cols;

/**
 * An area with a margin on every side, as far as the board goes.
 * @param {Size} size
 * @param {Pos & Partial<Size>} area a rectangle, or one cell
 * @param {number} margin
 * @returns {Rect}
 */
export function widen(size, { row, col, rows = 1, cols = 1 }, margin) {
  const first = nearest(size, { row: row - margin, col: col - margin });
  const last = nearest(size, { row: row + rows - 1 + margin, col: col + cols - 1 + margin });
  return { ...first, rows: last.row - first.row + 1, cols: last.col - first.col + 1 };
}

/**
 * @param {Rect} rect
 * @returns {Pos[]}
 */
export const cellsOf = ({ row, col, rows, cols }) =>
  Array.from({ length: rows * cols }, (_, i) => ({
    row: row + Math.floor(i / cols),
    col: col + (i % cols),
  }));
