// Shows a reviewed chord as one: its number, the cells that it opens, and its wrong flags.

/** @import { ReviewedMove } from "../../protocol.js" */
/** @import { Mark } from "../board/marks.js" */

/**
 * @param {ReviewedMove | undefined} move
 * @returns {Mark[]}
 */
export function marksOfChord(move) {
  if (!move?.chord) return [];
  /** @type {(cell: number[], more?: Partial<Mark>) => Mark} */
  const mark = ([row, col], more) => ({ row, col, colour: "cursor", ...more });
  return [
    ...move.chord.cells.map((cell) => mark(cell)),
    mark([move.row, move.col], { ring: true }),
    ...move.chord.wrong_flags.map((cell) => mark(cell, { label: "✗", brief: true })),
  ];
}
