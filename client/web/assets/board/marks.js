// What is drawn over the cells: cursors, name tags, hints, hits and plus signs.

import { clamp } from "../game/geometry.js";

/** @import { Pos } from "../../protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Pen } from "./sprites.js" */

/**
 * @typedef {object} Mark an outline around a cell, or around a plus sign centred there
 * @property {number} row may be a fraction, while a cursor slides
 * @property {number} col
 * @property {number | "hint" | "cursor"} colour a player's colour, or the theme's for a purpose
 * @property {string} [label]
 * @property {boolean} [brief] shortens the label to its initial, which hides no number
 * @property {boolean} [ring] a circle around the outline, which draws the eye
 * @property {number} [order] of a plus sign
 * @property {number} [player] makes it that player's cursor, which slides and is never lost
 */

/** In CSS pixels. */
const TAG = { font: 11, height: 17, padding: 6, widest: 110 };
const INITIAL = { leastRadius: 5, mostRadius: 8 };
/** Past this many, tags of players out of sight would wall the board in. */
const MOST_EDGE_TAGS = 6;
const EDGE_TAG_OPACITY = 0.7;
const FAR_SCREENS = 3;
const ARROWS = "→↘↓↙←↖↑↗";

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Palette} palette
 * @param {Mark[]} marks
 * @param {Pos | null} attention the cell that the user looks at, near which tags shrink
 */
export function drawMarks(pen, camera, palette, marks, attention) {
  const { origin, pitch, width, height, density } = camera;
  const named = { hint: palette.hint, cursor: palette.ink };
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
  }

  pen.textAlign = "center";
  pen.textBaseline = "middle";
  let edgeTags = 0;
  for (const { mark, x, y, reach, inSight, paint } of placed) {
    if (!mark.label) continue;
    if (inSight) {
      const covers =
        attention && Math.hypot(attention.row - mark.row + 1, attention.col - mark.col);
      const inTheWay = mark.player !== undefined && covers !== null && covers < 2;
      const lift = reach + (TAG.height / 2 + 2) * density;
      if (!mark.ring && (mark.brief || inTheWay))
        initial(pen, camera, mark.label, x + reach, y - reach, paint, palette);
      else tag(pen, camera, mark.label, x, y > lift ? y - lift : y + lift, paint, palette);
    } else if (mark.player !== undefined && edgeTags++ < MOST_EDGE_TAGS) {
      const [dx, dy] = [x - width / 2, y - height / 2];
      const arrow = ARROWS.at(Math.round(Math.atan2(dy, dx) / (Math.PI / 4)));
      const toEdge = Math.min(width / Math.abs(dx), height / Math.abs(dy)) / 2;
      const [edgeX, edgeY] = [width / 2 + dx * toEdge, height / 2 + dy * toEdge];
      // A whole name earns its place only for someone who is more than a swipe away.
      const far = Math.abs(dx) > FAR_SCREENS * width || Math.abs(dy) > FAR_SCREENS * height;
      const [draw, label] = far ? [tag, `${arrow} ${mark.label}`] : [initial, mark.label];
      // The cell shows through a name, since a press there goes to the cell.
      pen.globalAlpha = far ? EDGE_TAG_OPACITY : 1;
      draw(pen, camera, label, edgeX, edgeY, paint, palette);
      pen.globalAlpha = 1;
    }
  }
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

/**
 * A label centred on a point, or as near as the canvas allows.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {string} label
 * @param {number} x
 * @param {number} y
 * @param {string} paint
 * @param {Palette} palette
 */
function tag(pen, { width, height, density }, label, x, y, paint, palette) {
  pen.font = `700 ${TAG.font * density}px ${palette.font}`;
  const letters = [...label];
  const text = letters.length > 16 ? `${letters.slice(0, 15).join("")}…` : label;
  const textWidth = Math.min(pen.measureText(text).width, TAG.widest * density);
  const [w, h] = [textWidth + 2 * TAG.padding * density, TAG.height * density];
  const left = Math.round(clamp(x - w / 2, density, width - w - density));
  const top = Math.round(clamp(y - h / 2, density, height - h - density));
  pen.fillStyle = paint;
  pen.beginPath();
  pen.roundRect(left, top, w, h, h / 3);
  pen.fill();
  pen.fillStyle = palette.onColour;
  pen.fillText(text, left + w / 2, top + h / 2 + density / 2, textWidth);
}

/**
 * A label's first letter on a disc, small enough for the corner where four cells meet.
 * @type {typeof tag}
 */
function initial(pen, { pitch, width, height, density }, [letter], atX, atY, paint, palette) {
  const radius = clamp(pitch / 4, INITIAL.leastRadius * density, INITIAL.mostRadius * density);
  const [x, y] = [clamp(atX, radius, width - radius), clamp(atY, radius, height - radius)];
  pen.fillStyle = paint;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.font = `700 ${1.35 * radius}px ${palette.font}`;
  pen.fillStyle = palette.onColour;
  pen.fillText(letter.toUpperCase(), x, y + density / 2, 1.5 * radius);
}
