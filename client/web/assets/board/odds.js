// Shades each hidden cell by its chance of a mine.

/** @import { Grid } from "../game/grid.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Pen } from "./sprites.js" */

/**
 * What is certain has a sign too, so that it does not rest on telling red from green.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Palette} palette
 * @param {(number | null)[][]} risks
 * @param {Grid} grid whose flags stay in sight
 */
export function drawOdds(pen, { origin, pitch }, palette, risks, grid) {
  pen.font = `700 ${0.55 * pitch}px ${palette.font}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const [row, line] of risks.entries()) {
    for (const [col, risk] of line.entries()) {
      if (risk === null || grid.char({ row, col }) === "F") continue;
      const [x, y] = [origin.x + col * pitch, origin.y + row * pitch];
      pen.globalAlpha = risk === 0 ? 0.85 : 0.85 * risk;
      pen.fillStyle = risk === 0 ? palette.success : palette.danger;
      pen.beginPath();
      pen.roundRect(x + 0.04 * pitch, y + 0.04 * pitch, 0.92 * pitch, 0.92 * pitch, 0.16 * pitch);
      pen.fill();
      pen.globalAlpha = 1;
      pen.fillStyle = palette.onColour;
      if (risk === 0 || risk === 1) pen.fillText(risk ? "×" : "✓", x + pitch / 2, y + pitch / 2);
    }
  }
}
