// A proof on the board: its numbers lit, and the mines that they force. Hints, the review and the
// lesson all draw it this way.

import { clamp, widen } from "../game/geometry.js";
import { drawMine } from "./sprites.js";

/** @import { Proof } from "../../protocol.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Pen } from "./sprites.js" */

/** Of up to this many numbers, the cells that each counts are framed. More frames would tangle. */
const FRAMED = 2;

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Palette} palette
 * @param {Grid} grid
 * @param {Pick<Proof, "numbers" | "mines">} proof
 */
export function drawProof(pen, { origin, pitch, size, density }, palette, grid, proof) {
  const line = clamp(pitch / 16, density, 2.5 * density);
  /** @type {(row: number, col: number, inset: number, rows?: number, cols?: number) => void} */
  const trace = (row, col, inset, rows = 1, cols = 1) => {
    const [x, y] = [origin.x + col * pitch + inset, origin.y + row * pitch + inset];
    pen.beginPath();
    pen.roundRect(x, y, cols * pitch - 2 * inset, rows * pitch - 2 * inset, pitch / 5);
  };
  pen.save();
  pen.lineWidth = line;
  pen.strokeStyle = palette.hint;
  for (const [row, col] of proof.mines) {
    if (grid.char({ row, col }) === "E") {
      pen.save();
      trace(row, col, line);
      pen.fillStyle = palette.hintWash;
      pen.fill();
      pen.translate(origin.x + (col + 0.1) * pitch, origin.y + (row + 0.11) * pitch);
      pen.scale(pitch / 125, pitch / 125);
      drawMine(pen, palette.hint, palette.hintWash);
      pen.restore();
    }
    trace(row, col, line);
    pen.stroke();
  }
  for (const [row, col] of proof.numbers) {
    const char = grid.char({ row, col });
    if (!/[1-8]/.test(char)) continue;
    const [x, y] = [origin.x + (col + 0.5) * pitch, origin.y + (row + 0.5) * pitch];
    pen.beginPath();
    pen.arc(x, y, pitch / 2 - line / 2, 0, 2 * Math.PI);
    pen.fillStyle = palette.hint;
    pen.fill();
    pen.fillStyle = palette.onColour;
    pen.font = `700 ${0.64 * pitch}px ${palette.font}`;
    pen.textAlign = "center";
    pen.textBaseline = "alphabetic";
    pen.fillText(char, x, y + pen.measureText("1").actualBoundingBoxAscent / 2);
  }
  pen.setLineDash([2 * line, 2 * line]);
  (proof.numbers.length <= FRAMED ? proof.numbers : []).forEach(([row, col], i) => {
    const reach = widen(size, { row, col }, 1);
    trace(reach.row, reach.col, 2 * i * line - line / 2, reach.rows, reach.cols);
    pen.stroke();
  });
  pen.restore();
}
