// What is drawn over the cells: cursors, name tags, hints, hits and plus signs.

import { clamp } from "../game/geometry.js";
import { Tags } from "./tags.js";

/** @import { Pos } from "../../protocol.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Pen } from "./sprites.js" */

/**
 * @typedef {object} Mark an outline around a cell, or around a plus sign centred there
 * @property {number} row may be a fraction, while a cursor slides
 * @property {number} col
 * @property {number | "hint" | "safe" | "cursor"} colour a player's colour, or the theme's for a
 *   purpose. A hidden cell that is safe is filled and ticked, to stand out from the proof around it.
 * @property {string} [label]
 * @property {boolean} [brief] shortens the label to its initial, which hides no number
 * @property {boolean} [ring] a circle around the outline, which draws the eye
 * @property {number} [order] of a plus sign
 * @property {number} [player] makes it that player's cursor, which slides and is never lost
 */

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Palette} palette
 * @param {Mark[]} marks
 * @param {Pos | null} attention the cell that the user looks at, near which tags shrink
 * @param {Grid} grid whose numbers no tag may hide
 */
export function drawMarks(pen, camera, palette, marks, attention, grid) {
  const { origin, pitch, width, height, density } = camera;
  const named = { hint: palette.hint, safe: palette.success, cursor: palette.ink };
  const placed = marks.map((mark) => {
    const [x, y] = [origin.x + (mark.col + 0.5) * pitch, origin.y + (mark.row + 0.5) * pitch];
    const reach = ((mark.order ?? 1) - 0.5) * pitch;
    const inSight = x > -reach && y > -reach && x < width + reach && y < height + reach;
    const { colour } = mark;
    const paint = typeof colour === "number" ? palette.players[colour] : named[colour];
    return { mark, x, y, reach, inSight, paint };
  });

  pen.lineJoin = "round";
  pen.lineWidth = clamp(pitch / 11, 1.5 * density, 3.5 * density);
  for (const { mark, x, y, reach, paint } of placed.filter(({ inSight }) => inSight)) {
    const path = outline(x, y, pitch / 2, reach);
    if (mark.ring) path.roundRect(x - pitch, y - pitch, 2 * pitch, 2 * pitch, pitch);
    pen.strokeStyle = paint;
    pen.stroke(path);
    if (mark.colour === "safe" && grid.char(mark) === "E") drawTick(pen, x, y, pitch, palette);
  }

  const tags = new Tags(pen, camera, palette, grid, attention);
  for (const it of placed) if (it.mark.label) tags.draw(it.mark.label, it);
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} pitch
 * @param {Palette} palette
 */
function drawTick(pen, x, y, pitch, palette) {
  pen.fillStyle = palette.success;
  pen.fill(outline(x, y, 0.46 * pitch, 0));
  pen.beginPath();
  pen.moveTo(x - 0.2 * pitch, y);
  pen.lineTo(x - 0.05 * pitch, y + 0.16 * pitch);
  pen.lineTo(x + 0.22 * pitch, y - 0.16 * pitch);
  pen.strokeStyle = palette.onColour;
  pen.stroke();
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} half of a cell's side
 * @param {number} reach from the centre to the end of an arm
 */
function outline(x, y, half, reach) {
  const path = new Path2D();
  if (reach <= half) {
    path.roundRect(x - half, y - half, 2 * half, 2 * half, half * 0.4);
    return path;
  }
  let arm = [
    [-half, -reach],
    [half, -reach],
    [half, -half],
  ];
  for (let turns = 0; turns < 4; turns++) {
    for (const [dx, dy] of arm) path.lineTo(x + dx, y + dy);
    arm = arm.map(([dx, dy]) => [-dy, dx]);
  }
  path.closePath();
  return path;
}
