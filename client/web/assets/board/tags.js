// The names on marks. Each goes where it hides no number, flag or other name, or becomes an initial.

import { clamp } from "../game/geometry.js";

/** @import { Pos } from "../../protocol.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Pen } from "./sprites.js" */

/**
 * @typedef {object} Placed a mark on the canvas, in device pixels
 * @property {Mark} mark
 * @property {number} x
 * @property {number} y
 * @property {number} reach from its centre to its outline
 * @property {boolean} inSight
 * @property {string} paint
 */

/** In CSS pixels. */
const TAG = { font: 11, height: 17, padding: 6, widest: 110, letters: 16 };
const INITIAL = { leastRadius: 5, mostRadius: 8 };
/** Past this many, tags of players out of sight would wall the board in. */
const MOST_EDGE_TAGS = 6;
const EDGE_TAG_OPACITY = 0.7;
const FAR_SCREENS = 3;
const ARROWS = "→↘↓↙←↖↑↗";
/** The share of a cell's side, at each edge, that its number leaves free. */
const CELL_MARGIN = 0.2;

/** The tags of one frame. */
export class Tags {
  /** @type {DOMRect[]} */
  #drawn = [];
  #edgeTags = 0;
  #pen;
  #camera;
  #palette;
  #grid;
  #attention;

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Palette} palette
   * @param {Grid} grid
   * @param {Pos | null} attention the cell that the user looks at, near which tags shrink
   */
  constructor(pen, camera, palette, grid, attention) {
    this.#pen = pen;
    this.#camera = camera;
    this.#palette = palette;
    this.#grid = grid;
    this.#attention = attention;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
  }

  /**
   * @param {string} label
   * @param {Placed} placed
   */
  draw(label, placed) {
    if (placed.inSight) this.#onMark(label, placed);
    else if (placed.mark.player !== undefined && this.#edgeTags++ < MOST_EDGE_TAGS)
      this.#atEdge(label, placed);
  }

  /** @type {(label: string, placed: Placed) => void} */
  #onMark(label, { mark, x, y, reach, paint }) {
    const at = this.#attention;
    const isNear = at !== null && Math.hypot(at.row - mark.row + 1, at.col - mark.col) < 2;
    const brief = !mark.ring && (mark.brief || (mark.player !== undefined && isNear));
    const lift = reach + (TAG.height / 2 + 2) * this.#camera.density;
    if (!brief && [y - lift, y + lift].some((y) => this.#name(label, x, y, paint))) return;
    for (const dy of [-reach, reach])
      for (const dx of [reach, -reach]) if (this.#initial(label, x + dx, y + dy, paint)) return;
  }

  /** @type {(label: string, placed: Placed) => void} */
  #atEdge(label, { x, y, paint }) {
    const { width, height, origin, pitch } = this.#camera;
    const [dx, dy] = [x - width / 2, y - height / 2];
    const arrow = ARROWS.at(Math.round(Math.atan2(dy, dx) / (Math.PI / 4)));
    const toEdge = Math.min(width / Math.abs(dx), height / Math.abs(dy)) / 2;
    const [edgeX, edgeY] = [width / 2 + dx * toEdge, height / 2 + dy * toEdge];
    // A whole name earns its place only for someone who is more than a swipe away.
    const far = Math.abs(dx) > FAR_SCREENS * width || Math.abs(dy) > FAR_SCREENS * height;
    // The cell shows through a name, since a press there goes to the cell.
    this.#pen.globalAlpha = EDGE_TAG_OPACITY;
    const named = far && this.#name(`${arrow} ${label}`, edgeX, edgeY, paint);
    this.#pen.globalAlpha = 1;
    if (named) return;
    /** @type {(at: number, from: number, size: number) => number[]} the cells' edges around it */
    const lines = (at, from, size) => {
      const nearest = from + Math.round((at - from) / pitch) * pitch;
      const all = [nearest, nearest - pitch, nearest + pitch];
      return all.filter((it) => it >= this.#radius && it <= size - this.#radius);
    };
    for (const y of lines(edgeY, origin.y, height))
      for (const x of lines(edgeX, origin.x, width)) if (this.#initial(label, x, y, paint)) return;
  }

  /**
   * Draws a label centred on a point, or as near as the canvas allows.
   * @type {(label: string, x: number, y: number, paint: string) => boolean} whether it had room
   */
  #name(label, x, y, paint) {
    const [pen, { width, height, density }] = [this.#pen, this.#camera];
    pen.font = `700 ${TAG.font * density}px ${this.#palette.font}`;
    const letters = [...label];
    const isLong = letters.length > TAG.letters;
    const text = isLong ? `${letters.slice(0, TAG.letters - 1).join("")}…` : label;
    const textWidth = Math.min(pen.measureText(text).width, TAG.widest * density);
    const [w, h] = [textWidth + 2 * TAG.padding * density, TAG.height * density];
    const left = Math.round(clamp(x - w / 2, density, width - w - density));
    const top = Math.round(clamp(y - h / 2, density, height - h - density));
    const box = new DOMRect(left, top, w, h);
    return !this.#hidesClue(box) && this.#fill(box, h / 3, paint, text, textWidth);
  }

  get #radius() {
    const { pitch, density } = this.#camera;
    return clamp(pitch / 4, INITIAL.leastRadius * density, INITIAL.mostRadius * density);
  }

  /**
   * Draws a label's first letter on a disc, small enough for the corner where four cells meet.
   * @type {(label: string, x: number, y: number, paint: string) => boolean} whether it had room
   */
  #initial([letter], x, y, paint) {
    const [radius, { width, height }] = [this.#radius, this.#camera];
    const [left, top] = [clamp(x, radius, width - radius), clamp(y, radius, height - radius)];
    const box = new DOMRect(left - radius, top - radius, 2 * radius, 2 * radius);
    this.#pen.font = `700 ${1.35 * radius}px ${this.#palette.font}`;
    return this.#fill(box, radius, paint, letter.toUpperCase(), 1.5 * radius);
  }

  /** @param {DOMRect} box */
  #hidesClue({ left, top, right, bottom }) {
    const { origin, pitch } = this.#camera;
    /** @type {(from: number, to: number) => number[]} the first and last cell whose middle it meets */
    const span = (from, to) => [
      Math.floor(from / pitch + CELL_MARGIN),
      Math.floor(to / pitch - CELL_MARGIN),
    ];
    const [firstRow, lastRow] = span(top - origin.y, bottom - origin.y);
    const [firstCol, lastCol] = span(left - origin.x, right - origin.x);
    for (let row = firstRow; row <= lastRow; row++)
      for (let col = firstCol; col <= lastCol; col++)
        if (/[1-8FX]/.test(this.#grid.char({ row, col }))) return true;
    return false;
  }

  /** @type {(box: DOMRect, radius: number, paint: string, text: string, width: number) => boolean} */
  #fill(box, radius, paint, text, width) {
    const { left, top, right, bottom } = box;
    /** @param {DOMRect} it */
    const meets = (it) => it.left < right && left < it.right && it.top < bottom && top < it.bottom;
    if (this.#drawn.some(meets)) return false;
    this.#drawn.push(box);
    const pen = this.#pen;
    pen.fillStyle = paint;
    pen.beginPath();
    pen.roundRect(left, top, box.width, box.height, radius);
    pen.fill();
    pen.fillStyle = this.#palette.onColour;
    pen.fillText(text, (left + right) / 2, (top + bottom + this.#camera.density) / 2, width);
    return true;
  }
}
